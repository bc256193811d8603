//! A commit survives the death of the process once it is in the write-ahead log. This thread
//! makes it survive a power cut too, and copies the log into the file, while commits go on.

use std::path::Path;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use rusqlite::Connection;

use super::log::{self, DiskFault, WriteAheadLog};

/// The commits that a power cut can undo were all begun within this span.
const MOST_AT_RISK: Duration = Duration::from_secs(1);
/// From a commit to its flush. The rest of the span is for the flush itself.
const FLUSH_DELAY: Duration = Duration::from_millis(400);
const REPAIR_DELAY: Duration = Duration::from_millis(500);
pub const CHECKPOINT_PAGES: i64 = 8192;

/// How far the disk is behind the commits.
#[derive(Default)]
struct Backlog {
    /// The first commit that no flush has yet begun on.
    waiting_since: Option<Instant>,
    /// The first commit of those being flushed now.
    flushing_since: Option<Instant>,
    fault: Option<DiskFault>,
    is_checkpoint_due: bool,
    is_stopping: bool,
}

/// What the flusher's thread shares with those who commit.
#[derive(Default)]
pub struct FlushProgress {
    backlog: Mutex<Backlog>,
    changed: Condvar,
}

impl FlushProgress {
    /// Waits while the disk is too far behind for another commit, and fails if it has a fault.
    pub fn wait_for_disk(&self) -> Result<(), DiskFault> {
        let backlog = self.wait_while(|backlog| {
            let oldest = backlog.flushing_since.or(backlog.waiting_since);
            backlog.fault.is_none() && oldest.is_some_and(|since| since.elapsed() > MOST_AT_RISK)
        });
        match &backlog.fault {
            Some(fault) => Err(fault.clone()),
            None => Ok(()),
        }
    }

    pub fn has_fault(&self) -> bool {
        self.backlog().fault.is_some()
    }

    pub fn note_commit(&self, began: Instant) {
        let mut backlog = self.backlog();
        if backlog.waiting_since.is_none() {
            backlog.waiting_since = Some(began);
            self.changed.notify_all();
        }
    }

    /// The log starts afresh only after a checkpoint that no commit overtook, so the writer
    /// must copy the last few pages itself.
    pub fn take_due_checkpoint(&self) -> bool {
        std::mem::take(&mut self.backlog().is_checkpoint_due)
    }

    pub fn checkpoint(&self, connection: &Connection) {
        if !self.has_fault()
            && let Err(fault) = log::checkpoint(connection)
        {
            self.set_fault(Some(fault));
        }
    }

    fn set_fault(&self, fault: Option<DiskFault>) {
        let mut backlog = self.backlog();
        if !matches!(backlog.fault, Some(DiskFault::NeedsRestart(_))) {
            backlog.fault = fault;
        }
        self.changed.notify_all();
    }

    fn backlog(&self) -> MutexGuard<'_, Backlog> {
        self.backlog.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while(&self, must_wait: impl FnMut(&mut Backlog) -> bool) -> MutexGuard<'_, Backlog> {
        let woken = self.changed.wait_while(self.backlog(), must_wait);
        woken.unwrap_or_else(PoisonError::into_inner)
    }

    /// Ends early if the store is stopping.
    fn pause(&self, length: Duration) {
        let is_running = |backlog: &mut Backlog| !backlog.is_stopping;
        drop(
            self.changed
                .wait_timeout_while(self.backlog(), length, is_running),
        );
    }

    fn keep_flushing(&self, mut log: WriteAheadLog) {
        loop {
            let backlog = self.wait_while(|backlog| {
                backlog.waiting_since.is_none() && backlog.fault.is_none() && !backlog.is_stopping
            });
            let fault = backlog.fault.clone();
            let waiting_since = backlog.waiting_since;
            let is_stopping = backlog.is_stopping;
            drop(backlog);
            match (fault, waiting_since) {
                (Some(DiskFault::NeedsRestart(_)), _) => return,
                (Some(DiskFault::Unflushed(_)), _) => {
                    self.pause(REPAIR_DELAY);
                    self.set_fault(log.rewrite().err());
                }
                (None, Some(since)) => {
                    self.pause(FLUSH_DELAY.saturating_sub(since.elapsed()));
                    self.flush(&log);
                }
                (None, None) => {}
            }
            if is_stopping {
                return;
            }
        }
    }

    fn flush(&self, log: &WriteAheadLog) {
        let mut backlog = self.backlog();
        backlog.flushing_since = backlog.waiting_since.take();
        drop(backlog);
        self.set_fault(log.flush().err());
        self.backlog().flushing_since = None;
        self.changed.notify_all();
        if log::pages(log.connection()).is_ok_and(|pages| pages >= CHECKPOINT_PAGES) {
            // The second pass copies what was committed during the first.
            self.checkpoint(log.connection());
            self.checkpoint(log.connection());
            self.backlog().is_checkpoint_due = true;
        }
    }
}

/// The thread that flushes.
pub struct Flusher {
    /// Each commit asks here first, and reports here afterwards.
    pub progress: Arc<FlushProgress>,
    thread: Option<JoinHandle<()>>,
}

impl Flusher {
    pub fn start(database: &Path) -> anyhow::Result<Self> {
        let log = WriteAheadLog::open(database)?;
        let progress = Arc::new(FlushProgress::default());
        let shared = progress.clone();
        let thread = thread::Builder::new()
            .name("flush".into())
            .spawn(move || shared.keep_flushing(log))?;
        Ok(Self {
            progress,
            thread: Some(thread),
        })
    }

    /// Flushes whatever is left.
    pub fn stop(&mut self) {
        self.progress.backlog().is_stopping = true;
        self.progress.changed.notify_all();
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}
