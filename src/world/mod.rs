//! The state of the world, and its invariants.

pub mod definition;
mod limits;
pub mod session;

pub use limits::{Limits, Timers};

/// Milliseconds since the Unix epoch. The core reads no clock: it is told the time.
pub type Millis = u64;
