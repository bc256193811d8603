//! Shares the work on a large world among the cores.
//!
//! The threads are started afresh, and not taken from a pool, so that they have the low priority of a reload.

use std::thread;

/// With less text than this each, threads save no time that anyone would notice.
const LEAST_BYTES_EACH: usize = 1 << 20;

/// How many threads a piece of work is worth.
#[derive(Clone, Copy)]
pub(super) struct Threads(usize);

impl Threads {
    pub fn for_text(bytes: usize) -> Self {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        Self((bytes / LEAST_BYTES_EACH).clamp(1, cores))
    }

    /// What `work` makes of each run of `items`, in order.
    pub fn share<T: Send, R: Send>(
        self,
        items: &mut [T],
        work: impl Fn(&mut [T]) -> R + Sync,
    ) -> Vec<R> {
        let mut runs = items.chunks_mut(items.len().div_ceil(self.0).max(1));
        let first = runs.next();
        thread::scope(|scope| {
            let others: Vec<_> = runs.map(|run| scope.spawn(|| work(run))).collect();
            let joined = others.into_iter().map(|other| {
                other
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            first.map(&work).into_iter().chain(joined).collect()
        })
    }
}
