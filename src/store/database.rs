//! Opening the file: the folder's lock, the checks and the schema.

use std::fs::{DirBuilder, File, TryLockError};
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};
use rusqlite_migration::{M, Migrations};

pub(super) const FILE_NAME: &str = "earshot.db";
/// "EARS", which the first migration writes into the file's header.
const APPLICATION_ID: i32 = 0x4541_5253;

/// Only ever add to this list, and save a fixture of each new version in `tests/server/fixtures/`.
const MIGRATIONS: &[M] = &[M::up(
    "PRAGMA application_id = 0x45415253;
    CREATE TABLE records (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;
    CREATE TABLE accounts (
        name TEXT PRIMARY KEY COLLATE NOCASE,
        password_hash TEXT NOT NULL,
        role TEXT NOT NULL DEFAULT 'player',
        created INTEGER NOT NULL DEFAULT (unixepoch())
    ) STRICT, WITHOUT ROWID;
    CREATE TABLE bans (
        target TEXT PRIMARY KEY COLLATE NOCASE,
        admin TEXT NOT NULL,
        reason TEXT NOT NULL
    ) STRICT, WITHOUT ROWID;
    CREATE TABLE audit (
        id INTEGER PRIMARY KEY,
        time INTEGER NOT NULL DEFAULT (unixepoch()),
        actor TEXT NOT NULL,
        action TEXT NOT NULL
    ) STRICT;",
)];

/// The database of a data folder that no other server can have.
pub struct Database {
    pub connection: Connection,
    pub(super) path: PathBuf,
    _lock: File,
}

impl Database {
    /// Makes the folder and the file if need be.
    pub fn open(folder: &Path) -> anyhow::Result<Self> {
        let lock = lock(folder)?;
        let path = folder.join(FILE_NAME);
        if !path.exists() {
            create_private(&path)?;
        }
        let mut connection = open_sound(&path)?;
        connection.pragma_update(None, "journal_mode", "wal")?;
        Migrations::from_slice(MIGRATIONS)
            .to_latest(&mut connection)
            .context("cannot update the database's schema")?;
        Ok(Self {
            connection,
            path,
            _lock: lock,
        })
    }

    /// Until this is called, closing the database leaves its file as it was found.
    pub(super) fn accept(&self) -> rusqlite::Result<()> {
        self.connection
            .set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
        // Syncs and checkpoints are left to the syncer, so that commits do not wait for them.
        self.connection.execute_batch(
            "PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 0; PRAGMA journal_size_limit = 67108864;",
        )
    }
}

/// Opens the database of a folder that a server may be using, for the command line's tools.
pub fn open_shared(folder: &Path) -> anyhow::Result<Connection> {
    let path = folder.join(FILE_NAME);
    ensure!(
        path.exists(),
        "there is no database at {}; name the server's data folder with --data",
        path.display()
    );
    let connection = open_sound(&path)?;
    ensure!(
        version(&connection)? == MIGRATIONS.len(),
        "{} has an older schema; start the server once to update it",
        path.display()
    );
    Ok(connection)
}

pub(super) fn lock(folder: &Path) -> anyhow::Result<File> {
    let file = DirBuilder::new()
        .recursive(true)
        .mode(0o700)
        .create(folder)
        .and_then(|()| File::create(folder.join("lock")))
        .with_context(|| format!("cannot write to the data folder {}", folder.display()))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => bail!(
            "the data folder {} is in use by another server",
            folder.display()
        ),
        Err(TryLockError::Error(error)) => Err(error).context("cannot lock the data folder"),
    }
}

/// A database holds password hashes and private descriptions, so only its owner may read it.
pub(super) fn create_private(path: &Path) -> anyhow::Result<File> {
    let file = File::options()
        .write(true)
        .create_new(true)
        .mode(0o600)
        .open(path);
    file.with_context(|| format!("cannot create {}", path.display()))
}

/// Refuses a file that is damaged, not Earshot's, or from a later version.
pub(super) fn open_sound(path: &Path) -> anyhow::Result<Connection> {
    let open = || {
        let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        let damaged = "it is damaged; `earshot restore` puts a backup in its place";
        let verdict: String = connection
            .query_row("PRAGMA quick_check(1)", [], |row| row.get(0))
            .context(damaged)?;
        ensure!(verdict == "ok", "{damaged}: {verdict}");
        let id: i32 = connection.pragma_query_value(None, "application_id", |row| row.get(0))?;
        let is_blank = !connection
            .prepare("SELECT 1 FROM sqlite_schema")?
            .exists([])?;
        ensure!(
            id == APPLICATION_ID || is_blank,
            "it is not an Earshot database"
        );
        let (found, known) = (version(&connection)?, MIGRATIONS.len());
        ensure!(
            found <= known,
            "a newer Earshot wrote it (schema {found}, and this one knows only {known})"
        );
        Ok(connection)
    };
    open().with_context(|| format!("cannot use {}, which is left untouched", path.display()))
}

pub(super) fn version(connection: &Connection) -> rusqlite::Result<usize> {
    connection
        .pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))
        .map(|version| version as usize)
}
