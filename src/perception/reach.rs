//! Which rooms an event might be perceived in, and by what way.

use rustc_hash::FxHashMap;

use super::cache::PerceptionCache;
use super::passage::{
    Bearing, FALLOFF, KEENEST, Medium, Passage, Trail, falloff, gateway, ground_under,
};
use super::spot::Spot;
use super::spreading::trails;
use crate::world::definition::{Band, Cell, Kind, Scope};
use crate::world::event::{Event, Part};
use crate::world::{Id, World};

/// How an event gets to one room.
pub struct Reached<'e> {
    /// The room.
    pub room: Id,
    /// The direct way.
    pub passage: Passage,
    /// The ways by which its stronger parts come through other rooms.
    pub trails: Vec<Trail<'e>>,
}

impl Reached<'_> {
    fn by(passage: Passage, room: Id) -> Self {
        Self {
            room,
            passage,
            trails: Vec::new(),
        }
    }
}

/// `source` is the spot of the event's source.
pub fn rooms_reached<'e>(
    world: &World,
    cache: &PerceptionCache,
    event: &'e Event<'e>,
    source: &Spot,
) -> Vec<Reached<'e>> {
    let mut rooms;
    let mut onward = Vec::new();
    match raised_in(world, event) {
        Some(node) => {
            rooms = rooms_filled(world, event, node);
            for filled in &rooms {
                onward.extend(trails_into_things(world, event, filled.room));
            }
        }
        None => rooms = vec![Reached::by(Passage::SameRoom, source.node)],
    }
    if spreads(world, event) {
        let next_door = strength_next_door(world, &event.part) + lent_by_shelters(source);
        if source.node != event.source {
            add_rooms_next_door(world, cache, event, next_door, &mut rooms);
            if next_door + KEENEST >= 0 {
                add_rooms_over_ground(world, event, &mut rooms);
            }
        }
        if next_door >= 0 {
            onward.extend(trails_from(world, event, source));
        }
    }
    if !onward.is_empty() {
        add_trails(world, event, onward, &mut rooms);
    }
    rooms
}

/// The ways by which an event comes to one room through others.
pub fn trails_to<'e>(
    world: &World,
    event: &'e Event<'e>,
    source: &Spot,
    room: Id,
) -> Vec<Trail<'e>> {
    let mut all = Vec::new();
    if let Some(host) = world.host(room)
        && is_all_around(world, event, world[host].node())
    {
        all = trails_into_things(world, event, world[host].node());
    }
    if spreads(world, event)
        && strength_next_door(world, &event.part) + lent_by_shelters(source) >= 0
    {
        all.extend(trails_from(world, event, source));
    }
    all.retain(|(end, _)| *end == room);
    all.into_iter().map(|(_, trail)| trail).collect()
}

/// Whether it fades from a source that is in a room, or is one.
fn spreads(world: &World, event: &Event) -> bool {
    event.scope == Scope::Here && world[world[event.source].node()].kind() == Kind::Room
}

fn lent_by_shelters(source: &Spot) -> i32 {
    let shelters = source.shelters.iter();
    shelters.map(|shelter| shelter.outward.most()).sum()
}

/// Each medium that an event has a part in, with the strength of the strongest such part.
fn media<'e>(event: &'e Event<'e>) -> Vec<(Medium<'e>, i32)> {
    let mut media: Vec<(Medium, i32)> = Vec::new();
    let mut unread = vec![&event.part];
    unread.extend(event.provided.as_deref());
    while let Some(part) = unread.pop() {
        unread.extend(&part.parts);
        let Some(sense) = &part.sense else { continue };
        let medium = Medium::of(part, sense);
        match media.iter_mut().find(|(known, _)| *known == medium) {
            Some((_, strength)) => *strength = part.strength.max(*strength),
            None => media.push((medium, part.strength)),
        }
    }
    media
}

fn trails_from<'e>(world: &World, event: &'e Event<'e>, source: &Spot) -> Vec<(Id, Trail<'e>)> {
    let mut found = Vec::new();
    for (medium, strength) in media(event) {
        let strength = strength + lent_by_shelters(source);
        found.extend(trails(world, source.node, &medium, strength));
    }
    found
}

