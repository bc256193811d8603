//! What a room keeps of its contents.

use thin_vec::ThinVec;

use crate::world::{Id, Millis};

/// How many changes to people a room remembers.
const MOST_CHANGED: usize = 16;

/// What a room keeps of its contents, so that perceiving it costs nothing for the things that just lie there.
#[derive(Debug, Default)]
pub struct Room {
    /// Counts the changes in it.
    pub version: u64,
    /// Counts those that may alter its light, air, noise or exits, as most of what people do cannot.
    pub setting_version: u64,
    /// Whom each of the latest changes was to, oldest first, since the last that may have altered its setting.
    changed: ThinVec<Id>,
    /// Counts the moves out of it, and the writing of any record of what is in it, whatever that bears on.
    pub stirrings: u64,
    /// Whether it is the inside of an enterable thing.
    pub is_inside: bool,
    /// The detail that is its middle.
    pub middle: Id,
    /// The detail that is its edge.
    pub edge: Id,
    /// Those present, in order of arrival.
    pub people: Vec<Id>,
    /// How many of them are players.
    pub players: usize,
    /// The ends of exits, and the enterable things.
    pub exits: Vec<Id>,
    /// What gives light or sound, reacts, or sets a context.
    pub notable: Vec<Id>,
    /// How many of those are written as hidden.
    pub secrets: usize,
    /// Those who add to its din.
    pub talkers: Vec<Talker>,
}

/// What a change in a room may alter for those who perceive it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::world) enum Alters {
    /// Only whether this person is there, where, and how they perceive.
    Person(Id),
    Anything,
}

impl Room {
    pub(in crate::world) fn note_change(&mut self, alters: Alters) {
        self.version += 1;
        let Alters::Person(id) = alters else {
            self.setting_version += 1;
            return self.changed.clear();
        };
        if self.changed.len() == MOST_CHANGED {
            self.changed.remove(0);
        }
        self.changed.push(id);
    }

    /// The people who have come, gone or changed since an earlier version. `None` if anything may have.
    pub fn changed_since(&self, version: u64) -> Option<&[Id]> {
        let count = usize::try_from(self.version.checked_sub(version)?).ok()?;
        Some(&self.changed[self.changed.len().checked_sub(count)?..])
    }
}

/// Someone who has spoken lately.
#[derive(Debug, Clone, Copy)]
pub struct Talker {
    /// Who spoke.
    pub id: Id,
    /// When they last did.
    pub at: Millis,
    /// What it adds to the din, where ordinary speech adds one.
    pub weight: f32,
}
