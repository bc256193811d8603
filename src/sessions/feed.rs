//! What a client that wants data has been sent.

use rustc_hash::FxHashMap;

use crate::perception::{OwnStamp, RoomStamp};
use crate::world::Millis;

/// What is known of the data that one client shows.
#[derive(Default)]
pub struct FeedNotes {
    /// A hash of what each package last said.
    pub hashes: FxHashMap<&'static str, u64>,
    /// How things stood when it was last worked out.
    pub stamps: Option<(RoomStamp, OwnStamp)>,
    /// When that was.
    pub drawn_at: Millis,
}
