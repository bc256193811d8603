//! The world's clock, which is worked out from the game's time and so costs nothing to keep.

use super::Millis;
use super::definition::{Almanac, Minute};

const MINUTE_MS: i64 = 60_000;

/// The game's time counts from a Thursday, and a week from its Monday.
const WEEKDAY_OF_EPOCH: i64 = 3;

/// What the world's clock read at one moment, and how fast it has gone since.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ClockSetting {
    /// The moment, in the game's time.
    pub at: Millis,
    /// What it read, in the world's milliseconds.
    pub read: i64,
    /// How many of those pass in one of the game's.
    pub pace: f64,
    /// The calendar's first minute, so that a change to that is noticed.
    pub first_minute: Option<Minute>,
}

impl ClockSetting {
    /// The clock of a world that declares no calendar.
    pub const GREENWICH: Self = Self {
        at: 0,
        read: WEEKDAY_OF_EPOCH * 24 * 60 * MINUTE_MS,
        pace: 1.0,
        first_minute: None,
    };

    fn reading(self, now: Millis) -> i64 {
        self.read + ((now as f64 - self.at as f64) * self.pace).floor() as i64
    }

    pub fn minute(self, now: Millis) -> Minute {
        self.reading(now).div_euclid(MINUTE_MS)
    }

    /// The game's time at which it comes to a minute.
    pub fn time_of(self, minute: Minute) -> Millis {
        let wait = ((minute * MINUTE_MS - self.read) as f64 / self.pace).ceil();
        let time = self.at.saturating_add_signed(wait as i64);
        // Rounding must not leave it a hair short.
        time + Millis::from(self.minute(time) < minute)
    }

    /// The same clock, put to a minute.
    pub fn put_to(self, minute: Minute, now: Millis) -> Self {
        Self {
            at: now,
            read: minute * MINUTE_MS,
            ..self
        }
    }

    /// The clock under a calendar that may have been edited. Only a new `starts` makes it jump.
    pub fn under(self, calendar: &Almanac, now: Millis) -> Self {
        let first_minute = calendar.first_minute();
        let mut setting = Self {
            first_minute,
            ..self
        };
        if calendar.pace != self.pace {
            setting.at = now;
            setting.read = self.reading(now);
            setting.pace = calendar.pace;
        }
        match first_minute {
            Some(minute) if first_minute != self.first_minute => setting.put_to(minute, now),
            _ => setting,
        }
    }
}
