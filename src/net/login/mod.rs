//! Proving who one is. No password goes further than this folder and its hash.

mod attempt;
mod dialogue;
mod discretion;
mod form;
mod in_game;
mod tickets;
mod token;
mod who;

pub use dialogue::log_in;
pub use form::change_password_by_form;
pub use in_game::{ALREADY_IN, PrivateLine, ask_for_passwords_again};
