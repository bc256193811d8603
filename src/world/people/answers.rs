//! Whoever speaks to someone attends to them for a while, so that the answer carries.

use super::pending::AwaitedAnswer;
use crate::world::{Id, Millis, World};

/// How long a speaker goes on attending to whoever they spoke to.
const AWAITING_MS: Millis = 300_000;

impl World {
    /// Has a speaker attend to whoever they have just spoken to, in place of anyone earlier.
    pub(crate) fn await_answer(&mut self, speaker: Id, from: Id) {
        self.person_mut(speaker).awaited = Some(Box::new(AwaitedAnswer {
            from: self.glimpse(from),
            room: self[speaker].node(),
            until: self.now + AWAITING_MS,
        }));
        if !self.person(from).addressers.contains(&speaker) {
            let mut addressers: Vec<Id> = self.awaiting(from).collect();
            addressers.push(speaker);
            self.person_mut(from).addressers = addressers.into();
        }
    }

    /// Whether `listener` has lately spoken to `speaker`, here and as they now look.
    pub(crate) fn awaits_answer(&self, listener: Id, speaker: Id) -> bool {
        let awaited = self[listener]
            .person()
            .and_then(|person| person.awaited.as_deref());
        awaited.is_some_and(|awaited| {
            awaited.from.id == speaker
                && self.now < awaited.until
                && self[listener].node() == awaited.room
                && self.still(awaited.from).is_some()
        })
    }

    /// All who wait for an answer from someone.
    pub(crate) fn awaiting(&self, speaker: Id) -> impl Iterator<Item = Id> {
        let addressers = self[speaker].person().map(|person| &person.addressers);
        let addressers = addressers.into_iter().flatten().copied();
        addressers.filter(move |&id| self.exists(id) && self.awaits_answer(id, speaker))
    }
}
