//! Changing channels and reminders, each of which is a record of its own.

use super::format::{SavedChannel, SavedReminder};
use super::keys::{CHANNEL_PREFIX, LAST_EDIT_KEY, OWNERS_PREFIX, REMINDER_PREFIX};
use super::records::{Record, to_json};
use crate::world::definition::Key;
use crate::world::{Channel, Community, Reminder, World};

fn channel_key(name: &str) -> Key {
    format!("{CHANNEL_PREFIX}{name}").into()
}

fn reminder_key(event: u64) -> Key {
    format!("{REMINDER_PREFIX}{event}").into()
}

impl Channel {
    /// Its record, for when no game is running.
    pub fn record(&self, name: &str) -> Record {
        Record {
            key: channel_key(name),
            value: to_json(&SavedChannel::from(self)),
        }
    }
}

impl Community {
    pub(super) fn restore(&mut self, key: &str, json: &str) -> serde_json::Result<()> {
        if let Some(name) = key.strip_prefix(CHANNEL_PREFIX) {
            let saved: SavedChannel = serde_json::from_str(json)?;
            self.channels.insert(name.to_owned(), saved.into());
        } else if let Some(file) = key.strip_prefix(OWNERS_PREFIX) {
            self.owners
                .insert(file.to_owned().into(), serde_json::from_str(json)?);
        } else if key == LAST_EDIT_KEY {
            self.last_edit = serde_json::from_str(json)?;
        } else {
            self.put_reminder(serde_json::from_str::<SavedReminder>(json)?.into());
        }
        Ok(())
    }
}

impl World {
    /// Adds a channel, or replaces the one of that name.
    pub(crate) fn put_channel(&mut self, name: &str, channel: Channel) {
        self.ledger
            .stage(channel_key(name), Some(&SavedChannel::from(&channel)));
        self.community.channels.insert(name.to_owned(), channel);
    }

    pub(crate) fn remove_channel(&mut self, name: &str) {
        self.ledger.stage(channel_key(name), None::<&()>);
        self.community.channels.remove(name);
    }

    /// Replaces any that its event has.
    pub(crate) fn set_reminder(&mut self, reminder: Reminder) {
        self.cancel_reminder(reminder.event);
        self.ledger.stage(
            reminder_key(reminder.event),
            Some(&SavedReminder::from(&reminder)),
        );
        self.community.put_reminder(reminder);
    }

    pub(crate) fn cancel_reminder(&mut self, event: u64) {
        self.ledger.stage(reminder_key(event), None::<&()>);
        self.community
            .reminders
            .retain(|_, reminder| reminder.event != event);
    }
}
