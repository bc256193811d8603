//! What lets a browser come back without the password. Only a hash of each token is kept.
//!
//! The table's triggers end an account's tickets when it is banned, deleted or given a password, whoever does that.

use jiff::Timestamp;
use ring::digest::{SHA256, digest};
use rusqlite::{Connection, OptionalExtension, Result, Row, params};

use crate::game::{AccountId, Receipt, TicketId};

const UNUSED_DAYS: u32 = 7;
const LONGEST_DAYS: u32 = 30;
const KEPT_PER_ACCOUNT: u32 = 20;

/// One login by one browser.
pub struct LoginTicket {
    /// Never used twice.
    pub id: TicketId,
    /// Whose it is.
    pub account: AccountId,
    /// The key of the character that it last played.
    pub character: String,
    /// The page's number for the last of its lines that was run.
    pub last_line: Option<i64>,
    /// When its browser logged in.
    pub issued: Timestamp,
}

fn ticket(row: &Row) -> Result<LoginTicket> {
    Ok(LoginTicket {
        id: TicketId(row.get("id")?),
        account: row.get("account")?,
        character: row.get("character")?,
        last_line: row.get("last_line")?,
        issued: Timestamp::from_second(row.get("issued")?).unwrap_or_default(),
    })
}

/// A token is too long to guess, so a quick hash without salt is enough.
fn hash(token: &str) -> Vec<u8> {
    digest(&SHA256, token.as_bytes()).as_ref().to_vec()
}

/// The account's least used ticket makes way, if it has too many.
pub fn issue(
    db: &Connection,
    token: &str,
    account: AccountId,
    character: &str,
) -> Result<LoginTicket> {
    db.prepare_cached(
        "DELETE FROM tickets WHERE id IN (
            SELECT id FROM tickets WHERE account = ? ORDER BY used DESC, id DESC LIMIT -1 OFFSET ?)",
    )?
    .execute(params![account, KEPT_PER_ACCOUNT - 1])?;
    db.prepare_cached(
        "INSERT INTO tickets (token_hash, account, character) VALUES (?, ?, ?) RETURNING *",
    )?
    .query_row(params![hash(token), account, character], ticket)
}

/// The ticket of a token, unless it has ended or expired. This counts as a use.
pub fn present(db: &Connection, token: &str) -> Result<Option<LoginTicket>> {
    let mut update = db.prepare_cached(
        "UPDATE tickets SET used = unixepoch()
        WHERE token_hash = ? AND used > unixepoch() - ? * 86400 AND issued > unixepoch() - ? * 86400 RETURNING *",
    )?;
    update
        .query_row(params![hash(token), UNUSED_DAYS, LONGEST_DAYS], ticket)
        .optional()
}

/// It belongs in the transaction that saves what the line did, so that no crash can have the line run twice.
pub fn note_receipt(db: &Connection, receipt: &Receipt) -> Result<()> {
    let character = receipt.character.as_ref().map(|playing| &*playing.key);
    db.prepare_cached(
        "UPDATE tickets SET last_line = ?, character = coalesce(?, character), used = unixepoch() WHERE id = ?",
    )?
    .execute(params![receipt.mark.line, character, receipt.mark.ticket.0])?;
    Ok(())
}

pub fn end(db: &Connection, ticket: TicketId) -> Result<()> {
    db.execute("DELETE FROM tickets WHERE id = ?", [ticket.0])?;
    Ok(())
}

pub fn forget_expired(db: &Connection) -> Result<()> {
    let sql = "DELETE FROM tickets WHERE used <= unixepoch() - ? * 86400 OR issued <= unixepoch() - ? * 86400";
    db.execute(sql, [UNUSED_DAYS, LONGEST_DAYS])?;
    Ok(())
}
