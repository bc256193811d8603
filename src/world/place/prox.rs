//! The names of entities, and the link between two of them.

use crate::grammar::Prep;

slotmap::new_key_type! {
    /// Names an entity for as long as this process runs. What is saved uses its key.
    pub struct Id;
}

/// A place in a room, given by a preposition and a parent: "under the table".
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Prox {
    /// "Under".
    pub prep: Prep,
    /// "The table".
    pub parent: Id,
}

impl Prox {
    pub fn new(prep: Prep, parent: Id) -> Self {
        Self { prep, parent }
    }

    pub fn near(parent: Id) -> Self {
        Self::new(Prep::Near, parent)
    }
}

/// Something took a new prox. Whatever depended on the old one is looked at after the command.
#[derive(Debug, Clone, Copy)]
pub struct Shift {
    /// What moved.
    pub id: Id,
    /// The prox that it had, unless it is new.
    pub from: Option<Prox>,
    /// The room that it was in.
    pub from_room: Id,
}
