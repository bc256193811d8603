//! Whether what someone perceives may have changed, told without working out what they perceive.
//!
//! No rule has to remember to say so. Whatever is saved is counted as it is written, and the little that changes with
//! time alone is measured here.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;
use smallvec::SmallVec;

use super::noise::{din, din_of_crowd, is_still_heard};
use crate::world::{Id, Millis, Prox, World};

/// How often a din that is dying away is measured again.
const FADING_STEP_MS: Millis = 1000;

/// All that perceiving in a room turns on. While it stays the same, so does what is perceived there.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct RoomStamp {
    room: Id,
    /// A hash of the counts of changes in it, next door, and everywhere at once.
    changes: u64,
    din: Option<i32>,
    /// When the first of what everyone has found there is lost again.
    first_loss: Option<Millis>,
}

/// The same, of what is one person's own.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct OwnStamp {
    prox: Option<Prox>,
    plays_to_room: bool,
    /// When they lose track of the first of what they have found.
    first_loss: Option<Millis>,
}

fn first_to_come(world: &World, times: impl Iterator<Item = Millis>) -> Option<Millis> {
    times.filter(|&time| time > world.now).min()
}

impl RoomStamp {
    pub fn of(world: &World, room: Id) -> Self {
        let contents = world.room(room);
        let mut changes = FxHasher::default();
        (world.epoch(), contents.version, contents.stirrings).hash(&mut changes);
        for neighbour in world.neighbours(room) {
            (neighbour, world.room(neighbour).version).hash(&mut changes);
        }
        let exits = contents.exits.iter();
        let far_ends: SmallVec<[Id; 4]> = exits.filter_map(|&exit| world.far_end(exit)).collect();
        let notable = contents.notable.iter();
        let losses = notable.filter_map(|&id| world[id].state().found_until);
        Self {
            room,
            changes: changes.finish(),
            din: din(world, room, &far_ends),
            first_loss: first_to_come(world, losses),
        }
    }

    /// When it may next change though nobody does anything.
    pub fn good_until(&self, world: &World) -> Option<Millis> {
        let is_fading = din_of_crowd(world, self.room).is_some()
            && world
                .room(self.room)
                .talkers
                .iter()
                .any(|talker| is_still_heard(world, talker));
        let faded = is_fading.then_some(world.now + FADING_STEP_MS);
        first_to_come(world, faded.into_iter().chain(self.first_loss))
    }
}

impl OwnStamp {
    pub fn of(world: &World, me: Id) -> Self {
        let discoveries = world.body(me).discoveries.iter();
        Self {
            prox: world[me].prox(),
            plays_to_room: world.scene_of(me).is_some(),
            first_loss: first_to_come(world, discoveries.map(|found| found.until)),
        }
    }

    /// When it may next change though nobody does anything.
    pub fn good_until(&self) -> Option<Millis> {
        self.first_loss
    }
}
