//! Tickets: requests to the staff, and reports to the admins.

use serde::{Deserialize, Serialize};

use super::folder::Folder;
use crate::world::definition::Key;
use crate::world::{Cast, Character, Millis, Role};

/// Every ticket, open or lately closed.
pub type Tickets = Folder<Ticket>;

/// How a ticket stands.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ticket {
    /// What sort it is.
    pub kind: TicketKind,
    /// Whose it is.
    pub asker: Signature,
    /// The member of staff who has it in hand.
    pub assignee: Option<Key>,
    /// `None` while it is open.
    pub closure: Option<Closure>,
}

/// What sort of ticket it is, which decides who deals with it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum TicketKind {
    Request,
    /// It has evidence, and outlasts its writer.
    Report,
}

/// How a ticket came to be closed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Closure {
    /// Who closed it.
    pub by: Signature,
    /// When, on the game's clock.
    pub at: Millis,
}

/// Who did something, in a record that must still say so once they are deleted.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Signature {
    /// The character. A creature has none, nor has one who was deleted before there were keys.
    pub key: Option<Key>,
    /// Their name at the time, which is shown only when the key gives none.
    pub name: String,
}

/// One line that a report's writer had perceived.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct EvidenceLine {
    /// How long before the report.
    pub age: Millis,
    /// Who was truly behind it. `None` is the world.
    pub by: Option<Signature>,
    /// Plain text.
    pub text: String,
}

impl TicketKind {
    /// The least role that deals with it.
    pub fn handlers(self) -> Role {
        match self {
            Self::Request => Role::Storyteller,
            Self::Report => Role::Admin,
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Request => "ticket",
            Self::Report => "report",
        }
    }
}

impl From<&Character> for Signature {
    fn from(character: &Character) -> Self {
        Self {
            key: Some(character.key.clone()),
            name: character.name.text().to_owned(),
        }
    }
}

impl Signature {
    /// What they are called now.
    pub fn shown(&self, cast: &Cast) -> String {
        match self.key.as_ref().map(|key| cast.get(key)) {
            Some(Some(character)) => character.name.text().to_owned(),
            Some(None) => format!("{} (deleted)", self.name),
            None => self.name.clone(),
        }
    }
}
