//! Saved state: one record for each entity that differs from what was authored.
//!
//! The ledger holds every record as of the last whole command. The world can be built again from it,
//! which is how a command that panics is undone.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::format::{Place, Saved, SavedEntity, SavedLeaf, SavedProfile};
use super::keys::{AWAY_PREFIX, CAST_PREFIX, leaf_key};
use crate::world::definition::Key;
use crate::world::people::Leaf;
use crate::world::{Id, PROFILE_PREFIX, Profile, Prox};

const SPARSEST: usize = 8;
const FEW_RECORDS: usize = 256;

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
    records: FxHashMap<Key, Arc<str>>,
    /// The same, for the cast and for the sake of the absent. These grow with every character, so no reload walks them.
    roll: FxHashMap<Key, Arc<str>>,
    /// Those whose records are out of date.
    pub(super) entities: Vec<Id>,
    /// The players whose profiles are.
    pub(super) profiles: Vec<Id>,
    /// The leaves of players' acquaintances that are.
    pub(super) leaves: BTreeSet<(Id, Leaf)>,
    /// Written by the command in progress.
    pub(super) staged: BTreeMap<Key, Option<Arc<str>>>,
    /// Where the archive has the pages of what the command in progress has destroyed.
    pub(in crate::world) discarded_volumes: Vec<String>,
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

fn is_on_roll(key: &str) -> bool {
    key.starts_with(CAST_PREFIX) || key.starts_with(AWAY_PREFIX)
}

impl SavedRecords {
    fn shelf(&self, key: &str) -> &FxHashMap<Key, Arc<str>> {
        if is_on_roll(key) {
            &self.roll
        } else {
            &self.records
        }
    }

    /// Returns the value that it replaces.
    pub(super) fn commit(&mut self, Record { key, value }: Record) -> Option<Arc<str>> {
        let shelf = if is_on_roll(&key) {
            &mut self.roll
        } else {
            &mut self.records
        };
        match value {
            Some(json) => shelf.insert(key, json),
            None => shelf.remove(&key),
        }
    }

    pub(super) fn committed(&self) -> impl Iterator<Item = (&Key, &Arc<str>)> {
        self.records.iter().chain(&self.roll)
    }

    /// Gives back the room that many records have left, since a walk of the table costs as much as it has.
    pub(super) fn shrink_if_sparse(&mut self) {
        if self.records.capacity() > SPARSEST * self.records.len().max(FEW_RECORDS) {
            self.records.shrink_to_fit();
        }
    }

    pub(in crate::world) fn mark(&mut self, id: Id) {
        if self.entities.last() != Some(&id) {
            self.entities.push(id);
        }
    }

    pub(in crate::world) fn mark_profile(&mut self, id: Id) {
        self.profiles.push(id);
    }

    pub(in crate::world) fn mark_leaf(&mut self, id: Id, leaf: Leaf) {
        self.leaves.insert((id, leaf));
    }

    pub(in crate::world) fn stage(&mut self, key: Key, value: Option<&impl Serialize>) {
        self.staged.insert(key, value.and_then(to_json));
    }

    pub(super) fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        let json = self
            .staged
            .get(key)
            .map_or_else(|| self.shelf(key).get(key), Option::as_ref)?;
        Some(serde_json::from_str(json).expect("every record was read once at the start"))
    }

    pub(in crate::world) fn saved(&self, key: &str) -> Option<Saved> {
        self.get::<SavedEntity>(key).map(Saved::from)
    }

    pub(in crate::world) fn profile(&self, player: &str) -> Option<Box<Profile>> {
        let saved: Option<SavedProfile> = self.get(&format!("{PROFILE_PREFIX}{player}"));
        let mut profile = saved.map(|saved| Box::new(Profile::from(saved)));
        for leaf in Leaf::all() {
            if let Some(saved) = self.get::<SavedLeaf>(&leaf_key(player, leaf)) {
                saved.add_to(&mut profile.get_or_insert_default().acquaintances);
            }
        }
        profile
    }

    /// Writes all the records of a profile. One that says nothing has none.
    pub(super) fn stage_profile(&mut self, player: &str, profile: &Profile) {
        self.stage_choices(player, profile);
        for leaf in Leaf::all() {
            self.stage_leaf(player, profile, leaf);
        }
    }

    /// Writes all of a profile but its acquaintances.
    pub(super) fn stage_choices(&mut self, player: &str, profile: &Profile) {
        let saved = SavedProfile::without_acquaintances(profile);
        self.stage(format!("{PROFILE_PREFIX}{player}").into(), Some(&saved));
    }

    pub(super) fn stage_leaf(&mut self, player: &str, profile: &Profile, leaf: Leaf) {
        let key = leaf_key(player, leaf);
        let json = to_json(&SavedLeaf::of(&profile.acquaintances, leaf));
        if json.is_some() || self.records.contains_key(&*key) || self.staged.contains_key(&*key) {
            self.staged.insert(key.into(), json);
        }
    }

    /// Every key that has a record, staged or committed, but for those on the roll.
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
