//! What each player has lately written, and who read it, for reports. It is kept by author, so that no flood of
//! later lines, their own or anyone else's, can push a line out.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::line::RecalledLine;
use crate::world::definition::Key;
use crate::world::{Id, Millis};

/// How long a line is kept, and how long it is safe from being replaced by its author's later ones.
const KEPT_MS: Millis = 30 * 60_000;
const SAFE_MS: Millis = 10 * 60_000;
/// The bytes kept for one author. The last of them are only for lines that follow a pause, as a flood's do not.
const MOST_BYTES: usize = 256 << 10;
const FLOOD_BYTES: usize = 128 << 10;
const PAUSE_MS: Millis = 2000;
/// Past this many, a flood that only repeats itself is counted and not kept.
const REPEATING_BYTES: usize = 8 << 10;

/// A line for a report.
pub struct Testimony {
    /// What was read.
    pub line: Rc<RecalledLine>,
    /// How many lines its author went on to write, to anyone, that there was no room for.
    pub lost_after: usize,
}

/// Whether two lines differ only in their numbers, as a script's do.
pub fn is_repetition(one: &str, other: &str) -> bool {
    let mut one = one.as_bytes();
    let mut other = other.as_bytes();
    loop {
        let shared = one.iter().zip(other).take_while(|(a, b)| a == b).count();
        one = &one[shared..];
        other = &other[shared..];
        match (one, other) {
            ([b'0'..=b'9', rest @ ..], _) => one = rest,
            (_, [b'0'..=b'9', rest @ ..]) => other = rest,
            _ => return one.is_empty() && other.is_empty(),
        }
    }
}

/// A line, with those who read it.
struct Exhibit {
    line: Rc<RecalledLine>,
    readers: Box<[Id]>,
    lost_after: usize,
}

/// One author's lines, oldest first.
#[derive(Default)]
struct Writings {
    exhibits: VecDeque<Exhibit>,
    bytes: usize,
    last_written: Millis,
}

/// Every author's recent lines.
#[derive(Default)]
pub(super) struct Evidence {
    by_author: FxHashMap<Key, Writings>,
    /// The ids that players had on their latest visits, each with when it ended.
    former_ids: FxHashMap<Key, Vec<(Id, Millis)>>,
    next_sweep: Millis,
}

fn bytes_of(line: &RecalledLine, readers: &[Id]) -> usize {
    size_of::<Exhibit>() + size_of::<RecalledLine>() + line.text.len() + size_of_val(readers)
}

impl Writings {
    /// Drops the oldest line if it was written before then. Returns whether it was.
    fn drop_one_before(&mut self, time: Millis) -> bool {
        let Some(old) = self.exhibits.pop_front_if(|oldest| oldest.line.at < time) else {
            return false;
        };
        self.bytes -= bytes_of(&old.line, &old.readers);
        true
    }

    /// Drops old lines until so many more bytes fit. Returns whether they do.
    fn make_room(&mut self, line: &RecalledLine, bytes: usize) -> bool {
        let is_flood = line.at < self.last_written + PAUSE_MS;
        let repeats = |last: &Exhibit| is_repetition(&last.line.text, &line.text);
        if is_flood && self.bytes > REPEATING_BYTES && self.exhibits.back().is_some_and(repeats) {
            return false;
        }
        let most = if is_flood { FLOOD_BYTES } else { MOST_BYTES };
        while self.bytes + bytes > most {
            if !self.drop_one_before(line.at.saturating_sub(SAFE_MS)) {
                return false;
            }
        }
        true
    }
}

impl Evidence {
    pub(super) fn keep(&mut self, author: &Key, line: &Rc<RecalledLine>, readers: &[Id]) {
        if line.at >= self.next_sweep {
            self.sweep(line.at);
        }
        let writings = self.by_author.entry(author.clone()).or_default();
        let bytes = bytes_of(line, readers);
        let fits = writings.make_room(line, bytes);
        writings.last_written = line.at;
        if !fits {
            if let Some(last) = writings.exhibits.back_mut() {
                last.lost_after += 1;
            }
            return;
        }
        writings.bytes += bytes;
        writings.exhibits.push_back(Exhibit {
            line: line.clone(),
            readers: readers.into(),
            lost_after: 0,
        });
    }

    pub(super) fn note_departure(&mut self, player: &Key, id: Id, now: Millis) {
        if now >= self.next_sweep {
            self.sweep(now);
        }
        let former = self.former_ids.entry(player.clone()).or_default();
        former.push((id, now));
    }

    /// On this visit or an earlier one.
    pub(super) fn read_by(&self, player: &Key, id: Id) -> impl Iterator<Item = Testimony> {
        let former = self.former_ids.get(player).into_iter().flatten();
        let ids: FxHashSet<Id> = former.map(|(id, _)| *id).chain([id]).collect();
        let exhibits = self
            .by_author
            .values()
            .flat_map(|writings| &writings.exhibits);
        exhibits
            .filter(move |exhibit| exhibit.readers.iter().any(|reader| ids.contains(reader)))
            .map(|exhibit| Testimony {
                line: exhibit.line.clone(),
                lost_after: exhibit.lost_after,
            })
    }

    fn sweep(&mut self, now: Millis) {
        self.next_sweep = now + SAFE_MS;
        self.former_ids.retain(|_, ids| {
            ids.retain(|(_, left)| left + KEPT_MS > now);
            !ids.is_empty()
        });
        self.by_author.retain(|_, writings| {
            while writings.drop_one_before(now.saturating_sub(KEPT_MS)) {}
            !writings.exhibits.is_empty()
        });
    }
}
