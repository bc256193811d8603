//! Out of character: pages, channels, who is on, and reports.

mod absence;
mod channel_access;
mod channels;
mod company;
mod dossier;
mod ignoring;
mod pages;
mod private_channels;
mod profiles;
mod public_who;
mod recipients;
mod remarks;
mod reporting;

pub use pages::deliver_letters;

pub use public_who::{PublicWho, public_who};

pub(super) use absence::ABSENCE;
pub(super) use channel_access::is_on_channel;
pub(super) use channels::CHANNELS;
pub(super) use company::{COMPANY, player_who_is_on};
pub(super) use ignoring::IGNORING;
pub(super) use pages::PAGES;
pub(super) use profiles::{PROFILES, profile_lines};
pub(super) use recipients::recipients_and_text;
pub(super) use remarks::{character_named, check_not_a_guest, leading_character, player_named};
pub(super) use reporting::{REPORTING, check_complaint};
