//! How each sense crosses doors, lids and open ground.

use smallvec::SmallVec;

use super::spot::{Spot, absorbed};
use crate::world::definition::{Band, Cell, Def, Kind, Notice, Sense, SenseDef};
use crate::world::event::{Part, gain};
use crate::world::{Id, World};

/// Decibels lost with each band.
pub const FALLOFF: i32 = 20;

/// Keen senses and shelters can add this much to what comes from afar. Rooms and cells are not searched for more.
pub const KEENEST: i32 = 15;

/// All that decides how a part of an event gets through an exit.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Medium<'e> {
    /// What it is perceived by.
    pub sense: &'e Sense,
    /// What kind of sound it is, if it is one of any kind.
    pub timbre: Option<&'e str>,
    /// It is a sight that glows or is overwhelming, and so shows from one outdoor room to the next.
    pub is_blazing: bool,
}

impl<'e> Medium<'e> {
    pub fn of(part: &Part<'e>, sense: &'e Sense) -> Self {
        let is_striking = part.glows || part.strength >= Notice::Overwhelming.strength();
        Self {
            sense,
            timbre: part.timbre,
            is_blazing: is_striking && *sense == Sense::Sight,
        }
    }

    /// The decibels that an exit adds to it, unless it stops it.
    pub fn through(&self, world: &World, exit: Id) -> Option<i32> {
        if self.is_blazing && is_open_to_the_sky(world, exit) {
            return Some(0);
        }
        Some(passes(world, exit, self.sense)? + absorbed(world, exit, self.timbre))
    }
}

/// An open way between two outdoor rooms, whose builder has said nothing of sight.
fn is_open_to_the_sky(world: &World, exit: Id) -> bool {
    let is_outdoors = |end: Id| world.node_def(world[end].node()).outdoors;
    let ends = world[exit].def.exit.as_ref().zip(world.far_end(exit));
    ends.is_some_and(|(def, far_end)| {
        !world[exit].is_closed()
            && !def.when_open.contains_key(&Sense::Sight)
            && is_outdoors(exit)
            && is_outdoors(far_end)
    })
}

/// The way by which one part of an event comes to a room from farther off.
#[derive(Debug, Clone, Copy)]
pub struct Trail<'e> {
    /// What comes this way.
    pub medium: Medium<'e>,
    /// The band, as far as bands go.
    pub band: Band,
    /// The decibels lost to further exits and to open ground.
    pub beyond: i32,
    /// What the exits add.
    pub boundaries: i32,
    /// The last of the way.
    pub bearing: Bearing,
}

/// Where something seems to come from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Bearing {
    #[default]
    Here,
    /// Through this exit of the observer's room.
    Beyond(Id),
    /// Through an exit that the observer has not found.
    Untraced,
    /// So many cells away.
    Away(Cell),
}

/// A [`Bearing`] with all that is needed to put it into words.
#[derive(Debug, Clone, Copy)]
pub enum Whence<'w> {
    Here,
    /// Through this exit.
    Beyond(&'w Def),
    /// By no way that is known.
    Untraced,
    /// So many cells away.
    Away(Cell),
}

impl Bearing {
    pub fn whence(self, world: &World) -> Whence<'_> {
        match self {
            Self::Here => Whence::Here,
            Self::Beyond(exit) => Whence::Beyond(&world[exit].def),
            Self::Untraced => Whence::Untraced,
            Self::Away(way) => Whence::Away(way),
        }
    }
}

/// How an event gets from its source's room to an observer's.
#[derive(Debug, Clone)]
pub enum Passage {
    SameRoom,
    /// It was raised in a node around the observer.
    AllAround,
    /// The ends, in the observer's room, of the exits that join the two.
    Exits(SmallVec<[Id; 1]>),
    /// The way from the observer to the source.
    Ground(Cell),
    /// Only through other rooms.
    Indirect,
}

impl Passage {
    pub fn between(world: &World, source: Id, observer: Id) -> Option<Self> {
        if source == observer {
            return Some(Self::SameRoom);
        }
        let leads_there = |exit: &Id| {
            world
                .far_end(*exit)
                .is_some_and(|end| world[end].node() == source)
        };
        let exits: SmallVec<_> = world
            .room(observer)
            .exits
            .iter()
            .copied()
            .filter(leads_there)
            .collect();
        if exits.is_empty() {
            world
                .way(ground_under(world, observer), ground_under(world, source))
                .filter(|way| *way != [0; 3])
                .map(Self::Ground)
        } else {
            Some(Self::Exits(exits))
        }
    }
}

/// A room, or for the inside of a carriage, the room that the carriage is in.
fn room_around(world: &World, room: Id) -> Id {
    world.host(room).map_or(room, |host| world[host].node())
}

