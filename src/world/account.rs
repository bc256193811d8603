//! What the game knows of the account behind a character.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

/// The number of an account. It is never used twice, and no player is shown it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct AccountId(pub i64);

impl AccountId {
    /// All the guests from one address have one account in turn, so that a block or a mute outlasts their leaving.
    pub fn of_guests_from(household: &impl Hash) -> Self {
        Self(FxBuildHasher.hash_one(household) as i64 | i64::MIN)
    }

    pub fn is_a_guests(self) -> bool {
        self.0 < 0
    }
}

/// Each role may do all that those before it may. It is stored by name, so a new one can go anywhere.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Role {
    #[default]
    Player,
    /// Staff who run stories, and cannot change or inspect the world as it was built.
    Storyteller,
    Builder,
    Admin,
}

/// What the operator has done to an account from the command line.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum AccountChange {
    Role(Role),
    PasswordReset,
    /// With a reason, which may be empty.
    Kicked(String),
    /// The character that was named has this name now.
    Renamed(String),
    /// With all its characters.
    Deleted,
    /// Only the character that was named.
    CharacterDeleted,
}

impl AccountChange {
    /// Whether it reaches the saved game, as well as the session.
    pub fn rewrites_records(&self) -> bool {
        matches!(
            self,
            Self::Renamed(_) | Self::Deleted | Self::CharacterDeleted
        )
    }
}
