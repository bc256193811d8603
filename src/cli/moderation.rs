//! `earshot kick`, `ban`, `unban` and `bans`.

use std::io::{Write, stdout};
use std::process::ExitCode;

use anyhow::{Context, ensure};

use super::options::DataFolder;
use super::orders::{account_named, give_order};
use crate::english::counted;
use crate::game::AccountChange;
use crate::store;
use crate::store::audit::{self, OPERATOR};
use crate::store::bans::{self, Ban, BanTarget};
use crate::store::orders::OrderedTask;
use crate::text::clean;

/// The arguments of `earshot kick`.
#[derive(clap::Args)]
pub struct KickArgs {
    /// The account
    name: String,
    /// What the player is told
    reason: Vec<String>,
    #[command(flatten)]
    data: DataFolder,
}

/// The arguments of `earshot ban`.
#[derive(clap::Args)]
pub struct BanArgs {
    /// An account, an address, or a range such as 192.0.2.0/24
    target: String,
    /// What whoever it keeps out is told
    reason: Vec<String>,
    #[command(flatten)]
    data: DataFolder,
}

/// The arguments of `earshot unban`.
#[derive(clap::Args)]
pub struct UnbanArgs {
    /// As `earshot bans` lists it
    target: String,
    #[command(flatten)]
    data: DataFolder,
}

pub fn kick(args: KickArgs) -> anyhow::Result<ExitCode> {
    let name = account_named(&store::open_shared(&args.data.data)?, &args.name)?.name;
    let reason = clean(&args.reason.join(" ")).into_owned();
    let closed = give_order(&args.data.data, |db| {
        audit::record(db, OPERATOR, format!("kick {name} {reason}").trim_end())?;
        Ok(OrderedTask::ChangeAccount {
            name: name.clone(),
            change: AccountChange::Kicked(reason),
        })
    })?;
    match closed {
        0 => writeln!(stdout(), "{name} was not connected.")?,
        _ => writeln!(stdout(), "{name} is disconnected.")?,
    }
    Ok(ExitCode::SUCCESS)
}

pub fn ban(args: BanArgs) -> anyhow::Result<ExitCode> {
    let ban = Ban {
        target: BanTarget::parse(&args.target),
        admin: OPERATOR.into(),
        reason: clean(&args.reason.join(" ")).into_owned(),
    };
    let mut target = String::new();
    let closed = give_order(&args.data.data, |db| {
        target = bans::add(db, &ban)?.with_context(|| {
            let typed = &args.target;
            format!("{typed} is not an account, an address, or a range such as 192.0.2.0/24")
        })?;
        Ok(OrderedTask::EnforceBans)
    })?;
    if closed == 0 {
        writeln!(stdout(), "{target} is banned.")?;
    } else {
        let closed = counted(closed, "connection");
        writeln!(stdout(), "{target} is banned, which closed {closed}.")?;
    }
    Ok(ExitCode::SUCCESS)
}

pub fn unban(args: UnbanArgs) -> anyhow::Result<ExitCode> {
    let target = BanTarget::parse(&args.target);
    give_order(&args.data.data, |db| {
        ensure!(
            bans::remove(db, OPERATOR, &target)?,
            "there is no ban of {target}; `earshot bans` lists them"
        );
        Ok(OrderedTask::EnforceBans)
    })?;
    writeln!(stdout(), "The ban is lifted.")?;
    Ok(ExitCode::SUCCESS)
}

pub fn list_bans(folder: DataFolder) -> anyhow::Result<ExitCode> {
    let mut out = stdout().lock();
    for ban in bans::list(&store::open_shared(&folder.data)?)? {
        let line = format!("{:24}  {:24}  {}", ban.target, ban.admin, ban.reason);
        writeln!(out, "{}", clean(line.trim_end()))?;
    }
    Ok(ExitCode::SUCCESS)
}
