//! An archive without a store.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::ops::{Bound, Range};
use std::sync::Arc;

use super::change::ArchiveChange;
use super::found::{Archived, Found};
use super::query::{Query, Selection};

/// What the store would hold, for a game that is played without one.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct MemoryArchive {
    records: BTreeMap<Arc<str>, Arc<str>>,
}

impl MemoryArchive {
    pub fn save(&mut self, changes: &[ArchiveChange]) {
        for change in changes {
            change.apply_to(&mut self.records);
        }
    }

    pub fn read(&self, query: &Query) -> Found {
        let between = |range: &Range<String>| {
            let start = Bound::Included(range.start.as_str());
            self.records
                .range::<str, _>((start, Bound::Excluded(range.end.as_str())))
        };
        let matching: Box<dyn Iterator<Item = _>> = match query.selection() {
            Selection::Keys(keys) => Box::new(
                keys.iter()
                    .filter_map(|key| self.records.get_key_value(key)),
            ),
            Selection::Forwards(range) => Box::new(between(range)),
            Selection::Backwards(range) => Box::new(between(range).rev()),
        };
        let Ok(found) = query.gather(matching.map(|entry| Ok::<_, Infallible>(record(entry))));
        found
    }

    /// Every record, in the order of their keys.
    pub fn records(&self) -> impl Iterator<Item = Archived> {
        self.records.iter().map(record)
    }
}

fn record((key, json): (&Arc<str>, &Arc<str>)) -> Archived {
    Archived {
        key: key.clone(),
        json: json.clone(),
    }
}
