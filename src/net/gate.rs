//! Who may come in: bans, and the limits on each address.

use std::collections::HashMap;
use std::fmt;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use ipnet::IpNet;

use super::rate::{Allowance, Rate};
use crate::config::{AddressRange, ServerLimits};
use crate::english;
use crate::store::bans::Ban;

const MINUTE: Duration = Duration::from_secs(60);
const HOUR: Duration = Duration::from_secs(3600);
const FEWEST_TO_SWEEP: usize = 1024;

/// What a ban is aimed at.
#[derive(Debug, Clone, PartialEq)]
pub enum BanTarget {
    Account(String),
    Addresses(IpNet),
}

impl BanTarget {
    /// One IPv6 address stands for its /64, since its owner can pick any other from it.
    pub fn parse(text: &str) -> Self {
        match (text.parse::<IpAddr>(), text.parse::<AddressRange>()) {
            (Ok(address), _) => Self::Addresses(household(address)),
            (_, Ok(range)) => Self::Addresses(range.0),
            _ => Self::Account(text.to_owned()),
        }
    }

    pub fn matches(&self, address: IpAddr, account: Option<&str>) -> bool {
        match self {
            Self::Account(name) => {
                account.is_some_and(|account| account.eq_ignore_ascii_case(name))
            }
            Self::Addresses(range) => range.contains(&address),
        }
    }
}

impl fmt::Display for BanTarget {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Account(name) => name.fmt(f),
            Self::Addresses(range) => range.fmt(f),
        }
    }
}

/// The addresses that count as one.
fn household(address: IpAddr) -> IpNet {
    let address = address.to_canonical();
    IpNet::new_assert(address, if address.is_ipv4() { 32 } else { 64 }).trunc()
}

#[derive(Clone, Copy)]
pub enum Act {
    Login,
    FailedLogin,
    Creation,
}

struct Visitor {
    connections: usize,
    /// By [`Act`].
    allowances: [Allowance; 3],
}

/// Each refusal is a sentence for the one refused.
pub struct Gate {
    connections_per_address: usize,
    /// By [`Act`].
    rates: [Rate; 3],
    visitors: HashMap<IpNet, Visitor>,
    sweep_at: usize,
    bans: Vec<(BanTarget, String)>,
}

impl Gate {
    pub fn new(limits: &ServerLimits) -> Self {
        Self {
            connections_per_address: limits.connections_per_address.get(),
            rates: [
                Rate::new(limits.logins_per_minute, MINUTE),
                Rate::new(limits.failed_logins_per_hour(), HOUR),
                Rate::new(limits.accounts_per_hour(), HOUR),
            ],
            visitors: HashMap::new(),
            sweep_at: FEWEST_TO_SWEEP,
            bans: Vec::new(),
        }
    }

    pub fn set_bans(&mut self, bans: Vec<Ban>) {
        self.bans = bans
            .into_iter()
            .map(|ban| (BanTarget::parse(&ban.target), ban.reason))
            .collect();
    }

    pub fn check_bans(&self, address: IpAddr, account: Option<&str>) -> Result<(), String> {
        match self
            .bans
            .iter()
            .find(|(target, _)| target.matches(address, account))
        {
            None => Ok(()),
            Some((_, reason)) if reason.is_empty() => {
                Err("You are banned from this server.".into())
            }
            Some((_, reason)) => Err(format!("You are banned from this server: {reason}")),
        }
    }

    /// Whoever is admitted must [`leave`](Self::leave).
    pub fn admit(&mut self, address: IpAddr, now: Instant) -> Result<(), String> {
        self.check_bans(address, None)?;
        self.sweep(now);
        let most = self.connections_per_address;
        let visitor = self.visitor(address, now);
        if visitor.connections >= most {
            return Err(
                "There are too many connections from your address. Close one and try again.".into(),
            );
        }
        visitor.connections += 1;
        Ok(())
    }

    pub fn leave(&mut self, address: IpAddr) {
        if let Some(visitor) = self.visitors.get_mut(&household(address)) {
            visitor.connections -= 1;
        }
    }

    pub fn check(&mut self, address: IpAddr, act: Act, now: Instant) -> Result<(), String> {
        let rate = self.rates[act as usize];
        let Some(wait) = self.visitor(address, now).allowances[act as usize].wait(rate, now) else {
            return Ok(());
        };
        let what = ["logins", "wrong passwords", "new characters"][act as usize];
        let wait = english::duration(wait.as_millis() as u64 + 1);
        Err(format!(
            "Too many {what} from your address. Try again in about {wait}."
        ))
    }

    pub fn count(&mut self, address: IpAddr, act: Act, now: Instant) {
        let rate = self.rates[act as usize];
        self.visitor(address, now).allowances[act as usize].spend(rate, now);
    }

    fn visitor(&mut self, address: IpAddr, now: Instant) -> &mut Visitor {
        let stranger = Visitor {
            connections: 0,
            allowances: [Allowance::new(now); 3],
        };
        self.visitors.entry(household(address)).or_insert(stranger)
    }

    /// Forgets the addresses of which there is nothing to remember, whenever their number has doubled.
    fn sweep(&mut self, now: Instant) {
        if self.visitors.len() >= self.sweep_at {
            self.visitors.retain(|_, visitor| {
                visitor.connections > 0
                    || !visitor
                        .allowances
                        .iter()
                        .all(|allowance| allowance.is_whole(now))
            });
            self.sweep_at = FEWEST_TO_SWEEP.max(2 * self.visitors.len());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use super::*;

    fn ip(text: &str) -> IpAddr {
        text.parse().unwrap()
    }

    #[test]
    fn an_ipv6_network_shares_one_limit() {
        let (mut gate, now) = (Gate::new(&ServerLimits::default()), Instant::now());
        for host in 0..32 {
            gate.admit(ip(&format!("2001:db8::{host}")), now).unwrap();
        }
        assert!(gate.admit(ip("2001:db8::ffff:1"), now).is_err());
        assert!(gate.admit(ip("2001:db8:0:1::1"), now).is_ok());
        gate.leave(ip("2001:db8::1"));
        assert!(gate.admit(ip("2001:db8::ffff:1"), now).is_ok());
    }

    #[test]
    fn visitors_are_forgotten_but_their_wrong_passwords_are_not() {
        let (mut gate, now, guesser) = (
            Gate::new(&ServerLimits::default()),
            Instant::now(),
            ip("192.0.2.1"),
        );
        (0..20).for_each(|_| gate.count(guesser, Act::FailedLogin, now));
        for address in (0..10_000).map(|n| Ipv4Addr::from_bits(n).into()) {
            gate.admit(address, now).unwrap();
            gate.leave(address);
        }
        assert!(gate.visitors.len() <= FEWEST_TO_SWEEP);
        assert!(
            gate.check(guesser, Act::FailedLogin, now)
                .unwrap_err()
                .contains("three minutes")
        );
        assert!(
            gate.check(guesser, Act::FailedLogin, now + 3 * MINUTE)
                .is_ok()
        );
    }

    #[test]
    fn a_ban_is_of_a_name_an_address_or_a_range() {
        assert!(BanTarget::parse("bob").matches(ip("192.0.2.1"), Some("Bob")));
        assert!(BanTarget::parse("192.0.2.77/24").matches(ip("192.0.2.1"), None));
        assert!(!BanTarget::parse("192.0.2.77").matches(ip("192.0.2.1"), Some("Bob")));
        assert_eq!(BanTarget::parse("2001:db8::5").to_string(), "2001:db8::/64");
    }
}
