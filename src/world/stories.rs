//! What storytellers have set in the world, and whose voices they have taken.

use std::sync::Arc;

use super::definition::{Answer, Def, Kind};
use super::{Id, Origin, Passing, Timer, World};
use crate::english::Noun;

impl World {
    /// Lays a passing change over something, in place of any that it supersedes.
    pub(crate) fn add_passing(&mut self, id: Id, passing: Passing) {
        self.change_passing(id, |all| {
            all.retain(|earlier| !passing.supersedes(earlier));
            all.push(passing);
        });
    }

    pub(crate) fn remove_passing(&mut self, id: Id, passing: &Passing) {
        self.change_passing(id, |all| all.retain(|other| other != passing));
    }

    fn change_passing(&mut self, id: Id, change: impl FnOnce(&mut Vec<Passing>)) {
        let room = self[id].node();
        self.leave_room(id);
        change(&mut self.state_mut(id).passing);
        self.enter_room(id, room);
        let ends = self[id].state().passing.iter();
        match ends.filter_map(|passing| passing.until).min() {
            Some(end) => self.set_timer(id, Timer::PassingEnds, end.saturating_sub(self.now)),
            None => _ = self.cancel_timer(id, &Timer::PassingEnds),
        }
    }

    /// Whether a player may read a passing change: it is meant for them, and no block lies between them and its teller.
    pub(crate) fn reads_passing(&self, reader: Id, passing: &Passing) -> bool {
        let key = &self[reader].key;
        let is_meant = passing.readers.as_ref().is_none_or(|few| few.contains(key));
        // The teller may be out of the world, and a block on them must hold all the same.
        let is_blocked = match (self.character_of(reader), self.cast.get(&passing.teller)) {
            (Some(reader), Some(teller)) => self.characters_blocked(reader, teller),
            _ => false,
        };
        is_meant && !is_blocked
    }

    /// Whether what is set on something is known in a room. What is set on an area is known under its sky.
    pub(crate) fn passing_reaches(&self, holder: Id, room: Id) -> bool {
        let node = self[holder].node();
        if self[node].kind() == Kind::Room {
            return node == room;
        }
        self.node_def(room).outdoors && self.nodes_around(room).any(|around| around == node)
    }

    /// Whether it is a creature that a storyteller has brought on for a while.
    pub(crate) fn is_extra(&self, id: Id) -> bool {
        matches!(self[id].state().origin, Origin::Extra { .. })
    }

    /// The storyteller who now speaks for a creature.
    pub(crate) fn voicer(&self, creature: Id) -> Option<Id> {
        let voicing = self[creature].person()?.voicing?;
        (self.now < voicing.until && self.exists(voicing.teller)).then_some(voicing.teller)
    }

    /// The creatures that a storyteller now speaks for.
    pub(crate) fn voiced_by(&self, teller: Id) -> Vec<Id> {
        let mut voices = self.person(teller).voices.to_vec();
        voices.retain(|&id| self.exists(id) && self.voicer(id) == Some(teller));
        voices
    }
}

/// An extra is there to be played with, so it agrees to whatever a player asks of it.
pub(super) fn extra_def(name: &str, pronouns: &str) -> Arc<Def> {
    let noun = if name.starts_with(char::is_uppercase) {
        Noun::proper(name)
    } else {
        Noun::new(name)
    };
    let mut def = Def::new(Kind::Creature, noun);
    let creature = def.nature_mut().creature.get_or_insert_default();
    creature.pronouns = pronouns.parse().unwrap_or_default();
    creature.consent.insert(String::new(), Answer::Accept);
    Arc::new(def)
}
