//! The keys of records that are no builder's. No area's id has a slash in it, so none can clash with these.

use crate::world::definition::Key;

pub(in crate::world) const CHANNEL_PREFIX: &str = "/channel/";
pub(in crate::world) const MADE_PREFIX: &str = "/made/";
pub(in crate::world) const PROFILE_PREFIX: &str = "/profile";
pub(in crate::world) const REPORT_PREFIX: &str = "/report/";
const PLAYER_PREFIX: &str = "/player/";

pub fn player_key(name: &str) -> Key {
    format!("{PLAYER_PREFIX}{}", name.to_lowercase()).into()
}
