//! The game's saved state: keys and values that the store does not read.

use rusqlite::{Connection, OptionalExtension, Result, Row};

use super::archive;
use crate::archive::keys_under;
use crate::game::Record;
use crate::world::{CAST_PREFIX, Cast};

/// All but the archive.
pub fn load(connection: &Connection) -> Result<Vec<Record>> {
    let archived = keys_under(archive::PREFIX);
    let mut select = connection.prepare(
        "SELECT key, value FROM records WHERE key < ? UNION ALL SELECT key, value FROM records WHERE key >= ?",
    )?;
    select
        .query_map([archived.start, archived.end], record)?
        .collect()
}

/// The cast alone, which says whose each name is.
pub fn load_cast(connection: &Connection) -> anyhow::Result<Cast> {
    let mut select =
        connection.prepare("SELECT key, value FROM records WHERE key >= ? AND key < ?")?;
    let keys = keys_under(CAST_PREFIX);
    let records: Vec<Record> = select
        .query_map([keys.start, keys.end], record)?
        .collect::<Result<_>>()?;
    Cast::from_records(&records).map_err(anyhow::Error::msg)
}

/// A cast of only the characters with these keys.
pub fn load_characters(
    connection: &Connection,
    keys: impl IntoIterator<Item: AsRef<str>>,
) -> anyhow::Result<Cast> {
    let mut select = connection.prepare("SELECT key, value FROM records WHERE key = ? || ?")?;
    let mut records = Vec::new();
    for key in keys {
        records.extend(
            select
                .query_row([CAST_PREFIX, key.as_ref()], record)
                .optional()?,
        );
    }
    Cast::from_records(&records).map_err(anyhow::Error::msg)
}

fn record(row: &Row) -> Result<Record> {
    Ok(Record {
        key: row.get(0)?,
        value: Some(row.get(1)?),
    })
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
