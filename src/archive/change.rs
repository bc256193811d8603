//! Writes to the archive.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::found::Archived;
use super::query::{Query, keys_under};

/// One write. They are saved in the order in which they were made.
#[derive(Debug, Clone, PartialEq)]
pub enum ArchiveChange {
    Put(Archived),
    Remove(Arc<str>),
    /// Every record whose key begins so.
    RemoveAll(Arc<str>),
}

impl ArchiveChange {
    /// Whether it may alter the answer.
    pub(super) fn bears_on(&self, query: &Query) -> bool {
        match self {
            Self::Put(Archived { key, .. }) | Self::Remove(key) => query.matches(key),
            Self::RemoveAll(_) => true,
        }
    }

    pub(super) fn apply_to(&self, records: &mut BTreeMap<Arc<str>, Arc<str>>) {
        match self {
            Self::Put(record) => _ = records.insert(record.key.clone(), record.json.clone()),
            Self::Remove(key) => _ = records.remove(key),
            Self::RemoveAll(prefix) => {
                let keys = keys_under(prefix);
                let keys = Arc::from(keys.start)..Arc::from(keys.end);
                records.extract_if(keys, |_, _| true).for_each(drop);
            }
        }
    }
}
