//! The archive as one command has it.

use std::cell::OnceCell;
use std::mem;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::answer::{ArchiveAnswer, KnownRun};
use super::change::ArchiveChange;
use super::found::{Archived, Found, Unread};
use super::query::{MOST_RECORDS, Query, Selection};

/// How many times one line may wait for the store.
pub const MOST_READS: usize = 16;

/// The answers that are at hand for the command in progress, and what it has written.
#[derive(Default)]
pub struct Archive {
    /// `None` unless what is in progress can be run again.
    answers: Option<Vec<ArchiveAnswer>>,
    /// The query that it has stopped for.
    wanted: OnceCell<Query>,
    staged: Vec<ArchiveChange>,
}

impl Archive {
    /// A query of keys gives all that have records, or fails.
    pub fn read(&self, query: &Query) -> Result<Found, Unread> {
        let key_count = match query.selection() {
            Selection::Keys(keys) => Some(keys.len()),
            Selection::Forwards(_) | Selection::Backwards(_) => None,
        };
        match key_count {
            Some(0) => Ok(Found::default()),
            Some(count) if count > MOST_RECORDS => Err(Unread::TooMuch),
            Some(_) => match self.read_to_limit(query)? {
                Found { has_more: true, .. } => Err(Unread::TooMuch),
                found => Ok(found),
            },
            None => self.read_to_limit(query),
        }
    }

    /// The value of one key.
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>, Unread> {
        let found = self.read(&Query::keys([key]))?;
        found.records.first().map(Archived::value).transpose()
    }

    pub fn put(&mut self, key: impl Into<Arc<str>>, value: &impl Serialize) {
        let json = serde_json::to_string(value).expect("saved state has only string keys");
        self.write(ArchiveChange::Put(Archived {
            key: key.into(),
            json: json.into(),
        }));
    }

    pub fn remove(&mut self, key: impl Into<Arc<str>>) {
        self.write(ArchiveChange::Remove(key.into()));
    }

    /// Removes every record whose key begins with the prefix.
    pub fn remove_all(&mut self, prefix: impl Into<Arc<str>>) {
        self.write(ArchiveChange::RemoveAll(prefix.into()));
    }

    pub fn write(&mut self, change: ArchiveChange) {
        self.staged.push(change);
    }

    /// A point that [`Self::rewind`] can go back to.
    pub(crate) fn mark(&self) -> usize {
        self.staged.len()
    }

    /// Takes back what the command in progress has written since `mark`.
    pub(crate) fn rewind(&mut self, mark: usize) {
        self.staged.truncate(mark);
    }

    /// Whether the command in progress has asked for what is not at hand, and must now do nothing.
    pub fn is_waiting(&self) -> bool {
        self.wanted.get().is_some()
    }

    /// Reads on wherever removals have left the store's answer short.
    fn read_to_limit(&self, query: &Query) -> Result<Found, Unread> {
        let mut run = self.at_hand(query)?;
        let mut records = Vec::new();
        loop {
            records.append(&mut run.records);
            let bytes = records.iter().map(|record| record.json.len()).sum();
            match &run.edge {
                Some(edge) if !query.is_filled_by(records.len(), bytes) => {
                    run = self.at_hand(&query.clone().past(edge))?;
                }
                _ => break,
            }
        }
        let mut found = query.gather(records.into_iter().map(Ok))?;
        found.has_more |= run.edge.is_some();
        Ok(found)
    }

    fn at_hand(&self, query: &Query) -> Result<KnownRun, Unread> {
        let answers = self.answers.as_ref().ok_or(Unread::Failed)?;
        if let Some(answer) = answers.iter().find(|answer| answer.query == *query) {
            return answer.current(&self.staged);
        }
        if answers.len() >= MOST_READS {
            return Err(Unread::TooMuch);
        }
        self.wanted.get_or_init(|| query.clone());
        Err(Unread::NotYet)
    }

    /// Begins something that can be run again, with the answers to what it has asked before.
    pub(crate) fn begin(&mut self, answers: Vec<ArchiveAnswer>) {
        self.answers = Some(answers);
    }

    /// If it has stopped for a query: its answers, of which the last has yet to come.
    pub(crate) fn end(&mut self) -> Option<Vec<ArchiveAnswer>> {
        let mut answers = self.answers.take()?;
        answers.push(ArchiveAnswer::awaited(self.wanted.take()?));
        Some(answers)
    }

    /// What a whole command has written, which is nothing if it is to be run again.
    pub(crate) fn take_changes(&mut self) -> Vec<ArchiveChange> {
        if self.is_waiting() {
            self.staged.clear();
        }
        mem::take(&mut self.staged)
    }
}
