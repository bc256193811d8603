//! The one store of what players write to be read later: mail, boards, events, tickets and channels' lines.
//!
//! A [`Missive`] is one piece of writing, kept once in the archive. A [`Folder`] is a bounded, numbered list of
//! [`Thread`]s that point to missives, and is one record. [`ReadMarks`] say how far one reader has got in one folder.
//! The types here are their own saved format, so a new field needs a default.
//!
//! | Key, after `messages/` | Holds |
//! |---|---|
//! | `text/ID`, `last` | a missive; the newest id |
//! | `mailbox/KEY`, `holders/ID` | a character's mail; whose mailboxes have a letter |
//! | `boards`, `board/N` | the list of boards; the threads of one |
//! | `events`, `tickets`, `evidence/N` | the calendar; the tickets; what a report's writer had perceived |
//! | `marks/KEY`, `tally/ACCOUNT` | what a character has read, mail aside; what an account has written today |
//! | `deleted/KEY` | that a character has gone in play, and their messages have yet to |
//! | `line/CHANNEL/N` | a line of a channel, which is written without reading anything |

mod accounts;
mod board;
mod calendar;
mod dates;
mod folder;
pub(crate) mod keys;
mod mailbox;
mod marks;
mod missive;
mod records;
mod ticket;
mod upgrade;
mod when;

pub use accounts::{export_messages, has_deletions_to_clear, note_deletion, remains_of_deleted};
pub use board::{Board, BoardList, BoardThreads};
pub use calendar::{Calendar, CalendarEvent, PublicEvent, public_events};
pub use dates::{full_date, short_date, zone_named};
pub use folder::{Folder, Posting, Readership, Thread};
pub use mailbox::{Mailbox, hold_letters, release_letters, set_holders};
pub use marks::{MarksByFolder, ReadMarks};
pub use missive::{ChannelLine, Custody, Missive, MissiveId, Missives};
pub use records::{
    discard, load, load_each, pick, read_missive, read_missives, rewrite, withdraw_reply,
    write_missive,
};
pub use ticket::{Closure, EvidenceLine, Signature, Ticket, TicketKind, Tickets};
pub use upgrade::upgrade_to_messages;
pub use when::{TimeMiss, read_time};
