//! What players have put on a thing: writing, a seal, and their own name and description for it.

use serde::{Deserialize, Serialize};

use super::definition::{Fluency, Key};
use super::{AccountId, Millis};
use crate::english::Noun;

/// Who truly did something, and when. It serves blocks and reports, and is never shown to another player.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Authorship {
    /// The character.
    pub by: Key,
    /// Their account, for which a block holds even when the character is gone.
    pub account: AccountId,
    /// When.
    pub at: Millis,
}

/// All of it that is saved with the thing. The pages are in the archive, so a book moves as cheaply as a mug.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Handiwork {
    /// What the keys of its pages begin with, once it has any.
    pub volume: Option<String>,
    /// The number of the last page on which a player has left a mark.
    pub last_page: u16,
    /// How its seal stands, if play has touched it.
    pub seal: Option<Seal>,
    /// Who pinned it to the board that it is on.
    pub pinned: Option<Authorship>,
    /// What a player has called it.
    pub name: Option<(Noun, Authorship)>,
    /// How a player has described it.
    pub description: Option<(String, Authorship)>,
}

/// The wax on a letter.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Seal {
    Whole {
        /// What was pressed into it: "a signet ring".
        stamp: Option<String>,
        /// It lies over one that was broken.
        is_renewed: bool,
    },
    Broken,
}

/// What players have put on one page, as the archive holds it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct WrittenPage {
    /// From the top down.
    pub passages: Vec<WrittenPassage>,
    /// It has been torn out.
    pub is_torn: bool,
}

/// What one command added to a page.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct WrittenPassage {
    /// Whose it truly is.
    pub author: Authorship,
    /// What it is.
    pub ink: Ink,
}

/// A mark on a page.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Ink {
    Words {
        /// With its line breaks.
        text: String,
        /// The id of its language and the writer's skill in that, in a world that has languages.
        language: Option<(String, Fluency)>,
    },
    Signature {
        /// Any name at all.
        name: String,
        /// The writer chose to sign their true name in their true hand.
        is_genuine: bool,
    },
    CrossedOut,
}

impl Ink {
    /// In characters.
    pub fn length(&self) -> usize {
        match self {
            Self::Words { text, .. } | Self::Signature { name: text, .. } => text.chars().count(),
            Self::CrossedOut => 0,
        }
    }
}
