//! What one player has yet to be sent.

use smallvec::SmallVec;

/// The messages of a batch that one reader gets, in order, as indexes into them all.
pub type MessageNumbers = SmallVec<[u32; 12]>;

/// What is due to one player in the batch that is being gathered.
#[derive(Default)]
pub(super) struct Due {
    /// In order.
    pub(super) numbers: MessageNumbers,
    /// How many of them the player can already recall.
    pub(super) filed: usize,
}

impl Due {
    /// Forgets all from a message on.
    pub(super) fn rewind(&mut self, mark: usize) {
        self.numbers.retain(|&mut number| (number as usize) < mark);
        self.filed = self.filed.min(self.numbers.len());
    }
}
