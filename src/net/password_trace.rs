//! Knowing a password again, so that a line that holds it never reaches the game.

use std::hash::{BuildHasher, RandomState};

use serde::{Deserialize, Serialize};
use siphasher::sip::SipHasher13;

/// Enough to know a player's password again at the end of a line, without keeping it.
///
/// An upgrade hands it over as it is, in memory, so the fields and the hash are a format.
#[derive(Clone, Serialize, Deserialize)]
pub struct PasswordTrace {
    length: usize,
    key: u64,
    digest: u64,
}

impl PasswordTrace {
    pub fn of(password: &str) -> Self {
        let key = RandomState::new().hash_one(());
        Self {
            length: password.len(),
            digest: digest_of(password, key),
            key,
        }
    }

    /// However its beginning was mistyped, a login line ends with the password.
    pub fn ends(&self, line: &str) -> bool {
        let line = line.trim_end();
        let start = line.len().checked_sub(self.length);
        start
            .and_then(|start| line.get(start..))
            .is_some_and(|end| digest_of(end, self.key) == self.digest)
    }
}

fn digest_of(text: &str, key: u64) -> u64 {
    SipHasher13::new_with_keys(key, key).hash(text.as_bytes())
}
