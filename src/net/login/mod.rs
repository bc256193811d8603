//! Proving who one is. No password goes further than this folder and its hash.

mod attempt;
mod dialogue;
mod discretion;
mod in_game;
mod who;

pub use dialogue::log_in;
pub use in_game::{ALREADY_IN, PrivateLine};
