//! The game's part in an edit of the world's files: who may make it, what it costs, and its history.

mod answering;
mod costs;
mod editor;
mod enacting;
mod permission;
mod reach;

pub(super) use editor::{admit_editor, offer_editor};
pub use enacting::Enactment;
