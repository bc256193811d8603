//! Timers. Each belongs to an entity, is saved with it and goes when it goes.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::definition::{Key, Sense};
use super::{Id, Millis, World};

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Timer {
    BurnOut,
    /// A reaction that repeats, by its period in milliseconds.
    Every(Millis),
    Signal(String),
    EventEnds(String),
    EffectEnds(String),
    Heal(String),
    SenseReturns(Sense),
    FaceRelaxes,
    GoHome,
    /// Kept by the room of that authored thing.
    Restock(Key),
    /// The next step of a task.
    Step,
    RequestExpires,
    LogOut,
    /// The picture of the room that their client shows is out of date.
    Redraw,
}

impl Timer {
    /// The others belong to a connection, and end with it.
    pub fn is_saved(&self) -> bool {
        !matches!(
            self,
            Self::Step | Self::RequestExpires | Self::LogOut | Self::Redraw
        )
    }
}

#[derive(Default)]
pub(super) struct Agenda {
    queue: BTreeSet<(Millis, Id, Timer)>,
    /// A timer that is here but not in the queue is parked.
    by_owner: FxHashMap<Id, Vec<(Timer, Millis)>>,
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

    fn cancel(&mut self, owner: Id, timer: &Timer) -> Option<Millis> {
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

impl World {
    /// Replaces an equal timer of the same owner.
    pub fn set_timer(&mut self, owner: Id, timer: Timer, wait: Millis) {
        if timer.is_saved() {
            self.ledger.mark(owner);
        }
        self.agenda.set(owner, timer, self.now.saturating_add(wait));
    }

    /// Returns when it was due.
    pub fn cancel_timer(&mut self, owner: Id, timer: &Timer) -> Option<Millis> {
        let due = self.agenda.cancel(owner, timer)?;
        if timer.is_saved() {
            self.ledger.mark(owner);
        }
        Some(due)
    }

    pub fn timers_of(&self, owner: Id) -> &[(Timer, Millis)] {
        self.agenda
            .by_owner
            .get(&owner)
            .map(Vec::as_slice)
            .unwrap_or_default()
    }

    pub fn due(&self, owner: Id, timer: &Timer) -> Option<Millis> {
        self.timers_of(owner)
            .iter()
            .find(|(known, _)| known == timer)
            .map(|(_, due)| *due)
    }

    /// Keeps a timer's due time but lets it cost nothing, until [`Self::unpark`].
    pub fn park(&mut self, owner: Id, timer: &Timer) {
        if let Some(due) = self.due(owner, timer) {
            self.agenda.queue.remove(&(due, owner, timer.clone()));
        }
    }

    /// Returns whether it was parked.
    pub fn unpark(&mut self, owner: Id, timer: &Timer) -> bool {
        self.due(owner, timer)
            .is_some_and(|due| self.agenda.queue.insert((due, owner, timer.clone())))
    }

    pub fn next_deadline(&self) -> Option<Millis> {
        self.agenda.queue.first().map(|(due, ..)| *due)
    }

    /// The earliest timer whose time has come. It stays until it is cancelled or parked.
    pub fn ripe_timer(&self) -> Option<(Id, Timer)> {
        self.agenda
            .queue
            .first()
            .filter(|(due, ..)| *due <= self.now)
            .map(|(_, owner, timer)| (*owner, timer.clone()))
    }
}
