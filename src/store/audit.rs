//! What admins, builders and the operator have done with their powers.

use jiff::Timestamp;
use rusqlite::{Connection, Result};

pub struct AuditEntry {
    pub time: Timestamp,
    pub actor: String,
    pub action: String,
}

pub fn record(connection: &Connection, actor: &str, action: &str) -> Result<()> {
    connection
        .prepare_cached("INSERT INTO audit (actor, action) VALUES (?, ?)")?
        .execute([actor, action])
        .map(drop)
}

/// The latest entries, oldest first.
pub fn latest(connection: &Connection, count: u32) -> Result<Vec<AuditEntry>> {
    connection
        .prepare("SELECT time, actor, action FROM (SELECT * FROM audit ORDER BY id DESC LIMIT ?) ORDER BY id")?
        .query_map([count], |row| {
            let time = Timestamp::from_second(row.get(0)?).unwrap_or_default();
            Ok(AuditEntry { time, actor: row.get(1)?, action: row.get(2)? })
        })?
        .collect()
}
