//! Where each thing is in the archive.

use super::missive::MissiveId;
use crate::archive::numbered;
use crate::world::AccountId;

pub const LAST_ID: &str = "messages/last";
pub const TEXTS: &str = "messages/text/";
pub const HOLDERS: &str = "messages/holders/";
pub const MAILBOXES: &str = "messages/mailbox/";
pub const MARKS: &str = "messages/marks/";
pub const TALLIES: &str = "messages/tally/";
pub const LINES: &str = "messages/line/";
pub const DELETED: &str = "messages/deleted/";
pub const BOARDS: &str = "messages/boards";
pub const EVENTS: &str = "messages/events";
pub const TICKETS: &str = "messages/tickets";

pub fn text(id: MissiveId) -> String {
    numbered(TEXTS, id.0)
}

pub fn holders(id: MissiveId) -> String {
    numbered(HOLDERS, id.0)
}

pub fn mailbox(character: &str) -> String {
    format!("{MAILBOXES}{character}")
}

pub fn marks(character: &str) -> String {
    format!("{MARKS}{character}")
}

pub fn tally(account: AccountId) -> String {
    format!("{TALLIES}{}", account.0)
}

pub fn board(number: u64) -> String {
    numbered("messages/board/", number)
}

pub fn evidence(ticket: u64) -> String {
    numbered("messages/evidence/", ticket)
}

/// What the keys of one channel's lines begin with.
pub fn lines_of(channel: &str) -> String {
    format!("{LINES}{channel}/")
}

pub fn line(channel: &str, number: u64) -> String {
    numbered(&lines_of(channel), number)
}
