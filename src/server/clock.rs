//! The game's time. It starts as the wall clock's, and from then on only counts what has elapsed.

use std::time::{Instant, SystemTime};

use crate::store::clock::ClockReading;
use crate::world::Millis;

/// A clock that nobody can set.
pub struct GameClock {
    at_start: Millis,
    started: Instant,
    boot_id: Option<String>,
}

impl GameClock {
    /// Goes on from the last run's last reading, with the time that the server was down added.
    pub fn resume(saved: Option<ClockReading>) -> Self {
        let boot_id = std::fs::read_to_string("/proc/sys/kernel/random/boot_id").ok();
        let mut clock = Self {
            at_start: wall_ms(),
            started: Instant::now(),
            boot_id,
        };
        if let Some(saved) = saved {
            clock.at_start = saved.game_ms + downtime(&saved, &clock.reading());
        }
        clock
    }

    pub fn now(&self) -> Millis {
        self.at_start + self.started.elapsed().as_millis() as Millis
    }

    pub fn reading(&self) -> ClockReading {
        let uptime = rustix::time::clock_gettime(rustix::time::ClockId::Monotonic);
        ClockReading {
            game_ms: self.now(),
            wall_ms: wall_ms(),
            boot_id: self.boot_id.clone(),
            uptime_ms: (uptime.tv_sec * 1000 + uptime.tv_nsec / 1_000_000) as Millis,
        }
    }
}

pub fn wall_ms() -> Millis {
    let elapsed = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    elapsed.as_millis() as Millis
}

/// The wall clock is believed only when the machine has restarted, and never that time ran backwards.
fn downtime(then: &ClockReading, now: &ClockReading) -> Millis {
    let is_same_boot = now.boot_id.is_some() && now.boot_id == then.boot_id;
    if is_same_boot && now.uptime_ms >= then.uptime_ms {
        now.uptime_ms - then.uptime_ms
    } else {
        now.wall_ms.saturating_sub(then.wall_ms)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn downtime_follows_the_wall_clock_only_forwards_and_only_across_a_reboot() {
        let reading = |boot_id: Option<&str>, uptime_ms, wall_ms| ClockReading {
            game_ms: 0,
            wall_ms,
            boot_id: boot_id.map(String::from),
            uptime_ms,
        };
        let then = reading(Some("a"), 100, 5000);
        assert_eq!(downtime(&then, &reading(Some("a"), 130, 9000)), 30);
        assert_eq!(downtime(&then, &reading(Some("a"), 130, 1000)), 30);
        assert_eq!(downtime(&then, &reading(Some("b"), 130, 9000)), 4000);
        assert_eq!(downtime(&then, &reading(Some("b"), 130, 1000)), 0);
        let unknown = reading(None, 100, 5000);
        assert_eq!(downtime(&unknown, &reading(None, 130, 9000)), 4000);
    }
}
