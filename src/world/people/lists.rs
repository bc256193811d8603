//! The entries of a player's consent lists and blocks.

use serde::{Deserialize, Serialize};

use crate::world::definition::{Answer, Key};
use crate::world::{Millis, is_default, player_key};

/// How one person knows another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum KnownAs {
    Name,
    /// By a mask or a disguise.
    Figure,
    /// As a voice, or a touch in the dark.
    Unseen,
}

/// Someone on a list, as the list's owner knew them. A name and an appearance are separate entries, so that a list
/// never shows that they are one person.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(from = "SavedListed")]
pub struct Listed {
    /// Who it truly is.
    pub who: Key,
    /// What the list calls them.
    pub label: String,
    /// What kind of thing the label is.
    pub known_as: KnownAs,
}

/// A [`Listed`] as it is read from a record. The first release kept no `known_as`.
#[derive(Deserialize)]
struct SavedListed {
    who: Key,
    label: String,
    known_as: Option<KnownAs>,
}

impl From<SavedListed> for Listed {
    fn from(
        SavedListed {
            who,
            label,
            known_as,
        }: SavedListed,
    ) -> Self {
        let is_player = who.starts_with(&*player_key(""));
        let known_as = match known_as {
            Some(known_as) => known_as,
            None if label == "someone unseen" => KnownAs::Unseen,
            None if is_player && who != player_key(&label) => KnownAs::Figure,
            None => KnownAs::Name,
        };
        Self {
            who,
            label,
            known_as,
        }
    }
}

impl Listed {
    pub fn is_figure(&self) -> bool {
        self.known_as != KnownAs::Name
    }
}

/// An answer given beforehand.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ConsentRule {
    /// Whom it is given to. `None` is everyone.
    pub to: Option<Listed>,
    /// What it is given for. `None` is anything.
    pub verb: Option<String>,
    /// What it says.
    pub answer: Answer,
}

/// One person whom a player has blocked.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BlockEntry {
    /// Who is blocked.
    #[serde(flatten)]
    pub listed: Listed,
    /// Its owner has shared a room with a figure while it stood, so lifting it at once could test who that was.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_met_figure: bool,
    /// When it ends, if its owner has lifted it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ends: Option<Millis>,
}
