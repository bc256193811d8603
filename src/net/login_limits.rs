//! The limits on logins from one address, which hold back a guesser and let the neighbours in.
//!
//! Nothing is counted against an account as such, so no guesser can lock its owner out from
//! elsewhere. Each refusal is a sentence for the one refused.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::time::{Duration, Instant};

use super::rate::{Allowance, Rate};
use crate::config::ServerLimits;
use crate::english;
use crate::world::{AccountId, Character};

const MINUTE: Duration = Duration::from_secs(60);
const HOUR: Duration = Duration::from_secs(3600);
/// An address may use up the wrong passwords of so many accounts before it counts as spraying.
const ACCOUNTS_BEFORE_SPRAYING: NonZeroU32 = NonZeroU32::new(3).unwrap();
/// The wrong passwords in an hour that are then left to each account that is known there.
const TYPOS_BESIDE_A_SPRAYER: u32 = 3;

const LOGINS: &str = "logins";
const WRONG_PASSWORDS: &str = "wrong passwords";

/// The rates that every address is held to.
#[derive(Clone, Copy)]
pub struct LoginRates {
    logins: Rate,
    creations: Rate,
    wrong_for_one_account: Rate,
    wrong_in_all: Rate,
}

impl LoginRates {
    pub fn new(limits: &ServerLimits) -> Self {
        let wrong = limits.failed_logins_per_hour();
        Self {
            logins: Rate::new(limits.logins_per_minute, MINUTE),
            creations: Rate::new(limits.accounts_per_hour(), HOUR),
            wrong_for_one_account: Rate::new(wrong, HOUR),
            wrong_in_all: Rate::new(wrong.saturating_mul(ACCOUNTS_BEFORE_SPRAYING), HOUR),
        }
    }
}

/// An account, by the character that someone has named. Guesses are counted for each, since to be refused as one
/// after guessing at another would show that they share an account.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct LoginName {
    /// Whose password it takes.
    pub account: AccountId,
    /// Their name.
    pub character: Box<str>,
}

impl LoginName {
    pub fn of(character: &Character) -> Self {
        Self {
            account: character.account,
            character: character.name.text().into(),
        }
    }
}

/// Leave to check one password. It counts as wrong until it is known to be right, so that
/// guesses sent all at once, or abandoned halfway, gain nothing.
pub struct PasswordCheck {
    account: LoginName,
    is_from_sprayer: bool,
}

/// What one address has left.
pub struct LoginAllowances {
    logins: Allowance,
    creations: Allowance,
    wrong_in_all: Allowance,
    wrong_by_account: BTreeMap<LoginName, Allowance>,
}

impl LoginAllowances {
    pub fn new(now: Instant) -> Self {
        Self {
            logins: Allowance::new(now),
            creations: Allowance::new(now),
            wrong_in_all: Allowance::new(now),
            wrong_by_account: BTreeMap::new(),
        }
    }

    pub fn is_whole(&self, now: Instant) -> bool {
        let fixed = [&self.logins, &self.creations, &self.wrong_in_all];
        let mut all = fixed.into_iter().chain(self.wrong_by_account.values());
        all.all(|allowance| allowance.is_whole(now))
    }

    pub fn check_creation(&self, rates: &LoginRates, now: Instant) -> Result<(), String> {
        refuse_for(self.creations.wait(rates.creations, now), "new characters")
    }

    /// For a login that needs no password.
    pub fn spend_login(&mut self, rates: &LoginRates, now: Instant) -> Result<(), String> {
        refuse_for(self.logins.wait(rates.logins, now), LOGINS)?;
        self.logins.spend(rates.logins, now);
        Ok(())
    }

    pub fn spend_creation(&mut self, rates: &LoginRates, now: Instant) -> Result<(), String> {
        refuse_for(self.logins.wait(rates.logins, now), LOGINS)?;
        self.check_creation(rates, now)?;
        self.logins.spend(rates.logins, now);
        self.creations.spend(rates.creations, now);
        Ok(())
    }

