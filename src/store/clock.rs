//! What the clocks said at the last commit, from which the next run takes up the game's time.

use rusqlite::{Connection, OptionalExtension, Result, params};

use crate::world::Millis;

/// The game's time, beside the machine's at the same moment.
#[derive(Debug, Clone)]
pub struct ClockReading {
    /// Saved deadlines are on this clock.
    pub game_ms: Millis,
    /// Since the Unix epoch, as far as the machine knew.
    pub wall_ms: Millis,
    /// Differs each time that the machine starts, on a system that has such a thing.
    pub boot_id: Option<String>,
    /// Since the machine started.
    pub uptime_ms: Millis,
}

/// `None` for a new game, or one saved before there was a table for this.
pub fn load(connection: &Connection) -> Result<Option<ClockReading>> {
    if !connection.table_exists(None, "clock")? {
        return Ok(None);
    }
    let reading = connection.query_row("SELECT * FROM clock", [], |row| {
        let millis = |column| row.get(column).map(i64::cast_unsigned);
        Ok(ClockReading {
            game_ms: millis("game_ms")?,
            wall_ms: millis("wall_ms")?,
            boot_id: row.get("boot_id")?,
            uptime_ms: millis("uptime_ms")?,
        })
    });
    reading.optional()
}

pub fn save(connection: &Connection, reading: &ClockReading) -> Result<()> {
    let mut replace = connection.prepare_cached("REPLACE INTO clock VALUES (1, ?, ?, ?, ?)")?;
    replace.execute(params![
        reading.game_ms.cast_signed(),
        reading.wall_ms.cast_signed(),
        reading.boot_id,
        reading.uptime_ms.cast_signed(),
    ])?;
    Ok(())
}
