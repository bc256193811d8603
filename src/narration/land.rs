//! Open country: distances, what is seen from afar, descriptions made from a material, and the map.

use super::directions::{distance_words, length};
use super::prose::{lines, paragraph};
use crate::english::{Noun, and_list, capitalise, cardinal, conjugate};
use crate::grammar::{COMPASS, Direction};
use crate::perception::View;
use crate::text::Style;
use crate::world::definition::{Cell, CellSide, Def, FieldDef, Material};
use crate::world::{Id, Silhouette, World};

const MOST_LANDMARKS: usize = 4;
const BEARINGS_TO_A_SENTENCE: usize = 4;
const MOST_WALKERS: usize = 6;

/// Half the width and half the height of the map, in cells.
const MAP_REACH: [i32; 2] = [10, 5];

/// From how many cells off a made-up description gives a thing's shape, and its name.
const SHAPE_FROM: f32 = 40.0;
const NAME_FROM: f32 = 4.0;

/// How many of the landmarks in sight are told of.
#[derive(Clone, Copy)]
pub(super) enum Horizon {
    /// One, for someone who is only walking.
    Nearest,
    Whole,
}

/// What a walker would first come to along one point of the compass.
#[derive(PartialEq)]
enum GroundChange<'w> {
    End,
    Terrain(&'w str),
    Rise,
    Fall,
}

fn material<'w>(world: &'w World, def: &Def) -> Option<&'w Material> {
    world.library().materials.get(def.extra.material.as_ref()?)
}

fn shape_word(shape: Silhouette) -> &'static str {
    match shape {
        Silhouette::Tower => "tower",
        Silhouette::Pillar => "pillar",
        Silhouette::Rod => "rod",
        Silhouette::Slab => "slab",
        Silhouette::Barrier => "barrier",
        Silhouette::Panel => "panel",
        Silhouette::Bar => "bar",
        Silhouette::Mass => "mass",
        Silhouette::Block => "block",
    }
}

fn size_word([width, height, thickness]: [f32; 3]) -> &'static str {
    match width.max(height).max(thickness) {
        ..20.0 => "small",
        ..150.0 => "",
        ..600.0 => "large",
        _ => "huge",
    }
}

fn measure(centimetres: f32) -> String {
    match centimetres {
        ..3.0 => "a finger's breadth".to_owned(),
        ..15.0 => "a hand's breadth".to_owned(),
        ..35.0 => "a span".to_owned(),
        ..75.0 => "half a metre".to_owned(),
        ..150.0 => "a metre".to_owned(),
        _ => format!(
            "{} metres",
            cardinal((centimetres / 100.0).round() as usize)
        ),
    }
}

fn likeness(world: &World, def: &Def, close: bool) -> Option<Noun> {
    let dimensions = def.extra.dimensions?;
    let material = material(world, def);
    // Close to, the grain of a thing says more than its colour.
    let surface = material.map_or("", |material| {
        if close {
            &material.texture
        } else {
            &material.colour
        }
    });
    Some(Noun::new(&paragraph([
        size_word(dimensions),
        surface,
        shape_word(Silhouette::of(dimensions)),
    ])))
}

/// "two gleams on the horizon and a tower".
fn counted_list(nouns: &[Noun]) -> String {
    let mut names = Vec::new();
    for (at, noun) in nouns.iter().enumerate() {
        if !nouns[..at].contains(noun) {
            names.push(noun.counted(nouns.iter().filter(|other| *other == noun).count()));
        }
    }
    and_list(&names)
}

/// Why nobody can walk through this wall. One with no description of its own is told by its looks.
pub fn barrier_text(world: &World, wall: Id) -> String {
    let def = &world[wall].def;
    let looks = match likeness(world, def, true) {
        Some(likeness) if def.description.is_empty() => likeness,
        _ => def.name.clone(),
    };
    let blocks = conjugate("block", !looks.is_plural());
    capitalise(&format!("{} {blocks} the way.", looks.indefinite()))
}

