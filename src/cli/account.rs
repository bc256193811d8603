//! `earshot account`. It works whether or not a server is running.

use std::io::{IsTerminal, Write, stdin, stdout};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Error, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rusqlite::Connection;
use serde_json::json;

use super::options::{ConfigFile, DataFolder};
use super::orders::{account_named, give_order};
use crate::config::Config;
use crate::game::{AccountChange, Role};
use crate::net::check_name;
use crate::store::audit::{self, OPERATOR};
use crate::store::orders::OrderedTask;
use crate::store::{self, accounts, addresses, bans, passwords, records};
use crate::text::clean;
use crate::world::export_character;

/// The arguments of `earshot account`.
#[derive(clap::Args)]
pub struct AccountArgs {
    #[command(subcommand)]
    action: AccountCommand,
    #[command(flatten)]
    data: DataFolder,
    #[command(flatten)]
    config: ConfigFile,
}

/// What is to be done with the accounts.
#[derive(clap::Subcommand)]
enum AccountCommand {
    /// Show every account, with its role and the day it was made
    List,
    /// Set a new password, which is asked for or read from standard input, and disconnect the player
    Password { name: String },
    /// Grant a role, or take one away by granting "player"
    Role {
        name: String,
        #[arg(ignore_case = true, value_parser = role_parser())]
        role: Role,
    },
    /// Give an account and its character another name, and keep all else
    Rename { name: String, new_name: String },
    /// Delete an account and its character for good
    Delete { name: String },
    /// Print all that is kept about an account, as JSON
    Export { name: String },
}

fn role_parser() -> impl TypedValueParser<Value = Role> {
    PossibleValuesParser::new(accounts::ROLES.map(|(name, _)| name))
        .map(|name| accounts::role_named(&name).unwrap_or_default())
}

pub fn run(args: AccountArgs) -> anyhow::Result<ExitCode> {
    let folder = &args.data.data;
    let db = store::open_shared(folder)?;
    let mut out = stdout().lock();
    match args.action {
        AccountCommand::List => {
            for account in accounts::list(&db)? {
                let role = accounts::role_name(account.role);
                let day = account.created.strftime("%F");
                writeln!(out, "{:24}  {role:7}  {day}", account.name)?;
            }
        }
        AccountCommand::Password { name } => {
            let name = account_named(&db, &name)?.name;
            let cost = Config::load(args.config.config.as_deref())?.password_cost;
            let hash = passwords::hash(&new_password()?, cost)?;
            change_account(folder, &name, AccountChange::PasswordReset, |db| {
                accounts::set_password(db, &name, &hash)?;
                audit::record(db, OPERATOR, &format!("reset the password of {name}"))
            })?;
            writeln!(out, "{name} has a new password.")?;
        }
        AccountCommand::Role { name, role } => {
            let name = account_named(&db, &name)?.name;
            let title = accounts::role_name(role);
            change_account(folder, &name, AccountChange::Role(role), |db| {
                accounts::set_role(db, &name, role)?;
                audit::record(db, OPERATOR, &format!("gave {name} the role {title}"))
            })?;
            writeln!(out, "{name} has the role {title}.")?;
        }
        AccountCommand::Rename { name, new_name } => {
            let name = account_named(&db, &name)?.name;
            let new = check_name(&new_name).map_err(Error::msg)?;
            let change = AccountChange::Renamed(new.clone());
            change_account(folder, &name, change, |_| Ok(()))?;
            writeln!(out, "{name} is now called {new}.")?;
        }
        AccountCommand::Delete { name } => {
            let name = account_named(&db, &name)?.name;
            change_account(folder, &name, AccountChange::Deleted, |_| Ok(()))?;
            writeln!(out, "{name} is deleted.")?;
        }
        AccountCommand::Export { name } => writeln!(out, "{:#}", export(folder, &name)?)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// `at_once` is the part of the change that need not wait for the game.
fn change_account(
    folder: &Path,
    name: &str,
    change: AccountChange,
    at_once: impl FnOnce(&Connection) -> rusqlite::Result<()>,
) -> anyhow::Result<()> {
    give_order(folder, |db| {
        let name = account_named(db, name)?.name;
        at_once(db)?;
        Ok(OrderedTask::ChangeAccount { name, change })
    })?;
    Ok(())
}

fn export(folder: &Path, name: &str) -> anyhow::Result<serde_json::Value> {
    let db = store::open_updated(folder)?;
    // One moment of the game, without holding up a server that goes on writing.
    let moment = db.unchecked_transaction()?;
    let account = account_named(&moment, name)?;
    let mut logins = Vec::new();
    for visit in addresses::visits(&moment, &account.name)? {
        logins.push(json!({ "address": visit.address, "last_login": visit.time.to_string() }));
    }
    let own = bans::BanTarget::Account(account.name.clone());
    let ban = bans::list(&moment)?
        .into_iter()
        .find(|ban| ban.target == own);
    let saved = records::load(&moment)?;
    drop(moment);
    let mut export = export_character(&saved, &account.name).map_err(Error::msg)?;
    export["account"] = json!({
        "name": account.name,
        "role": accounts::role_name(account.role),
        "created": account.created.to_string(),
        "banned_for": ban.map(|ban| ban.reason),
        "addresses": logins,
    });
    audit::record(&db, OPERATOR, &format!("exported {}", account.name))?;
    Ok(export)
}

fn new_password() -> anyhow::Result<String> {
    let typed = if stdin().is_terminal() {
        let typed = rpassword::prompt_password("New password: ")?;
        ensure!(
            typed == rpassword::prompt_password("Again: ")?,
            "the two passwords differ"
        );
        typed
    } else {
        stdin().lines().next().transpose()?.unwrap_or_default()
    };
    // The same cleaning as a line gets at login, or it could never be typed there.
    let password = clean(&typed).trim().to_owned();
    passwords::check(&password).map_err(anyhow::Error::msg)?;
    Ok(password)
}
