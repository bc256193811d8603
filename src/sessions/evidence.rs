//! What each player has lately written, and who read it, for reports. It is kept by author, so that no flood of
//! later lines, their own or anyone else's, can push a line out.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::line::RecalledLine;
use crate::world::{Id, Millis};

/// How long a line is kept, and how long it is safe from being replaced by its author's later ones.
const KEPT_MS: Millis = 30 * 60_000;
const SAFE_MS: Millis = 10 * 60_000;
/// The bytes kept for one author. The last of them are only for lines that follow a pause, as a flood's do not.
const MOST_BYTES: usize = 64 << 10;
const FLOOD_BYTES: usize = 32 << 10;
const PAUSE_MS: Millis = 2000;

/// A line, with those who read it.
struct Exhibit {
    line: Rc<RecalledLine>,
    readers: Box<[Id]>,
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
    by_author: FxHashMap<Id, Writings>,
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
}

impl Evidence {
    pub(super) fn keep(&mut self, author: Id, line: &Rc<RecalledLine>, readers: &[Id]) {
        if line.at >= self.next_sweep {
            self.sweep(line.at);
        }
        let writings = self.by_author.entry(author).or_default();
        let most = if line.at >= writings.last_written + PAUSE_MS {
            MOST_BYTES
        } else {
            FLOOD_BYTES
        };
        writings.last_written = line.at;
        let bytes = bytes_of(line, readers);
        while writings.bytes + bytes > most {
            if !writings.drop_one_before(line.at.saturating_sub(SAFE_MS)) {
                return;
            }
        }
        writings.bytes += bytes;
        writings.exhibits.push_back(Exhibit {
            line: line.clone(),
            readers: readers.into(),
        });
    }

    pub(super) fn read_by(&self, reader: Id) -> impl Iterator<Item = &Rc<RecalledLine>> {
        let exhibits = self
            .by_author
            .values()
            .flat_map(|writings| &writings.exhibits);
        exhibits
            .filter(move |exhibit| exhibit.readers.contains(&reader))
            .map(|exhibit| &exhibit.line)
    }

    fn sweep(&mut self, now: Millis) {
        self.next_sweep = now + SAFE_MS;
        self.by_author.retain(|_, writings| {
            while writings.drop_one_before(now.saturating_sub(KEPT_MS)) {}
            !writings.exhibits.is_empty()
        });
    }
}
