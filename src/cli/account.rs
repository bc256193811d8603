//! `earshot account`. It works whether or not a server is running.

use std::io::{IsTerminal, Write, stdin, stdout};
use std::process::ExitCode;

use anyhow::{Context, Error, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rusqlite::Connection;
use serde_json::json;

use super::options::{ConfigFile, DataFolder};
use super::orders::{change_account, character_named};
use crate::archive::Query;
use crate::config::Config;
use crate::english::and_list;
use crate::game::{AccountChange, Role};
use crate::messages::export_messages;
use crate::store::audit::{self, OPERATOR};
use crate::store::{self, accounts, addresses, bans, passwords, records};
use crate::text::clean;
use crate::world::{Character, PublicProfile, absentee_key, check_name, export_account};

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

/// What is to be done with the accounts. Each is named by any of its characters.
#[derive(clap::Subcommand)]
enum AccountCommand {
    /// Show every account, with its role, the day it was made and its characters
    List,
    /// Set a new password, which is asked for or read from standard input, and disconnect the player
    Password { name: String },
    /// Grant a role, or take one away by granting "player"
    Role {
        name: String,
        #[arg(ignore_case = true, value_parser = role_parser())]
        role: Role,
    },
    /// Give a character another name, and keep all else
    Rename { name: String, new_name: String },
    /// Delete an account and all its characters for good
    Delete {
        name: String,
        /// Delete only this character, and keep the account and the others
        #[arg(long)]
        character: bool,
    },
    /// Print all that is kept about an account, as JSON
    Export { name: String },
}

fn role_parser() -> impl TypedValueParser<Value = Role> {
    PossibleValuesParser::new(accounts::ROLES.map(|(name, _)| name))
        .map(|name| accounts::role_named(&name).unwrap_or_default())
}

/// The character by whom the operator has named an account. A guest has none.
fn account_holder(db: &Connection, name: &str) -> anyhow::Result<Character> {
    let named = character_named(db, name)?;
    if named.account.is_a_guests() {
        let name = named.name.text();
        anyhow::bail!("{name} is a guest, and has no account; `earshot kick` removes one");
    }
    Ok(named)
}

pub fn run(args: AccountArgs) -> anyhow::Result<ExitCode> {
    let folder = &args.data.data;
    let db = store::open_to_read(folder)?;
    let mut out = stdout().lock();
    match args.action {
        AccountCommand::List => {
            for line in listing(&db)? {
                writeln!(out, "{line}")?;
            }
        }
        AccountCommand::Password { name } => {
            let named = account_holder(&db, &name)?;
            let name = named.name.text();
            let cost = Config::load(args.config.config.as_deref())?.password_cost;
            let hash = passwords::hash(&new_password()?, cost)?;
            change_account(folder, &named, AccountChange::PasswordReset, |db| {
                accounts::set_password(db, named.account, &hash)?;
                audit::record(db, OPERATOR, &format!("reset the password of {name}"))
            })?;
            writeln!(out, "{name} has a new password.")?;
        }
        AccountCommand::Role { name, role } => {
            let named = account_holder(&db, &name)?;
            let name = named.name.text();
            let title = accounts::role_name(role);
            change_account(folder, &named, AccountChange::Role(role), |db| {
                accounts::set_role(db, named.account, role)?;
                audit::record(db, OPERATOR, &format!("gave {name} the role {title}"))
            })?;
            writeln!(out, "{name} has the role {title}.")?;
        }
        AccountCommand::Rename { name, new_name } => {
            let named = account_holder(&db, &name)?;
            let new = check_name(&new_name, &[]).map_err(Error::msg)?;
            let change = AccountChange::Renamed(new.text().to_owned());
            change_account(folder, &named, change, |_| Ok(()))?;
            writeln!(out, "{} is now called {}.", named.name.text(), new.text())?;
        }
        AccountCommand::Delete { name, character } => {
            let named = account_holder(&db, &name)?;
            let cast = records::load_cast(&db)?;
            let (change, names) = if character {
                (AccountChange::CharacterDeleted, vec![named.name.text()])
            } else {
                (AccountChange::Deleted, cast.names_of(named.account))
            };
            change_account(folder, &named, change, |_| Ok(()))?;
            let verb = if names.len() == 1 { "is" } else { "are" };
            writeln!(out, "{} {verb} deleted.", and_list(&names))?;
        }
        AccountCommand::Export { name } => {
            let named = account_holder(&db, &name)?;
            // An export is written into the audit log.
            writeln!(out, "{:#}", export(&store::open_updated(folder)?, &named)?)?
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// A line for each account, by the name of its oldest character.
fn listing(db: &Connection) -> anyhow::Result<Vec<String>> {
    let cast = records::load_cast(db)?;
    let mut lines = Vec::new();
    for account in accounts::list(db)? {
        if let [oldest, others @ ..] = &cast.names_of(account.id)[..] {
            let role = accounts::role_name(account.role);
            let day = account.created.strftime("%F");
            let line = format!("{oldest:24}  {role:7}  {day}  {}", others.join(", "));
            lines.push(line.trim_end().to_owned());
        }
    }
    lines.sort_by_key(|line| line.to_lowercase());
    Ok(lines)
}

fn export(db: &Connection, named: &Character) -> anyhow::Result<serde_json::Value> {
    // One moment of the game, without holding up a server that goes on writing.
    let moment = db.unchecked_transaction()?;
    let account =
        accounts::find(&moment, named.account)?.context("that account has just been deleted")?;
    let mut logins = Vec::new();
    for visit in addresses::visits(&moment, account.id)? {
        logins.push(json!({ "address": visit.address, "last_login": visit.time.to_string() }));
    }
    let own = bans::BanTarget::Account(account.id);
    let ban = bans::list(&moment)?
        .into_iter()
        .find(|ban| ban.target == own);
    let saved = records::load(&moment)?;
    let mut archived = Vec::new();
    let mut logs = serde_json::Map::new();
    let mut messages = Vec::new();
    let cast = records::load_cast(&moment)?;
    for character in cast.of_account(account.id) {
        let read = |query: &Query| anyhow::Ok(store::archive::read(&moment, query)?);
        messages.push(export_messages(&read, &cast, &character.key)?);
        let [in_game, on_web] = PublicProfile::keys(&character.key);
        let query = Query::keys([absentee_key(&character.key), in_game, on_web]);
        archived.extend(store::archive::read(&moment, &query)?.records);
        let kept = store::logs::export(&moment, &character.key)?;
        logs.insert(character.name.text().to_owned(), kept);
    }
    drop(moment);
    let mut export = export_account(&saved, &archived, account.id).map_err(Error::msg)?;
    export["logs"] = logs.into();
    for (at, headings) in messages.into_iter().enumerate() {
        for (heading, missives) in headings {
            export["characters"][at][heading] = missives.into();
        }
    }
    export["account"] = json!({
        "name": named.name.text(),
        "role": accounts::role_name(account.role),
        "created": account.created.to_string(),
        "banned_for": ban.map(|ban| ban.reason),
        "addresses": logins,
    });
    audit::record(db, OPERATOR, &format!("exported {}", named.name.text()))?;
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
