//! Looking, and the other senses.

mod searching;
mod senses;
mod sight;
mod sky;

pub(super) use searching::SEARCHING;
pub(super) use senses::SENSES;
pub(super) use sight::SIGHT;
pub(super) use sky::SKY;
