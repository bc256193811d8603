//! What happens to messages: who may see each, sending mail, opening and answering tickets, and reminders.
//!
//! [`send_notice`] and [`open_ticket`] are for any feature. Each reads the archive, so it belongs in a typed command,
//! before that says or changes anything. Neither speaks until the command has ended, so one may follow the other.

mod mail;
mod news;
mod reading;
mod reminders;
mod tickets;
mod writing;

pub use mail::{MOST_LETTERS, Outgoing, release, send_letter, send_notice};
pub use news::{BoardReading, news_for, unread_boards};
pub use reading::{MessageReader, Withholding};
pub use reminders::{give_reminder, next_reminder_at, update_reminder};
pub use tickets::{TicketDesk, file_report, open_ticket};
pub use writing::{Quota, add_reply, alert, all_or_nothing, new_missive, spend};
