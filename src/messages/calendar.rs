//! The calendar of events.

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::folder::{Folder, Thread};
use super::keys;
use super::missive::Missive;
use super::records::pick;
use crate::archive::{Found, Query, Unread};
use crate::world::definition::Key;

/// An event is listed for this long after it starts, for the sake of those who come late.
const LISTED_AFTER_START: SignedDuration = SignedDuration::from_hours(3);
/// So many descriptions always fit in one answer.
const READ_AT_ONCE: usize = 50;

/// Every event. A thread's opening has its title and description, and is by its host.
pub type Calendar = Folder<CalendarEvent>;

/// When an event is, and who is coming.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CalendarEvent {
    /// When it begins.
    pub starts: Timestamp,
    /// Those who have signed up, first come first.
    pub guests: Vec<Key>,
    /// It is shown on the game's web pages.
    pub is_public: bool,
    /// It has been called off.
    pub is_cancelled: bool,
}

/// An event as anyone may see it. Its text is a player's, and must be escaped.
#[derive(Debug, Clone, PartialEq)]
pub struct PublicEvent {
    /// What `event NUMBER` shows it by.
    pub number: u64,
    /// One line of plain text.
    pub title: String,
    /// Plain text in lines, which may be empty.
    pub description: String,
    /// When it begins.
    pub starts: Timestamp,
    /// The character who is running it, whose name is in the cast.
    pub host: Key,
    /// How many have signed up.
    pub guests: usize,
}

impl CalendarEvent {
    /// Whether it is neither over nor cancelled.
    pub fn is_on(&self, now: Timestamp) -> bool {
        !self.is_cancelled && !self.is_over(now)
    }

    /// Whether it belongs among those that are past.
    pub fn is_over(&self, now: Timestamp) -> bool {
        now.duration_since(self.starts) > LISTED_AFTER_START
    }
}

/// The public events that are to come or have just begun, soonest first. `read` runs a query on the archive.
pub fn public_events<E: From<Unread>>(
    mut read: impl FnMut(&Query) -> Result<Found, E>,
    now: Timestamp,
) -> Result<Vec<PublicEvent>, E> {
    let calendar: Calendar = pick(&read(&Query::keys([keys::EVENTS]))?, keys::EVENTS)?;
    let mut threads: Vec<&Thread<CalendarEvent>> = calendar.threads().iter().collect();
    threads.retain(|Thread { detail, .. }| detail.is_public && detail.is_on(now));
    threads.sort_by_key(|thread| thread.detail.starts);
    let mut events = Vec::new();
    for some in threads.chunks(READ_AT_ONCE) {
        let found = read(&Query::keys(
            some.iter().map(|thread| keys::text(thread.opening.id)),
        ))?;
        for thread in some {
            // One whose host has been deleted has no missive.
            let Some(missive) = pick::<Option<Missive>>(&found, &keys::text(thread.opening.id))?
            else {
                continue;
            };
            events.push(PublicEvent {
                number: thread.number,
                title: missive.title,
                description: missive.text,
                starts: thread.detail.starts,
                host: missive.by.ok_or(Unread::Failed)?,
                guests: thread.detail.guests.len(),
            });
        }
    }
    Ok(events)
}
