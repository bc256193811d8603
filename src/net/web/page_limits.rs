//! How often the site's pages may be asked for, by one address and by all.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use ipnet::IpNet;

use crate::config::ServerLimits;
use crate::net::rate::{Allowance, Rate};
use crate::store::addresses::household;

const MINUTE: Duration = Duration::from_secs(60);

/// Why a request is not answered.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Overuse {
    /// Its address may ask again after this long.
    ByAddress(Duration),
    ByEveryone,
}

/// What is left of each limit. Only a request that is let in is remembered, so the total bounds its size.
pub(super) struct PageLimits {
    rate_of_each: Rate,
    rate_of_all: Rate,
    each: HashMap<IpNet, Allowance>,
    all: Allowance,
    swept: Instant,
}

impl PageLimits {
    pub(super) fn new(limits: &ServerLimits, now: Instant) -> Self {
        Self {
            rate_of_each: Rate::new(limits.pages_per_minute, MINUTE),
            rate_of_all: Rate::new(limits.total_pages_per_minute, MINUTE),
            each: HashMap::new(),
            all: Allowance::new(now),
            swept: now,
        }
    }

    /// A refusal spends nothing, so one address cannot use up what is everyone's.
    pub(super) fn admit(&mut self, address: IpAddr, now: Instant) -> Result<(), Overuse> {
        if now >= self.swept + MINUTE {
            self.each.retain(|_, allowance| !allowance.is_whole(now));
            self.swept = now;
        }
        let home = household(address);
        let mut own = self.each.get(&home).copied().unwrap_or(Allowance::new(now));
        if let Some(wait) = own.wait(self.rate_of_each, now) {
            return Err(Overuse::ByAddress(wait));
        }
        if self.all.wait(self.rate_of_all, now).is_some() {
            return Err(Overuse::ByEveryone);
        }
        own.spend(self.rate_of_each, now);
        self.each.insert(home, own);
        self.all.spend(self.rate_of_all, now);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use super::*;

    #[test]
    fn a_crowd_of_addresses_is_held_to_the_total_and_then_forgotten() {
        let now = Instant::now();
        let mut limits = PageLimits::new(&ServerLimits::default(), now);
        for number in 0..10_000 {
            let expected = match number {
                ..3000 => Ok(()),
                _ => Err(Overuse::ByEveryone),
            };
            let address = Ipv4Addr::from_bits(number).into();
            assert_eq!(limits.admit(address, now), expected);
        }
        assert_eq!(limits.each.len(), 3000);
        let address = Ipv4Addr::LOCALHOST.into();
        assert_eq!(limits.admit(address, now + MINUTE), Ok(()));
        assert_eq!(limits.each.len(), 1);
    }
}
