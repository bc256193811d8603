//! What is saved, and how the world files are laid over it.

mod accounts;
mod commit;
mod community;
mod format;
mod install;
mod keys;
mod making;
mod records;
mod start;

pub use accounts::{export_character, record_changes};
pub use install::Installed;
pub use keys::player_key;
pub use records::Record;

pub(super) use format::Saved;
pub(super) use keys::{CHANNEL_PREFIX, MADE_PREFIX, PROFILE_PREFIX, REPORT_PREFIX};
pub(super) use records::SavedRecords;
