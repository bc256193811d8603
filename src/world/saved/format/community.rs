//! The records of channels and of reminders.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::world::definition::Key;
use crate::world::{Channel, ChannelAccess, Membership, Millis, Reminder};

/// A [`Channel`] as it is written.
#[derive(Serialize, Deserialize)]
pub(in crate::world::saved) struct SavedChannel {
    founder: Option<Key>,
    last_line: u64,
    last_used: Millis,
    access: SavedChannelAccess,
}

/// A [`ChannelAccess`] as it is written.
#[derive(Serialize, Deserialize)]
enum SavedChannelAccess {
    Open,
    Private {
        members: Vec<Key>,
        invited: Vec<Key>,
    },
    Closed,
}

impl From<&Channel> for SavedChannel {
    fn from(live: &Channel) -> Self {
        let Channel {
            founder,
            last_line,
            last_used,
            access,
        } = live.clone();
        let access = match access {
            ChannelAccess::Open => SavedChannelAccess::Open,
            ChannelAccess::Private(Membership { members, invited }) => {
                SavedChannelAccess::Private { members, invited }
            }
            ChannelAccess::Closed => SavedChannelAccess::Closed,
        };
        Self {
            founder,
            last_line,
            last_used,
            access,
        }
    }
}

impl From<SavedChannel> for Channel {
    fn from(saved: SavedChannel) -> Self {
        let SavedChannel {
            founder,
            last_line,
            last_used,
            access,
        } = saved;
        let access = match access {
            SavedChannelAccess::Open => ChannelAccess::Open,
            SavedChannelAccess::Private { members, invited } => {
                ChannelAccess::Private(Membership { members, invited })
            }
            SavedChannelAccess::Closed => ChannelAccess::Closed,
        };
        Self {
            founder,
            last_line,
            last_used,
            access,
        }
    }
}

/// A [`Reminder`] as it is written.
#[derive(Serialize, Deserialize)]
pub(in crate::world::saved) struct SavedReminder {
    event: u64,
    due: Timestamp,
    starts: Timestamp,
    title: String,
    host: Key,
    guests: Vec<Key>,
}

impl From<&Reminder> for SavedReminder {
    fn from(live: &Reminder) -> Self {
        let Reminder {
            event,
            due,
            starts,
            title,
            host,
            guests,
        } = live.clone();
        Self {
            event,
            due,
            starts,
            title,
            host,
            guests,
        }
    }
}

impl From<SavedReminder> for Reminder {
    fn from(saved: SavedReminder) -> Self {
        let SavedReminder {
            event,
            due,
            starts,
            title,
            host,
            guests,
        } = saved;
        Self {
            event,
            due,
            starts,
            title,
            host,
            guests,
        }
    }
}
