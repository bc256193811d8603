//! The JSON of records. Its names are fixed for ever, whatever the live types come to be called.
//!
//! Every conversion names each field of the live type, so a new one does not compile until it is saved or passed
//! over here. Words that builders also write, such as prepositions and positions, are saved as the world format
//! spells them.

mod absence;
mod acquaintance;
mod body;
mod cast;
mod clock;
mod community;
mod defaults;
mod entity;
mod handiwork;
mod holdings;
mod interaction;
mod languages;
mod likeness;
mod lists;
mod parcel;
mod passing;
mod pending;
mod profile;
mod scene;
mod sheet;
mod state;
#[cfg(test)]
mod tests;
mod timer;
mod world;

pub(super) use absence::{Foothold, SavedAbsentee, SavedRenameHistory, SavedRenames};
pub(super) use acquaintance::SavedLeaf;
pub(super) use cast::{SavedCharacter, SavedStanding};
pub(super) use clock::SavedClock;
pub(super) use community::{SavedChannel, SavedReminder};
pub(super) use entity::SavedEntity;
pub(in crate::world) use entity::{Place, Saved, Token};
pub(super) use languages::SavedLexicons;
pub(super) use likeness::SavedLikeness;
pub(crate) use parcel::Parcel;
pub(crate) use pending::Lapse;
pub(super) use pending::SavedPending;
pub(super) use profile::SavedProfile;
pub(super) use scene::{SavedScene, SavedSceneTally};
pub(super) use world::{SavedCensus, SavedWorld};
