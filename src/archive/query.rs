//! What can be asked of the archive.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use super::found::{Archived, Found};

/// The most records that one query of a prefix gives.
pub const MOST_RECORDS: usize = 1000;
/// An answer ends with the record that brings it to this size.
pub const MOST_BYTES: usize = 2 << 20;

/// Which keys a query matches.
#[derive(Debug, Clone, PartialEq)]
pub enum Selection {
    Keys(BTreeSet<Arc<str>>),
    /// In rising order. It may be empty, but does not end before it starts.
    Forwards(Range<String>),
    /// The same, in falling order.
    Backwards(Range<String>),
}

/// A bounded read.
#[derive(Debug, Clone, PartialEq)]
pub struct Query {
    selection: Selection,
    most_records: usize,
    most_bytes: usize,
}

/// A key that sorts by its number. The prefix should end with a slash.
pub fn numbered(prefix: &str, number: u64) -> String {
    format!("{prefix}{number:012}")
}

/// All the keys that begin with a prefix.
pub fn keys_under(prefix: &str) -> Range<String> {
    let mut end = prefix.to_owned();
    while let Some(last) = end.pop() {
        if let Some(next) = (last..=char::MAX).nth(1) {
            end.push(next);
            return prefix.to_owned()..end;
        }
    }
    prefix.to_owned()..format!("{prefix}{}", char::MAX)
}

impl Query {
    /// Their records come in the order of the keys' spelling.
    pub fn keys<K: Into<Arc<str>>>(keys: impl IntoIterator<Item = K>) -> Self {
        let keys = keys.into_iter().map(Into::into).collect();
        Self::of(Selection::Keys(keys), MOST_RECORDS)
    }

    /// Up to `count` records whose keys begin with the prefix, from the first on.
    pub fn first(prefix: &str, count: usize) -> Self {
        Self::of(Selection::Forwards(keys_under(prefix)), count)
    }

    /// The same, from the last back.
    pub fn last(prefix: &str, count: usize) -> Self {
        Self::of(Selection::Backwards(keys_under(prefix)), count)
    }

    fn of(selection: Selection, count: usize) -> Self {
        Self {
            selection,
            most_records: count.min(MOST_RECORDS),
            most_bytes: MOST_BYTES,
        }
    }

    /// Starts just past a whole key, in the query's own direction. That key need have no record.
    pub fn past(mut self, key: &str) -> Self {
        let inside =
            |range: &Range<String>, key: String| key.clamp(range.start.clone(), range.end.clone());
        match &mut self.selection {
            Selection::Keys(keys) => keys.retain(|own| **own > *key),
            Selection::Forwards(range) => range.start = inside(range, format!("{key}\0")),
            Selection::Backwards(range) => range.end = inside(range, key.to_owned()),
        }
        self
    }

    /// Ends with the record that brings the values to this many bytes.
    pub fn within(mut self, bytes: usize) -> Self {
        self.most_bytes = bytes.min(MOST_BYTES);
        self
    }

    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    pub(super) fn matches(&self, key: &str) -> bool {
        match &self.selection {
            Selection::Keys(keys) => keys.contains(key),
            Selection::Forwards(range) | Selection::Backwards(range) => {
                (range.start.as_str()..range.end.as_str()).contains(&key)
            }
        }
    }

    pub(super) fn is_backwards(&self) -> bool {
        matches!(self.selection, Selection::Backwards(_))
    }

    pub(super) fn is_filled_by(&self, records: usize, bytes: usize) -> bool {
        records >= self.most_records || bytes >= self.most_bytes
    }

    /// Takes as many of the matching records as the limits allow. They must come in the query's order.
    pub fn gather<E>(
        &self,
        matching: impl IntoIterator<Item = Result<Archived, E>>,
    ) -> Result<Found, E> {
        let mut found = Found::default();
        let mut bytes = 0;
        for record in matching {
            let record = record?;
            if self.is_filled_by(found.records.len(), bytes) {
                found.has_more = true;
                break;
            }
            bytes += record.json.len();
            found.records.push(record);
        }
        Ok(found)
    }
}
