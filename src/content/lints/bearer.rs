//! As much as the files tell of whom an id in a reaction names.

use crate::world::definition::{Def, Kind};

/// Whom a condition is asked of, or an action is run as.
#[derive(Clone, Copy)]
pub(super) enum Bearer<'w> {
    /// With its key.
    Known(&'w str, &'w Def),
    Player,
    /// A player or a creature.
    Person,
    /// A room or an area, though only play can tell which.
    Place,
    Unknown,
    /// The id can never name anything here.
    Nobody,
}

impl Bearer<'_> {
    /// Whether it may be a thing, detail, creature or node that passes a test. No player does.
    pub fn may_be(self, test: impl Fn(&Def) -> bool) -> bool {
        match self {
            Self::Known(_, def) => test(def),
            Self::Player => false,
            Self::Person | Self::Place | Self::Unknown | Self::Nobody => true,
        }
    }

    /// As [`Self::may_be`], for a test that no node passes.
    pub fn may_be_object(self, test: impl Fn(&Def) -> bool) -> bool {
        !matches!(self, Self::Place) && self.may_be(|def| !def.kind.is_node() && test(def))
    }

    pub fn may_be_player(self) -> bool {
        !matches!(self, Self::Known(..) | Self::Place)
    }

    pub fn may_be_alive(self) -> bool {
        self.may_be_player() || self.may_be_object(|def| def.kind.is_alive())
    }

    /// What a message calls it.
    pub fn sort(self) -> &'static str {
        match self {
            Self::Known(_, def) => match def.kind {
                Kind::World => "the world",
                Kind::Area => "an area",
                Kind::Field => "a field",
                Kind::Room => "a room",
                Kind::Detail if def.exit.is_some() => "an exit",
                Kind::Middle | Kind::Edge | Kind::Detail => "a detail",
                Kind::Thing => "a thing",
                Kind::Creature => "a creature",
                Kind::Player => "a player",
            },
            Self::Player => "a player",
            Self::Person => "a person",
            Self::Place => "a place",
            Self::Unknown | Self::Nobody => "this",
        }
    }
}
