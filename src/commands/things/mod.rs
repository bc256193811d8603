//! Handling things, wearing them and handing them over.

mod clothes;
mod gifts;
mod handling;
mod lids_and_lights;
mod positions;

pub(super) use clothes::CLOTHES;
pub(super) use gifts::GIFTS;
pub(super) use handling::HANDLING;
pub(super) use lids_and_lights::LIDS_AND_LIGHTS;
