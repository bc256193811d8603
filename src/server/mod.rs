//! The running server: the world task, and all that starts, stops, reloads and watches it.

mod batch;
mod building;
mod clock;
mod fetching;
mod log_links;
mod meter;
mod monitor;
mod operator;
mod ports;
mod reload;
mod run;
mod running_world;
mod saved_world;
mod settings;
mod signals;
mod staff;
mod upgrade;
mod watch;
mod world_task;

pub(crate) use run::serve;
pub(crate) use settings::ServerSettings;
pub(crate) use signals::hold_signals;
pub(crate) use upgrade::{Beginning, CHECK_FLAG, TAKE_OVER_FLAG, examine};
