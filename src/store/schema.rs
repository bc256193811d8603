//! The tables, and how an older file is brought up to date.

use anyhow::Context;
use rusqlite::Connection;
use rusqlite_migration::{M, Migrations};

/// "EARS", which the first migration writes into the file's header.
pub const APPLICATION_ID: i32 = 0x4541_5253;
pub const LATEST_VERSION: usize = MIGRATIONS.len();

/// Only ever add to this list, and save a fixture of each new version in `tests/server/fixtures/`.
const MIGRATIONS: &[M] = &[
    M::up(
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
    ),
    M::up(
        "CREATE TABLE addresses (
        account TEXT NOT NULL COLLATE NOCASE,
        household TEXT NOT NULL,
        address TEXT NOT NULL,
        last_login REAL NOT NULL DEFAULT (unixepoch('subsec')),
        PRIMARY KEY (account, household)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX addresses_by_household ON addresses (household, last_login);
    CREATE TABLE orders (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        given INTEGER NOT NULL DEFAULT (unixepoch()),
        task TEXT NOT NULL,
        result TEXT
    ) STRICT;
    CREATE TABLE clock (
        id INTEGER PRIMARY KEY CHECK (id = 1),
        game_ms INTEGER NOT NULL,
        wall_ms INTEGER NOT NULL,
        boot_id TEXT,
        uptime_ms INTEGER NOT NULL
    ) STRICT;
    CREATE TABLE world_folder (id INTEGER PRIMARY KEY CHECK (id = 1), path TEXT NOT NULL) STRICT;",
    ),
];

/// Zero for a file that has no tables.
pub fn version(connection: &Connection) -> rusqlite::Result<usize> {
    let version: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    Ok(version as usize)
}

/// Whole or not at all. The caller must hold the folder's lock.
pub fn update(connection: &mut Connection) -> anyhow::Result<()> {
    Migrations::from_slice(MIGRATIONS)
        .to_latest(connection)
        .context("cannot update the database's schema")
}
