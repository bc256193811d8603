//! The record of the world's clock.

use serde::{Deserialize, Serialize};

use crate::world::{ClockSetting, Millis};

/// A [`ClockSetting`] as it is written.
#[derive(Serialize, Deserialize)]
pub(in crate::world::saved) struct SavedClock {
    at: Millis,
    read: i64,
    pace: f64,
    #[serde(default)]
    first_minute: Option<i64>,
}

impl From<ClockSetting> for SavedClock {
    fn from(
        ClockSetting {
            at,
            read,
            pace,
            first_minute,
        }: ClockSetting,
    ) -> Self {
        Self {
            at,
            read,
            pace,
            first_minute,
        }
    }
}

impl From<SavedClock> for ClockSetting {
    fn from(
        SavedClock {
            at,
            read,
            pace,
            first_minute,
        }: SavedClock,
    ) -> Self {
        Self {
            at,
            read,
            pace,
            first_minute,
        }
    }
}
