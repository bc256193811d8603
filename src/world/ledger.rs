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

use super::community::{CHANNEL_PREFIX, REPORT_PREFIX};
use super::definition::{Container, Def, Disguise, Extra, Key, Kind, Placement};
use super::making::MADE_PREFIX;
use super::{Body, Id, Millis, Profile, State, Timer, World, is_default};
use crate::english::Noun;
use crate::grammar::Prep;

const PROFILE_PREFIX: &str = "/profile";

/// One row of saved state. The store keeps the latest value of each key, and reads neither.
#[derive(Debug, Clone, PartialEq)]
pub struct Record {
    pub key: Arc<str>,
    /// `None` removes the row.
    pub value: Option<Arc<str>>,
}

#[derive(Default)]
pub(super) struct SavedRecords {
    records: FxHashMap<Key, Arc<str>>,
    entities: Vec<Id>,
    profiles: Vec<Id>,
    /// Written by the command in progress.
    staged: BTreeMap<Key, Option<Arc<str>>>,
}

/// The record of an entity.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Saved<'a> {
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
pub(super) struct Place(pub Prep, pub Vec<Key>);

/// Enough of a thing's definition for a player to keep it, should it leave the world files.
#[derive(Serialize, Deserialize)]
pub(super) struct Likeness {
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
    pub(super) fn of(def: &Def) -> Self {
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

    pub(super) fn into_def(self) -> Arc<Def> {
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
    pub(super) fn mark(&mut self, id: Id) {
        if self.entities.last() != Some(&id) {
            self.entities.push(id);
        }
    }

    pub(super) fn mark_profile(&mut self, id: Id) {
        self.profiles.push(id);
    }

    pub(super) fn stage(&mut self, key: Key, value: Option<&impl Serialize>) {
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

    pub(super) fn saved(&self, key: &str) -> Option<Saved<'static>> {
        self.get(key)
    }

    pub(super) fn profile(&self, player: &str) -> Option<Box<Profile>> {
        self.get(&format!("{PROFILE_PREFIX}{player}"))
    }

    /// The keys of the entities that have records.
    pub(super) fn entity_keys(&self) -> impl Iterator<Item = &Key> {
        let others = [PROFILE_PREFIX, CHANNEL_PREFIX, REPORT_PREFIX];
        self.records
            .keys()
            .filter(move |key| !others.iter().any(|prefix| key.starts_with(prefix)))
    }
}

impl World {
    pub(super) fn read_records(&mut self, saved: Vec<Record>) -> Result<(), String> {
        for Record { key, value } in saved {
            let Some(json) = value else { continue };
            let read = if key.starts_with(CHANNEL_PREFIX) {
                serde_json::from_str(&json).map(|remark| self.community.restore_remark(remark))
            } else if key.starts_with(REPORT_PREFIX) {
                serde_json::from_str(&json).map(|report| self.community.restore_report(report))
            } else if key.starts_with(PROFILE_PREFIX) {
                serde_json::from_str::<Profile>(&json).map(drop)
            } else {
                serde_json::from_str::<Saved>(&json).map(drop)
            };
            // The error's own text could quote what a player wrote.
            read.map_err(|error| {
                format!(
                    "the saved record {key:?} cannot be read at column {}",
                    error.column()
                )
            })?;
            let number = key
                .strip_prefix(MADE_PREFIX)
                .and_then(|number| number.parse().ok());
            self.last_made = self.last_made.max(number.unwrap_or(0));
            self.ledger.records.insert(key, json);
        }
        Ok(())
    }

    /// Ends a command, and adds the records that it changed to `changes`.
    pub fn commit(&mut self, changes: &mut Vec<Record>) {
        let distinct = |marked: &mut Vec<Id>| {
            let mut ids = std::mem::take(marked);
            ids.sort_unstable();
            ids.dedup();
            ids
        };
        for id in distinct(&mut self.ledger.entities) {
            if self.exists(id) {
                self.stage_entity(id);
            }
        }
        for id in distinct(&mut self.ledger.profiles) {
            if let Some(person) = self
                .entities
                .get(id)
                .and_then(|entity| entity.person.as_deref())
            {
                let key = format!("{PROFILE_PREFIX}{}", self.entities[id].key);
                self.ledger.stage(key.into(), Some(person.profile()));
            }
        }
        for (key, value) in std::mem::take(&mut self.ledger.staged) {
            let record = Record { key, value };
            let before = match &record.value {
                Some(json) => self.ledger.records.insert(record.key.clone(), json.clone()),
                None => self.ledger.records.remove(&record.key),
            };
            if before != record.value {
                changes.push(record);
            }
        }
    }

    pub(super) fn stage_entity(&mut self, id: Id) {
        self.stage_amended(id, |_| {});
    }

    /// What nobody had as it left the world files is no keepsake for whoever later takes the thing that it was on.
    pub(super) fn stage_departed(&mut self, id: Id) {
        self.stage_amended(id, |saved| saved.likeness = None);
    }

    fn stage_amended(&mut self, id: Id, amend: impl FnOnce(&mut Saved)) {
        let mut ledger = std::mem::take(&mut self.ledger);
        let mut saved = self.saved_form(id);
        amend(&mut saved);
        ledger.stage(self[id].key.clone(), Some(&saved));
        self.ledger = ledger;
    }

    fn saved_form(&self, id: Id) -> Saved<'_> {
        let entity = &self[id];
        let moved = entity.state().moved;
        Saved {
            gone: false,
            place: self.place_of(id).filter(|_| moved),
            state: Cow::Borrowed(entity.state()),
            body: entity
                .person()
                .map(|person| &person.body)
                .filter(|body| **body != Body::of(&entity.def))
                .map(Cow::Borrowed),
            timers: self
                .timers_of(id)
                .iter()
                .filter(|(timer, _)| timer.is_saved())
                .cloned()
                .collect(),
            likeness: (moved && entity.kind() == Kind::Thing).then(|| Likeness::of(&entity.def)),
        }
    }

    pub(super) fn place_of(&self, id: Id) -> Option<Place> {
        let mut above: Vec<Key> = self.ancestors(id).map(|id| self[id].key.clone()).collect();
        if let Some(host) = self.host(self[id].node) {
            above.extend(
                std::iter::once(host)
                    .chain(self.ancestors(host))
                    .map(|id| self[id].key.clone()),
            );
        }
        Some(Place(self[id].prox?.prep, above))
    }

    /// Every record as of the last commit.
    pub fn records(&self) -> Vec<Record> {
        self.ledger
            .records
            .iter()
            .map(|(key, json)| Record {
                key: key.clone(),
                value: Some(json.clone()),
            })
            .collect()
    }
}
