//! Finding the messages of characters who have been deleted.

use rusqlite::{Connection, Error, Result};

use super::{archive, records};
use crate::archive::ArchiveChange;
use crate::messages::{has_deletions_to_clear, remains_of_deleted};

/// The removals to make. The connection must be in a transaction, so that the cast and the messages are of one moment.
pub fn remains(connection: &Connection) -> Result<Vec<ArchiveChange>> {
    let cast =
        records::load_cast(connection).map_err(|why| Error::ToSqlConversionFailure(why.into()))?;
    remains_of_deleted(&|query| archive::read(connection, query), &cast)
}

/// The same, in a transaction of its own, and none unless a character has gone in play since the last were made.
pub fn remains_if_due(connection: &Connection) -> Result<Vec<ArchiveChange>> {
    let moment = connection.unchecked_transaction()?;
    if has_deletions_to_clear(&|query| archive::read(&moment, query))? {
        remains(&moment)
    } else {
        Ok(Vec::new())
    }
}
