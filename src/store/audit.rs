//! What admins, builders and the operator have done with their powers.

use jiff::Timestamp;
use rusqlite::{Connection, Result};

use crate::sessions::STORY_AUDIT;

/// A storyteller's entry is dropped once this many entries have come after it.
const STORIES_KEPT: i64 = 100_000;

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
        .execute([actor, action])?;
    // Only a storyteller's entries are dropped, so that no flood of them can push out a ban.
    connection
        .prepare_cached(
            "DELETE FROM audit WHERE id = last_insert_rowid() - ? AND instr(action, ?) = 1",
        )?
        .execute((STORIES_KEPT, STORY_AUDIT))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_storytellers_entries_grow_old() {
        let db = Connection::open_in_memory().unwrap();
        let table = "CREATE TABLE audit (id INTEGER PRIMARY KEY, time DEFAULT 0, actor, action)";
        db.execute(table, []).unwrap();
        record(&db, "Ann", "ban Bob").unwrap();
        for _ in 0..STORIES_KEPT + 5 {
            record(&db, "Cai", &format!("{STORY_AUDIT}hall: narrate")).unwrap();
        }
        let kept = latest(&db, u32::MAX).unwrap();
        assert_eq!(kept.len() as i64, STORIES_KEPT + 1);
        assert_eq!(kept[0].action, "ban Bob");
    }
}
