//! Names, password hashes and roles. A name matches in any letter case.

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Result, Row};

use crate::game::Role;

pub(crate) const ROLES: [(&str, Role); 4] = [
    ("player", Role::Player),
    ("storyteller", Role::Storyteller),
    ("builder", Role::Builder),
    ("admin", Role::Admin),
];

/// Someone who can log in.
#[derive(Clone)]
pub(crate) struct Account {
    /// As its owner spells it. It is also the name of their character.
    pub name: String,
    /// Argon2id, with its salt and its cost.
    pub password_hash: String,
    /// Which commands they have.
    pub role: Role,
    /// When it was made.
    pub created: Timestamp,
}

pub(crate) fn role_name(role: Role) -> &'static str {
    ROLES[role as usize].0
}

pub(crate) fn role_named(name: &str) -> Option<Role> {
    ROLES
        .into_iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(name))
        .map(|(_, role)| role)
}

fn account(row: &Row) -> Result<Account> {
    Ok(Account {
        name: row.get("name")?,
        password_hash: row.get("password_hash")?,
        role: role_named(&row.get::<_, String>("role")?).unwrap_or_default(),
        created: Timestamp::from_second(row.get("created")?).unwrap_or_default(),
    })
}

pub(crate) fn find(connection: &Connection, name: &str) -> Result<Option<Account>> {
    connection
        .prepare_cached("SELECT * FROM accounts WHERE name = ?")?
        .query_row([name], account)
        .optional()
}

pub(crate) fn list(connection: &Connection) -> Result<Vec<Account>> {
    connection
        .prepare("SELECT * FROM accounts ORDER BY name")?
        .query_map([], account)?
        .collect()
}

/// `None` if the name is taken.
pub(crate) fn create(
    connection: &Connection,
    name: &str,
    password_hash: &str,
) -> Result<Option<Account>> {
    connection
        .prepare_cached("INSERT INTO accounts (name, password_hash) VALUES (?, ?) ON CONFLICT DO NOTHING RETURNING *")?
        .query_row([name, password_hash], account)
        .optional()
}

pub fn set_password(connection: &Connection, name: &str, password_hash: &str) -> Result<()> {
    let sql = "UPDATE accounts SET password_hash = ? WHERE name = ?";
    connection.execute(sql, [password_hash, name])?;
    Ok(())
}

pub(crate) fn set_role(connection: &Connection, name: &str, role: Role) -> Result<()> {
    let sql = "UPDATE accounts SET role = ? WHERE name = ?";
    connection.execute(sql, [role_name(role), name])?;
    Ok(())
}

/// The account as it is now, unless it has been renamed, deleted or given another password.
pub(crate) fn read_again(connection: &Connection, earlier: &Account) -> Result<Option<Account>> {
    let account = find(connection, &earlier.name)?;
    Ok(account.filter(|account| account.password_hash == earlier.password_hash))
}

/// The audit log keeps the name that each thing was done under.
pub(super) fn rename(connection: &Connection, old: &str, new: &str) -> Result<()> {
    for sql in [
        "UPDATE accounts SET name = ?2 WHERE name = ?1",
        "UPDATE addresses SET account = ?2 WHERE account = ?1",
        "UPDATE bans SET target = ?2 WHERE target = ?1",
        "UPDATE bans SET admin = ?2 WHERE admin = ?1",
    ] {
        connection.execute(sql, [old, new])?;
    }
    Ok(())
}

pub(super) fn delete(connection: &Connection, name: &str) -> Result<()> {
    for sql in [
        "DELETE FROM accounts WHERE name = ?1",
        "DELETE FROM addresses WHERE account = ?1",
        "DELETE FROM bans WHERE target = ?1",
        "UPDATE bans SET admin = admin || ' (deleted)' WHERE admin = ?1",
    ] {
        connection.execute(sql, [name])?;
    }
    Ok(())
}
