//! Checking and setting passwords, within the limits on an address. Each error is a sentence for the player.

use std::cell::RefMut;
use std::sync::Arc;
use std::time::Instant;

use rusqlite::Connection as SqlConnection;
use tokio::sync::OwnedRwLockReadGuard;

use crate::game::{AccountId, Game, Looks, Role, Welcome};
use crate::grammar::first_word;
use crate::net::ServerState;
use crate::net::connection::Connection;
use crate::net::gate::LoginProgress;
use crate::net::login_limits::{LoginAllowances, LoginName};
use crate::net::password_trace::PasswordTrace;
use crate::store::accounts::{self, Account};
use crate::store::{addresses, passwords};
use crate::world::definition::Key;
use crate::world::{Character, CharacterName, NameMiss};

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
    pub role: Role,
    /// The one of its characters that was named.
    pub character: Arc<Character>,
    /// Whether both have just been made.
    pub welcome: Welcome,
    _orders_wait: OwnedRwLockReadGuard<()>,
}

impl LoginAttempt<'_> {
    /// The character with just this name, if there is one.
    pub async fn find(&self, name: &str) -> Result<Option<Arc<Character>>, String> {
        let name = name.to_owned();
        self.ask(move |game| game.world().cast().called(&name).cloned())
            .await
    }

    /// The character whom a line begins by naming, and the rest of it.
    pub async fn leading(&self, line: &str) -> Result<Option<(Arc<Character>, String)>, String> {
        let line = line.to_owned();
        let found = self.ask(move |game| {
            let cast = game.world().cast();
            let (first, rest) = first_word(&line);
            match (cast.leading(&line), cast.called(first)) {
                // A password that begins "ann" must go on working for Mary when Mary Ann is made.
                (_, Some(character)) => Ok(Some((character.clone(), rest.to_owned()))),
                (Ok((character, rest)), None) => Ok(Some((character.clone(), rest.to_owned()))),
                (Err(NameMiss::Nobody), None) => Ok(None),
                (Err(several), None) => Err(several.sentence("")),
            }
        });
        found.await?
    }

    pub async fn connect(
        &self,
        character: &Character,
        password: &str,
    ) -> Result<ProvedAccount, String> {
        let account = self.verify(&LoginName::of(character), password).await?;
        self.check_bans(account.id)?;
        self.keep_trace_of(password);
        let orders_wait = self.server.accounts_lock.clone().read_owned().await;
        let account = self
            .note_login(move |db| accounts::read_again(db, &account))
            .await?;
        let key = character.key.clone();
        let character = self
            .ask(move |game| game.world().cast().get(&key).cloned())
            .await?;
        self.admit(
            account.role,
            character.ok_or(OVERTAKEN)?,
            Welcome::Returning,
            orders_wait,
        )
    }

    /// The name as it will be shown, if a character could be made with it now.
    pub async fn free_name(&self, typed: &str) -> Result<CharacterName, String> {
        if let Some(holder) = self.find(typed).await? {
            return Err(taken(holder.name.text()));
        }
        let typed = typed.to_owned();
        self.ask(move |game| game.world().free_name(&typed, None))
            .await?
    }

    /// So that nobody answers every question, only to be refused.
    pub fn check_may_create(&self) -> Result<(), String> {
        self.allowances()
            .check_creation(&self.server.login_rates, Instant::now())
    }

    pub async fn create(
        &self,
        typed: &str,
        password: &str,
        looks: Looks,
    ) -> Result<ProvedAccount, String> {
        let name = self.free_name(typed).await?;
        passwords::check(password)?;
        let rates = &self.server.login_rates;
        self.allowances().spend_creation(rates, Instant::now())?;
        let hash = self.hash(password).await?;
        self.keep_trace_of(password);
        let orders_wait = self.server.accounts_lock.clone().read_owned().await;
        let account = self
            .note_login(move |db| accounts::create(db, &hash).map(Some))
            .await?;
        let id = account.id;
        match self
            .add_character(move |game| game.add_character(id, name, looks))
            .await
        {
            Ok(character) => self.admit(account.role, character, Welcome::New, orders_wait),
            // Someone has taken the name while the password was being hashed.
            Err(why) => {
                let undone = self.server.store.write(move |db| accounts::delete(db, id));
                undone.await.map_err(apologise)?;
                Err(why)
            }
        }
    }

    pub async fn visit_as_guest(&self) -> Result<ProvedAccount, String> {
        let most = self.server.config.limits.guests;
        if most == 0 {
            return Err(
                "This game takes no guests, but 'create NAME PASSWORD' is as quick.".into(),
            );
        }
        self.allowances()
            .spend_creation(&self.server.login_rates, Instant::now())?;
        let address = self.connection.address;
        let account = AccountId::of_guests_from(&addresses::household(address));
        let orders_wait = self.server.accounts_lock.clone().read_owned().await;
        let noted = self
            .server
            .store
            .write(move |db| addresses::note_login(db, account, address));
        noted.await.map_err(apologise)?;
        let character = self
            .add_character(move |game| game.add_guest(account, most))
            .await?;
        self.admit(Role::Player, character, Welcome::New, orders_wait)
    }

    async fn add_character(
        &self,
        add: impl FnOnce(&mut Game) -> Result<Key, String> + 'static,
    ) -> Result<Arc<Character>, String> {
        let added = self.ask(|game| {
            let key = add(game)?;
            game.world()
                .cast()
                .get(&key)
                .cloned()
                .ok_or(OVERTAKEN.to_owned())
        });
        added.await?
    }

    pub async fn change_password(&self, old: &str, new: &str) -> Result<(), String> {
        passwords::check(new)?;
        let account = self
            .verify(self.connection.login().ok_or(OVERTAKEN)?, old)
            .await?;
        let hash = self.hash(new).await?;
        let changed = self.server.store.write(move |db| {
            // The operator's reset must not be undone by whoever knew the password before it.
            if accounts::read_again(db, &account)?.is_none() {
                return Ok(Err(OVERTAKEN.to_owned()));
            }
            accounts::set_password(db, account.id, &hash).map(Ok)
        });
        changed.await.map_err(apologise)??;
        self.keep_trace_of(new);
        Ok(())
    }

    fn keep_trace_of(&self, password: &str) {
        let trace = PasswordTrace::of(password);
        self.connection.password.replace(Some(trace));
    }

    pub(super) async fn ask<T: 'static>(
        &self,
        job: impl FnOnce(&mut Game) -> T + 'static,
    ) -> Result<T, String> {
        self.server.world_queue.run(job).await.map_err(apologise)
    }

    async fn verify(&self, login: &LoginName, password: &str) -> Result<Account, String> {
        let address = self.connection.address;
        let id = login.account;
        let found = self.server.store.read(move |db| {
            let is_regular = addresses::has_logged_in_from(db, id, address)?;
            Ok((accounts::find(db, id)?, is_regular))
        });
        let (Some(account), is_regular) = found.await.map_err(apologise)? else {
            return Err(OVERTAKEN.into());
        };
        let rates = &self.server.login_rates;
        let check = self
            .allowances()
            .begin_check(login, is_regular, rates, Instant::now())?;
        let password = password.to_owned();
        let hash = account.password_hash.clone();
        let verify = move || passwords::verify(&password, &hash);
        if self.server.hashers.run(verify).await.map_err(apologise)? {
            self.allowances().password_was_right(check, rates);
            return Ok(account);
        }
        self.allowances().password_was_wrong(check, rates);
        tracing::info!(account = &*login.character, %address, "wrong password");
        self.server.metrics.failed_logins.inc();
        Err("That password is wrong.".into())
    }

    /// Notes where whichever account the job returns has come from.
    async fn note_login(
        &self,
        job: impl FnOnce(&SqlConnection) -> rusqlite::Result<Option<Account>> + Send + 'static,
    ) -> Result<Account, String> {
        let address = self.connection.address;
        let noted = self.server.store.write(move |db| {
            let account = job(db)?;
            if let Some(account) = &account {
                addresses::note_login(db, account.id, address)?;
            }
            Ok(account)
        });
        noted.await.map_err(apologise)?.ok_or(OVERTAKEN.into())
    }

    /// Gives the connection its account.
    pub(super) fn admit(
        &self,
        role: Role,
        character: Arc<Character>,
        welcome: Welcome,
        orders_wait: OwnedRwLockReadGuard<()>,
    ) -> Result<ProvedAccount, String> {
        self.check_bans(character.account)?;
        self.connection.set_login(LoginName::of(&character));
        self.connection.role.set(role);
        (self.server).note_progress(self.connection, LoginProgress::Playing);
        Ok(ProvedAccount {
            role,
            character,
            welcome,
            _orders_wait: orders_wait,
        })
    }

    fn check_bans(&self, account: AccountId) -> Result<(), String> {
        let gate = self.server.gate.borrow();
        gate.check_bans(self.connection.address, Some(account))
    }

    async fn hash(&self, password: &str) -> Result<String, String> {
        let password = password.to_owned();
        let cost = self.server.config.password_cost;
        let hash = move || passwords::hash(&password, cost);
        let hashed = self.server.hashers.run(hash).await;
        hashed.flatten().map_err(apologise)
    }

    pub(super) fn allowances(&self) -> RefMut<'_, LoginAllowances> {
        RefMut::map(self.server.gate.borrow_mut(), |gate| {
            &mut gate
                .household(self.connection.address, Instant::now())
                .logins
        })
    }
}

fn taken(name: &str) -> String {
    let quote = if name.contains(' ') { "\"" } else { "" };
    format!(
        "The name {name} is taken. If it is yours, type 'connect {quote}{name}{quote} PASSWORD'."
    )
}

pub(super) fn apologise(error: anyhow::Error) -> String {
    tracing::error!("cannot use the accounts: {error:#}");
    "The server cannot do that just now, and nothing has changed. Please try again soon.".into()
}
