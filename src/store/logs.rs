//! What is done to scenes' logs away from the game, since it may need more reads than a command has.

use std::cell::Cell;

use rusqlite::{Connection, Error, Result};
use serde_json::Value;

use super::archive;
use crate::archive::{Found, Query, Unread};
use crate::game::Record;
use crate::logs::{self, LinkGrant};
use crate::world::characters_deleted;

/// The outer error is the database's, and the inner one says that a record makes no sense.
fn reading<T>(
    db: &Connection,
    job: impl FnOnce(&dyn Fn(&Query) -> Result<Found, Unread>) -> Result<T, Unread>,
) -> Result<Result<T, Unread>> {
    let fault = Cell::new(None);
    let outcome = job(&|query| {
        archive::read(db, query).map_err(|error| {
            fault.set(Some(error));
            Unread::Failed
        })
    });
    fault.take().map_or(Ok(outcome), Err)
}

fn unreadable(_: Unread) -> Error {
    Error::ToSqlConversionFailure("a record of a scene's log cannot be read".into())
}

pub fn issue_link(db: &Connection, token: &str, grant: &LinkGrant) -> Result<()> {
    let changes = reading(db, |read| logs::issue_link(&read, token, grant))?;
    archive::save(db, &changes.map_err(unreadable)?)
}

pub fn export(db: &Connection, character: &str) -> Result<Value> {
    reading(db, |read| logs::export_logs(&read, character))?.map_err(unreadable)
}

/// Takes out of the logs' members each character whom these changes delete. It belongs in the transaction that saves them.
pub fn forget_deleted(db: &Connection, changes: &[Record]) -> Result<()> {
    for character in characters_deleted(changes) {
        match reading(db, |read| logs::forget_logs(&read, character))? {
            Ok(changes) => archive::save(db, &changes)?,
            // The commit would be tried again for ever, and the game would stand still.
            Err(_) => tracing::error!(
                "the logs of {character}, who is deleted, cannot be read, and so are kept"
            ),
        }
    }
    Ok(())
}

pub fn has_any_to_purge(db: &Connection) -> Result<bool> {
    reading(db, |read| logs::has_logs_to_purge(&read))?.map_err(unreadable)
}

/// One short step in removing what deleted characters alone perceived. It must be in a transaction.
pub fn purge_some(db: &Connection) -> Result<()> {
    let mut changes = reading(db, |read| logs::purge_step(&read))?;
    if changes.is_err() {
        tracing::error!("a log of a deleted character's cannot be read, and so is kept");
        changes = reading(db, |read| logs::skip_purge(&read))?;
    }
    archive::save(db, &changes.map_err(unreadable)?)
}