/// Whether a diagonal is part of a whole side that is among `ways`, as northeast is when all three to the north are.
fn goes_without_saying(way: Direction, ways: &[Direction]) -> bool {
    let is_diagonal = way.step[0] != 0 && way.step[1] != 0;
    let is_whole_side = |axis: usize| {
        let on_side = ways
            .iter()
            .filter(|other| other.step[axis] == way.step[axis]);
        on_side.count() == 3
    };
    is_diagonal && (is_whole_side(0) || is_whole_side(1))
}

fn first_change(
    field: &FieldDef,
    here: Cell,
    direction: Direction,
    reach: i32,
) -> Option<GroundChange<'_>> {
    let own = field.ground(here[0], here[1]);
    for steps in 1..=reach {
        let east = here[0] + direction.step[0] * steps;
        let north = here[1] + direction.step[1] * steps;
        if !field.contains([east, north, here[2]]) {
            return Some(GroundChange::End);
        }
        let ground = field.ground(east, north);
        if ground.terrain.id != own.terrain.id {
            return Some(GroundChange::Terrain(&ground.terrain.name));
        } else if ground.height > own.height {
            return Some(GroundChange::Rise);
        } else if ground.height < own.height {
            return Some(GroundChange::Fall);
        }
    }
    None
}

impl View<'_> {
    /// A description for what has none, or has outlived its own.
    pub(super) fn generated(&self, id: Id) -> String {
        let world = self.world();
        let def = &self.world()[id].def;
        let material = material(world, def);
        let first = match (likeness(world, def, true), def.extra.dimensions, material) {
            (Some(likeness), Some([width, height, thickness]), _) => {
                let made_of = material.map_or(String::new(), |material| {
                    format!(" of {}", paragraph([&material.colour, &material.id]))
                });
                let high = measure(height);
                let across = measure(width.max(thickness));
                let across = if across == high {
                    "as much".into()
                } else {
                    across
                };
                let likeness = likeness.indefinite();
                format!("It is {likeness}{made_of}, about {high} high and {across} across.")
            }
            (.., Some(material)) => {
                let substance = paragraph([&material.texture, &material.colour, &material.id]);
                self.phrase(
                    "{it} [be] made of {substance}.",
                    &[("it", id)],
                    &[("substance", &substance)],
                )
            }
            _ => String::new(),
        };
        let damage = (world[id].number("damage").unwrap_or(0) > 0).then(|| {
            let marks = material
                .map(|material| material.damaged.as_str())
                .filter(|marks| !marks.is_empty());
            self.phrase(
                "{it.they} [be] {marks}.",
                &[("it", id)],
                &[("marks", marks.unwrap_or("badly damaged"))],
            )
        });
        paragraph([first].into_iter().chain(damage))
    }

    /// The landmarks that are seen from here, nearest first.
    pub fn landmarks(&self) -> Vec<(Id, Cell)> {
        let mut landmarks = self.world().landmarks_from(self.room);
        landmarks.retain(|(id, way)| *way != [0; 3] && self.sees(*id));
        landmarks.sort_by(|(_, a), (_, b)| length(*a).total_cmp(&length(*b)));
        landmarks
    }

    /// What a landmark seems to be from that far. One without a description of its own is known only close to.
    fn landmark_noun(&self, id: Id, way: Cell) -> Noun {
        let def = &self.world()[id].def;
        if !def.description.is_empty() {
            return def.name.clone();
        }
        match likeness(self.world(), def, length(way) < 2.0) {
            Some(_) if length(way) > SHAPE_FROM => {
                let shines = material(self.world(), def).is_some_and(|material| material.shines);
                Noun::new(if shines {
                    "gleam on the horizon"
                } else {
                    "smudge on the horizon"
                })
            }
            Some(likeness) if length(way) > NAME_FROM => likeness,
            _ => def.name.clone(),
        }
    }

    pub fn landmark_name(&self, id: Id, way: Cell) -> String {
        self.landmark_noun(id, way).indefinite().to_owned()
    }

    pub fn sighting(&self, id: Id, way: Cell) -> String {
        self.sightings(&[(id, way)])
    }

    /// Landmarks, those that lie the same way together, and those that look alike counted.
    pub fn sightings(&self, landmarks: &[(Id, Cell)]) -> String {
        let mut bearings: Vec<(String, Vec<Noun>)> = Vec::new();
        for &(id, way) in landmarks {
            let bearing = distance_words(way);
            let noun = self.landmark_noun(id, way);
            match bearings.iter_mut().find(|(known, _)| *known == bearing) {
                Some((_, nouns)) => nouns.push(noun),
                None => bearings.push((bearing, vec![noun])),
            }
        }
        let mut sentences = Vec::new();
        for (n, some) in bearings.chunks(BEARINGS_TO_A_SENTENCE).enumerate() {
            let clauses: Vec<String> = some
                .iter()
                .map(|(bearing, nouns)| format!("{} {bearing}", counted_list(nouns)))
                .collect();
            sentences.push(match some {
                [(bearing, nouns)] => {
                    capitalise(&format!("{bearing} you can see {}.", counted_list(nouns)))
                }
                _ if n == 0 => format!("You can see {}.", and_list(&clauses)),
                _ => format!("Farther off are {}.", and_list(&clauses)),
            });
        }
        paragraph(sentences)
    }

    /// From a cell: the ground around, the people on it, and the landmarks.
    pub(super) fn surroundings(&self, horizon: Horizon) -> String {
        let world = self.world();
        if world.cell_of(self.room).is_none() {
            return String::new();
        }
        let walkers = world
            .cells_within(self.room, 1)
            .into_iter()
            .filter_map(|(cell, way)| {
                let people: Vec<Id> = world
                    .room(cell)
                    .people
                    .iter()
                    .copied()
                    .filter(|&id| self.sees(id))
                    .take(MOST_WALKERS + 1)
                    .collect();
                let names = self.glimpse_of(&people, MOST_WALKERS);
                (!names.is_empty()).then(|| {
                    capitalise(&format!(
                        "{} you can see {}.",
                        distance_words(way),
                        and_list(&names)
                    ))
                })
            });
        let mut landmarks = self.landmarks();
        let alongside = self.barriers_alongside();
        landmarks.retain(|(id, _)| !alongside.contains(id));
        landmarks.truncate(match horizon {
            Horizon::Nearest => 1,
            Horizon::Whole => MOST_LANDMARKS,
        });
        paragraph(
            [self.ground_within(1)]
                .into_iter()
                .chain(walkers)
                .chain([self.sightings(&landmarks)]),
        )
    }

    /// The barriers of the next cells that lie along the sides of this one, and are seen.
    pub fn barriers_alongside(&self) -> Vec<Id> {
        let mut barriers = self.world().barriers_alongside(self.room);
        barriers.retain(|&id| self.sees(id));
        barriers
    }

    /// A barrier of the next cell, from this side.
    pub fn describe_far_face(&self, id: Id) -> String {
        lines([self.description(id), self.barrier_sentence(id)])
    }

    pub(super) fn barrier_sentence(&self, id: Id) -> String {
        self.course_of(id, self.world()[id].def.name.definite())
    }

    /// Which way a barrier runs, and which way it bars from where the reader is.
    pub(super) fn course_of(&self, id: Id, name: &str) -> String {
        let world = self.world();
        let Some(mut side) = world.barred_side(id) else {
            return String::new();
        };
        if world[id].node() != self.room {
            side = side.opposite();
        }
        let course = match side {
            CellSide::North | CellSide::South => "from east to west",
            CellSide::East | CellSide::West => "from north to south",
        };
        let is_singular = !world[id].def.name.is_plural();
        capitalise(&format!(
            "{name} {} {course}, and {} the way {}.",
            conjugate("run", is_singular),
            conjugate("bar", is_singular),
            side.name()
        ))
    }

    /// The first change of ground along each point of the compass.
    fn ground_within(&self, reach: i32) -> String {
        let Some((field, here)) = self.world().cell_of(self.room) else {
            return String::new();
        };
        if !self.sees(self.room) {
            return String::new();
        }
        let field = self.world().field(field);
        let mut changes: Vec<(GroundChange, Vec<Direction>)> = Vec::new();
        for direction in COMPASS.into_iter().filter(|direction| direction.is_level()) {
            let Some(change) = first_change(field, here, direction, reach) else {
                continue;
            };
            match changes.iter_mut().find(|(known, _)| *known == change) {
                Some((_, ways)) => ways.push(direction),
                None => changes.push((change, vec![direction])),
            }
        }
        paragraph(changes.iter().map(|(change, ways)| {
            let names: Vec<&str> = match reach {
                1 => ways
                    .iter()
                    .filter(|way| !goes_without_saying(**way, ways))
                    .map(|way| way.name)
                    .collect(),
                _ => ways.iter().map(|way| way.name).collect(),
            };
            let listed = and_list(&names);
            match change {
                GroundChange::Terrain(name) => {
                    let terrain = Noun::new(name);
                    let lies = conjugate("lie", !terrain.is_plural());
                    if ways.len() == 8 {
                        format!("All round {lies} {}.", terrain.definite())
                    } else {
                        format!("To the {listed} {lies} {}.", terrain.definite())
                    }
                }
                GroundChange::End => format!("The way ends to the {listed}."),
                GroundChange::Rise => format!("The ground rises to the {listed}."),
                GroundChange::Fall => format!("The ground falls away to the {listed}."),
            }
        }))
    }
}

