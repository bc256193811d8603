//! An answer from the store, brought up to date.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::change::ArchiveChange;
use super::found::{Archived, Found, Unread};
use super::query::Query;

/// A query that a waiting line has made, with all that bears on it.
pub struct ArchiveAnswer {
    /// What was asked.
    pub(super) query: Query,
    /// What the store held, at some moment after it had saved every write from before the query.
    stored: Result<Found, Unread>,
    /// The writes since the query. It does no harm if the store had saved some of them too.
    since: Vec<ArchiveChange>,
}

/// Every record that a query matches as far as one key.
pub(super) struct KnownRun {
    /// In the query's order.
    pub records: Vec<Archived>,
    /// The key past which nothing is known, unless the run is all that there is.
    pub edge: Option<Arc<str>>,
}

impl ArchiveAnswer {
    pub(super) fn awaited(query: Query) -> Self {
        Self {
            query,
            stored: Err(Unread::NotYet),
            since: Vec::new(),
        }
    }

    pub fn query(&self) -> &Query {
        &self.query
    }

    pub fn receive(&mut self, stored: Result<Found, Unread>) {
        self.stored = stored;
    }

    /// Must be told of every write that is made while the line waits.
    pub fn note(&mut self, change: &ArchiveChange) {
        if change.bears_on(&self.query) {
            self.since.push(change.clone());
        }
    }

    /// `staged` are the writes of the command in progress.
    pub(super) fn current(&self, staged: &[ArchiveChange]) -> Result<KnownRun, Unread> {
        let stored = self.stored.as_ref().map_err(|why| *why)?;
        let edge = match stored.records.last() {
            Some(last) if stored.has_more => Some(last.key.clone()),
            _ => None,
        };
        let mut latest = BTreeMap::new();
        for record in &stored.records {
            latest.insert(record.key.clone(), record.json.clone());
        }
        for change in self.since.iter().chain(staged) {
            if change.bears_on(&self.query) {
                change.apply_to(&mut latest);
            }
        }
        if let Some(edge) = &edge {
            let unknown = self.query.clone().past(edge);
            latest.retain(|key, _| !unknown.matches(key));
        }
        let mut records: Vec<Archived> = latest
            .into_iter()
            .map(|(key, json)| Archived { key, json })
            .collect();
        if self.query.is_backwards() {
            records.reverse();
        }
        Ok(KnownRun { records, edge })
    }
}
