//! `earshot account`. It is safe while the server runs, which sees each change at the next login.

use std::io::{IsTerminal, Write, stdin, stdout};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rusqlite::Connection;

use super::options::{ConfigFile, DataFolder};
use crate::config::Config;
use crate::game::Role;
use crate::store::{self, accounts, audit, passwords};
use crate::text::clean;

/// The actor in the audit log. No account can have such a name.
const OPERATOR: &str = "(operator)";

#[derive(clap::Args)]
pub struct AccountArgs {
    #[command(subcommand)]
    action: AccountCommand,
    #[command(flatten)]
    data: DataFolder,
    #[command(flatten)]
    config: ConfigFile,
}

#[derive(clap::Subcommand)]
enum AccountCommand {
    /// Show every account, with its role and the day it was made
    List,
    /// Set a new password, which is asked for or read from standard input
    Password { name: String },
    /// Grant a role, or take one away by granting "player"
    Role {
        name: String,
        #[arg(ignore_case = true, value_parser = role_parser())]
        role: Role,
    },
}

fn role_parser() -> impl TypedValueParser<Value = Role> {
    PossibleValuesParser::new(accounts::ROLES.map(|(name, _)| name))
        .map(|name| accounts::role_named(&name).unwrap_or_default())
}

pub fn run(args: AccountArgs) -> anyhow::Result<ExitCode> {
    let db = store::open_shared(&args.data.data)?;
    let mut out = stdout().lock();
    match args.action {
        AccountCommand::List => {
            for account in accounts::list(&db)? {
                let (role, day) = (
                    accounts::role_name(account.role),
                    account.created.strftime("%F"),
                );
                writeln!(out, "{:24}  {role:7}  {day}", account.name)?;
            }
        }
        AccountCommand::Password { name } => {
            let name = known(&db, &name)?;
            let cost = Config::load(args.config.config.as_deref())?.password_cost;
            let hash = passwords::hash(&new_password()?, cost)?;
            audited(&db, &format!("reset the password of {name}"), || {
                accounts::set_password(&db, &name, &hash)
            })?;
            writeln!(out, "{name} has a new password.")?;
        }
        AccountCommand::Role { name, role } => {
            let (name, title) = (known(&db, &name)?, accounts::role_name(role));
            audited(&db, &format!("gave {name} the role {title}"), || {
                accounts::set_role(&db, &name, role)
            })?;
            writeln!(out, "{name} has the role {title} from their next login.")?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn known(db: &Connection, name: &str) -> anyhow::Result<String> {
    let account = accounts::find(db, name)?;
    Ok(account
        .with_context(|| {
            format!("there is no account called {name}; `earshot account list` shows them")
        })?
        .name)
}

fn audited(
    db: &Connection,
    action: &str,
    change: impl FnOnce() -> rusqlite::Result<()>,
) -> rusqlite::Result<()> {
    let transaction = db.unchecked_transaction()?;
    change()?;
    audit::record(db, OPERATOR, action)?;
    transaction.commit()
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
