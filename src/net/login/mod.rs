//! Proving who one is. No password goes further than this folder and its hash.

mod attempt;
mod dialogue;
mod in_game;

pub use dialogue::log_in;
pub use in_game::{ALREADY_IN, handle_in_game, may_hold_password};
