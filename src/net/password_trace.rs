//! Knowing a password again, so that a line that holds it never reaches the game.

use std::hash::{BuildHasher, RandomState};

/// Enough to know a player's password again at the end of a line, without keeping it.
#[derive(Clone)]
pub struct PasswordTrace {
    length: usize,
    key: RandomState,
    digest: u64,
}

impl PasswordTrace {
    pub fn of(password: &str) -> Self {
        let key = RandomState::new();
        Self {
            length: password.len(),
            digest: key.hash_one(password),
            key,
        }
    }

    /// However its beginning was mistyped, a login line ends with the password.
    pub fn ends(&self, line: &str) -> bool {
        let line = line.trim_end();
        let start = line.len().checked_sub(self.length);
        start
            .and_then(|start| line.get(start..))
            .is_some_and(|end| self.key.hash_one(end) == self.digest)
    }
}