    /// `is_regular` says that the account has logged in from this address before.
    pub fn begin_check(
        &mut self,
        account: &LoginName,
        is_regular: bool,
        rates: &LoginRates,
        now: Instant,
    ) -> Result<PasswordCheck, String> {
        self.wrong_by_account.retain(|_, left| !left.is_whole(now));
        let sprayer_wait = self.wrong_in_all.wait(rates.wrong_in_all, now);
        let own = self.wrong_by_account.get(account);
        let own_wait = own.and_then(|left| left.wait(rates.wrong_for_one_account, now));
        let wait = if is_regular {
            own_wait
        } else {
            own_wait.max(sprayer_wait)
        };
        refuse_for(wait, WRONG_PASSWORDS)?;
        refuse_for(self.logins.wait(rates.logins, now), LOGINS)?;
        self.logins.spend(rates.logins, now);
        let left = self.wrong_by_account.entry(account.clone());
        let left = left.or_insert(Allowance::new(now));
        if sprayer_wait.is_some() {
            left.spend_share(TYPOS_BESIDE_A_SPRAYER, rates.wrong_for_one_account, now);
        } else {
            left.spend(rates.wrong_for_one_account, now);
            self.wrong_in_all.spend(rates.wrong_in_all, now);
        }
        Ok(PasswordCheck {
            account: account.clone(),
            is_from_sprayer: sprayer_wait.is_some(),
        })
    }

    /// The guesses at a password that has been reset say nothing of the new one.
    pub fn forgive(&mut self, account: AccountId) {
        self.wrong_by_account
            .retain(|login, _| login.account != account);
    }

    pub fn password_was_right(&mut self, check: PasswordCheck, rates: &LoginRates) {
        if check.is_from_sprayer {
            self.wrong_by_account.remove(&check.account);
            return;
        }
        self.wrong_in_all.refund(rates.wrong_in_all);
        if let Some(left) = self.wrong_by_account.get_mut(&check.account) {
            left.refund(rates.wrong_for_one_account);
        }
    }

    /// Wrong passwords leave the neighbours their logins, unless nothing else is slowing a sprayer.
    pub fn password_was_wrong(&mut self, check: PasswordCheck, rates: &LoginRates) {
        if !check.is_from_sprayer {
            self.logins.refund(rates.logins);
        }
    }
}

fn refuse_for(wait: Option<Duration>, what: &str) -> Result<(), String> {
    let Some(wait) = wait else { return Ok(()) };
    let wait = english::duration(wait.as_millis() as u64 + 1);
    Err(format!(
        "Too many {what} from your address. Try again in about {wait}."
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn login(number: u32) -> LoginName {
        LoginName {
            account: AccountId(number.into()),
            character: "Ann".into(),
        }
    }

    /// How many wrong passwords are checked in an hour, trying the accounts in turn ten times a second.
    fn guesses_in_an_hour(accounts: u32, is_regular: bool) -> usize {
        let rates = LoginRates::new(&ServerLimits::default());
        let start = Instant::now();
        let mut left = LoginAllowances::new(start);
        let mut checked = 0;
        for n in 0..36_000 {
            let now = start + Duration::from_millis(100) * n;
            let account = login(n % accounts);
            if let Ok(check) = left.begin_check(&account, is_regular, &rates, now) {
                left.password_was_wrong(check, &rates);
                checked += 1;
            }
        }
        checked
    }

    #[test]
    fn a_guesser_gets_the_first_allowance_and_an_hours_more() {
        assert_eq!(guesses_in_an_hour(1, true), 20 + 19);
        assert_eq!(guesses_in_an_hour(1000, false), 60 + 59);
    }

    #[test]
    fn a_sprayer_gets_three_guesses_at_each_regular_and_three_more_in_an_hour() {
        assert!(guesses_in_an_hour(100, true) <= 60 + 59 + 100 * (3 + 3));
    }

    #[test]
    fn a_sprayers_neighbour_may_mistype_twice_and_a_reset_password_may_be_tried_at_once() {
        let rates = LoginRates::new(&ServerLimits::default());
        let now = Instant::now();
        let mut left = LoginAllowances::new(now);
        for account in [1, 2, 3].repeat(20).into_iter().chain([4, 4]) {
            let check = left
                .begin_check(&login(account), true, &rates, now)
                .unwrap();
            left.password_was_wrong(check, &rates);
        }
        assert!(left.begin_check(&login(4), true, &rates, now).is_ok());
        assert!(left.begin_check(&login(1), true, &rates, now).is_err());
        left.forgive(AccountId(1));
        assert!(left.begin_check(&login(1), true, &rates, now).is_ok());
    }

    #[test]
    fn guesses_that_are_never_finished_still_count() {
        let rates = LoginRates::new(&ServerLimits::default());
        let now = Instant::now();
        let mut left = LoginAllowances::new(now);
        for _ in 0..20 {
            assert!(left.begin_check(&login(1), true, &rates, now).is_ok());
        }
        let refusal = left
            .begin_check(&login(1), true, &rates, now + MINUTE)
            .err();
        assert!(refusal.unwrap().contains("wrong passwords"));
    }
}
