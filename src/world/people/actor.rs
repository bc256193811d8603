//! Proof of who is acting, and of who has agreed. Only the world can make either, and only on evidence.

use crate::world::Id;

/// Someone doing something of their own will. A player becomes one only by signing in, so code that has found
/// a player in a room cannot act, or agree, in their name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Actor(Id);

impl Actor {
    pub(super) fn new(id: Id) -> Self {
        Self(id)
    }

    pub fn id(self) -> Id {
        self.0
    }
}

/// A player as they are known out of character, by name. It comes from a typed name or from a session, and never
/// from something seen in a room, so that a figure cannot be turned into a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Player(Id);

impl Player {
    pub(super) fn new(id: Id) -> Self {
        Self(id)
    }

    pub fn id(self) -> Id {
        self.0
    }
}

impl From<Actor> for Player {
    fn from(actor: Actor) -> Self {
        Self(actor.0)
    }
}

/// Who has agreed to a move. No move is made without one.
#[derive(Debug, Clone, Copy)]
pub struct Consent {
    people: [Option<Id>; 2],
    is_a_builders: bool,
}

impl Consent {
    pub const NOBODY: Self = Self {
        people: [None; 2],
        is_a_builders: false,
    };

    /// Whoever acts agrees to their own act.
    pub fn of(actor: Actor) -> Self {
        Self::of_one(actor.0)
    }

    /// What a builder wrote speaks for every creature, and may move furniture and ferries. It speaks for no player
    /// but one who has just used a verb on the thing.
    pub fn of_builder(user: Option<Actor>) -> Self {
        Self {
            people: [user.map(Actor::id), None],
            is_a_builders: true,
        }
    }

    /// For the world's own upkeep of what someone already has.
    pub(in crate::world) fn of_one(person: Id) -> Self {
        Self {
            people: [Some(person), None],
            is_a_builders: false,
        }
    }

    /// For when the second has accepted a request, or has said so beforehand.
    pub(in crate::world) fn of_both(asker: Actor, asked: Id) -> Self {
        Self {
            people: [Some(asker.0), Some(asked)],
            is_a_builders: false,
        }
    }

    pub(in crate::world) fn people(self) -> impl Iterator<Item = Id> {
        self.people.into_iter().flatten()
    }

    pub(in crate::world) fn is_a_builders(self) -> bool {
        self.is_a_builders
    }
}
