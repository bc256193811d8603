//! Opening the database, and refusing a file that would lose a game.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use rusqlite::backup::Backup;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::files::{self, DATABASE_NAME, FolderLock, LOG, PARTIAL, sibling};
use super::schema::{self, APPLICATION_ID, LATEST_VERSION};

/// Why a file holds no game.
#[derive(Debug, thiserror::Error)]
pub(super) enum Ruin {
    #[error("it is damaged; `earshot restore` puts a backup in its place")]
    Damaged,
    #[error(
        "it is empty; `earshot restore` puts a backup in its place, or remove it to begin a new game"
    )]
    Empty,
}

/// A file is mostly archive, which a start must not wait for. One of this many bytes is checked in about 10 ms.
const LARGEST_CHECKED_FIRST: u64 = 8 << 20;

/// The database of a data folder that no other server can have.
pub struct Database {
    /// Until the store has started, the file may have an older schema.
    pub connection: Connection,
    /// Of `earshot.db` itself.
    pub(super) path: PathBuf,
    is_checked: bool,
    _lock: FolderLock,
}

impl Database {
    /// Makes the folder and the file if there is no sign of an earlier game.
    pub fn open(folder: &Path, lock: FolderLock) -> anyhow::Result<Self> {
        let path = folder.join(DATABASE_NAME);
        if path.symlink_metadata().is_err() {
            create(&path)?;
        }
        let connection = open(&path)?;
        let is_checked = check_unless_large(&connection, &path)?;
        Ok(Self {
            connection,
            is_checked,
            path,
            _lock: lock,
        })
    }

    /// For a file that was too large to check as it was opened: that check, to be run on another thread.
    pub fn late_check(&self) -> Option<impl FnOnce() -> anyhow::Result<()> + use<>> {
        let path = self.path.clone();
        let check = move || {
            let checked = open_ours(&path).and_then(|connection| {
                // No page is wanted twice, and the memory of a larger cache would not be given back.
                connection.pragma_update(None, "cache_size", 16)?;
                check_pages(&connection)
            });
            checked.with_context(|| format!("cannot go on using {}", path.display()))
        };
        (!self.is_checked).then_some(check)
    }

    /// Until this is called, closing the database leaves its file as it was found.
    pub(super) fn accept(&mut self) -> anyhow::Result<()> {
        schema::update(&mut self.connection)?;
        self.connection.pragma_update(None, "journal_mode", "wal")?;
        self.set_checkpoint_on_close(true)?;
        // Flushes and checkpoints are left to the flusher, so that commits do not wait for them.
        Ok(self
            .connection
            .execute_batch("PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 67108864;")?)
    }

    pub(super) fn set_checkpoint_on_close(&self, wanted: bool) -> rusqlite::Result<()> {
        self.connection
            .set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !wanted)?;
        Ok(())
    }
}

/// The file gets its name only once it has its tables, so no crash leaves an empty one.
fn create(path: &Path) -> anyhow::Result<()> {
    for remnant in [sibling(path, LOG), sibling(path, PARTIAL)] {
        ensure!(
            !remnant.exists(),
            "{} is missing, but {} shows that there was a game here; \
             `earshot restore` puts a backup in its place, or empty the folder to begin a new game",
            path.display(),
            remnant.display()
        );
    }
    let draft = sibling(path, ".new");
    files::create_draft(&draft)?;
    schema::update(&mut Connection::open(&draft)?)?;
    files::put_in_place(&draft, path).with_context(|| format!("cannot create {}", path.display()))
}

/// The database of a folder, which must have one.
pub(super) fn path_in(folder: &Path) -> anyhow::Result<PathBuf> {
    let path = folder.join(DATABASE_NAME);
    ensure!(
        path.exists(),
        "there is no database at {}; name the server's data folder with --data",
        path.display()
    );
    Ok(path)
}

/// Opens the database of a folder that a server may be using. Its schema may be an older one.
pub fn open_shared(folder: &Path) -> anyhow::Result<Connection> {
    let path = path_in(folder)?;
    let connection = open(&path)?;
    check_unless_large(&connection, &path)?;
    Ok(connection)
}

