//! What someone means to do with a letter, a book or a board, or to a thing that they may alter.

use crate::world::definition::Key;
use crate::world::{Id, Ink};

/// One such action.
#[derive(Debug, Clone)]
pub struct Penwork {
    /// What it is done to.
    pub thing: Id,
    /// What is done.
    pub act: PenAct,
}

/// What is done to the thing. Pages count from one.
#[derive(Debug, Clone)]
pub enum PenAct {
    Read {
        page: u16,
    },
    Show {
        page: u16,
        to: Id,
    },
    /// With no page, it goes after the last that was written.
    Write {
        page: Option<u16>,
        ink: Ink,
    },
    Erase {
        page: u16,
    },
    /// With no page, all of it is torn up.
    Tear {
        page: Option<u16>,
    },
    Seal {
        stamp: Option<Id>,
    },
    Unseal,
    Pin {
        board: Id,
    },
    Post {
        counter: Id,
        to: Key,
    },
    /// The thing is the counter.
    Collect,
    /// `None` gives back what its builder wrote.
    Rename(Option<String>),
    Redescribe(Option<String>),
}

impl PenAct {
    /// The verb by which builders' rules know it.
    pub fn verb(&self) -> &'static str {
        match self {
            Self::Read { .. } => "read",
            Self::Show { .. } => "show",
            Self::Write {
                ink: Ink::Signature { .. },
                ..
            } => "sign",
            Self::Write { .. } => "write",
            Self::Erase { .. } => "erase",
            Self::Tear { .. } => "tear",
            Self::Seal { .. } => "seal",
            Self::Unseal => "unseal",
            Self::Pin { .. } => "pin",
            Self::Post { .. } => "post",
            Self::Collect => "collect",
            Self::Rename(_) => "rename",
            Self::Redescribe(_) => "redescribe",
        }
    }

    /// Who or what else it needs.
    pub fn other(&self) -> Option<Id> {
        match *self {
            Self::Show { to: other, .. }
            | Self::Pin { board: other }
            | Self::Post { counter: other, .. } => Some(other),
            Self::Seal { stamp } => stamp,
            _ => None,
        }
    }

    /// Whether it puts the actor's words before someone, which a mute stops.
    pub fn is_expression(&self) -> bool {
        matches!(
            self,
            Self::Show { .. }
                | Self::Write { .. }
                | Self::Pin { .. }
                | Self::Post { .. }
                | Self::Rename(Some(_))
                | Self::Redescribe(Some(_))
        )
    }
}
