//! Who may not connect.

use rusqlite::{Connection, Result};

#[derive(Debug, Clone)]
pub struct Ban {
    /// An account's name, or a range of addresses.
    pub target: String,
    pub admin: String,
    pub reason: String,
}

pub fn list(connection: &Connection) -> Result<Vec<Ban>> {
    let mut select =
        connection.prepare("SELECT target, admin, reason FROM bans ORDER BY target")?;
    select
        .query_map([], |row| {
            Ok(Ban {
                target: row.get(0)?,
                admin: row.get(1)?,
                reason: row.get(2)?,
            })
        })?
        .collect()
}

pub fn add(connection: &Connection, ban: &Ban) -> Result<()> {
    connection
        .execute(
            "REPLACE INTO bans VALUES (?, ?, ?)",
            [&ban.target, &ban.admin, &ban.reason],
        )
        .map(drop)
}

/// Whether there was such a ban.
pub fn remove(connection: &Connection, target: &str) -> Result<bool> {
    Ok(connection.execute("DELETE FROM bans WHERE target = ?", [target])? > 0)
}
