//! Shares the work on a large world among the cores.
//!
//! The threads are started afresh, and not taken from a pool, so that they have the low priority of a reload.

use std::sync::{Mutex, PoisonError};
use std::thread;

/// With less text than this each, threads save no time that anyone would notice.
const LEAST_BYTES_EACH: usize = 1 << 19;

/// How many threads a piece of work is worth.
#[derive(Clone, Copy)]
pub(super) struct Threads(usize);

impl Threads {
    pub fn for_text(bytes: usize) -> Self {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        Self((bytes / LEAST_BYTES_EACH).clamp(1, cores))
    }

    /// What `work` makes of each of the items, in order.
    pub fn map<T, R: Send>(
        self,
        items: impl IntoIterator<Item = T, IntoIter: Send>,
        work: impl Fn(T) -> R + Sync,
    ) -> Vec<R> {
        let queue = Mutex::new(items.into_iter().enumerate());
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let take_turns = || {
            let mut done = Vec::new();
            while let Some((index, item)) = next() {
                done.push((index, work(item)));
            }
            done
        };
        let mut done = thread::scope(|scope| {
            let others: Vec<_> = (1..self.0).map(|_| scope.spawn(take_turns)).collect();
            let mut done = take_turns();
            for other in others {
                let joined = other.join();
                done.extend(joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            done
        });
        done.sort_unstable_by_key(|(index, _)| *index);
        done.into_iter().map(|(_, result)| result).collect()
    }
}