/// What fills a room also gets into the wardrobes and carriages there, as far as their doors let it.
fn trails_into_things<'e>(world: &World, event: &'e Event<'e>, room: Id) -> Vec<(Id, Trail<'e>)> {
    let mut found = Vec::new();
    for &thing in &world.room(room).exits {
        if world[thing].kind() != Kind::Thing {
            continue;
        }
        let Some(door) = world.far_end(thing) else {
            continue;
        };
        for (medium, _) in media(event) {
            if let Some(boundaries) = medium.through(world, thing) {
                let trail = Trail {
                    medium,
                    band: Band::Adjacent,
                    beyond: 0,
                    boundaries,
                    bearing: Bearing::Beyond(door),
                };
                found.push((world[door].node(), trail));
            }
        }
    }
    found
}

fn add_trails<'e>(
    world: &World,
    event: &Event,
    trails: Vec<(Id, Trail<'e>)>,
    reached: &mut Vec<Reached<'e>>,
) {
    let indexes = reached.iter().enumerate().map(|(at, one)| (one.room, at));
    let mut indexes: FxHashMap<Id, usize> = indexes.collect();
    for (room, trail) in trails {
        if !is_worth_reaching(world, event, room) {
            continue;
        }
        let at = *indexes.entry(room).or_insert(reached.len());
        if at == reached.len() {
            reached.push(Reached::by(Passage::Indirect, room));
        }
        reached[at].trails.push(trail);
    }
}

fn rooms_filled<'e>(world: &World, event: &Event, node: Id) -> Vec<Reached<'e>> {
    let candidates = match world[node].kind() {
        Kind::Room => vec![node],
        _ => world.occupied_rooms().collect(),
    };
    let filled = candidates
        .into_iter()
        .filter(|&room| is_all_around(world, event, room));
    filled
        .map(|room| Reached::by(Passage::AllAround, room))
        .collect()
}

/// Whether the event is to be told there, and anyone or anything might perceive it.
fn is_worth_reaching(world: &World, event: &Event, room: Id) -> bool {
    let contents = world.room(room);
    let is_empty = contents.people.is_empty() && contents.notable.is_empty();
    !is_empty && !event.spared.contains(&room)
}

/// `strength` is what is left of the event one room away.
fn add_rooms_next_door(
    world: &World,
    cache: &PerceptionCache,
    event: &Event,
    strength: i32,
    rooms: &mut Vec<Reached>,
) {
    let home = world[event.source].node();
    for &end in &cache.of(world, home).far_ends {
        let room = world[end].node();
        if !is_worth_reaching(world, event, room) {
            continue;
        }
        // Most of what happens is too faint for the next room, whoever is there. An enterable thing is not so far.
        let is_thin = world.room(home).is_inside || world.room(room).is_inside;
        if !is_thin && strength + cache.of(world, room).company(world).keenest < 0 {
            continue;
        }
        let known = rooms.iter_mut().find(|known| known.room == room);
        match known.map(|known| &mut known.passage) {
            Some(Passage::Exits(ends)) => ends.push(end),
            // The exit leads back into the room that it leaves.
            Some(_) => {}
            None => rooms.push(Reached::by(Passage::Exits([end].into()), room)),
        }
    }
}

fn add_rooms_over_ground(world: &World, event: &Event, rooms: &mut Vec<Reached>) {
    let ground = ground_under(world, world[event.source].node());
    if world.node_def(ground).cell.is_none() {
        return;
    }
    let by_exit = rooms.len();
    for (cell, way) in world.cells_within(ground, range_in_cells(world, &event.part)) {
        let way_back: Cell = way.map(|part| -part);
        for room in rooms_opening_on(world, cell).chain([cell]) {
            let is_reached = rooms[..by_exit].iter().any(|known| known.room == room);
            if !is_reached && is_worth_reaching(world, event, room) {
                rooms.push(Reached::by(Passage::Ground(way_back), room));
            }
        }
    }
}

/// The insides of the enterable things in a cell, and the rooms that are set into the field there.
fn rooms_opening_on(world: &World, cell: Id) -> impl Iterator<Item = Id> {
    world.room(cell).exits.iter().filter_map(move |&exit| {
        let end = world.far_end(exit)?;
        let room = world[end].node();
        let is_gate = gateway(world, room) == Some((end, cell));
        (is_gate || world[exit].kind() == Kind::Thing).then_some(room)
    })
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

/// Whether an event was raised in a node that this room is, or is in.
pub fn is_all_around(world: &World, event: &Event, room: Id) -> bool {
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
