//! Luau in a sandbox, with bounds on its steps and memory. It knows nothing of the game: plain data goes in and out,
//! and a script asks for everything else through one function that is lent to it for one call.

mod datum;
mod failure;
mod meter;
mod sandbox;

pub(crate) use datum::Datum;
pub(crate) use failure::ScriptFailure;
pub(crate) use meter::{StepMeter, thread_time};
pub(crate) use sandbox::{Sandbox, compile};
