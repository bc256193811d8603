//! The ways from one room to another.

use crate::english::is_same_word;
use crate::grammar::Direction;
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

    /// The exit of a room that goes that way.
    pub(crate) fn exit_toward(&self, room: Id, word: &str) -> Option<Id> {
        if word.is_empty() {
            return None;
        }
        let toward = |word: &str| {
            self.room(room)
                .exits
                .iter()
                .copied()
                .find(|&id| is_same_word(self.direction_of(id), word))
        };
        toward(word).or_else(|| toward(Direction::parse(word)?.name))
    }

    /// The way that a word names from where someone or something is.
    pub(crate) fn way_toward(&self, traveller: Id, word: &str) -> Option<Way> {
        let room = self[traveller].node();
        if let Some(exit) = self.exit_toward(room, word) {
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
