//! Clearing up after a deletion. It hides a character's messages and logs at once, and notes that they are to go.
//!
//! Removing them is too much work for one commit, so a server does it in steps: [`find`] their messages beside the
//! writer, [`super::logs::purge_some`] until nothing is left, and then remove what was found, in its order.

use rusqlite::{Connection, Error, Result};

use super::{archive, logs, records};
use crate::archive::{ArchiveChange, Archived, Query};
use crate::messages::{has_deletions_to_clear, keys, remains_of_deleted};

fn note_key(order: i64) -> String {
    format!("{}order/{order}", keys::DELETED)
}

/// Notes that an order of the operator's has deleted someone.
pub fn note_order(connection: &Connection, order: i64) -> Result<()> {
    let note = Archived {
        key: note_key(order).into(),
        json: "true".into(),
    };
    archive::save(connection, &[ArchiveChange::Put(note)])
}

/// Whether an order has left anything that has yet to be removed.
pub fn are_left_by(connection: &Connection, order: i64) -> Result<bool> {
    let found = archive::read(connection, &Query::keys([note_key(order)]))?;
    Ok(!found.records.is_empty())
}

/// Whether any deletion has been noted since the last removals were made.
pub fn have_messages(connection: &Connection) -> Result<bool> {
    has_deletions_to_clear(&|query| archive::read(connection, query))
}

/// The removals of messages to make, for which every message is read. The connection must be in a transaction, so that
/// the cast and the messages are of one moment.
pub fn find(connection: &Connection) -> Result<Vec<ArchiveChange>> {
    let cast =
        records::load_cast(connection).map_err(|why| Error::ToSqlConversionFailure(why.into()))?;
    remains_of_deleted(&|query| archive::read(connection, query), &cast)
}

/// Every step at once, for when no server is waiting to save.
pub fn clear(connection: &Connection) -> Result<()> {
    while logs::has_any_to_purge(connection)? {
        logs::purge_some(connection)?;
    }
    if have_messages(connection)? {
        archive::save(connection, &find(connection)?)?;
    }
    Ok(())
}
