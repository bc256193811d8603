//! Saved state: one record for each entity that differs from what was authored.
//!
//! The ledger holds every record as of the last whole command. The world can be built again from it,
//! which is how a command that panics is undone.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::format::{Place, Saved, SavedEntity, SavedProfile};
use crate::world::definition::Key;
use crate::world::{Id, PROFILE_PREFIX, Profile, Prox};

/// One row of saved state. The store keeps the latest value of each key, and reads neither.
#[derive(Debug, Clone, PartialEq)]
pub struct Record {
    /// What it is the record of.
    pub key: Arc<str>,
    /// `None` removes the row.
    pub value: Option<Arc<str>>,
}

/// Every record, and what the command in progress has changed.
#[derive(Default)]
pub(in crate::world) struct SavedRecords {
    /// As of the last whole command.
    pub(super) records: FxHashMap<Key, Arc<str>>,
    /// Those whose records are out of date.
    pub(super) entities: Vec<Id>,
    /// The players whose profiles are.
    pub(super) profiles: Vec<Id>,
    /// Written by the command in progress.
    pub(super) staged: BTreeMap<Key, Option<Arc<str>>>,
    /// Those who are not where their records say, because the world files lack that place.
    pub(super) displaced: FxHashMap<Id, Displacement>,
}

/// Where something belongs, and where it is meanwhile.
pub(super) struct Displacement {
    /// What its record goes on saying.
    pub place: Place,
    /// `None` if it is about to be taken out of play.
    pub lodging: Option<Prox>,
}

/// `None` if it says nothing, and so needs no record.
pub(super) fn to_json(value: &impl Serialize) -> Option<Arc<str>> {
    let json = serde_json::to_string(value).expect("saved state has only string keys");
    (json != "{}").then(|| json.into())
}

impl SavedRecords {
    pub(in crate::world) fn mark(&mut self, id: Id) {
        if self.entities.last() != Some(&id) {
            self.entities.push(id);
        }
    }

    pub(in crate::world) fn mark_profile(&mut self, id: Id) {
        self.profiles.push(id);
    }

    pub(in crate::world) fn stage(&mut self, key: Key, value: Option<&impl Serialize>) {
        self.staged.insert(key, value.and_then(to_json));
    }

    pub(super) fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        let json = self
            .staged
            .get(key)
            .map_or_else(|| self.records.get(key), Option::as_ref)?;
        Some(serde_json::from_str(json).expect("every record was read once at the start"))
    }

    pub(in crate::world) fn saved(&self, key: &str) -> Option<Saved> {
        self.get::<SavedEntity>(key).map(Saved::from)
    }

    pub(in crate::world) fn profile(&self, player: &str) -> Option<Box<Profile>> {
        let saved: SavedProfile = self.get(&format!("{PROFILE_PREFIX}{player}"))?;
        Some(Box::new(saved.into()))
    }

    /// Every key that has a record, staged or committed.
    pub(super) fn keys(&self) -> impl Iterator<Item = &Key> {
        let committed = self
            .records
            .keys()
            .filter(|key| !self.staged.contains_key(*key));
        let staged = self.staged.iter().filter(|(_, json)| json.is_some());
        committed.chain(staged.map(|(key, _)| key))
    }

    /// Notes in a record that the entity is not at its place, and brings that place up to date if one is given.
    pub(super) fn set_adrift(&mut self, key: &Key, place: Option<Place>) {
        let Some(mut saved) = self.saved(key) else {
            return;
        };
        let Some(recorded) = saved.place else { return };
        saved.place = Some(Place {
            is_adrift: true,
            ..place.unwrap_or(recorded)
        });
        self.stage(key.clone(), Some(&saved));
    }
}
