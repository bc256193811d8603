//! What a reader has read.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::folder::Folder;
use super::missive::MissiveId;

/// One character's marks, by the key of the folder.
pub type MarksByFolder = BTreeMap<String, ReadMarks>;

/// How far one reader has got in one folder.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ReadMarks {
    /// The last missive that counts as read, in each thread that has no mark of its own.
    through: MissiveId,
    /// The same, by a thread's number.
    threads: BTreeMap<u64, MissiveId>,
    /// The thread that they opened last, which a reply answers unless it names another.
    pub current: Option<u64>,
}

impl ReadMarks {
    pub fn has_read(&self, thread: u64, id: MissiveId) -> bool {
        id <= *self.threads.get(&thread).unwrap_or(&self.through)
    }

    /// Whether it is known, without a look at the folder, that nothing up to this missive is unread.
    pub fn is_caught_up(&self, latest: MissiveId) -> bool {
        self.threads.is_empty() && latest <= self.through
    }

    /// Marks a thread as read as far as one missive, and forgets those that the folder has lost.
    pub fn note<T>(&mut self, folder: &Folder<T>, thread: u64, id: MissiveId) {
        if !self.has_read(thread, id) {
            self.threads.insert(thread, id);
        }
        self.threads
            .retain(|number, _| folder.get(*number).is_some());
    }

    pub fn mark_unread(&mut self, thread: u64) {
        self.threads.insert(thread, MissiveId::default());
    }

    pub fn catch_up(&mut self, latest: MissiveId) {
        self.through = self.through.max(latest);
        self.threads.clear();
    }
}
