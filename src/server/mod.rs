//! The running server: the world task, and all that starts, stops, reloads and watches it.

mod batch;
mod building;
mod clock;
mod fetching;
mod log_links;
mod meter;
mod monitor;
mod operator;
mod reload;
mod run;
mod running_world;
mod saved_world;
mod staff;
mod watch;
mod world_task;

pub(crate) use run::{ServerSettings, serve};