/// Opens the database of a running server so that nothing can be written, and searches all of it for damage.
pub fn open_to_examine(folder: &Path) -> anyhow::Result<Connection> {
    let connection = open_sound(&path_in(folder)?)?;
    connection.pragma_update(None, "query_only", true)?;
    Ok(connection)
}

/// If a database has an older schema, a copy that is brought up to date. The file waits, since the start may yet be refused.
pub fn updated_copy(connection: &Connection) -> anyhow::Result<Option<Connection>> {
    if schema::version(connection)? == LATEST_VERSION {
        return Ok(None);
    }
    let mut copy = Connection::open_in_memory()?;
    Backup::new(connection, &mut copy)?.step(-1)?;
    schema::update(&mut copy)?;
    Ok(Some(copy))
}

/// For a command that only reads, and must leave an older file fit for the older Earshot.
pub fn open_to_read(folder: &Path) -> anyhow::Result<Connection> {
    let connection = open_shared(folder)?;
    Ok(updated_copy(&connection)?.unwrap_or(connection))
}

/// As [`open_shared`], but with the schema brought up to date.
pub fn open_updated(folder: &Path) -> anyhow::Result<Connection> {
    let mut connection = open_shared(folder)?;
    if schema::version(&connection)? < LATEST_VERSION {
        let _lock = FolderLock::try_take(folder)?
            .context("an older Earshot is serving this data folder; restart it first")?;
        schema::update(&mut connection)?;
    }
    Ok(connection)
}

/// Refuses a file that is empty, damaged, not Earshot's, or from a later version.
pub(super) fn open_sound(path: &Path) -> anyhow::Result<Connection> {
    let connection = open(path)?;
    check_pages(&connection).with_context(|| left_untouched(path))?;
    Ok(connection)
}

/// The same, but it finds only the damage that opening meets.
fn open(path: &Path) -> anyhow::Result<Connection> {
    open_ours(path).with_context(|| left_untouched(path))
}

fn left_untouched(path: &Path) -> String {
    format!("cannot use {}, which is left untouched", path.display())
}

/// Returns whether it was checked. One that is to be brought up to date always is.
fn check_unless_large(connection: &Connection, path: &Path) -> anyhow::Result<bool> {
    let is_large = path.metadata()?.len() > LARGEST_CHECKED_FIRST;
    if is_large && schema::version(connection)? == LATEST_VERSION {
        return Ok(false);
    }
    check_pages(connection).with_context(|| left_untouched(path))?;
    Ok(true)
}

/// Reads the whole file.
fn check_pages(connection: &Connection) -> anyhow::Result<()> {
    let verdict: String = connection
        .query_row("PRAGMA quick_check(1)", [], |row| row.get(0))
        .map_err(explain)?;
    ensure!(verdict == "ok", anyhow!(verdict).context(Ruin::Damaged));
    Ok(())
}

fn open_ours(path: &Path) -> anyhow::Result<Connection> {
    // SQLite would take this for a new database, and delete the log beside it.
    ensure!(path.metadata()?.len() > 0, Ruin::Empty);
    let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    let has_tables = connection
        .prepare("SELECT 1 FROM sqlite_schema")
        .and_then(|mut select| select.exists([]))
        .map_err(explain)?;
    ensure!(has_tables, Ruin::Empty);
    let id: i32 = connection.pragma_query_value(None, "application_id", |row| row.get(0))?;
    ensure!(id == APPLICATION_ID, "it is not an Earshot database");
    let found = schema::version(&connection)?;
    ensure!(
        found <= LATEST_VERSION,
        "a newer Earshot wrote it (schema {found}, and this one knows only {LATEST_VERSION})"
    );
    connection.pragma_update(None, "wal_autocheckpoint", 0)?;
    Ok(connection)
}

fn explain(error: rusqlite::Error) -> anyhow::Error {
    if is_for_want_of_writing(&error) {
        return anyhow!(error).context("it cannot be opened without writing to its folder; `earshot backup` can copy it to one that is writable");
    }
    match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => {
            anyhow!(error).context(Ruin::Damaged)
        }
        _ => error.into(),
    }
}

/// Even to read a database that has a log, SQLite must be able to make files beside it.
pub(super) fn is_for_want_of_writing(error: &rusqlite::Error) -> bool {
    matches!(
        error.sqlite_error_code(),
        Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen)
    )
}
