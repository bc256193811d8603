//! Rates, each kept as the one instant at which its whole allowance is back.

use std::num::NonZeroU32;
use std::time::{Duration, Instant};

/// So many in each period, all of which may come at once.
#[derive(Clone, Copy)]
pub struct Rate {
    period: Duration,
    interval: Duration,
}

impl Rate {
    pub fn new(count: NonZeroU32, period: Duration) -> Self {
        Self {
            period,
            interval: period / count.get(),
        }
    }
}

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
        let owed = self.whole_at.saturating_duration_since(now) + rate.interval;
        owed.checked_sub(rate.period).filter(|wait| !wait.is_zero())
    }

    pub fn spend(&mut self, rate: Rate, now: Instant) {
        self.whole_at = self.whole_at.max(now) + rate.interval;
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
        let (start, second) = (Instant::now(), Duration::from_secs(1));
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
