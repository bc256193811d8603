//! Who may come in: bans, and what is remembered of each address.

use std::collections::{BTreeMap, HashMap};
use std::net::IpAddr;
use std::time::Instant;

use ipnet::IpNet;

use super::login_limits::LoginAllowances;
use super::rate::Allowance;
use crate::config::ServerLimits;
use crate::game::{AccountId, SessionId};
use crate::store::addresses::household;
use crate::store::bans::Ban;

const FEWEST_TO_SWEEP: usize = 1024;

/// How far a connection has come. Those that have come least far give way first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LoginProgress {
    Silent,
    /// It last typed a line at that time.
    Typing(Instant),
    Playing,
}

/// What is remembered of one address.
pub struct Household {
    connections: BTreeMap<SessionId, LoginProgress>,
    /// What it has left of the limits on logins.
    pub logins: LoginAllowances,
    /// What it has left of the budget of work.
    pub work: Allowance,
}

/// The bans and the households. Each refusal is a sentence for the one refused.
pub struct Gate {
    connections_per_address: usize,
    households: HashMap<IpNet, Household>,
    sweep_at: usize,
    bans: Vec<Ban>,
}

impl Gate {
    pub fn new(limits: &ServerLimits) -> Self {
        Self {
            connections_per_address: limits.connections_per_address.get(),
            households: HashMap::new(),
            sweep_at: FEWEST_TO_SWEEP,
            bans: Vec::new(),
        }
    }

    pub fn set_bans(&mut self, bans: Vec<Ban>) {
        self.bans = bans;
    }

    pub fn check_bans(&self, address: IpAddr, account: Option<AccountId>) -> Result<(), String> {
        let mut bans = self.bans.iter();
        match bans.find(|ban| ban.target.matches(address, account)) {
            None => Ok(()),
            Some(ban) if ban.reason.is_empty() => Err("You are banned from this server.".into()),
            Some(ban) => Err(format!("You are banned from this server: {}", ban.reason)),
        }
    }

    /// Whoever is admitted must [`leave`](Self::leave). If the address is at its limit, this
    /// returns a connection that has not logged in, which the caller must close.
    pub fn admit(
        &mut self,
        address: IpAddr,
        session: SessionId,
        now: Instant,
    ) -> Result<Option<SessionId>, String> {
        self.check_bans(address, None)?;
        self.sweep(now);
        let most = self.connections_per_address;
        let connections = &mut self.household(address, now).connections;
        let mut displaced = None;
        if connections.len() >= most {
            let idlest = connections.iter().min_by_key(|(_, progress)| **progress);
            let Some((&idlest, LoginProgress::Silent | LoginProgress::Typing(_))) = idlest else {
                let why = "There are too many connections from your address.";
                return Err(format!("{why} Close one and try again."));
            };
            connections.remove(&idlest);
            displaced = Some(idlest);
        }
        connections.insert(session, LoginProgress::Silent);
        Ok(displaced)
    }

    /// Counts a connection that an earlier binary admitted, whatever the limit is now.
    pub fn readmit(&mut self, address: IpAddr, session: SessionId, progress: LoginProgress) {
        let household = self.household(address, Instant::now());
        household.connections.insert(session, progress);
    }

    pub fn note_progress(&mut self, address: IpAddr, session: SessionId, latest: LoginProgress) {
        if let Some(household) = self.households.get_mut(&household(address))
            && let Some(progress) = household.connections.get_mut(&session)
        {
            *progress = latest;
        }
    }

    pub fn leave(&mut self, address: IpAddr, session: SessionId) {
        if let Some(household) = self.households.get_mut(&household(address)) {
            household.connections.remove(&session);
        }
    }

    pub fn household(&mut self, address: IpAddr, now: Instant) -> &mut Household {
        let known = self.households.entry(household(address));
        known.or_insert_with(|| Household {
            connections: BTreeMap::new(),
            logins: LoginAllowances::new(now),
            work: Allowance::new(now),
        })
    }

    /// Forgets the wrong passwords that any address has given for an account.
    pub fn forgive(&mut self, account: AccountId) {
        for household in self.households.values_mut() {
            household.logins.forgive(account);
        }
    }

    /// Forgets the addresses of which there is nothing to remember, whenever their number has doubled.
    fn sweep(&mut self, now: Instant) {
        if self.households.len() >= self.sweep_at {
            self.households.retain(|_, household| {
                !household.connections.is_empty()
                    || !household.logins.is_whole(now)
                    || !household.work.is_whole(now)
            });
            self.sweep_at = FEWEST_TO_SWEEP.max(2 * self.households.len());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use super::*;
    use crate::net::login_limits::{LoginName, LoginRates};

    fn ip(text: &str) -> IpAddr {
        text.parse().unwrap()
    }

    #[test]
    fn an_ipv6_network_shares_one_limit() {
        let mut gate = Gate::new(&ServerLimits::default());
        let now = Instant::now();
        for host in 0..32 {
            let address = ip(&format!("2001:db8::{host}"));
            gate.admit(address, SessionId(host), now).unwrap();
            gate.note_progress(address, SessionId(host), LoginProgress::Playing);
        }
        let late = SessionId(99);
        let neighbour = ip("2001:db8::ffff:1");
        assert!(gate.admit(neighbour, late, now).is_err());
        assert_eq!(gate.admit(ip("2001:db8:0:1::1"), late, now), Ok(None));
        gate.leave(ip("2001:db8::1"), SessionId(1));
        assert_eq!(gate.admit(neighbour, late, now), Ok(None));
    }

    #[test]
    fn addresses_are_forgotten_but_their_wrong_passwords_are_not() {
        let mut gate = Gate::new(&ServerLimits::default());
        let rates = LoginRates::new(&ServerLimits::default());
        let now = Instant::now();
        let guess = |gate: &mut Gate| {
            let logins = &mut gate.household(ip("192.0.2.1"), now).logins;
            logins
                .begin_check(
                    &LoginName {
                        account: AccountId(1),
                        character: "ann".into(),
                    },
                    false,
                    &rates,
                    now,
                )
                .err()
        };
        for _ in 0..20 {
            assert_eq!(guess(&mut gate), None);
        }
        for number in 0..10_000 {
            let address = Ipv4Addr::from_bits(number).into();
            gate.admit(address, SessionId(0), now).unwrap();
            gate.leave(address, SessionId(0));
        }
        assert!(gate.households.len() <= FEWEST_TO_SWEEP);
        assert!(guess(&mut gate).unwrap().contains("three minutes"));
    }
}
