//! A player's own character, screen and session, and help.

mod acquaintances;
mod aliases;
mod characters;
mod help;
mod making;
mod presence;
mod repeating;
mod settings;
mod topics;

pub(super) use acquaintances::ACQUAINTANCES;
pub(super) use aliases::{ALIASES, expand_alias};
pub(super) use characters::CHARACTERS;
pub(super) use help::{HELP, explain_word, headings};
pub use help::{HelpHeading, social_groups};
pub(super) use making::MAKING;
pub(super) use presence::PRESENCE;
pub(super) use repeating::REPEATING;
pub(super) use settings::checked_description;
pub(super) use settings::{SETTINGS, read_switch};
