//! Changing the binary under the players.

mod failures;
mod format;
mod logins;
mod pages;
mod players;
mod process;
mod rig;
