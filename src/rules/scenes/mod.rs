//! Scenes: who is in one, who is told of it, and how it ends.

mod attending;
mod ending;
mod notices;
mod stagecraft;

pub use attending::{
    MOST_MEMBERS, greet, has_room, join, leave, look_around, may_join, scene_to_join, start,
};
pub use ending::{end, review, review_soon, save};
pub use notices::{ask_to_share, called, notify, tell_members_who_see, words_for};
