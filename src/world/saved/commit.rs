//! Reading records into a world, and writing those that a command has changed.

use super::format::{
    SavedCensus, SavedClock, SavedEntity, SavedLeaf, SavedLexicons, SavedLikeness, SavedProfile,
    SavedWorld,
};
use super::keys::{
    AWAY_PREFIX, CAST_PREFIX, CENSUS_KEY, CLOCK_KEY, COMMUNITY_PREFIX, IDENTITY_KEY, KNOWN_PREFIX,
    LEXICONS_KEY, SCENE_PREFIX, STOP_PREFIX,
};
use super::records::to_json;
use crate::world::definition::Kind;
use crate::world::{Body, Id, MADE_PREFIX, PROFILE_PREFIX, Record, World};

impl World {
    pub(in crate::world) fn read_records(&mut self, saved: Vec<Record>) -> Result<(), String> {
        let mut undivided = Vec::new();
        for Record { key, value } in saved {
            let Some(json) = value else { continue };
            if key.starts_with(STOP_PREFIX) {
                continue;
            }
            let read = if key.starts_with(CAST_PREFIX) {
                self.cast.restore(&key, &json)
            } else if key.starts_with(COMMUNITY_PREFIX) {
                self.community.restore(&key, &json)
            } else if key.starts_with(AWAY_PREFIX) {
                self.absences.restore(&key, &json)
            } else if key.starts_with(SCENE_PREFIX) {
                self.restore_scene_record(&key, &json)
            } else if let Some(player) = key.strip_prefix(PROFILE_PREFIX) {
                serde_json::from_str::<SavedProfile>(&json).map(|profile| {
                    if profile.has_acquaintances() {
                        undivided.push(player.to_owned());
                    }
                })
            } else if key.starts_with(KNOWN_PREFIX) {
                serde_json::from_str::<SavedLeaf>(&json).map(drop)
            } else if *key == *IDENTITY_KEY {
                serde_json::from_str::<SavedWorld>(&json).map(drop)
            } else if *key == *LEXICONS_KEY {
                serde_json::from_str::<SavedLexicons>(&json).map(drop)
            } else if *key == *CLOCK_KEY {
                serde_json::from_str::<SavedClock>(&json).map(drop)
            } else if *key == *CENSUS_KEY {
                serde_json::from_str::<SavedCensus>(&json).map(drop)
            } else {
                serde_json::from_str::<SavedEntity>(&json).map(drop)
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
            let value = Some(json);
            self.ledger.commit(Record { key, value });
        }
        // A profile's record may hold its acquaintances, which the next change to it would leave out.
        for player in undivided {
            if let Some(profile) = self.ledger.profile(&player) {
                self.ledger.stage_profile(&player, &profile);
            }
        }
        self.last_made = self.last_made.max(self.absences.last_made);
        self.restore_scene_tallies();
        Ok(())
    }

    /// Ends a command, and adds the records that it changed to `changes`.
    pub fn commit(&mut self, changes: &mut Vec<Record>) {
        self.release_displaced();
        let distinct = |marked: &mut Vec<Id>| {
            let mut ids = std::mem::take(marked);
            ids.sort_unstable();
            ids.dedup();
            ids
        };
        for id in distinct(&mut self.ledger.entities) {
            if self.exists(id) {
                self.stir(id);
                self.stage_entity(id);
            }
        }
        for id in distinct(&mut self.ledger.profiles) {
            self.stir(id);
            if let Some(entity) = self.entities.get(id)
                && let Some(person) = entity.person()
            {
                self.ledger.stage_choices(&entity.key, person.profile());
            }
        }
        for (id, leaf) in std::mem::take(&mut self.ledger.leaves) {
            self.stir(id);
            if let Some(entity) = self.entities.get(id)
                && let Some(person) = entity.person()
            {
                self.ledger.stage_leaf(&entity.key, person.profile(), leaf);
            }
        }
        for (key, value) in std::mem::take(&mut self.ledger.staged) {
            let record = Record { key, value };
            if self.ledger.commit(record.clone()) != record.value {
                changes.push(record);
            }
        }
        self.ledger.shrink_if_sparse();
    }

    pub(in crate::world) fn stage_entity(&mut self, id: Id) {
        let json = to_json(&self.saved_form(id));
        self.ledger.staged.insert(self[id].key.clone(), json);
    }

    pub(super) fn saved_form(&self, id: Id) -> SavedEntity<'_> {
        let entity = &self[id];
        let moved = entity.state().moved;
        let body = entity.person().map(|person| &person.body);
        SavedEntity::new(
            if moved { self.place_of(id) } else { None },
            entity.state(),
            body.filter(|body| **body != Body::of(&entity.def)),
            self.timers_of(id),
            (moved && entity.kind() == Kind::Thing).then(|| SavedLikeness::of(&entity.def)),
        )
    }

    /// Every record as of the last commit.
    pub fn records(&self) -> Vec<Record> {
        self.ledger
            .committed()
            .map(|(key, json)| Record {
                key: key.clone(),
                value: Some(json.clone()),
            })
            .collect()
    }
}
