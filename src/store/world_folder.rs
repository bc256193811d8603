//! Which folder the game's world was last served from, if it was not the built-in one.

use rusqlite::{Connection, OptionalExtension, Result};

/// `None` also for a game saved before there was a table for this.
pub fn load(connection: &Connection) -> Result<Option<String>> {
    if !connection.table_exists(None, "world_folder")? {
        return Ok(None);
    }
    connection
        .query_row("SELECT path FROM world_folder", [], |row| row.get(0))
        .optional()
}

pub fn save(connection: &Connection, path: Option<&str>) -> Result<()> {
    match path {
        Some(path) => connection.execute("REPLACE INTO world_folder VALUES (1, ?)", [path])?,
        None => connection.execute("DELETE FROM world_folder", [])?,
    };
    Ok(())
}
