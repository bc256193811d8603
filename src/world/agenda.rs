//! Timers. Each belongs to an entity, is saved with it and goes when it goes.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::definition::{Key, Minute, Sense};
use super::{Id, Millis};

/// Something that is to happen to its owner later.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Timer {
    BurnOut,
    /// A reaction that repeats, by its period in milliseconds.
    Every(Millis),
    /// The next of its reactions to the world's clock. It has dealt with all up to this minute.
    Schedule(Minute),
    Signal(String),
    EventEnds(String),
    EffectEnds(String),
    Heal(String),
    SenseReturns(Sense),
    FaceRelaxes,
    GoHome,
    /// A made thing that a player left lying about is tidied away.
    Litter,
    /// A block that was lifted ends.
    BlockEnds,
    /// The earliest of what storytellers have set on it ends.
    PassingEnds,
    /// Kept by a let room. Its tenant is to be warned, or their time is up.
    Tenancy,
    /// Kept by the room of that authored thing.
    Restock(Key),
    /// The next step of a task.
    Step,
    RequestExpires,
    LogOut,
    /// They are to hear that a letter waits at that place.
    WordOfPost(String),
    /// Kept by the world. Some scene may have fallen silent.
    ReviewScenes,
}

impl Timer {
    /// The others end with a connection, or are set afresh at each start.
    pub fn is_saved(&self) -> bool {
        !matches!(
            self,
            Self::Step
                | Self::RequestExpires
                | Self::LogOut
                | Self::WordOfPost(_)
                | Self::ReviewScenes
        )
    }
}

/// Every timer, by time and by owner.
#[derive(Default)]
pub(super) struct Agenda {
    /// Earliest first.
    pub(super) queue: BTreeSet<(Millis, Id, Timer)>,
    /// A timer that is here but not in the queue is parked.
    pub(super) by_owner: FxHashMap<Id, Vec<(Timer, Millis)>>,
}

impl Agenda {
    pub(super) fn set(&mut self, owner: Id, timer: Timer, due: Millis) {
        self.cancel(owner, &timer);
        self.by_owner
            .entry(owner)
            .or_default()
            .push((timer.clone(), due));
        self.queue.insert((due, owner, timer));
    }

    pub(super) fn cancel(&mut self, owner: Id, timer: &Timer) -> Option<Millis> {
        let timers = self.by_owner.get_mut(&owner)?;
        let (timer, due) = timers.remove(timers.iter().position(|(known, _)| known == timer)?);
        if timers.is_empty() {
            self.by_owner.remove(&owner);
        }
        self.queue.remove(&(due, owner, timer));
        Some(due)
    }

    pub(super) fn forget(&mut self, owner: Id) {
        for (timer, due) in self.by_owner.remove(&owner).unwrap_or_default() {
            self.queue.remove(&(due, owner, timer));
        }
    }
}
