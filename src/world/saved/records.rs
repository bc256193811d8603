//! Saved state: one record for each entity that differs from what was authored.
//!
//! The ledger holds every record as of the last whole command. The world can be built again from it,
//! which is how a command that panics is undone.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::english::Noun;
use crate::grammar::Prep;
use crate::world::definition::{Container, Def, Disguise, Extra, Key, Kind, Placement};
use crate::world::{
    Body, CHANNEL_PREFIX, Id, Millis, PROFILE_PREFIX, Profile, REPORT_PREFIX, State, Timer,
    is_default,
};

/// One row of saved state. The store keeps the latest value of each key, and reads neither.
#[derive(Debug, Clone, PartialEq)]
pub struct Record {
    pub key: Arc<str>,
    /// `None` removes the row.
    pub value: Option<Arc<str>>,
}

#[derive(Default)]
pub(in crate::world) struct SavedRecords {
    pub(super) records: FxHashMap<Key, Arc<str>>,
    pub(super) entities: Vec<Id>,
    pub(super) profiles: Vec<Id>,
    /// Written by the command in progress.
    pub(super) staged: BTreeMap<Key, Option<Arc<str>>>,
}

/// The record of an entity.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::world) struct Saved<'a> {
    /// An authored thing that was destroyed.
    #[serde(skip_serializing_if = "is_default")]
    pub gone: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<Place>,
    #[serde(skip_serializing_if = "is_default")]
    pub state: Cow<'a, State>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub body: Option<Cow<'a, Body>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub timers: Vec<(Timer, Millis)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub likeness: Option<Likeness>,
}

/// A preposition, and the parent with all that is above it, in case it should leave the world files.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(in crate::world) struct Place(pub Prep, pub Vec<Key>);

/// Enough of a thing's definition for a player to keep it, should it leave the world files.
#[derive(Serialize, Deserialize)]
pub(in crate::world) struct Likeness {
    name: String,
    description: String,
    /// Bulk, mass, length and lumens.
    measures: [f32; 4],
    #[serde(default, skip_serializing_if = "is_default")]
    surface: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    container: Option<Container>,
    #[serde(default, skip_serializing_if = "is_default")]
    wear: Box<[Placement]>,
    #[serde(default, skip_serializing_if = "is_default")]
    guise: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    disguise: Option<Disguise>,
}

impl Likeness {
    pub(in crate::world) fn of(def: &Def) -> Self {
        Self {
            name: def.name.text().to_owned(),
            description: def.description.to_string(),
            measures: [def.bulk, def.mass, def.length, def.lumens],
            surface: def.surface,
            container: def.container,
            wear: def.wear.clone(),
            guise: def.extra.guise.clone(),
            disguise: def.extra.disguise.clone(),
        }
    }

    pub(in crate::world) fn into_def(self) -> Arc<Def> {
        let Self {
            name,
            description,
            measures: [bulk, mass, length, lumens],
            surface,
            container,
            wear,
            guise,
            disguise,
        } = self;
        let plain = Def {
            extra: Arc::new(Extra {
                guise,
                disguise,
                ..Extra::default()
            }),
            ..Def::new(Kind::Thing, Noun::new(&name))
        };
        Arc::new(Def {
            description: description.into(),
            bulk,
            mass,
            length,
            lumens,
            surface,
            container,
            wear,
            ..plain
        })
    }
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
        let json = value
            .map(|value| serde_json::to_string(value).expect("saved state has only string keys"));
        self.staged
            .insert(key, json.filter(|json| json != "{}").map(Into::into));
    }

    fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        let json = self
            .staged
            .get(key)
            .map_or_else(|| self.records.get(key), Option::as_ref)?;
        Some(serde_json::from_str(json).expect("every record was read once at the start"))
    }

    pub(in crate::world) fn saved(&self, key: &str) -> Option<Saved<'static>> {
        self.get(key)
    }

    pub(in crate::world) fn profile(&self, player: &str) -> Option<Box<Profile>> {
        self.get(&format!("{PROFILE_PREFIX}{player}"))
    }

    /// The keys of the entities that have records.
    pub(in crate::world) fn entity_keys(&self) -> impl Iterator<Item = &Key> {
        let others = [PROFILE_PREFIX, CHANNEL_PREFIX, REPORT_PREFIX];
        self.records
            .keys()
            .filter(move |key| !others.iter().any(|prefix| key.starts_with(prefix)))
    }
}
