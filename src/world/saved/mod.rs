//! What is saved, and how the world files are laid over it.

mod absences;
mod accounts;
mod bringing_back;
mod cast;
mod census;
mod clock;
mod commit;
mod community;
mod departures;
mod displacement;
mod entries;
mod format;
mod identity;
mod install;
mod installation;
mod keys;
mod lexicons;
mod lodging;
mod losses;
mod luggage;
mod making;
mod newcomers;
mod parcels;
mod putting_away;
mod records;
mod redefining;
mod renaming;
mod reset;
mod reviving;
mod rewording;
mod scenes;
mod start;
mod translation;
mod upgrade;

pub use accounts::{absentees_deleted, characters_deleted, export_account, record_changes};
pub use identity::{OtherWorld, check_same_world};
pub use installation::{Installed, Loss, LossKind};
pub use keys::{CAST_PREFIX, absentee_key};
pub use records::Record;
pub use upgrade::upgrade_to_characters;

pub(super) use absences::Absences;
pub(crate) use format::Parcel;
pub(super) use format::Saved;
pub(super) use keys::{MADE_PREFIX, PROFILE_PREFIX};
pub(super) use records::SavedRecords;
