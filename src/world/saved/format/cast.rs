//! The records of a character's entry in the cast, and of what holds for an account.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::defaults::is_default;
use super::holdings::SavedDealings;
use super::lists::SavedBlockEntry;
use crate::world::definition::Key;
use crate::world::{AccountId, AccountStanding, Approval, Character, CharacterName, Millis};

/// A [`Character`] as it is written. Their key is in the record's own.
#[derive(Serialize, Deserialize)]
pub(in crate::world::saved) struct SavedCharacter<'a> {
    name: Cow<'a, str>,
    account: AccountId,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    former_names: Vec<Cow<'a, str>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    renamed_at: Option<Millis>,
    /// Absent once they are approved.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    has_applied: Option<bool>,
}

impl<'a> From<&'a Character> for SavedCharacter<'a> {
    fn from(live: &'a Character) -> Self {
        let Character {
            key: _,
            name,
            account,
            former_names,
            renamed_at,
            approval,
        } = live;
        Self {
            name: name.text().into(),
            account: *account,
            former_names: former_names.iter().map(|name| name.text().into()).collect(),
            renamed_at: *renamed_at,
            has_applied: match approval {
                Approval::Given => None,
                Approval::NotAsked => Some(false),
                Approval::Asked => Some(true),
            },
        }
    }
}

impl SavedCharacter<'_> {
    pub(in crate::world::saved) fn with_key(self, key: Key) -> Character {
        let Self {
            name,
            account,
            former_names,
            renamed_at,
            has_applied,
        } = self;
        Character {
            key,
            name: CharacterName::new(&name),
            account,
            former_names: former_names
                .iter()
                .map(|name| CharacterName::new(name))
                .collect(),
            renamed_at,
            approval: match has_applied {
                None => Approval::Given,
                Some(false) => Approval::NotAsked,
                Some(true) => Approval::Asked,
            },
        }
    }
}

/// An [`AccountStanding`] as it is written.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::world::saved) struct SavedStanding<'a> {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    blocks: Vec<SavedBlockEntry<'a>>,
    #[serde(skip_serializing_if = "is_default")]
    muted_until: Millis,
    #[serde(skip_serializing_if = "is_default")]
    characters_made: Cow<'a, [Millis]>,
    #[serde(skip_serializing_if = "is_default")]
    dealings: SavedDealings,
}

impl<'a> From<&'a AccountStanding> for SavedStanding<'a> {
    fn from(live: &'a AccountStanding) -> Self {
        let AccountStanding {
            blocks,
            muted_until,
            characters_made,
            dealings,
        } = live;
        Self {
            blocks: blocks.iter().map(Into::into).collect(),
            muted_until: *muted_until,
            characters_made: Cow::Borrowed(characters_made),
            dealings: dealings.into(),
        }
    }
}

impl From<SavedStanding<'_>> for AccountStanding {
    fn from(saved: SavedStanding) -> Self {
        let SavedStanding {
            blocks,
            muted_until,
            characters_made,
            dealings,
        } = saved;
        Self {
            blocks: blocks.into_iter().map(Into::into).collect(),
            muted_until,
            characters_made: characters_made.into_owned(),
            dealings: dealings.into(),
        }
    }
}
