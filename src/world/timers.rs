//! Setting, cancelling and parking timers.

use super::{Id, Millis, Timer, World};

impl World {
    /// Replaces an equal timer of the same owner.
    pub(crate) fn set_timer(&mut self, owner: Id, timer: Timer, wait: Millis) {
        if timer.is_saved() {
            self.ledger.mark(owner);
        }
        self.agenda.set(owner, timer, self.now.saturating_add(wait));
    }

    /// Returns when it was due.
    pub(crate) fn cancel_timer(&mut self, owner: Id, timer: &Timer) -> Option<Millis> {
        let due = self.agenda.cancel(owner, timer)?;
        if timer.is_saved() {
            self.ledger.mark(owner);
        }
        Some(due)
    }

    pub(crate) fn timers_of(&self, owner: Id) -> &[(Timer, Millis)] {
        self.agenda
            .by_owner
            .get(&owner)
            .map(Vec::as_slice)
            .unwrap_or_default()
    }

    pub(crate) fn due(&self, owner: Id, timer: &Timer) -> Option<Millis> {
        self.timers_of(owner)
            .iter()
            .find(|(known, _)| known == timer)
            .map(|(_, due)| *due)
    }

    /// Keeps a timer's due time but lets it cost nothing, until [`Self::unpark`].
    pub(crate) fn park(&mut self, owner: Id, timer: &Timer) {
        if let Some(due) = self.due(owner, timer) {
            self.agenda.queue.remove(&(due, owner, timer.clone()));
        }
    }

    /// Whether the world files lack what a timer would do. It then stays parked until they have it again.
    pub(crate) fn is_undefined(&self, owner: Id, timer: &Timer) -> bool {
        let extra = &self[owner].def.extra;
        match timer {
            Timer::Signal(signal) => !extra
                .reactions
                .iter()
                .any(|reaction| reaction.signal() == Some(signal)),
            Timer::EventEnds(event) => !extra.events.iter().any(|timed| timed.id == *event),
            Timer::Heal(mark) => !self.library().marks.contains_key(mark),
            Timer::Restock(key) => self.definition.authored(key).is_none(),
            Timer::Every(_) | Timer::GoHome => self[owner].state().is_keepsake,
            _ => false,
        }
    }

    /// Returns whether it was parked, and now is not.
    pub(crate) fn unpark(&mut self, owner: Id, timer: &Timer) -> bool {
        if self.is_undefined(owner, timer) {
            return false;
        }
        self.due(owner, timer)
            .is_some_and(|due| self.agenda.queue.insert((due, owner, timer.clone())))
    }

    /// Has each repeat that is overdue start its period afresh, so that no lost time is made up for.
    pub(crate) fn resume_timers(&mut self, owner: Id) {
        for (timer, due) in self.timers_of(owner).to_vec() {
            if let Timer::Every(period) = timer
                && due <= self.now
            {
                self.set_timer(owner, timer, period);
            }
        }
    }

    pub fn next_deadline(&self) -> Option<Millis> {
        self.agenda.queue.first().map(|(due, ..)| *due)
    }

    /// The earliest timer whose time has come. It stays until it is cancelled or parked.
    pub(crate) fn ripe_timer(&self) -> Option<(Id, Timer)> {
        self.agenda
            .queue
            .first()
            .filter(|(due, ..)| *due <= self.now)
            .map(|(_, owner, timer)| (*owner, timer.clone()))
    }
}
