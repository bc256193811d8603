//! The whole game behind one door: inputs and the time go in, text and changes come out.

mod accounts;
mod aftermath;
mod building;
mod due;
mod engine;
mod feeds;
mod handing;
mod inputs;
mod installing;
mod interface;
mod login;
#[cfg(test)]
mod panic_tests;
mod redrawing;
mod reload;
mod reload_summary;
mod snapshot;
mod stopping;
mod timers;
mod waiting;

pub use crate::commands::verb_names;
pub use crate::context::SiteUrl;
pub use building::Enactment;
pub use engine::Game;
pub use handing::{HandedSession, KeptPlayer};
pub use interface::*;
pub use reload::{Reload, ReloadReceipt};
pub use snapshot::Snapshot;
pub use waiting::InputNumber;
