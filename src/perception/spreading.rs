//! How a strong event goes on from room to room, one band fainter for each further exit.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::climate::Climate;
use super::passage::{
    Bearing, FALLOFF, KEENEST, Medium, Trail, falloff, host_of, loss_over_ground,
};
use crate::world::definition::{Band, Sense};
use crate::world::{Id, World};

/// Each part of an event goes on to at most this many rooms, those where it is strongest.
const MOST_ROOMS: usize = 1000;

/// It sets out across open ground from at most this many cells.
const MOST_SALLIES: usize = 4;

/// The way by which an event has come to a room.
#[derive(Clone, Copy)]
struct Hop {
    room: Id,
    /// The exits and stretches of ground so far. The door of an enterable thing is not one.
    crossed: i32,
    /// What those exits add.
    boundaries: i32,
    /// What is lost over open ground, beyond the first cell of each stretch.
    over_ground: i32,
    bearing: Bearing,
}

impl Hop {
    /// Two wardrobes in one room are a chamber apart.
    fn band(&self) -> Band {
        if self.crossed == 0 {
            Band::Chamber
        } else {
            Band::Bordering
        }
    }

    fn beyond(&self, falloff: i32) -> i32 {
        falloff * (self.crossed - 1).max(0) + self.over_ground
    }
}

/// A search outwards from one room, strongest first.
struct Spread<'a> {
    world: &'a World,
    medium: &'a Medium<'a>,
    strength: i32,
    falloff: i32,
    hops: Vec<Hop>,
    /// What is left of the event at the end of each hop, with the hop's index.
    waiting: BinaryHeap<(i32, Reverse<usize>)>,
    reached: FxHashSet<Id>,
}

/// The best way to each room that something of that strength might be perceived in, its own aside.
pub fn trails<'e>(
    world: &World,
    home: Id,
    medium: &Medium<'e>,
    strength: i32,
) -> Vec<(Id, Trail<'e>)> {
    let mut spread = Spread {
        world,
        medium,
        strength,
        falloff: falloff(world, medium.sense),
        hops: Vec::new(),
        waiting: BinaryHeap::new(),
        reached: FxHashSet::default(),
    };
    spread.offer(Hop {
        room: home,
        crossed: 0,
        boundaries: 0,
        over_ground: 0,
        bearing: Bearing::Here,
    });
    let mut found = Vec::new();
    let mut sallies = 0;
    while found.len() < MOST_ROOMS
        && let Some((left, Reverse(index))) = spread.waiting.pop()
    {
        let hop = spread.hops[index];
        if !spread.reached.insert(hop.room) {
            continue;
        }
        if hop.room != home {
            let trail = Trail {
                medium: *medium,
                band: hop.band(),
                beyond: hop.beyond(spread.falloff),
                boundaries: hop.boundaries,
                bearing: hop.bearing,
            };
            found.push((hop.room, trail));
            if spread.ends_in(hop.room) {
                continue;
            }
        }
        spread.take_exits(hop);
        let is_by_ground = matches!(hop.bearing, Bearing::Away(_));
        if world.node_def(hop.room).cell.is_some() && !is_by_ground && sallies < MOST_SALLIES {
            sallies += 1;
            spread.cross_ground(hop, left);
        }
    }
    found
}

impl Spread<'_> {
    fn offer(&mut self, hop: Hop) {
        let distance = self.falloff * hop.band() as i32 + hop.beyond(self.falloff);
        let left = self.strength - distance + hop.boundaries;
        if left + KEENEST >= 0 && !self.reached.contains(&hop.room) {
            self.waiting.push((left, Reverse(self.hops.len())));
            self.hops.push(hop);
        }
    }

    /// Nothing is seen through a room that is full of fog.
    fn ends_in(&self, room: Id) -> bool {
        *self.medium.sense == Sense::Sight
            && Climate::of_room(self.world, room).range != Some(Band::Bordering)
    }

    fn take_exits(&mut self, from: Hop) {
        let world = self.world;
        for &exit in &world.room(from.room).exits {
            if let Some(end) = world.far_end(exit)
                && let Some(gain) = self.medium.through(world, end)
            {
                self.offer(Hop {
                    room: world[end].node(),
                    crossed: from.crossed + i32::from(host_of(world, exit).is_none()),
                    boundaries: from.boundaries + gain,
                    bearing: Bearing::Beyond(end),
                    ..from
                });
            }
        }
    }

    fn cross_ground(&mut self, from: Hop, left: i32) {
        let world = self.world;
        let falloff = self.falloff.clamp(1, 4 * FALLOFF);
        let spare = left + KEENEST - falloff;
        if spare < 0 {
            return;
        }
        let range = (2.0 * spare as f32 / falloff as f32).exp2().min(1e6) as i32;
        for (cell, way) in world.cells_within(from.room, range) {
            let room = world.room(cell);
            if room.people.is_empty() && room.notable.is_empty() && room.exits.is_empty() {
                continue;
            }
            self.offer(Hop {
                room: cell,
                crossed: from.crossed + 1,
                over_ground: from.over_ground + loss_over_ground(way, self.falloff),
                bearing: Bearing::Away(way.map(|part| -part)),
                ..from
            });
        }
    }
}
