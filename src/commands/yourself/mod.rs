//! A player's own character, screen and session, and help.

mod aliases;
mod help;
mod presence;
mod settings;
mod topics;

pub(super) use aliases::ALIASES;
pub(super) use help::HELP;
pub(super) use presence::PRESENCE;
pub(super) use settings::{SETTINGS, read_switch};
