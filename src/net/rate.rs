//! Rates, each kept as the one instant at which its whole allowance is back.

use std::num::NonZeroU32;
use std::time::{Duration, Instant};

/// So many in each period, all of which may come at once.
#[derive(Clone, Copy)]
pub struct Rate {
    period: Duration,
    count: u32,
    interval: Duration,
}

impl Rate {
    pub fn new(count: NonZeroU32, period: Duration) -> Self {
        Self {
            period,
            count: count.get(),
            interval: period / count.get(),
        }
    }
}

/// How much of a [`Rate`] someone has left.
#[derive(Clone, Copy)]
pub struct Allowance {
    whole_at: Instant,
}

impl Allowance {
    pub fn new(now: Instant) -> Self {
        Self { whole_at: now }
    }

    /// How long until one more is allowed, if it is not yet.
    pub fn wait(self, rate: Rate, now: Instant) -> Option<Duration> {
        let owed = self.until_whole(now) + rate.interval;
        owed.checked_sub(rate.period).filter(|wait| !wait.is_zero())
    }

    pub fn spend(&mut self, rate: Rate, now: Instant) {
        self.whole_at = self.whole_at.max(now) + rate.interval;
    }

    /// Spends any number, and returns how long until that is within the rate, up to `longest`.
    pub fn borrow(&mut self, count: u32, rate: Rate, longest: Duration, now: Instant) -> Duration {
        let owed = self.until_whole(now) + rate.period * count / rate.count;
        let owed = owed.min(rate.period + longest);
        self.whole_at = now + owed;
        owed.saturating_sub(rate.period)
    }

    /// Spends one of so many equal shares of the whole allowance.
    pub fn spend_share(&mut self, shares: u32, rate: Rate, now: Instant) {
        self.whole_at = self.whole_at.max(now) + rate.interval.max(rate.period / shares);
    }

    /// Undoes one [`spend`](Self::spend).
    pub fn refund(&mut self, rate: Rate) {
        self.whole_at -= rate.interval;
    }

    pub fn until_whole(self, now: Instant) -> Duration {
        self.whole_at.saturating_duration_since(now)
    }

    pub fn is_whole(self, now: Instant) -> bool {
        self.whole_at <= now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_allowed_and_then_the_steady_rate() {
        let start = Instant::now();
        let second = Duration::from_secs(1);
        let rate = Rate::new(4.try_into().unwrap(), second);
        let mut allowance = Allowance::new(start);
        let later = start + 100 * second;
        for _ in 0..4 {
            assert_eq!(allowance.wait(rate, later), None);
            allowance.spend(rate, later);
        }
        assert_eq!(allowance.wait(rate, later), Some(second / 4));
        assert_eq!(allowance.wait(rate, later + second / 4), None);
        assert!(allowance.is_whole(later + second));
    }
}
