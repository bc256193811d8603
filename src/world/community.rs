//! The little that is kept in memory of what players share out of character. The rest is in the store of messages.

use std::collections::BTreeMap;

use jiff::Timestamp;

use super::Millis;
use super::definition::{FileName, Key};

/// The channels, the reminders of events, and who looks after which of the world's files.
#[derive(Debug, Default, PartialEq)]
pub struct Community {
    /// Those that have a history or members of their own, by name.
    pub(super) channels: BTreeMap<String, Channel>,
    /// By when each is due, and then by the number of its event.
    pub(super) reminders: BTreeMap<(Timestamp, u64), Reminder>,
    /// The characters who own each file. Any of them may have been deleted since.
    pub(super) owners: BTreeMap<FileName, Vec<Key>>,
    /// The number of the latest edit that was made from inside the game.
    pub(super) last_edit: u64,
}

/// A channel, without its lines.
#[derive(Debug, Clone, PartialEq)]
pub struct Channel {
    /// Who started it.
    pub founder: Option<Key>,
    /// The number of its newest line.
    pub last_line: u64,
    /// When it was started, last spoken on or closed.
    pub last_used: Millis,
    /// Who may be on it.
    pub access: ChannelAccess,
}

/// Who may be on a channel.
#[derive(Debug, Clone, PartialEq)]
pub enum ChannelAccess {
    /// Whoever likes. Their profile says that they have joined.
    Open,
    Private(Membership),
    /// It was private. The name rests a while, so that nobody speaks in the open who thinks that they do not.
    Closed,
}

/// Who belongs to a private channel. Any of them may have been deleted since.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Membership {
    /// The first is its owner, and the rest are in the order in which they joined.
    pub members: Vec<Key>,
    /// Those who may join.
    pub invited: Vec<Key>,
}

/// All that it takes to remind people of an event, since a timer cannot read the calendar.
#[derive(Debug, Clone, PartialEq)]
pub struct Reminder {
    /// The event's number.
    pub event: u64,
    /// When the reminder is to be given.
    pub due: Timestamp,
    /// When the event begins.
    pub starts: Timestamp,
    /// The event's title.
    pub title: String,
    /// Who wrote that.
    pub host: Key,
    /// Who has signed up.
    pub guests: Vec<Key>,
}

impl Community {
    pub fn channel(&self, name: &str) -> Option<&Channel> {
        self.channels.get(name)
    }

    pub fn channels(&self) -> impl Iterator<Item = (&str, &Channel)> {
        let all = self.channels.iter();
        all.map(|(name, channel)| (name.as_str(), channel))
    }

    /// Who belongs to a channel, if it is private.
    pub fn membership(&self, name: &str) -> Option<&Membership> {
        match &self.channel(name)?.access {
            ChannelAccess::Private(membership) => Some(membership),
            ChannelAccess::Open | ChannelAccess::Closed => None,
        }
    }

    pub fn next_reminder(&self) -> Option<&Reminder> {
        self.reminders.values().next()
    }

    pub(super) fn put_reminder(&mut self, reminder: Reminder) {
        self.reminders
            .insert((reminder.due, reminder.event), reminder);
    }
}
