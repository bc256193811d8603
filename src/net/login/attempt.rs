//! Checking and setting passwords, within the limits on an address. Each error is a sentence for the player.

use std::time::Instant;

use super::names;
use crate::net::ServerState;
use crate::net::connection::Connection;
use crate::net::gate::Act;
use crate::store::accounts::{self, Account};
use crate::store::passwords;

pub struct LoginAttempt<'a> {
    pub server: &'a ServerState,
    pub connection: &'a Connection,
}

impl LoginAttempt<'_> {
    pub async fn find(&self, name: &str) -> Result<Option<Account>, String> {
        let name = name.to_owned();
        self.server
            .store
            .read(move |db| accounts::find(db, &name))
            .await
            .map_err(apologise)
    }

    pub async fn connect(&self, name: &str, password: &str) -> Result<Account, String> {
        self.charge(&[Act::Login])?;
        let Some(account) = self.find(name).await? else {
            return Err(
                "Nobody here has that name. To make a character, type 'create NAME PASSWORD'."
                    .into(),
            );
        };
        self.check(Act::FailedLogin)?;
        let (password, hash) = (password.to_owned(), account.password_hash.clone());
        if !self
            .server
            .hashers
            .run(move |()| passwords::verify(&password, &hash))
            .await
            .map_err(apologise)?
        {
            tracing::info!(account = account.name, address = %self.connection.address, "wrong password");
            self.server.metrics.failed_logins.inc();
            self.server.gate.borrow_mut().count(
                self.connection.address,
                Act::FailedLogin,
                Instant::now(),
            );
            return Err("That password is wrong.".into());
        }
        self.server
            .gate
            .borrow()
            .check_bans(self.connection.address, Some(&account.name))?;
        Ok(account)
    }

    /// The name as it will be shown, if a character could be made with it now.
    pub async fn free_name(&self, typed: &str) -> Result<String, String> {
        let name = names::check(typed)?;
        match self.find(&name).await? {
            Some(account) => Err(taken(&account.name)),
            None => self.check(Act::Creation).map(|()| name),
        }
    }

    pub async fn create(&self, typed: &str, password: &str) -> Result<Account, String> {
        let name = self.free_name(typed).await?;
        passwords::check(password)?;
        self.charge(&[Act::Login, Act::Creation])?;
        let (hash, wanted) = (self.hash(password).await?, name.clone());
        let made = self
            .server
            .store
            .write(move |db| accounts::create(db, &wanted, &hash))
            .await
            .map_err(apologise)?;
        made.ok_or_else(|| taken(&name))
    }

    pub async fn change_password(&self, old: &str, new: &str) -> Result<(), String> {
        passwords::check(new)?;
        let name = self
            .connect(self.connection.account().unwrap_or_default(), old)
            .await?
            .name;
        let hash = self.hash(new).await?;
        self.server
            .store
            .write(move |db| accounts::set_password(db, &name, &hash))
            .await
            .map_err(apologise)
    }

    async fn hash(&self, password: &str) -> Result<String, String> {
        let (password, cost) = (password.to_owned(), self.server.config.password_cost);
        self.server
            .hashers
            .run(move |()| passwords::hash(&password, cost))
            .await
            .flatten()
            .map_err(apologise)
    }

    fn check(&self, act: Act) -> Result<(), String> {
        self.server
            .gate
            .borrow_mut()
            .check(self.connection.address, act, Instant::now())
    }

    fn charge(&self, acts: &[Act]) -> Result<(), String> {
        acts.iter().try_for_each(|&act| self.check(act))?;
        acts.iter().for_each(|&act| {
            self.server
                .gate
                .borrow_mut()
                .count(self.connection.address, act, Instant::now())
        });
        Ok(())
    }
}

fn taken(name: &str) -> String {
    format!("The name {name} is taken. If it is yours, type 'connect {name} PASSWORD'.")
}

fn apologise(error: anyhow::Error) -> String {
    tracing::error!("cannot use the accounts: {error:#}");
    "The server cannot do that just now, and nothing has changed. Please try again soon.".into()
}