/// For a room that is set into a field, its exit to open ground and the cell there.
pub fn gateway(world: &World, room: Id) -> Option<(Id, Id)> {
    let is_cell = |room: Id| world.node_def(room).cell.is_some();
    let exits = world
        .room(room)
        .exits
        .iter()
        .filter(|&&exit| !is_cell(room) && world[exit].kind() == Kind::Detail);
    exits
        .filter_map(|&exit| Some((exit, world[world.far_end(exit)?].node())))
        .find(|&(_, beyond)| is_cell(beyond))
}

/// The cell from which a room's distance across a field is reckoned, if it has one.
pub fn ground_under(world: &World, room: Id) -> Id {
    let room = room_around(world, room);
    gateway(world, room).map_or(room, |(_, cell)| cell)
}

/// The decibels that all that lies between two rooms and open ground adds to a sense, unless it stops it.
pub fn hulls_pass(world: &World, rooms: [Id; 2], sense: &Sense) -> Option<i32> {
    let hulls = |room: Id| {
        [
            world.host(room),
            gateway(world, room_around(world, room)).map(|(gate, _)| gate),
        ]
    };
    rooms
        .into_iter()
        .flat_map(hulls)
        .flatten()
        .map(|hull| passes(world, hull, sense))
        .sum()
}

pub fn declared<'w>(world: &'w World, sense: &Sense) -> Option<&'w SenseDef> {
    let Sense::Declared(id) = sense else {
        return None;
    };
    world
        .library()
        .senses
        .iter()
        .find(|def| def.id.eq_ignore_ascii_case(id))
}

pub fn falloff(world: &World, sense: &Sense) -> i32 {
    declared(world, sense).map_or(FALLOFF, |def| def.falloff)
}

/// The share of a sense that passes a boundary for which its builder has given none.
fn usual_share(world: &World, sense: &Sense, closed: bool, thin: bool) -> f32 {
    match (sense, closed) {
        (Sense::Sight, false) if thin => 1.0,
        (Sense::Sight | Sense::Taste | Sense::Touch, _) => 0.0,
        (Sense::Sound | Sense::Smell, true) if thin => 0.5,
        (Sense::Sound | Sense::Smell, true) => 0.125,
        (Sense::Sound | Sense::Smell, false) | (Sense::Vibration, _) => 1.0,
        (Sense::Declared(_), _) => declared(world, sense).map_or(0.0, |def| {
            if closed {
                def.through_closed
            } else {
                def.through_open
            }
        }),
    }
}

/// The enterable thing that an exit leads into or out of.
pub fn host_of(world: &World, exit: Id) -> Option<Id> {
    if world[exit].kind() == Kind::Detail {
        world.host(world[exit].node())
    } else {
        Some(exit)
    }
}

/// The decibels that an exit adds to a sense, unless it stops it.
pub fn passes(world: &World, exit: Id, sense: &Sense) -> Option<i32> {
    let def = world[exit].def.exit.as_ref()?;
    let closed = world[exit].is_closed();
    let given = if closed {
        &def.when_closed
    } else {
        &def.when_open
    }
    .get(sense)
    .copied();
    let share =
        given.unwrap_or_else(|| usual_share(world, sense, closed, host_of(world, exit).is_some()));
    (share > 0.0).then(|| gain(share))
}

/// The decibels that a closed container adds to a sense, unless it stops it.
pub fn lid_passes(world: &World, container: Id, sense: &Sense) -> Option<i32> {
    let material = world[container]
        .def
        .extra
        .material
        .as_ref()
        .and_then(|id| world.library().materials.get(id));
    let given = material
        .and_then(|material| material.passes.get(sense))
        .copied();
    let share = given.unwrap_or_else(|| usual_share(world, sense, true, false));
    (share > 0.0).then(|| gain(share))
}

/// As [`lid_passes`], for every lid between two spots.
pub fn lid_gain(world: &World, a: &Spot, b: &Spot, sense: &Sense) -> Option<i32> {
    let lids = a
        .shelters_from(b)
        .chain(b.shelters_from(a))
        .filter(|shelter| shelter.closed);
    lids.map(|lid| lid_passes(world, lid.id, sense)).sum()
}

/// The length of a way in cells. The eight around one all count as one step.
pub fn steps(way: Cell) -> f32 {
    let length = way
        .iter()
        .map(|&part| (part as f32).powi(2))
        .sum::<f32>()
        .sqrt();
    if length < 2.0 { 1.0 } else { length }
}

/// What is lost over open ground beyond the next cell: half a band for each doubling of the distance.
pub fn loss_over_ground(way: Cell, falloff: i32) -> i32 {
    (steps(way).log2() * falloff as f32 / 2.0).round() as i32
}
