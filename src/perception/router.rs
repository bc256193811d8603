//! The one router: it finds everyone who perceives an event, and sorts them by what they get.

use smallvec::SmallVec;

use super::cache::{Group, PerceptionCache};
use super::noise::FALLOFF;
use super::passage::{Passage, falloff, gateway, ground_under};
use super::percept::{Arrival, Percept, Reckoning};
use super::sight::Eye;
use super::spot::Spot;
use crate::world::definition::{Band, Kind, Scope, Sense};
use crate::world::event::{Event, Part};
use crate::world::{Id, World};

/// Keen senses and shelters can add this much to what crosses open ground. Cells are not searched for more.
const KEENEST: i32 = 15;

#[derive(Default)]
pub struct Audience {
    pub players: Vec<Id>,
    /// Creatures, and things that react to what they perceive.
    pub others: Vec<Id>,
}

fn audience_of<'a, 'e>(
    audiences: &'a mut Vec<(Percept<'e>, Audience)>,
    percept: Percept<'e>,
) -> &'a mut Audience {
    let at = audiences
        .iter()
        .position(|(known, _)| *known == percept)
        .unwrap_or_else(|| {
            audiences.push((percept, Audience::default()));
            audiences.len() - 1
        });
    &mut audiences[at].1
}

/// Each distinct percept, with those who have it.
pub fn route<'e>(
    world: &World,
    cache: &PerceptionCache,
    event: &'e Event<'e>,
) -> Vec<(Percept<'e>, Audience)> {
    let mut audiences = Vec::new();
    let source = &world[event.source];
    let blocks =
        event.personal && source.is_alive() && !world.profile(event.source).blocks.is_empty();
    let disguised = |id: Id| {
        world[id]
            .person()
            .and_then(|person| person.guise())
            .is_some_and(|guise| guise.disguise.is_some())
    };
    let nobody_is_plain = blocks || event.cast.iter().any(|(_, id)| disguised(*id));
    // Whoever is in the event, or is the parent of what is, stands at another distance than the rest of their group.
    let involved = event.cast.iter().map(|(_, id)| *id).chain([event.source]);
    let linked = involved
        .flat_map(|id| [Some(id), world[id].parent(), world.carrier(id)])
        .chain([event.except, event.touching])
        .flatten();
    let mut concerned: SmallVec<[Id; 4]> = linked
        .chain(event.knowing.iter().copied())
        .filter(|&id| world.is_player(id))
        .collect();
    concerned.sort_unstable();
    concerned.dedup();
    each_group(world, cache, event, |arrival, group| {
        let percept = |me: Id| {
            arrival.percept(Eye {
                world,
                cache,
                me,
                vantage: &group.vantage,
            })
        };
        let is_here =
            |id: &Id| world[*id].parent() == group.vantage.spot.parent && group.plain.contains(id);
        let singled: SmallVec<[Id; 4]> = if nobody_is_plain {
            group.plain.iter().copied().collect()
        } else {
            concerned.iter().copied().filter(is_here).collect()
        };
        for &id in singled.iter().chain(&group.particular) {
            let barred =
                event.except == Some(id) || (event.personal && world.blocked(id, event.source));
            if let Some(percept) = percept(id).filter(|_| !barred) {
                let audience = audience_of(&mut audiences, percept);
                if world.is_player(id) {
                    &mut audience.players
                } else {
                    &mut audience.others
                }
                .push(id);
            }
        }
        if singled.len() < group.plain.len() {
            let rest = group
                .plain
                .iter()
                .copied()
                .filter(|id| !singled.contains(id));
            if let Some(percept) = rest.clone().next().and_then(percept) {
                let players = &mut audience_of(&mut audiences, percept).players;
                players.reserve(group.plain.len());
                players.extend(rest);
            }
        }
    });
    audiences
}

/// The sum for each part of an event and each person that it might reach.
pub fn reckonings(
    world: &World,
    cache: &PerceptionCache,
    event: &Event,
) -> Vec<(Id, Sense, Option<Reckoning>)> {
    fn sensed<'p, 'e>(part: &'p Part<'e>) -> Vec<(&'p Part<'e>, &'p Sense)> {
        part.sense
            .iter()
            .map(|sense| (part, sense))
            .chain(part.parts.iter().flat_map(sensed))
            .collect()
    }
    let mut sums = Vec::new();
    each_group(world, cache, event, |arrival, group| {
        for &me in group
            .plain
            .iter()
            .chain(&group.particular)
            .filter(|&&id| id != event.source)
        {
            let eye = Eye {
                world,
                cache,
                me,
                vantage: &group.vantage,
            };
            sums.extend(
                sensed(&event.part)
                    .into_iter()
                    .map(|(part, sense)| (me, sense.clone(), arrival.reckon(eye, part, sense))),
            );
        }
    });
    sums
}

