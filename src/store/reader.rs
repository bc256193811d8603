//! Reading the database beside the writer, and without waiting for it.

use std::path::{Path, PathBuf};

use rusqlite::{Connection, OpenFlags, Result};

/// Opens connections that cannot write.
pub struct StoreReader {
    path: PathBuf,
}

impl StoreReader {
    pub(super) fn of(path: &Path) -> Self {
        Self { path: path.into() }
    }

    /// All that is read through it is of one moment. Keep it briefly: while it is open the write-ahead log cannot
    /// start afresh, nor be folded into the file when the server stops.
    pub fn open(&self) -> Result<Connection> {
        let connection = Connection::open_with_flags(&self.path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        connection.execute_batch("BEGIN")?;
        Ok(connection)
    }
}
