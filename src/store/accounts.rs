//! Password hashes and roles. An account has no name: the game's cast says which characters are its own.

use jiff::Timestamp;
use rusqlite::types::{FromSql, FromSqlResult, ToSqlOutput, ValueRef};
use rusqlite::{Connection, OptionalExtension, Result, Row, ToSql, params};

use crate::game::{AccountId, Role};

pub(crate) const ROLES: [(&str, Role); 4] = [
    ("player", Role::Player),
    ("storyteller", Role::Storyteller),
    ("builder", Role::Builder),
    ("admin", Role::Admin),
];

/// Someone who can log in.
#[derive(Clone)]
pub(crate) struct Account {
    /// By which its characters refer to it.
    pub id: AccountId,
    /// Argon2id, with its salt and its cost.
    pub password_hash: String,
    /// Which commands they have.
    pub role: Role,
    /// When it was made.
    pub created: Timestamp,
}

impl ToSql for AccountId {
    fn to_sql(&self) -> Result<ToSqlOutput<'_>> {
        self.0.to_sql()
    }
}

impl FromSql for AccountId {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        value.as_i64().map(Self)
    }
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
        id: row.get("id")?,
        password_hash: row.get("password_hash")?,
        role: role_named(&row.get::<_, String>("role")?).unwrap_or_default(),
        created: Timestamp::from_second(row.get("created")?).unwrap_or_default(),
    })
}

pub(crate) fn find(connection: &Connection, id: AccountId) -> Result<Option<Account>> {
    connection
        .prepare_cached("SELECT * FROM accounts WHERE id = ?")?
        .query_row([id], account)
        .optional()
}

pub(crate) fn list(connection: &Connection) -> Result<Vec<Account>> {
    connection
        .prepare("SELECT * FROM accounts")?
        .query_map([], account)?
        .collect()
}

pub(crate) fn create(connection: &Connection, password_hash: &str) -> Result<Account> {
    connection
        .prepare_cached("INSERT INTO accounts (password_hash) VALUES (?) RETURNING *")?
        .query_row([password_hash], account)
}

pub fn set_password(connection: &Connection, id: AccountId, password_hash: &str) -> Result<()> {
    let sql = "UPDATE accounts SET password_hash = ? WHERE id = ?";
    connection.execute(sql, params![password_hash, id])?;
    Ok(())
}

pub(crate) fn set_role(connection: &Connection, id: AccountId, role: Role) -> Result<()> {
    let sql = "UPDATE accounts SET role = ? WHERE id = ?";
    connection.execute(sql, params![role_name(role), id])?;
    Ok(())
}

/// The account as it is now, unless it has been deleted or given another password.
pub(crate) fn read_again(connection: &Connection, earlier: &Account) -> Result<Option<Account>> {
    let account = find(connection, earlier.id)?;
    Ok(account.filter(|account| account.password_hash == earlier.password_hash))
}

pub(crate) fn delete(connection: &Connection, id: AccountId) -> Result<()> {
    for sql in [
        "DELETE FROM accounts WHERE id = ?",
        "DELETE FROM addresses WHERE account = ?",
        "DELETE FROM bans WHERE account = ?",
    ] {
        connection.execute(sql, [id])?;
    }
    Ok(())
}
