//! The keys of records that are no builder's. No area's id has a slash in it, so none can clash with these.

use crate::world::AccountId;
use crate::world::definition::Key;
use crate::world::people::Leaf;

/// What the records of channels and reminders begin with.
pub(super) const COMMUNITY_PREFIX: &str = "/community/";
pub(super) const CHANNEL_PREFIX: &str = "/community/channel/";
pub(super) const REMINDER_PREFIX: &str = "/community/reminder/";
pub(super) const OWNERS_PREFIX: &str = "/community/owners/";
pub(super) const LAST_EDIT_KEY: &str = "/community/last-edit";
pub(in crate::world) const MADE_PREFIX: &str = "/made/";
pub(in crate::world) const PROFILE_PREFIX: &str = "/profile";
pub(super) const SCENE_PREFIX: &str = "/scene/";
/// The leaves of the acquaintances of those who are in the world.
pub(super) const KNOWN_PREFIX: &str = "/known";
pub(super) const PLAYER_PREFIX: &str = "/player/";
/// What all the records of the cast begin with.
pub const CAST_PREFIX: &str = "/cast";
/// The number of the newest character.
pub(super) const LAST_CHARACTER_KEY: &str = "/cast/last";
pub(super) const STANDING_PREFIX: &str = "/cast/account/";
/// Which world the game was saved under.
pub(super) const IDENTITY_KEY: &str = "/world";
/// Every id that the world's files have had.
pub(super) const CENSUS_KEY: &str = "/world/census";
/// How the world's clock is set.
pub(super) const CLOCK_KEY: &str = "/world/clock";
/// The keys from which the words of its languages are made.
pub(super) const LEXICONS_KEY: &str = "/world/lexicons";
/// What the records that are kept for the sake of absent characters begin with.
pub(super) const AWAY_PREFIX: &str = "/away";
/// No made thing that is away has a higher number than this holds.
pub(super) const LAST_MADE_KEY: &str = "/away/last-made";
/// Every rename that the files have had.
pub(super) const RENAMES_KEY: &str = "/away/renames";

/// What the records begin with that are there only while the server is stopped.
pub(crate) const STOP_PREFIX: &str = "/stop/";
/// What people were in the middle of.
pub(crate) const INTERMISSION_KEY: &str = "/stop/intermission";
/// What players could recall.
pub(crate) const RECALL_KEY: &str = "/stop/recall";

/// The key of the count of others' things that an absent character has.
pub(super) fn shares_key(character: &str) -> Key {
    format!("{AWAY_PREFIX}{character}").into()
}

/// The archive's key for a character who is away.
pub fn absentee_key(character: &str) -> Key {
    format!("absent{character}").into()
}

/// Whether it is the key of an entity's record.
pub(super) fn is_entity_key(key: &str) -> bool {
    let others = [
        CAST_PREFIX,
        PROFILE_PREFIX,
        KNOWN_PREFIX,
        COMMUNITY_PREFIX,
        SCENE_PREFIX,
        IDENTITY_KEY,
        AWAY_PREFIX,
        STOP_PREFIX,
    ];
    !others.iter().any(|prefix| key.starts_with(prefix))
}

/// The key of a character's entry in the cast.
pub(super) fn cast_key(character: &str) -> Key {
    format!("{CAST_PREFIX}{character}").into()
}

pub(super) fn standing_key(AccountId(number): AccountId) -> Key {
    format!("{STANDING_PREFIX}{number}").into()
}

/// The key of one leaf of a character's acquaintances.
pub(super) fn leaf_key(character: &str, leaf: Leaf) -> String {
    format!("{KNOWN_PREFIX}{character}/{}", leaf.number())
}
