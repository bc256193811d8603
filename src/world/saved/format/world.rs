//! The records about the world's files themselves.

use serde::{Deserialize, Serialize};

use crate::world::definition::{FullId, IdSort, Key};

/// Enough of a world to know it again after ordinary edits.
#[derive(Serialize, Deserialize)]
pub(in crate::world::saved) struct SavedWorld {
    /// The name of the area that has the start.
    pub name: String,
    /// The fingerprint of the start room's name and description.
    pub start: u32,
    /// About how many rooms and fields it has.
    pub size: usize,
    /// The keys of some of them, evenly spread.
    pub rooms: Vec<Key>,
}

/// Every id that the files have had: its sort, its scope, the id and its fingerprint.
#[derive(Default, Serialize, Deserialize)]
pub(in crate::world::saved) struct SavedCensus {
    ids: Vec<(String, Key, Key, u32)>,
}

/// The sorts of id that a census counts, with the word for each.
const SORTS: [(IdSort, &str); 5] = [
    (IdSort::Entry, "entry"),
    (IdSort::Prototype, "prototype"),
    (IdSort::Mark, "mark"),
    (IdSort::Signal, "signal"),
    (IdSort::TimedEvent, "event"),
];

impl SavedCensus {
    pub(in crate::world::saved) fn of(ids: impl IntoIterator<Item = (FullId, u32)>) -> Self {
        let rows = ids
            .into_iter()
            .filter_map(|(FullId { sort, scope, id }, fingerprint)| {
                let (_, word) = SORTS.iter().find(|(known, _)| *known == sort)?;
                Some(((*word).to_owned(), scope, id, fingerprint))
            });
        Self {
            ids: rows.collect(),
        }
    }

    pub(in crate::world::saved) fn into_ids(self) -> impl Iterator<Item = (FullId, u32)> {
        self.ids
            .into_iter()
            .filter_map(|(word, scope, id, fingerprint)| {
                let &(sort, _) = SORTS.iter().find(|(_, known)| *known == word)?;
                Some((FullId { sort, scope, id }, fingerprint))
            })
    }
}
