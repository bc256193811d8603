//! Tells whether a text has changed, without keeping it.

use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Stands for a run of texts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(text: impl AsRef<[u8]>) -> Self {
        Self::default().and(text)
    }

    /// That of the same texts and one more.
    pub fn and(self, text: impl AsRef<[u8]>) -> Self {
        Self(xxh3_64_with_seed(text.as_ref(), self.0))
    }

    pub fn joined(self, other: Self) -> Self {
        self.and(other.0.to_le_bytes())
    }
}
