//! What a read gives.

use std::sync::Arc;

use serde::de::DeserializeOwned;

/// One record of the archive.
#[derive(Debug, Clone, PartialEq)]
pub struct Archived {
    /// What it is kept under.
    pub key: Arc<str>,
    /// Its value.
    pub json: Arc<str>,
}

/// The records that a query matches, in its order.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Found {
    /// A key that has no record is left out.
    pub records: Vec<Archived>,
    /// A limit was reached, and there may be more after the last of them.
    pub has_more: bool,
}

/// Why a read gave nothing, in words for the player.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
pub enum Unread {
    /// The line will be run again, so there is nothing to tell.
    #[error("")]
    NotYet,
    #[error(
        "That could not be read from the saved game, so nothing was done. Try again, and tell the staff if it goes on."
    )]
    Failed,
    #[error("That is too much to look up at once, so nothing was done. Ask for less.")]
    TooMuch,
}

impl Archived {
    pub fn value<T: DeserializeOwned>(&self) -> Result<T, Unread> {
        serde_json::from_str(&self.json).map_err(|_| Unread::Failed)
    }

    /// The number that ends a key that [`numbered`](super::numbered) made.
    pub fn number(&self) -> Option<u64> {
        self.key.rsplit('/').next()?.parse().ok()
    }
}

impl Found {
    pub fn values<T: DeserializeOwned>(&self) -> Result<Vec<T>, Unread> {
        self.records.iter().map(Archived::value).collect()
    }
}
