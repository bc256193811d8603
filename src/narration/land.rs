//! Open country: distances, what is seen from afar, descriptions made from a material, and the map.

use super::{lines, paragraph};
use crate::english::{and_list, capitalise, cardinal, with_article};
use crate::grammar::{COMPASS, heading};
use crate::perception::View;
use crate::world::definition::{CELL_METRES, Cell, Def, Material};
use crate::world::{Id, World};

const MOST_LANDMARKS: usize = 4;
const MOST_WALKERS: usize = 6;

/// Half the width and half the height of the map, in cells.
const MAP_REACH: [i32; 2] = [10, 5];

/// From how many cells off a made-up description gives a thing's shape, and its name.
const SHAPE_FROM: f32 = 40.0;
const NAME_FROM: f32 = 4.0;

fn length(way: Cell) -> f32 {
    way.iter()
        .map(|&part| (part as f32).powi(2))
        .sum::<f32>()
        .sqrt()
}

/// "a little way to the north", "some two kilometres to the east".
pub(super) fn distance_words(way: Cell) -> String {
    let direction = heading(way);
    if !direction.is_level() {
        return if way[2] > 0 { "up above" } else { "down below" }.to_owned();
    }
    let metres = (length(way) * CELL_METRES) as usize;
    let far = match metres {
        0..60 => "a little way".to_owned(),
        60..150 => "a stone's throw".to_owned(),
        150..750 => format!("some {} hundred metres", cardinal((metres + 50) / 100)),
        750..1500 => "about a kilometre".to_owned(),
        _ => format!("some {} kilometres", cardinal((metres + 500) / 1000)),
    };
    format!("{far} to the {}", direction.name)
}

fn material<'w>(world: &'w World, def: &Def) -> Option<&'w Material> {
    world.library().materials.get(def.extra.material.as_ref()?)
}

