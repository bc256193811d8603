//! What a player chooses to tell everyone of a character, out of character. It is kept in the archive.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::archive::{Archive, ArchiveChange, Query, Unread};

/// A character's profile, as it is written. A new field needs a default.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct PublicProfile {
    /// In the order that they were first set.
    pub fields: Vec<ProfileField>,
    /// Their player has asked for it to be on the site too.
    pub is_on_web: bool,
}

/// One heading of a profile, and what is under it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ProfileField {
    /// With its capital.
    pub heading: String,
    /// As it was typed, with `%r` for a new paragraph.
    pub text: String,
}

impl PublicProfile {
    /// A character's key follows this, for a profile that the site may show. No other is under it.
    pub const ON_WEB: &str = "profile/web";
    const IN_GAME: &str = "profile/game";

    /// The two keys that a character's profile may have.
    pub fn keys(character: &str) -> [Arc<str>; 2] {
        [Self::IN_GAME, Self::ON_WEB].map(|prefix| format!("{prefix}{character}").into())
    }

    pub fn read(archive: &Archive, character: &str) -> Result<Self, Unread> {
        let found = archive.read(&Query::keys(Self::keys(character)))?;
        Ok(found.values()?.pop().unwrap_or_default())
    }

    pub fn write(&self, archive: &mut Archive, character: &str) {
        for removal in Self::removals(character) {
            archive.write(removal);
        }
        let [in_game, on_web] = Self::keys(character);
        if *self != Self::default() {
            archive.put(if self.is_on_web { on_web } else { in_game }, self);
        }
    }

    pub fn removals(character: &str) -> [ArchiveChange; 2] {
        Self::keys(character).map(ArchiveChange::Remove)
    }
}
