//! Out of character: pages, channels, who is on, and reports.

mod absence;
mod channels;
mod company;
mod dossier;
mod ignoring;
mod pages;
mod profiles;
mod public_who;
mod recipients;
mod remarks;
mod reporting;

pub use pages::deliver_letters;

pub use public_who::{PublicWho, public_who};

pub(super) use absence::ABSENCE;
pub(super) use channels::CHANNELS;
pub(super) use company::{COMPANY, player_who_is_on};
pub(super) use ignoring::IGNORING;
pub(super) use pages::PAGES;
pub(super) use profiles::{PROFILES, profile_lines};
pub(super) use remarks::{character_named, check_not_a_guest, leading_character, player_named};
pub(super) use reporting::REPORTING;
