//! Handling things, wearing them and handing them over.

mod clothes;
mod doors;
mod gifts;
mod handling;
mod lids_and_lights;
mod positions;

pub(super) use clothes::CLOTHES;
pub(super) use doors::DOORS;
pub(super) use doors::door_or_thing;
pub(super) use gifts::GIFTS;
pub(super) use handling::HANDLING;
pub(super) use lids_and_lights::LIDS_AND_LIGHTS;
