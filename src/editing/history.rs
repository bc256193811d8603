//! Each file's history, as the archive has it. These types are saved, so a new field needs a default.

use serde::{Deserialize, Serialize};

use super::patch::FilePatch;
use crate::archive::{Archive, Query, numbered};
use crate::world::AccountId;
use crate::world::definition::FileName;

/// How many edits are remembered, in all the files together.
pub const MOST_EDITS: u64 = 100_000;

/// One line of a history.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PastEdit {
    /// Its place among all the world's edits.
    pub number: u64,
    /// The date, in milliseconds.
    pub at: u64,
    /// Whose `undo` takes it back.
    pub account: AccountId,
    /// The builder's name at the time.
    pub by: String,
    /// What follows that name.
    pub summary: String,
    /// Those that it changed.
    pub files: Vec<FileName>,
    /// The old name and the new, if it renamed a file.
    #[serde(default)]
    pub renamed: Option<[FileName; 2]>,
    /// It took another back, so `undo` alone passes over it.
    pub is_undoing: bool,
    /// The edit that has taken it back.
    pub undone_by: Option<u64>,
}

/// An edit with what it changed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct WholeEdit {
    /// As the histories have it.
    pub entry: PastEdit,
    /// One for each of its files.
    pub patches: Vec<FilePatch>,
}

/// Whose edits to list.
#[derive(Clone, Copy)]
pub enum History<'a> {
    Of(&'a FileName),
    By(AccountId),
}

impl History<'_> {
    fn prefix(self) -> String {
        match self {
            Self::Of(file) => format!("edits/of/{file}/"),
            Self::By(AccountId(number)) => format!("edits/by/{number}/"),
        }
    }

    /// For [`PastEdit`]s, newest first.
    pub fn latest(self, count: usize, before: Option<u64>) -> Query {
        let prefix = self.prefix();
        let query = Query::last(&prefix, count);
        match before {
            Some(number) => query.past(&numbered(&prefix, number)),
            None => query,
        }
    }
}

impl PastEdit {
    fn keys(&self) -> Vec<String> {
        let files = self.files.iter().map(History::Of);
        let histories = files.chain([History::By(self.account)]);
        histories
            .map(|history| numbered(&history.prefix(), self.number))
            .collect()
    }
}

impl WholeEdit {
    pub fn key(number: u64) -> String {
        numbered("edits/whole/", number)
    }

    pub fn file_away(&self, archive: &mut Archive) {
        for key in self.entry.keys() {
            archive.put(key, &self.entry);
        }
        archive.put(Self::key(self.entry.number), self);
    }

    pub fn forget(&self, archive: &mut Archive) {
        for key in self.entry.keys() {
            archive.remove(key);
        }
        archive.remove(Self::key(self.entry.number));
    }
}
