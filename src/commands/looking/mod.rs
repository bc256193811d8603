//! Looking, and the other senses.

mod senses;
mod sight;

pub(super) use senses::SENSES;
pub(super) use sight::SIGHT;
