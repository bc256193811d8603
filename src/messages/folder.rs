//! Numbered threads, and which of them makes way when there are too many.

use std::collections::BTreeMap;
use std::iter;

use serde::{Deserialize, Serialize};

use super::missive::MissiveId;
use crate::world::definition::Key;
use crate::world::{Cast, Millis};

/// A writer who has more than one part in this many of a full folder loses their own threads first.
const SHARES: usize = 5;

/// A missive's place in a thread, with all that it takes to decide who sees it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Posting {
    /// The missive.
    pub id: MissiveId,
    /// Its writer. `None` is the game.
    pub by: Option<Key>,
    /// When it was posted, on the game's clock, as blocks are dated.
    pub at: Millis,
    /// Who may read it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub readership: Readership,
}

/// Which of a thread's readers may read one posting.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Readership {
    #[default]
    All,
    Staff,
    /// It was removed, and holds its place so that later replies keep their numbers.
    Nobody,
}

/// A missive and what follows it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Thread<T> {
    /// What players call it by. It never changes, and its folder never uses it again.
    pub number: u64,
    /// The missive with the title.
    pub opening: Posting,
    /// Oldest first. For a letter, those that it forwards.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replies: Vec<Posting>,
    /// It never makes way.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_kept: bool,
    /// What its kind of folder knows of it.
    pub detail: T,
}

/// A mailbox, a board, the calendar or the tickets.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Folder<T> {
    last_number: u64,
    /// By number.
    threads: Vec<Thread<T>>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl<T> Thread<T> {
    pub fn postings(&self) -> impl DoubleEndedIterator<Item = &Posting> {
        iter::once(&self.opening).chain(&self.replies)
    }

    pub fn ids(&self) -> impl Iterator<Item = MissiveId> {
        self.postings().map(|posting| posting.id)
    }

    /// Its newest missive.
    pub fn latest(&self) -> MissiveId {
        self.ids().max().unwrap_or_default()
    }

    /// Whether the character who began it has been deleted.
    pub fn is_orphan(&self, cast: &Cast) -> bool {
        let writer = self.opening.by.as_ref();
        writer.is_some_and(|key| cast.get(key).is_none())
    }
}

impl<T> Default for Folder<T> {
    fn default() -> Self {
        Self {
            last_number: 0,
            threads: Vec::new(),
        }
    }
}

impl<T> Folder<T> {
    /// Oldest first.
    pub fn threads(&self) -> &[Thread<T>] {
        &self.threads
    }

    pub fn get(&self, number: u64) -> Option<&Thread<T>> {
        Some(&self.threads[self.position(number).ok()?])
    }

    pub fn get_mut(&mut self, number: u64) -> Option<&mut Thread<T>> {
        let at = self.position(number).ok()?;
        Some(&mut self.threads[at])
    }

    fn position(&self, number: u64) -> Result<usize, usize> {
        let threads = &self.threads;
        threads.binary_search_by_key(&number, |thread| thread.number)
    }

    /// Its newest missive.
    pub fn latest(&self) -> MissiveId {
        let each = self.threads.iter().map(Thread::latest);
        each.max().unwrap_or_default()
    }

    /// Begins a thread, and returns its number.
    pub fn add(&mut self, opening: Posting, replies: Vec<Posting>, detail: T) -> u64 {
        self.restore(Thread {
            number: self.last_number + 1,
            opening,
            replies,
            is_kept: false,
            detail,
        });
        self.last_number
    }

    /// Puts a thread under the number that it has.
    pub fn restore(&mut self, thread: Thread<T>) {
        self.last_number = self.last_number.max(thread.number);
        match self.position(thread.number) {
            Ok(at) => self.threads[at] = thread,
            Err(at) => self.threads.insert(at, thread),
        }
    }

    /// Takes out the threads that pass a test. Their missives are the caller's to dispose of.
    pub fn take(&mut self, mut test: impl FnMut(&Thread<T>) -> bool) -> Vec<Thread<T>> {
        self.threads.extract_if(.., |thread| test(thread)).collect()
    }

    /// Marks as kept the threads that pass a test, and no others.
    pub fn keep_only(&mut self, test: impl Fn(&Thread<T>) -> bool) {
        for thread in &mut self.threads {
            thread.is_kept = test(thread);
        }
    }

    /// The postings of the threads that can make way.
    fn loose(&self) -> impl Iterator<Item = &Posting> {
        let loose = self.threads.iter().filter(|thread| !thread.is_kept);
        loose.flat_map(Thread::postings)
    }

    /// Whether it is within a tenth of the limit that [`Self::make_room`] is given.
    pub fn is_nearly_full(&self, most: usize) -> bool {
        self.loose().count() >= most - most / 10
    }

    /// Takes out deleted characters' threads, and then others until at most `most` postings are left beside those
    /// that are kept.
    ///
    /// Whoever has written more than their share loses their own first, so nobody can flush a folder. Otherwise those
    /// that are spent go before the rest, and among those the longest silent.
    pub fn make_room(
        &mut self,
        cast: &Cast,
        most: usize,
        is_spent: impl Fn(&Thread<T>) -> bool,
    ) -> Vec<Thread<T>> {
        let mut gone = self.take(|thread| thread.is_orphan(cast));
        let newest = self.latest();
        while self.loose().count() > most {
            let mut written: BTreeMap<&Option<Key>, usize> = BTreeMap::new();
            for posting in self.loose() {
                *written.entry(&posting.by).or_default() += 1;
            }
            let all = self.threads.iter();
            let candidates = all.filter(|thread| !thread.is_kept && thread.latest() != newest);
            let Some(first) = candidates.min_by_key(|thread| {
                let is_within_share = written[&thread.opening.by] <= most / SHARES;
                (is_within_share, !is_spent(thread), thread.latest())
            }) else {
                break;
            };
            let number = first.number;
            gone.extend(self.take(|thread| thread.number == number));
        }
        gone
    }
}
