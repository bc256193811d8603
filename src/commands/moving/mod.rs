//! Going places, in a room and out of it.

mod approaching;
mod country;
mod going;
mod stances;

pub(super) use approaching::APPROACHING;
pub(super) use country::COUNTRY;
pub(super) use going::{GOING, go, is_direction, read_direction};
pub(super) use stances::{STANCES, is_stance};
