//! The entries of a player's consent lists and blocks.

use crate::world::definition::{Answer, Key};
use crate::world::{AccountId, Millis};

/// How one person knows another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KnownAs {
    Name,
    /// By their own face, without their true name.
    Face,
    /// By a mask or a disguise.
    Figure,
    /// As a voice, or a touch in the dark.
    Unseen,
}

/// Someone on a list, as the list's owner knew them. A name and an appearance are separate entries, so that a list
/// never shows that they are one person.
#[derive(Debug, Clone, PartialEq)]
pub struct Listed {
    /// Who it truly is.
    pub who: Key,
    /// What the list calls them.
    pub label: String,
    /// What kind of thing the label is.
    pub known_as: KnownAs,
}

impl Listed {
    pub fn is_figure(&self) -> bool {
        matches!(self.known_as, KnownAs::Figure | KnownAs::Unseen)
    }
}

/// An answer given beforehand.
#[derive(Debug, Clone, PartialEq)]
pub struct ConsentRule {
    /// Whom it is given to. `None` is everyone.
    pub to: Option<Listed>,
    /// What it is given for. `None` is anything.
    pub verb: Option<String>,
    /// What it says.
    pub answer: Answer,
}

/// One person whom a player has blocked.
#[derive(Debug, Clone, PartialEq)]
pub struct BlockEntry {
    /// Who is blocked.
    pub listed: Listed,
    /// The account behind them, all of whose characters are blocked too. A creature has none.
    pub account: Option<AccountId>,
    /// The character that its owner was playing when they made it.
    pub by: Key,
    /// Its owner has been among figures or unseen voices while it stood, so lifting it at once could test who that was.
    pub has_met_figure: bool,
    /// When it was made.
    pub since: Millis,
    /// When it ends, if its owner has lifted it.
    pub ends: Option<Millis>,
}
