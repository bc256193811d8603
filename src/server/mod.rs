//! The running server: the world task, and all that starts, stops, reloads and watches it.

mod bans;
mod monitor;
mod reload;
mod run;
mod world_task;

pub(crate) use run::{ServerSettings, serve};
