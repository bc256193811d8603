//! Scenes' logs as the archive holds them, and every way of reading one. Nothing here needs a game.
//!
//! ```text
//! let read = |query: &Query| store::archive::read(&db, query).map_err(|_| Unread::Failed);
//! let newest = logs::shared_logs(&read, None, 20)?;
//! let page = logs::shared_page(&read, &outlines, 12, 0, part)?;
//! let own = logs::downloaded(&read, token, now)?;
//! ```
//!
//! - A page is built from [`shared_logs`], [`shared_page`] and [`downloaded`] alone. All that they return may be shown.
//! - Lines are styled text, for [`crate::text::spans`], and may have line breaks. Titles, summaries and labels are
//!   plain. All of it is players' writing, and must be escaped.
//! - Read within one transaction, so that a page is of one moment.

mod accounts;
mod entry;
mod head;
mod keys;
mod links;
mod outline;
mod own;
mod reading;
mod shared;
mod shelving;

pub use accounts::{export_logs, forget_logs, has_logs_to_purge, purge_step, skip_purge};
pub use entry::{LogEntry, LogVersion, PageNaming, PageText};
pub use head::{
    Involvement, LogHead, LogMember, MemberNumber, Persona, PersonaNumber, Verdict, Writing,
};
pub use links::{LINK_MS, LinkGrant, downloaded, issue_link};
pub use outline::{EVENTS_TO_A_PART, LogOutlines};
pub use own::{OwnLine, OwnLog, own_log};
pub use reading::{
    ReadArchive, bytes_freed, entries_after, entries_before, entry, head, heads, holdings,
};
pub use shared::{SharedLine, SharedList, SharedLog, SharedPage, shared_logs, shared_page};
pub use shelving::{give_up, put_entry, put_head, remove_log, shelve};
