//! One piece of writing.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::world::Millis;
use crate::world::definition::Key;

/// In characters.
const LONGEST_HEADLINE: usize = 60;

/// A missive's number. A later one has a higher number, and no player is shown it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MissiveId(pub u64);

/// Those that have been read from the archive.
pub type Missives = BTreeMap<MissiveId, Missive>;

/// A letter, a post, a reply or a line on a channel.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Missive {
    /// The character who wrote it. `None` is the game.
    pub by: Option<Key>,
    /// When.
    pub date: Timestamp,
    /// One line of plain text. A reply has none.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub title: String,
    /// Plain text, in lines.
    pub text: String,
    /// Those to whom a letter was addressed, whether or not it reached them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub to: Vec<Key>,
    /// When its writer last changed it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edited: Option<Timestamp>,
    /// Whose deletion removes it.
    pub custody: Custody,
}

/// With which character a missive goes when they are deleted.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub enum Custody {
    #[default]
    Writer,
    /// It goes with its writer, or with the last mailbox that has it.
    Letter,
    /// It is part of this character's ticket, whoever wrote it.
    Asker(Key),
    /// It is part of a report, and stays.
    Staff,
}

/// What was said on a channel, which has no folder.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ChannelLine {
    /// When, on the game's clock.
    pub at: Millis,
    /// Its text is as it was typed.
    #[serde(flatten)]
    pub missive: Missive,
}

impl Missive {
    /// Its title, or else how it begins.
    pub fn headline(&self) -> String {
        if !self.title.is_empty() {
            return self.title.clone();
        }
        let line = self.text.lines().next().unwrap_or_default();
        match line.char_indices().nth(LONGEST_HEADLINE) {
            Some((end, _)) => format!("{}...", line[..end].trim_end()),
            None => line.to_owned(),
        }
    }

    /// The character with whom it goes, if it goes with any.
    pub fn custodian(&self) -> Option<&Key> {
        match &self.custody {
            Custody::Writer | Custody::Letter => self.by.as_ref(),
            Custody::Asker(asker) => Some(asker),
            Custody::Staff => None,
        }
    }
}
