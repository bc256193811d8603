//! What a client that wants data has been sent.

use rustc_hash::FxHashMap;

use crate::perception::{OwnStamp, RoomStamp};
use crate::world::Millis;

/// How much data a client takes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum DataWish {
    Nothing,
    /// As most MUD clients do. The picture costs far more to make than all the rest.
    AllButThePicture,
    Everything,
}

impl DataWish {
    pub fn of(notes: Option<&FeedNotes>) -> Self {
        match notes {
            None => Self::Nothing,
            Some(notes) if notes.declines_picture => Self::AllButThePicture,
            Some(_) => Self::Everything,
        }
    }
}

/// What is known of the data that one client shows.
#[derive(Default)]
pub struct FeedNotes {
    /// A hash of what each package last said.
    pub hashes: FxHashMap<&'static str, u64>,
    /// How things stood when it was last worked out.
    pub stamps: Option<(RoomStamp, OwnStamp)>,
    /// When that was.
    pub drawn_at: Millis,
    /// The client has named its modules, and the picture is in none of them.
    pub declines_picture: bool,
}

impl FeedNotes {
    /// For a client that has been sent nothing yet.
    pub fn for_wish(wish: DataWish) -> Option<Box<Self>> {
        let notes = Self {
            declines_picture: wish == DataWish::AllButThePicture,
            ..Self::default()
        };
        (wish != DataWish::Nothing).then(|| Box::new(notes))
    }
}
