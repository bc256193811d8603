//! A saved game knows its world, and can tell another from the same one edited.

use std::collections::BTreeSet;

use serde::de::DeserializeOwned;

use super::census::{Census, fingerprint_of};
use super::format::{Saved, SavedCensus, SavedEntity, SavedWorld};
use super::keys::{CENSUS_KEY, IDENTITY_KEY, PLAYER_PREFIX, is_entity_key};
use super::records::Record;
use super::translation::Translation;
use crate::world::definition::{Definition, Key, block_key, parse_cell_key};

/// How many rooms a saved game remembers its world by.
const ROOMS_REMEMBERED: usize = 256;

/// Why a saved game does not belong to a world.
#[derive(Debug, PartialEq)]
pub struct OtherWorld {
    /// The name of its own world. The first release saved none.
    pub name: Option<String>,
    /// The rooms that it knows and this world lacks.
    pub missing: Vec<Key>,
}

pub(super) fn identity(definition: &Definition) -> SavedWorld {
    // Only the sample is looked at, so that this costs a reload of a large world next to nothing.
    let stride = definition.blocks.len().div_ceil(ROOMS_REMEMBERED).max(1);
    let sample = definition.blocks.keys().step_by(stride);
    let is_room_or_field = |key: &&Key| key.contains('/') && parse_cell_key(key).is_none();
    let mut rooms: Vec<Key> = sample.filter(is_room_or_field).cloned().collect();
    let size = rooms.len().max(1) * stride;
    if !rooms.contains(&definition.start) {
        rooms.push(definition.start.clone());
    }
    let start = definition.authored(&definition.start);
    SavedWorld {
        name: definition.name.clone(),
        start: start.map_or(0, |room| fingerprint_of(&room.def)),
        size,
        rooms,
    }
}

/// Fails if the records were saved under another world. A record that cannot be read is left for the start to report.
pub fn check_same_world(definition: &Definition, records: &[Record]) -> Result<(), OtherWorld> {
    let find = |key: &str| records.iter().find(|record| *record.key == *key);
    let census: SavedCensus = find(CENSUS_KEY).and_then(read).unwrap_or_default();
    let renames = match Census::of(definition) {
        Some(today) => Census::from(census).renames(&today, definition),
        None => definition.renames.clone(),
    };
    let translation = Translation {
        renames: &renames,
        definition: Some(definition),
    };
    let is_missing = |room: &&Key| {
        let renamed = translation.key(room);
        !definition
            .blocks
            .contains_key(renamed.as_ref().unwrap_or(room))
    };
    let Some(saved) = find(IDENTITY_KEY).and_then(read::<SavedWorld>) else {
        let (mentioned, lived_in) = rooms_of(records);
        let missing: Vec<Key> = mentioned.iter().filter(is_missing).cloned().collect();
        // The first release kept records of rooms long gone, but never left a player in one.
        if missing.len() * 2 <= mentioned.len()
            && !missing.iter().any(|room| lived_in.contains(room))
        {
            return Ok(());
        }
        return Err(OtherWorld {
            name: None,
            missing,
        });
    };
    let missing: Vec<Key> = saved.rooms.iter().filter(is_missing).cloned().collect();
    let shared =
        (saved.size * (saved.rooms.len() - missing.len())).div_ceil(saved.rooms.len().max(1));
    let today = identity(definition);
    // Many worlds have an `inn/taproom`, so a room in common is not enough.
    let is_alike = saved.name == today.name
        || saved.start == today.start
        || shared * 2 > saved.size.max(today.size);
    if shared > 0 && is_alike {
        return Ok(());
    }
    Err(OtherWorld {
        name: Some(saved.name),
        missing,
    })
}

fn read<T: DeserializeOwned>(record: &Record) -> Option<T> {
    serde_json::from_str(record.value.as_ref()?).ok()
}

/// The rooms and fields that the records speak of, and those among them that have a player in them.
fn rooms_of(records: &[Record]) -> (BTreeSet<Key>, BTreeSet<Key>) {
    let mut mentioned = BTreeSet::new();
    let mut lived_in = BTreeSet::new();
    for record in records.iter().filter(|record| is_entity_key(&record.key)) {
        let Some(saved) = read::<SavedEntity>(record).map(Saved::from) else {
            continue;
        };
        let outermost = saved.place.as_ref().and_then(|place| place.above.last());
        let block = block_key(outermost.unwrap_or(&record.key));
        let site = Key::from(parse_cell_key(block).map_or(block, |(field, _)| field));
        if record.key.starts_with(PLAYER_PREFIX) {
            lived_in.insert(site.clone());
        }
        mentioned.insert(site);
    }
    (mentioned, lived_in)
}
