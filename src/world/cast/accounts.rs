//! What holds for all the characters of one account.

use crate::world::{AccountDealings, BlockEntry, Millis};

/// What the game keeps for an account. Its password, role and bans are the store's.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct AccountStanding {
    /// Whom its characters have blocked.
    pub blocks: Vec<BlockEntry>,
    /// When an admin's mute ends.
    pub muted_until: Millis,
    /// When it made each of its latest characters.
    pub characters_made: Vec<Millis>,
    /// Its money and its rooms.
    pub dealings: AccountDealings,
}

impl AccountStanding {
    /// Whether it is asked about while none of the account's characters is in memory.
    pub(in crate::world) fn concerns_others(&self) -> bool {
        !self.blocks.is_empty() || self.muted_until > 0
    }
}
