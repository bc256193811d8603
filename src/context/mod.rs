//! What a rule works with: the world, the ways to tell people of it, and a queue of what must follow.

mod building;
mod chronicle;
mod emitting;
mod explanation;
mod fetching;
mod follow_up;
mod informing;
mod logging;
mod page_wording;
mod remit;
mod retelling;
mod site;
mod storytelling;
mod telling;
mod whole;

pub use chronicle::save_scene;
pub use explanation::{explanation_text, name_for_staff};
pub use follow_up::{FollowUp, NextStep, RoomChange, Stimulus, TravellingParty};
pub use remit::Remit;
pub use retelling::Correction;
pub use site::SiteUrl;
pub use telling::Witness;
pub use whole::{Context, Unfinished};