/// The surroundings of a cell as a picture with its key, or as prose.
pub fn map(view: &View, as_prose: bool) -> Option<String> {
    let world = view.world();
    let (field_id, here) = world.cell_of(view.room)?;
    let field = world.field(field_id);
    let landmarks = view.landmarks();
    let sightings = view.sightings(&landmarks[..landmarks.len().min(3 * MOST_LANDMARKS)]);
    if as_prose || !view.climate().is_clear() {
        let reach = if view.climate().is_clear() {
            MAP_REACH[0]
        } else {
            1
        };
        return Some(lines([
            view.whereabouts(view.room),
            view.ground_within(reach),
            sightings,
        ]));
    }
    let mut key: Vec<(char, &str)> = vec![('@', "you")];
    let mut symbol_at = |east: i32, north: i32| {
        let cell = [here[0] + east, here[1] + north, here[2]];
        if !field.contains(cell) {
            return ' ';
        }
        let ground = field.ground(cell[0], cell[1]);
        let room = world.cell(field_id, [cell[0], cell[1], ground.height]);
        let entry = match room {
            _ if (east, north) == (0, 0) => key[0],
            Some(room) if world.room(room).people.iter().any(|&id| view.sees(id)) => {
                ('&', "someone")
            }
            _ if landmarks.iter().any(|(_, way)| way[..2] == [east, north]) => ('!', "a landmark"),
            Some(room) if world.exits_known_to(view.me, room).next().is_some() => ('+', "a way in"),
            _ => (
                ground.terrain.symbol.unwrap_or('.'),
                ground.terrain.name.as_str(),
            ),
        };
        key.extend((!key.contains(&entry)).then_some(entry));
        entry.0
    };
    let mut rows = Vec::new();
    for north in (-MAP_REACH[1]..=MAP_REACH[1]).rev() {
        let row: String = (-MAP_REACH[0]..=MAP_REACH[0])
            .flat_map(|east| [' ', symbol_at(east, north)])
            .collect();
        rows.push(row.trim_end().to_owned());
    }
    let key: Vec<String> = key
        .iter()
        .map(|(symbol, meaning)| format!("{symbol} {meaning}"))
        .collect();
    Some(lines([
        Style::Verbatim.paint(&lines(rows)),
        format!("North is up. {}", key.join("   ")),
        sightings,
    ]))
}
