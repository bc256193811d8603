//! The tables, and how an older file is brought up to date.

use anyhow::Context;
use rusqlite::{Connection, Transaction};
use rusqlite_migration::{HookError, HookResult, M, Migrations};

use super::{archive, clock, records};
use crate::messages::upgrade_to_messages;
use crate::world::{AccountId, upgrade_to_characters};

/// "EARS", which the first migration writes into the file's header.
pub const APPLICATION_ID: i32 = 0x4541_5253;
pub const LATEST_VERSION: usize = 5;

/// Only ever add to this list, and save a fixture of each new version in `tests/server/fixtures/`.
fn migrations() -> [M<'static>; LATEST_VERSION] {
    [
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
    M::up_with_hook(
        "ALTER TABLE accounts RENAME TO named_accounts;
    ALTER TABLE addresses RENAME TO named_addresses;
    ALTER TABLE bans RENAME TO named_bans;
    DROP INDEX addresses_by_household;
    CREATE TABLE numbers (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE COLLATE NOCASE) STRICT;
    INSERT INTO numbers (name) SELECT name FROM named_accounts ORDER BY created, name;
    CREATE TABLE accounts (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        password_hash TEXT NOT NULL,
        role TEXT NOT NULL DEFAULT 'player',
        created INTEGER NOT NULL DEFAULT (unixepoch())
    ) STRICT;
    INSERT INTO accounts SELECT id, password_hash, role, created FROM named_accounts JOIN numbers USING (name);
    CREATE TABLE addresses (
        account INTEGER NOT NULL,
        household TEXT NOT NULL,
        address TEXT NOT NULL,
        last_login REAL NOT NULL DEFAULT (unixepoch('subsec')),
        PRIMARY KEY (account, household)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX addresses_by_household ON addresses (household, last_login);
    INSERT INTO addresses SELECT id, household, address, last_login FROM named_addresses JOIN numbers ON name = account;
    CREATE TABLE bans (
        account INTEGER UNIQUE,
        addresses TEXT UNIQUE,
        admin TEXT NOT NULL,
        reason TEXT NOT NULL,
        CHECK ((account IS NULL) != (addresses IS NULL))
    ) STRICT;
    INSERT INTO bans SELECT id, NULL, admin, reason FROM named_bans JOIN numbers ON name = target;
    INSERT INTO bans SELECT NULL, target, admin, reason FROM named_bans WHERE target LIKE '%/%';
    UPDATE orders SET task = json_set(task, '$.ChangeAccount.account',
        coalesce((SELECT id FROM numbers WHERE name = task ->> '$.ChangeAccount.name'), 0))
        WHERE task -> '$.ChangeAccount' IS NOT NULL;
    DROP TABLE named_accounts;
    DROP TABLE named_addresses;
    DROP TABLE named_bans;",
        give_accounts_characters,
    ),
    M::up_with_hook("", move_messages_to_the_archive),
    M::up(
        "CREATE TABLE tickets (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        token_hash BLOB NOT NULL UNIQUE,
        account INTEGER NOT NULL,
        character TEXT NOT NULL,
        last_line INTEGER,
        issued INTEGER NOT NULL DEFAULT (unixepoch()),
        used INTEGER NOT NULL DEFAULT (unixepoch())
    ) STRICT;
    CREATE INDEX tickets_by_account ON tickets (account, used);
    CREATE TRIGGER a_password_ends_tickets AFTER UPDATE OF password_hash ON accounts
        BEGIN DELETE FROM tickets WHERE account = NEW.id; END;
    CREATE TRIGGER a_deletion_ends_tickets AFTER DELETE ON accounts
        BEGIN DELETE FROM tickets WHERE account = OLD.id; END;
    CREATE TRIGGER a_ban_ends_tickets AFTER INSERT ON bans
        BEGIN DELETE FROM tickets WHERE account = NEW.account; END;",
    ),
]
}

fn give_accounts_characters(db: &Transaction) -> HookResult {
    let accounts: Vec<(AccountId, String)> = db
        .prepare("SELECT id, name FROM numbers")?
        .query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?
        .collect::<Result<_, _>>()?;
    let changes = upgrade_to_characters(&records::load(db)?, &accounts).map_err(HookError::Hook)?;
    records::save(db, &changes)?;
    Ok(db.execute_batch("DROP TABLE numbers")?)
}

fn move_messages_to_the_archive(db: &Transaction) -> HookResult {
    let date_offset = clock::load(db)?.map_or(0, |last| {
        last.wall_ms.cast_signed() - last.game_ms.cast_signed()
    });
    let (changes, archived) =
        upgrade_to_messages(&records::load(db)?, date_offset).map_err(HookError::Hook)?;
    records::save(db, &changes)?;
    Ok(archive::save(db, &archived)?)
}

/// Zero for a file that has no tables.
pub fn version(connection: &Connection) -> rusqlite::Result<usize> {
    let version: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    Ok(version as usize)
}

/// Whole or not at all. The caller must hold the folder's lock.
pub fn update(connection: &mut Connection) -> anyhow::Result<()> {
    Migrations::from_iter(migrations())
        .to_latest(connection)
        .context("cannot update the database's schema")
}
