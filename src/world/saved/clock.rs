//! Reading and setting the world's clock. Its setting is saved, so that it runs on while the server is down.

use super::format::SavedClock;
use super::keys::CLOCK_KEY;
use crate::world::definition::{Minute, WorldDate};
use crate::world::{ClockSetting, World};

impl World {
    pub fn minute(&self) -> Minute {
        self.clock.minute(self.now)
    }

    pub fn today(&self) -> WorldDate<'_> {
        self.library().calendar.date_at(self.minute())
    }

    pub(crate) fn put_clock_to(&mut self, minute: Minute) {
        self.set_clock(self.clock.put_to(minute, self.now));
    }

    /// Brings the saved setting into line with the calendar that is now in force.
    pub(super) fn regulate_clock(&mut self) {
        let saved: Option<SavedClock> = self.ledger.get(CLOCK_KEY);
        self.clock = saved.map_or(ClockSetting::GREENWICH, ClockSetting::from);
        self.set_clock(self.clock.under(&self.library().calendar, self.now));
    }

    fn set_clock(&mut self, setting: ClockSetting) {
        if setting != self.clock {
            self.clock = setting;
            self.ledger
                .stage(CLOCK_KEY.into(), Some(&SavedClock::from(setting)));
        }
    }
}
