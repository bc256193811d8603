//! The queue by which the command line reaches a running server.
//!
//! An order waits here until whoever holds the folder's lock has carried it out, so one that a
//! crash interrupts is done at the next start.

use rusqlite::types::Type;
use rusqlite::{Connection, Error, OptionalExtension, Result, Row, params};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{accounts, audit, remains};
use crate::game::{AccountChange, AccountId};

/// Something that the operator wants done.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum OrderedTask {
    /// The bans have changed.
    EnforceBans,
    /// The name is that of the character by which the operator named the account.
    ChangeAccount {
        account: AccountId,
        name: String,
        change: AccountChange,
    },
}

/// A task, with its place in the queue.
#[derive(Debug, Clone)]
pub struct Order {
    /// Never used twice.
    pub id: i64,
    /// What is to be done.
    pub task: OrderedTask,
}

/// What came of an order.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum OrderResult {
    /// With the number of connections that it touched.
    Done(usize),
    /// Nothing has changed, for this reason.
    Refused(String),
}

fn to_json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|error| Error::ToSqlConversionFailure(error.into()))
}

fn from_json<T: DeserializeOwned>(row: &Row, column: usize) -> Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str()?)
        .map_err(|error| Error::FromSqlConversionFailure(column, Type::Text, error.into()))
}

/// Returns the order's id.
pub fn give(connection: &Connection, task: &OrderedTask) -> Result<i64> {
    // Whoever gave these stopped waiting for the result.
    let sql = "DELETE FROM orders WHERE result IS NOT NULL AND given < unixepoch() - 3600";
    connection.execute(sql, [])?;
    connection.execute("INSERT INTO orders (task) VALUES (?)", [to_json(task)?])?;
    Ok(connection.last_insert_rowid())
}

/// The oldest that is still to be carried out.
pub fn next(connection: &Connection) -> Result<Option<Order>> {
    let sql = "SELECT id, task FROM orders WHERE result IS NULL ORDER BY id LIMIT 1";
    let order = connection.prepare_cached(sql)?.query_row([], |row| {
        Ok(Order {
            id: row.get(0)?,
            task: from_json(row, 1)?,
        })
    });
    order.optional()
}

/// A deletion reaches the account only here, so this belongs in the transaction that saves its characters' records.
pub fn finish(connection: &Connection, order: &Order, result: &OrderResult) -> Result<()> {
    if let (
        OrderedTask::ChangeAccount {
            account,
            name,
            change,
        },
        OrderResult::Done(_),
    ) = (&order.task, result)
    {
        match change {
            AccountChange::Renamed(new) => {
                let action = format!("renamed {name} to {new}");
                audit::record(connection, audit::OPERATOR, &action)?;
            }
            AccountChange::Deleted => {
                accounts::delete(connection, *account)?;
                audit::record(connection, audit::OPERATOR, &format!("deleted {name}"))?;
            }
            AccountChange::CharacterDeleted => {
                audit::record(
                    connection,
                    audit::OPERATOR,
                    &format!("deleted the character {name}"),
                )?;
            }
            AccountChange::Role(_) | AccountChange::PasswordReset | AccountChange::Kicked(_) => {}
        }
        if matches!(
            change,
            AccountChange::Deleted | AccountChange::CharacterDeleted
        ) {
            remains::note_order(connection, order.id)?;
        }
    }
    let sql = "UPDATE orders SET result = ? WHERE id = ?";
    connection.execute(sql, params![to_json(result)?, order.id])?;
    Ok(())
}

/// Takes an order off the queue, if it is finished.
pub fn take_result(connection: &Connection, id: i64) -> Result<Option<OrderResult>> {
    let sql = "SELECT result FROM orders WHERE id = ? AND result IS NOT NULL";
    let result = connection
        .query_row(sql, [id], |row| from_json(row, 0))
        .optional()?;
    if result.is_some() {
        connection.execute("DELETE FROM orders WHERE id = ?", [id])?;
    }
    Ok(result)
}
