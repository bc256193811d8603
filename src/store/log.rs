//! SQLite's write-ahead log, as a file that must reach the disk.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::path::Path;

use rusqlite::{Connection, TransactionBehavior, ffi};

use super::files::{self, LOG, sibling};

const HEADER_BYTES: usize = 32;
const FRAME_HEADER_BYTES: usize = 24;

/// Why what has been committed may not be on the disk.
#[derive(Debug, Clone, thiserror::Error)]
pub enum DiskFault {
    /// Writing the log again may mend it.
    #[error("cannot flush the database to disk: {0}")]
    Unflushed(String),
    /// Only SQLite's recovery at the next start can mend it.
    #[error("{0}; restart the server once the disk is sound")]
    NeedsRestart(String),
}

impl From<io::Error> for DiskFault {
    fn from(error: io::Error) -> Self {
        Self::Unflushed(error.to_string())
    }
}

impl From<rusqlite::Error> for DiskFault {
    fn from(error: rusqlite::Error) -> Self {
        Self::Unflushed(error.to_string())
    }
}

/// The log of a database, with a connection of its own.
pub struct WriteAheadLog {
    file: File,
    connection: Connection,
}

impl WriteAheadLog {
    pub fn open(database: &Path) -> anyhow::Result<Self> {
        let connection = Connection::open(database)?;
        // The first read makes the file.
        pages(&connection)?;
        let path = sibling(database, LOG);
        let file = File::options().read(true).write(true).open(&path)?;
        files::sync_folder_of(&path)?;
        let mut log = Self { file, connection };
        // The last run may have ended on a failed flush.
        log.rewrite()?;
        Ok(log)
    }

    pub fn connection(&self) -> &Connection {
        &self.connection
    }

    pub fn flush(&self) -> Result<(), DiskFault> {
        Ok(self.file.sync_data()?)
    }

    /// After a failed flush the system forgets which pages it owes the disk, and a second flush
    /// would succeed without them. So each is read back, checked and written again.
    pub fn rewrite(&mut self) -> Result<(), DiskFault> {
        let frames = pages(&self.connection)?;
        // This keeps the command line from committing meanwhile.
        let hold = self
            .connection
            .transaction_with_behavior(TransactionBehavior::Immediate)?;
        let mut bytes = vec![0; self.file.metadata()?.len() as usize];
        self.file.read_exact_at(&mut bytes, 0)?;
        if whole_frames(&bytes) < frames {
            let why = "the disk has lost some of the latest changes";
            return Err(DiskFault::NeedsRestart(why.into()));
        }
        self.file.write_all_at(&bytes, 0)?;
        drop(hold);
        self.flush()
    }
}

/// How many pages the log holds.
pub fn pages(connection: &Connection) -> rusqlite::Result<i64> {
    connection.query_row("PRAGMA wal_checkpoint(NOOP)", [], |row| row.get(1))
}

/// Copies the log into the database. If there is no room for that, the log still has everything.
pub fn checkpoint(connection: &Connection) -> Result<(), DiskFault> {
    let Err(error) = connection.query_row("PRAGMA wal_checkpoint(PASSIVE)", [], |_| Ok(())) else {
        return Ok(());
    };
    let code = error.sqlite_error().map(|error| error.extended_code);
    if code == Some(ffi::SQLITE_IOERR_FSYNC) {
        // SQLite would not copy again the pages that an earlier pass left unflushed.
        let why = "cannot flush the database to disk during a checkpoint";
        return Err(DiskFault::NeedsRestart(why.into()));
    }
    tracing::debug!("cannot copy the log into the database: {error}");
    Ok(())
}

/// How many frames have the right checksum, after <https://sqlite.org/fileformat2.html#walformat>.
fn whole_frames(log: &[u8]) -> i64 {
    let Some((header, frames)) = log.split_at_checked(HEADER_BYTES) else {
        return 0;
    };
    let word_at = |bytes: &[u8], at: usize| u32::from_be_bytes(bytes[at..].as_chunks().0[0]);
    let read_word = match word_at(header, 0) & 1 {
        0 => u32::from_le_bytes,
        _ => u32::from_be_bytes,
    };
    let add = |mut sum: [u32; 2], bytes: &[u8]| {
        for &[first, second] in bytes.as_chunks().0.as_chunks().0 {
            sum[0] = sum[0].wrapping_add(read_word(first)).wrapping_add(sum[1]);
            sum[1] = sum[1].wrapping_add(read_word(second)).wrapping_add(sum[0]);
        }
        sum
    };
    let mut sum = add([0, 0], &header[..24]);
    let page_bytes = word_at(header, 8) as usize;
    let mut whole = 0;
    for frame in frames.chunks_exact(FRAME_HEADER_BYTES + page_bytes) {
        sum = add(add(sum, &frame[..8]), &frame[FRAME_HEADER_BYTES..]);
        if sum != [word_at(frame, 16), word_at(frame, 20)] {
            break;
        }
        whole += 1;
    }
    whole
}
