//! The game's saved state: keys and values that the store does not read.

use rusqlite::{Connection, Result};

use crate::game::Record;

pub fn load(connection: &Connection) -> Result<Vec<Record>> {
    let mut select = connection.prepare("SELECT key, value FROM records")?;
    select
        .query_map([], |row| {
            Ok(Record {
                key: row.get(0)?,
                value: Some(row.get(1)?),
            })
        })?
        .collect()
}

pub fn save(connection: &Connection, changes: &[Record]) -> Result<()> {
    let mut put = connection.prepare_cached(
        "INSERT INTO records VALUES (?, ?) ON CONFLICT DO UPDATE SET value = excluded.value",
    )?;
    let mut remove = connection.prepare_cached("DELETE FROM records WHERE key = ?")?;
    for Record { key, value } in changes {
        match value {
            Some(value) => put.execute([key, value])?,
            None => remove.execute([key])?,
        };
    }
    Ok(())
}
