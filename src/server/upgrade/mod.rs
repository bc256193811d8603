//! Changing the binary under the players.
//!
//! The running server has the new binary check all that it would need, as a child. Then it brings the connections to
//! rest, stops the game as for any stop, and becomes the new binary, whose standard input holds the sockets.

mod beginning;
mod examining;
mod handover;
mod parcel;
mod program;
mod trial;
mod upgrader;

pub(crate) use beginning::Beginning;
pub(crate) use examining::examine;
pub(super) use handover::{Handover, Inheritance};
pub(crate) use program::{CHECK_FLAG, TAKE_OVER_FLAG};
pub(super) use upgrader::Upgrader;