/// A word for something of these dimensions, and one for its size.
fn shape([width, height, thickness]: [f32; 3]) -> (&'static str, &'static str) {
    let (long, short) = (width.max(thickness), width.min(thickness));
    let form = match () {
        () if height > 2.5 * long => {
            if height > 800.0 {
                "tower"
            } else if long > 15.0 {
                "pillar"
            } else {
                "rod"
            }
        }
        () if long > 6.0 * height && short > 4.0 * height => "slab",
        () if long > 4.0 * short && height > 3.0 * short => {
            if height >= 150.0 && long >= 300.0 {
                "barrier"
            } else {
                "panel"
            }
        }
        () if long > 4.0 * height.max(short) => "bar",
        () => {
            if height > 300.0 {
                "mass"
            } else {
                "block"
            }
        }
    };
    let size = match long.max(height) {
        ..20.0 => "small",
        ..150.0 => "",
        ..600.0 => "large",
        _ => "huge",
    };
    (form, size)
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

fn likeness(world: &World, def: &Def, close: bool) -> Option<String> {
    let (form, size) = shape(def.extra.dimensions?);
    let material = material(world, def);
    // Close to, the grain of a thing says more than its colour.
    let surface = material.map_or("", |material| {
        if close {
            &material.texture
        } else {
            &material.colour
        }
    });
    Some(with_article(&paragraph([size, surface, form])))
}

/// What stands across a cell so that nobody can walk into it, as it looks from the next.
pub fn barrier(world: &World, room: Id) -> Option<String> {
    let spans_it = |id: &Id| {
        let def = &world[*id].def;
        def.fixed
            && def.extra.dimensions.is_some_and(|size| {
                shape(size).0 == "barrier" && size[0].max(size[2]) >= CELL_METRES * 100.0
            })
    };
    let is_authored = world.definition.blocks.contains_key(&world[room].key);
    let wall = is_authored
        .then(|| world.subtree(room))?
        .into_iter()
        .find(spans_it)?;
    Some(capitalise(&format!(
        "{} blocks the way.",
        likeness(world, &world[wall].def, true)?
    )))
}

impl View<'_> {
    /// A description for what has none, or has outlived its own.
    pub(super) fn generated(&self, id: Id) -> String {
        let (world, def) = (self.world, &self.world[id].def);
        let material = material(world, def);
        let first = match (likeness(world, def, true), def.extra.dimensions, material) {
            (Some(likeness), Some([width, height, thickness]), _) => {
                let made_of = material.map_or(String::new(), |material| {
                    format!(" of {}", paragraph([&material.colour, &material.id]))
                });
                let (high, across) = (measure(height), measure(width.max(thickness)));
                let across = if across == high {
                    "as much".into()
                } else {
                    across
                };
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
        let mut landmarks = self.world.landmarks_from(self.room);
        landmarks.retain(|(id, way)| *way != [0; 3] && self.sees(*id));
        landmarks
    }

    /// What a landmark seems to be from that far. One without a description of its own is known only close to.
    pub fn landmark_name(&self, id: Id, way: Cell) -> String {
        let def = &self.world[id].def;
        match likeness(self.world, def, length(way) < 2.0).filter(|_| def.description.is_empty()) {
            Some(_) if length(way) > SHAPE_FROM => {
                let shines = material(self.world, def).is_some_and(|material| material.shines);
                if shines {
                    "a gleam on the horizon"
                } else {
                    "a smudge on the horizon"
                }
                .to_owned()
            }
            Some(likeness) if length(way) > NAME_FROM => likeness,
            _ => def.name.indefinite().to_owned(),
        }
    }

    pub fn sighting(&self, id: Id, way: Cell) -> String {
        capitalise(&format!(
            "{} you can see {}.",
            distance_words(way),
            self.landmark_name(id, way)
        ))
    }

    /// From a cell: the ground around, the people on it, and the landmarks.
    pub(super) fn surroundings(&self) -> String {
        let world = self.world;
        if world.cell_of(self.room).is_none() {
            return String::new();
        }
        let walkers = world
            .cells_within(self.room, 1)
            .into_iter()
            .filter_map(|(cell, way)| {
                let mut people: Vec<Id> = world
                    .room(cell)
                    .people
                    .iter()
                    .copied()
                    .filter(|&id| self.sees(id))
                    .take(MOST_WALKERS + 1)
                    .collect();
                let more = people.split_off(people.len().min(MOST_WALKERS));
                let mut names = self.names_of(&people);
                names.extend(more.first().map(|_| "others".to_owned()));
                (!names.is_empty()).then(|| {
                    capitalise(&format!(
                        "{} you can see {}.",
                        distance_words(way),
                        and_list(&names)
                    ))
                })
            });
        let mut bearings: Vec<(String, Vec<String>)> = Vec::new();
        for (id, way) in self.landmarks().into_iter().take(MOST_LANDMARKS) {
            let (bearing, name) = (distance_words(way), self.landmark_name(id, way));
            match bearings.iter_mut().find(|(known, _)| *known == bearing) {
                Some((_, names)) => names.push(name),
                None => bearings.push((bearing, vec![name])),
            }
        }
        let afar = bearings
            .iter()
            .enumerate()
            .map(|(n, (bearing, names))| match &names[..] {
                [name] if n % 2 == 1 => format!("There is {name}, {bearing}."),
                _ => capitalise(&format!("{bearing} you can see {}.", and_list(names))),
            });
        paragraph(
            [self.ground_within(1)]
                .into_iter()
                .chain(walkers)
                .chain(afar),
        )
    }

    /// The first change of ground along each point of the compass.
    fn ground_within(&self, reach: i32) -> String {
        let Some((field, here)) = self
            .world
            .cell_of(self.room)
            .filter(|_| self.sees(self.room))
        else {
            return String::new();
        };
        let field = self.world.field(field);
        let own = field.ground(here[0], here[1]);
        let mut changes: Vec<(String, Vec<&str>)> = Vec::new();
        for direction in COMPASS.into_iter().filter(|direction| direction.is_level()) {
            let change = (1..=reach).find_map(|steps| {
                let [east, north] = [0, 1].map(|axis| here[axis] + direction.step[axis] * steps);
                let ground = field.ground(east, north);
                match () {
                    () if !field.contains([east, north, here[2]]) => {
                        Some("The way ends".to_owned())
                    }
                    () if ground.terrain.id != own.terrain.id => {
                        Some(format!("There is the {}", ground.terrain.name))
                    }
                    () if ground.height != own.height => Some(format!(
                        "The ground {}",
                        if ground.height > own.height {
                            "rises"
                        } else {
                            "falls away"
                        }
                    )),
                    () => None,
                }
            });
            match change.map(|change| {
                (
                    changes.iter().position(|(known, _)| *known == change),
                    change,
                )
            }) {
                Some((Some(at), _)) => changes[at].1.push(direction.name),
                Some((None, change)) => changes.push((change, vec![direction.name])),
                None => {}
            }
        }
        let sentences =
            changes.iter().map(
                |(change, ways)| match change.strip_prefix("There is the ") {
                    Some(terrain) if ways.len() == 8 => format!("All round lies {terrain}."),
                    Some(terrain) => format!("To the {} lies {terrain}.", and_list(ways)),
                    None => format!("{change} to the {}.", and_list(ways)),
                },
            );
        paragraph(sentences)
    }
}

/// The surroundings of a cell as a picture with its key, or as prose.
pub fn map(view: &View, as_prose: bool) -> Option<String> {
    let world = view.world;
    let (field_id, here) = world.cell_of(view.room)?;
    let field = world.field(field_id);
    let landmarks = view.landmarks();
    let sightings = paragraph(
        landmarks
            .iter()
            .take(3 * MOST_LANDMARKS)
            .map(|&(id, way)| view.sighting(id, way)),
    );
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
        let room = world
            .cell(field_id, [cell[0], cell[1], ground.height])
            .map(|room| world.room(room));
        let entry = match room {
            _ if (east, north) == (0, 0) => key[0],
            Some(room) if room.people.iter().any(|&id| view.sees(id)) => ('&', "someone"),
            _ if landmarks.iter().any(|(_, way)| way[..2] == [east, north]) => ('!', "a landmark"),
            Some(room)
                if room
                    .exits
                    .iter()
                    .any(|&exit| world[exit].kind().is_detail()) =>
            {
                ('+', "a way in")
            }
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
    Some(lines(rows.into_iter().chain([
        format!("North is up. {}", key.join("   ")),
        sightings,
    ])))
}
