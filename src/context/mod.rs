//! What a rule works with: the world, the ways to tell people of it, and a queue of what must follow.

mod explanation;
mod fetching;
mod follow_up;
mod methods;
mod remit;
mod site;
mod storytelling;

pub use explanation::name_for_staff;
pub use follow_up::{FollowUp, NextStep, RoomChange, Stimulus, TravellingParty};
pub use methods::{Context, Unfinished, Witness};
pub use remit::Remit;
pub use site::SiteUrl;
