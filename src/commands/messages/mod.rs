//! Between scenes: mail, boards, events and tickets.

mod board_keeping;
mod board_naming;
mod board_posting;
mod boards;
mod events;
mod hosting;
mod mail;
mod mail_sending;
mod reports;
mod showing;
mod tickets;
mod typed;

pub(super) use boards::BOARDS;
pub(super) use events::EVENTS;
pub(super) use mail::MAIL;
pub(super) use reports::REPORTS;
pub(super) use tickets::TICKETS;
