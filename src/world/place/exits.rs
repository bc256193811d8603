//! The ways from one room to another.

use crate::english::is_same_word;
use crate::grammar::Direction;
use crate::world::definition::Kind;
use crate::world::{Id, Way, World};

impl World {
    pub fn far_end(&self, exit: Id) -> Option<Id> {
        self.find(&self[exit].def.exit.as_ref()?.other_end)
    }

    /// The word for taking an exit. An enterable thing has none.
    pub(crate) fn direction_of(&self, exit: Id) -> &str {
        self[exit]
            .def
            .exit
            .as_ref()
            .map_or("", |exit| &exit.direction)
    }

    /// The other end of an exit, if the two have one state.
    pub(crate) fn end_sharing_state(&self, end: Id) -> Option<Id> {
        if self[end].def.exit.as_ref()?.shares_state {
            self.far_end(end)
        } else {
            None
        }
    }

    /// Whether it is the far end of a one-way exit.
    pub(crate) fn is_arrival_only(&self, id: Id) -> bool {
        let exit = self[id].def.exit.as_ref();
        exit.is_some_and(|exit| exit.is_arrival_only)
    }

    /// The doors, windows and ways out of a room that someone knows of.
    pub(crate) fn exits_known_to(&self, me: Id, room: Id) -> impl Iterator<Item = Id> {
        let exits = self.room(room).exits.iter().copied();
        exits.filter(move |&id| {
            self[id].kind() == Kind::Detail
                && !self.is_arrival_only(id)
                && !self.is_hidden_from(id, me)
        })
    }

    /// Those of them that can be gone through.
    pub(crate) fn ways_known_to(&self, me: Id, room: Id) -> impl Iterator<Item = Id> {
        self.exits_known_to(me, room)
            .filter(|&id| self[id].def.exit.as_ref().is_some_and(|exit| exit.passable))
    }

    /// The exit of a room that goes that way, as far as `me` knows.
    pub(crate) fn exit_toward(&self, me: Id, room: Id, word: &str) -> Option<Id> {
        if word.is_empty() {
            return None;
        }
        let toward = |word: &str| {
            self.room(room)
                .exits
                .iter()
                .copied()
                .filter(|&id| is_same_word(self.direction_of(id), word))
                .find(|&id| !self.is_arrival_only(id) && !self.bars_as_unknown(id, me))
        };
        toward(word).or_else(|| toward(Direction::parse(word)?.name))
    }

    /// The way that a word names from where a traveller is, who is `me` or what they drive.
    pub(crate) fn way_toward(&self, me: Id, traveller: Id, word: &str) -> Option<Way> {
        let room = self[traveller].node();
        if let Some(exit) = self.exit_toward(me, room, word) {
            return Some(Way::Exit(exit));
        }
        self.cell_of(room)?;
        Some(Way::Across(Direction::parse(word)?.step))
    }

    /// What someone is inside, if it can be steered.
    pub(crate) fn vehicle_of(&self, id: Id) -> Option<Id> {
        self.host(self[id].node())
            .filter(|&host| self[host].def.extra.vehicle)
    }
}
