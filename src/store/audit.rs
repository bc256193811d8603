//! What admins, builders and the operator have done with their powers.

use jiff::Timestamp;
use rusqlite::{Connection, Result};

/// The actor for what is done from the command line. No account can have such a name.
pub const OPERATOR: &str = "(operator)";

/// One use of a power.
pub struct AuditEntry {
    /// When it was used.
    pub time: Timestamp,
    /// Who used it, by the name that they had then.
    pub actor: String,
    /// What they did, with true names.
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
