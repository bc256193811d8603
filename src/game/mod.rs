//! The whole game behind one door: inputs and the time go in, text and changes come out.

mod accounts;
mod engine;
mod interface;
#[cfg(test)]
mod panic_tests;
mod reload;
mod reload_summary;

pub use engine::Game;
pub use interface::*;
pub use reload::{Reload, ReloadReceipt};
