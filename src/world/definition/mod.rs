//! A world as its builders wrote it, checked and ready to run. Nothing here changes in play.

mod blocks;
mod body;
mod calendar;
mod cell;
mod condition;
mod context;
mod dice;
mod event;
mod field;
mod guards;
mod keys;
mod language;
mod reaction;
mod renames;
mod senses;
mod social;
mod stats;
mod thing;

pub use blocks::*;
pub use body::*;
pub use calendar::*;
pub use condition::*;
pub use context::*;
pub use dice::*;
pub use event::*;
pub use field::*;
pub use guards::*;
pub use keys::*;
pub use language::*;
pub use reaction::*;
pub use renames::*;
pub use senses::*;
pub use social::*;
pub use stats::*;
pub use thing::*;
