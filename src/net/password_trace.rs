//! Knowing a password again, so that a line that holds it never reaches the game.

use std::hash::{BuildHasher, RandomState};

use serde::{Deserialize, Serialize};
use siphasher::sip::SipHasher13;

/// Enough to know a player's password again at the end of a line, without keeping it.
///
/// An upgrade hands it over as it is, and a page's token carries it, so the fields and the hash are a format.
#[derive(Clone, Serialize, Deserialize)]
pub struct PasswordTrace {
    length: usize,
    key: u64,
    digest: u64,
}

/// A trace as a page's token carries it.
pub type TraceBytes = [u8; 24];

impl PasswordTrace {
    pub fn of(password: &str) -> Self {
        let key = RandomState::new().hash_one(());
        Self {
            length: password.len(),
            digest: digest_of(password, key),
            key,
        }
    }

    pub fn to_bytes(&self) -> TraceBytes {
        let fields = [self.length as u64, self.key, self.digest].map(u64::to_le_bytes);
        std::array::from_fn(|at| fields.as_flattened()[at])
    }

    pub fn from_bytes(bytes: TraceBytes) -> Self {
        let field = |index: usize| u64::from_le_bytes(bytes.as_chunks().0[index]);
        Self {
            length: field(0) as usize,
            key: field(1),
            digest: field(2),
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
