//! Names, password hashes and roles. A name matches in any letter case.

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Result, Row};

use crate::game::Role;

pub const ROLES: [(&str, Role); 3] = [
    ("player", Role::Player),
    ("builder", Role::Builder),
    ("admin", Role::Admin),
];

pub struct Account {
    pub name: String,
    pub password_hash: String,
    pub role: Role,
    pub created: Timestamp,
}

pub fn role_name(role: Role) -> &'static str {
    ROLES[role as usize].0
}

pub fn role_named(name: &str) -> Option<Role> {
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

pub fn find(connection: &Connection, name: &str) -> Result<Option<Account>> {
    connection
        .prepare_cached("SELECT * FROM accounts WHERE name = ?")?
        .query_row([name], account)
        .optional()
}

pub fn list(connection: &Connection) -> Result<Vec<Account>> {
    connection
        .prepare("SELECT * FROM accounts ORDER BY name")?
        .query_map([], account)?
        .collect()
}

/// `None` if the name is taken.
pub fn create(connection: &Connection, name: &str, password_hash: &str) -> Result<Option<Account>> {
    connection
        .prepare_cached("INSERT INTO accounts (name, password_hash) VALUES (?, ?) ON CONFLICT DO NOTHING RETURNING *")?
        .query_row([name, password_hash], account)
        .optional()
}

pub fn set_password(connection: &Connection, name: &str, password_hash: &str) -> Result<()> {
    connection
        .execute(
            "UPDATE accounts SET password_hash = ? WHERE name = ?",
            [password_hash, name],
        )
        .map(drop)
}

pub fn set_role(connection: &Connection, name: &str, role: Role) -> Result<()> {
    connection
        .execute(
            "UPDATE accounts SET role = ? WHERE name = ?",
            [role_name(role), name],
        )
        .map(drop)
}
