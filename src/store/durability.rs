//! A commit survives the death of the process once it is in the write-ahead log. This thread
//! makes it survive a power cut too, and copies the log into the file, while commits go on.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use rusqlite::Connection;

/// Half of the second that a power cut may cost. The other half is for the sync itself.
const SYNC_DELAY: Duration = Duration::from_millis(500);
pub const CHECKPOINT_PAGES: i64 = 8192;

pub struct Syncer {
    dirty: Option<mpsc::SyncSender<()>>,
    checkpoint_due: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Syncer {
    pub fn start(database: &Path) -> anyhow::Result<Self> {
        let connection = Connection::open(database)?;
        log_pages(&connection)?;
        let log = File::open(sibling(database, "-wal"))?;
        if let Some(folder) = database.canonicalize()?.parent() {
            File::open(folder)?.sync_all()?;
        }
        let (dirty, marks) = mpsc::sync_channel(1);
        let checkpoint_due = Arc::new(AtomicBool::new(false));
        let due = checkpoint_due.clone();
        let thread = thread::Builder::new().name("sync".into()).spawn(move || {
            while marks.recv().is_ok() {
                thread::park_timeout(SYNC_DELAY);
                if let Err(error) = sync(&log, &connection, &due) {
                    tracing::error!("cannot flush the database to disk: {error:#}");
                }
            }
        })?;
        Ok(Self {
            dirty: Some(dirty),
            checkpoint_due,
            thread: Some(thread),
        })
    }

    pub fn mark_dirty(&self) {
        if let Some(dirty) = &self.dirty {
            let _ = dirty.try_send(());
        }
    }

    /// The log starts afresh only after a checkpoint that no commit overtook, so the writer
    /// must copy the last few pages itself.
    pub fn checkpoint_is_due(&self) -> bool {
        self.checkpoint_due.swap(false, Ordering::Relaxed)
    }
}

impl Drop for Syncer {
    fn drop(&mut self) {
        self.dirty = None;
        if let Some(thread) = self.thread.take() {
            thread.thread().unpark();
            let _ = thread.join();
        }
    }
}

fn sync(log: &File, connection: &Connection, checkpoint_due: &AtomicBool) -> anyhow::Result<()> {
    log.sync_data()?;
    if log_pages(connection)? >= CHECKPOINT_PAGES {
        // The second pass copies what was committed during the first.
        checkpoint(connection)?;
        checkpoint(connection)?;
        checkpoint_due.store(true, Ordering::Relaxed);
    }
    Ok(())
}

pub fn log_pages(connection: &Connection) -> rusqlite::Result<i64> {
    connection.query_row("PRAGMA wal_checkpoint(NOOP)", [], |row| row.get(1))
}

pub fn checkpoint(connection: &Connection) -> rusqlite::Result<()> {
    connection.query_row("PRAGMA wal_checkpoint(PASSIVE)", [], |_| Ok(()))
}

/// The path with something added to the end of its name.
pub fn sibling(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
