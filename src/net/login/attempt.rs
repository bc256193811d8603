//! Checking and setting passwords, within the limits on an address. Each error is a sentence for the player.

use std::cell::RefMut;
use std::time::Instant;

use rusqlite::Connection as SqlConnection;
use tokio::sync::OwnedRwLockReadGuard;

use crate::net::connection::Connection;
use crate::net::gate::LoginProgress;
use crate::net::login_limits::LoginAllowances;
use crate::net::{ServerState, names};
use crate::store::accounts::{self, Account};
use crate::store::{addresses, passwords};

const OVERTAKEN: &str = "That account has just been changed. Please try again.";

/// What one connection does to prove or to make an account.
pub struct LoginAttempt<'a> {
    /// Has the store and the limits.
    pub server: &'a ServerState,
    /// The one that is asking.
    pub connection: &'a Connection,
}

/// An account that a connection has proved. Until this is dropped the operator's orders wait,
/// so that none falls between reading the account and entering the world.
pub struct ProvedAccount {
    /// As it is now.
    pub account: Account,
    _orders_wait: OwnedRwLockReadGuard<()>,
}

impl LoginAttempt<'_> {
    pub async fn find(&self, name: &str) -> Result<Option<Account>, String> {
        let name = name.to_owned();
        let found = self.server.store.read(move |db| accounts::find(db, &name));
        found.await.map_err(apologise)
    }

    pub async fn connect(&self, name: &str, password: &str) -> Result<ProvedAccount, String> {
        let account = self.verify(name, password).await?;
        self.check_bans(&account)?;
        let admitted = self.admit(move |db| accounts::read_again(db, &account));
        admitted.await?.ok_or_else(|| OVERTAKEN.into())
    }

    /// The name as it will be shown, if a character could be made with it now.
    pub async fn free_name(&self, typed: &str) -> Result<String, String> {
        let name = names::check(typed)?;
        if let Some(account) = self.find(&name).await? {
            return Err(taken(&account.name));
        }
        self.server.world_names.borrow().check_free(&name)?;
        let rates = &self.server.login_rates;
        self.allowances().check_creation(rates, Instant::now())?;
        Ok(name)
    }

    pub async fn create(&self, typed: &str, password: &str) -> Result<ProvedAccount, String> {
        let name = self.free_name(typed).await?;
        passwords::check(password)?;
        let rates = &self.server.login_rates;
        self.allowances().spend_creation(rates, Instant::now())?;
        let hash = self.hash(password).await?;
        let wanted = name.clone();
        let admitted = self.admit(move |db| accounts::create(db, &wanted, &hash));
        admitted.await?.ok_or_else(|| taken(&name))
    }

    pub async fn change_password(&self, old: &str, new: &str) -> Result<(), String> {
        passwords::check(new)?;
        let name = self.connection.account().unwrap_or_default();
        let account = self.verify(name, old).await?;
        let hash = self.hash(new).await?;
        let changed = self.server.store.write(move |db| {
            // The operator's reset must not be undone by whoever knew the password before it.
            if accounts::read_again(db, &account)?.is_none() {
                return Ok(Err(OVERTAKEN.into()));
            }
            accounts::set_password(db, &account.name, &hash).map(Ok)
        });
        changed.await.map_err(apologise)?
    }

    async fn verify(&self, name: &str, password: &str) -> Result<Account, String> {
        let address = self.connection.address;
        let name = name.to_owned();
        let found = self.server.store.read(move |db| {
            let is_regular = addresses::has_logged_in_from(db, &name, address)?;
            Ok((accounts::find(db, &name)?, is_regular))
        });
        let (Some(account), is_regular) = found.await.map_err(apologise)? else {
            let advice = "To make a character, type 'create NAME PASSWORD'.";
            return Err(format!("Nobody here has that name. {advice}"));
        };
        let rates = &self.server.login_rates;
        let now = Instant::now();
        let check = (self.allowances()).begin_check(&account.name, is_regular, rates, now)?;
        let password = password.to_owned();
        let hash = account.password_hash.clone();
        let verify = move |_: &mut ()| passwords::verify(&password, &hash);
        if self.server.hashers.run(verify).await.map_err(apologise)? {
            self.allowances().password_was_right(check, rates);
            return Ok(account);
        }
        self.allowances().password_was_wrong(check, rates);
        tracing::info!(account = account.name, %address, "wrong password");
        self.server.metrics.failed_logins.inc();
        Err("That password is wrong.".into())
    }

    /// Gives the connection whichever account the job returns, and notes where it came from.
    async fn admit(
        &self,
        job: impl FnOnce(&SqlConnection) -> rusqlite::Result<Option<Account>> + Send + 'static,
    ) -> Result<Option<ProvedAccount>, String> {
        let orders_wait = self.server.accounts_lock.clone().read_owned().await;
        let address = self.connection.address;
        let noted = self.server.store.write(move |db| {
            let account = job(db)?;
            if let Some(account) = &account {
                addresses::note_login(db, &account.name, address)?;
            }
            Ok(account)
        });
        let Some(account) = noted.await.map_err(apologise)? else {
            return Ok(None);
        };
        self.check_bans(&account)?;
        self.connection.set_account(&account.name);
        self.connection.role.set(account.role);
        (self.server).note_progress(self.connection, LoginProgress::Playing);
        Ok(Some(ProvedAccount {
            account,
            _orders_wait: orders_wait,
        }))
    }

    fn check_bans(&self, account: &Account) -> Result<(), String> {
        let gate = self.server.gate.borrow();
        gate.check_bans(self.connection.address, Some(&account.name))
    }

    async fn hash(&self, password: &str) -> Result<String, String> {
        let password = password.to_owned();
        let cost = self.server.config.password_cost;
        let hash = move |_: &mut ()| passwords::hash(&password, cost);
        let hashed = self.server.hashers.run(hash).await;
        hashed.flatten().map_err(apologise)
    }

    fn allowances(&self) -> RefMut<'_, LoginAllowances> {
        RefMut::map(self.server.gate.borrow_mut(), |gate| {
            &mut gate
                .household(self.connection.address, Instant::now())
                .logins
        })
    }
}

fn taken(name: &str) -> String {
    format!("The name {name} is taken. If it is yours, type 'connect {name} PASSWORD'.")
}

fn apologise(error: anyhow::Error) -> String {
    tracing::error!("cannot use the accounts: {error:#}");
    "The server cannot do that just now, and nothing has changed. Please try again soon.".into()
}
