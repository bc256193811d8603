//! What a rule works with: the world, the ways to tell people of it, and a queue of what must follow.

mod building;
mod chronicle;
mod explanation;
mod fetching;
mod follow_up;
mod methods;
mod page_wording;
mod remit;
mod retelling;
mod site;
mod storytelling;

pub use chronicle::save_scene;
pub use explanation::{explanation_text, name_for_staff};
pub use follow_up::{FollowUp, NextStep, RoomChange, Stimulus, TravellingParty};
pub use methods::{Context, Unfinished, Witness};
pub use remit::Remit;
pub use retelling::Correction;
pub use site::SiteUrl;
