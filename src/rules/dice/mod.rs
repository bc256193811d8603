//! Rolls and contests.

mod contests;
mod lines;
mod rolling;

pub(super) use contests::settle;
pub(super) use lines::reason_note;
pub(super) use rolling::roll;
