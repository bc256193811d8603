//! Tickets: requests to the staff, and reports to the admins.

use serde::{Deserialize, Serialize};

use super::folder::Folder;
use crate::world::definition::Key;
use crate::world::{AccountId, Cast, Character, Millis, Role};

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
    /// Whose they were, so that deleting a character is no way out of a report.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub account: Option<AccountId>,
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

impl Ticket {
    /// Whether it has gone with its asker.
    pub fn has_lapsed(&self, cast: &Cast) -> bool {
        let asker = self.asker.key.as_ref();
        self.kind == TicketKind::Request && asker.is_none_or(|key| cast.get(key).is_none())
    }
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
            account: Some(character.account),
        }
    }
}

impl Signature {
    /// Of a creature, or of someone of whom only the name is known.
    pub fn named(name: &str) -> Self {
        Self {
            key: None,
            name: name.to_owned(),
            account: None,
        }
    }

    /// As [`Self::shown`], and for one who is deleted, who else their player has.
    pub fn shown_to_admins(&self, cast: &Cast) -> String {
        let is_deleted = self.key.as_ref().is_some_and(|key| cast.get(key).is_none());
        match self
            .account
            .and_then(|account| cast.of_account(account).first())
        {
            Some(other) if is_deleted => {
                format!("{} (deleted; also {})", self.name, other.name.text())
            }
            _ => self.shown(cast),
        }
    }

    /// What they are called now.
    pub fn shown(&self, cast: &Cast) -> String {
        match self.key.as_ref().map(|key| cast.get(key)) {
            Some(Some(character)) => character.name.text().to_owned(),
            Some(None) => format!("{} (deleted)", self.name),
            None => self.name.clone(),
        }
    }
}