fn each_group<'e>(
    world: &World,
    cache: &PerceptionCache,
    event: &'e Event<'e>,
    mut visit: impl FnMut(&Arrival<'_, 'e>, &Group),
) {
    let (source, word_count) = (Spot::of(world, event.source), event.word_count());
    for (room, passage) in rooms_reached(world, cache, event, &source) {
        let scene = cache.of(world, room);
        let arrival = Arrival {
            event,
            source: &source,
            passage: &passage,
            din: scene.din(world),
            word_count,
        };
        scene.groups.iter().for_each(|group| visit(&arrival, group));
    }
}

fn rooms_reached(
    world: &World,
    cache: &PerceptionCache,
    event: &Event,
    source: &Spot,
) -> Vec<(Id, Passage)> {
    let home = world[event.source].node();
    if let Some(node) = raised_in(world, event) {
        let rooms = if world[node].kind() == Kind::Room {
            vec![node]
        } else {
            world.occupied_rooms().collect()
        };
        let within = rooms
            .into_iter()
            .filter(|&room| is_all_around(world, event, room));
        return within.map(|room| (room, Passage::AllAround)).collect();
    }
    let mut rooms = vec![(home, Passage::SameRoom)];
    let is_peopled =
        |room: Id| !world.room(room).people.is_empty() || !world.room(room).notable.is_empty();
    let sheltered: i32 = source
        .shelters
        .iter()
        .map(|shelter| shelter.outward.most())
        .sum();
    let next_door = strength_next_door(world, &event.part) + sheltered;
    for &end in &cache.of(world, home).far_ends {
        let room = world[end].node();
        // Most of what happens is too faint for the next room, whoever is there. An enterable thing is not so far.
        let is_thin = world.room(home).is_inside || world.room(room).is_inside;
        if !is_peopled(room) || (!is_thin && next_door + cache.of(world, room).keenest < 0) {
            continue;
        }
        match rooms.iter_mut().find(|(known, _)| *known == room) {
            Some((_, Passage::Exits(ends))) => ends.push(end),
            None if !event.spared.contains(&room) => {
                rooms.push((room, Passage::Exits([end].into())))
            }
            _ => {}
        }
    }
    let ground = (next_door + KEENEST >= 0).then(|| ground_under(world, home));
    if let Some(ground) = ground.filter(|&ground| world.node_def(ground).cell.is_some()) {
        let by_exit = rooms.len();
        for (cell, way) in world.cells_within(ground, range_in_cells(world, &event.part)) {
            let beyond = world.room(cell).exits.iter().filter_map(|&exit| {
                let end = world.far_end(exit)?;
                let is_gate =
                    gateway(world, world[end].node()) == Some((end, cell)) && way != [0; 3];
                (is_gate || world[exit].kind() == Kind::Thing).then(|| world[end].node())
            });
            for room in beyond
                .chain([cell])
                .filter(|room| !event.spared.contains(room))
            {
                if is_peopled(room) && rooms[..by_exit].iter().all(|(known, _)| *known != room) {
                    rooms.push((room, Passage::Ground(way.map(|part| -part))));
                }
            }
        }
    }
    rooms
}

/// The node that an event fills, if it does not spread from its source.
fn raised_in(world: &World, event: &Event) -> Option<Id> {
    let home = world[event.source].node();
    match event.scope {
        Scope::Here if home != event.source => None,
        Scope::Here | Scope::Room => Some(home),
        Scope::Area | Scope::Outdoors => world.enclosing(home, Kind::Area).or(Some(home)),
        Scope::World => world.enclosing(home, Kind::World),
    }
}

pub(super) fn is_all_around(world: &World, event: &Event, room: Id) -> bool {
    raised_in(world, event).is_some_and(|node| {
        let inside = if world[node].kind() == Kind::Room {
            node == room
        } else {
            world.nodes_around(room).any(|around| around == node)
        };
        inside && (event.scope != Scope::Outdoors || world.node_def(room).outdoors)
    })
}

/// What is left of the strongest part of an event in a bordering room.
fn strength_next_door(world: &World, part: &Part) -> i32 {
    let own = part.sense.as_ref().map_or(i32::MIN / 2, |sense| {
        part.strength - falloff(world, sense) * Band::Bordering as i32
    });
    part.parts
        .iter()
        .map(|part| strength_next_door(world, part))
        .fold(own, i32::max)
}

/// How many cells away any part of an event might be perceived.
fn range_in_cells(world: &World, part: &Part) -> i32 {
    let own = part.sense.as_ref().map_or(0, |sense| {
        let falloff = falloff(world, sense).clamp(1, 4 * FALLOFF);
        let spare = part.strength + KEENEST - falloff * Band::Bordering as i32;
        if spare < 0 {
            0
        } else {
            (2.0 * spare as f32 / falloff as f32).exp2().min(1e6) as i32
        }
    });
    part.parts
        .iter()
        .map(|part| range_in_cells(world, part))
        .fold(own, i32::max)
}
