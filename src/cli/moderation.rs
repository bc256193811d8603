//! `earshot kick`, `ban`, `unban` and `bans`.

use std::io::{Write, stdout};
use std::process::ExitCode;

use anyhow::{Context, ensure};

use super::options::DataFolder;
use super::orders::{change_account, character_named, give_order};
use crate::english::counted;
use crate::game::AccountChange;
use crate::store::audit::{self, OPERATOR};
use crate::store::bans::{self, Ban, BanTarget};
use crate::store::orders::OrderedTask;
use crate::store::{self, records};
use crate::text::clean;

/// The arguments of `earshot kick`.
#[derive(clap::Args)]
pub struct KickArgs {
    /// Any character of the account
    name: String,
    /// What the player is told
    reason: Vec<String>,
    #[command(flatten)]
    data: DataFolder,
}

/// The arguments of `earshot ban`.
#[derive(clap::Args)]
pub struct BanArgs {
    /// A character, for their whole account; an address; or a range such as 192.0.2.0/24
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
    let named = character_named(&store::open_to_read(&args.data.data)?, &args.name)?;
    let name = named.name.text();
    let reason = clean(&args.reason.join(" ")).into_owned();
    let action = format!("kick {name} {reason}");
    let closed = change_account(
        &args.data.data,
        &named,
        AccountChange::Kicked(reason),
        |db| audit::record(db, OPERATOR, action.trim_end()),
    )?;
    match closed {
        0 => writeln!(stdout(), "{name} was not connected.")?,
        _ => writeln!(stdout(), "{name} is disconnected.")?,
    }
    Ok(ExitCode::SUCCESS)
}

/// With its description.
fn ban_target(folder: &DataFolder, typed: &str) -> anyhow::Result<(BanTarget, String)> {
    let cast = records::load_cast(&store::open_to_read(&folder.data)?)?;
    let target = BanTarget::parse(typed, &cast).with_context(|| {
        format!("{typed} is not a character, an address, or a range such as 192.0.2.0/24; for a guest, ban the address that `whois` gives in the game")
    })?;
    Ok((target, target.describe(&cast)))
}

pub fn ban(args: BanArgs) -> anyhow::Result<ExitCode> {
    let (target, described) = ban_target(&args.data, &args.target)?;
    let ban = Ban {
        target,
        admin: OPERATOR.into(),
        reason: clean(&args.reason.join(" ")).into_owned(),
    };
    let closed = give_order(&args.data.data, |db| {
        bans::add(db, &ban, &described)?;
        Ok(OrderedTask::EnforceBans)
    })?;
    if closed == 0 {
        writeln!(stdout(), "{described} is banned.")?;
    } else {
        let closed = counted(closed, "connection");
        writeln!(stdout(), "{described} is banned, which closed {closed}.")?;
    }
    Ok(ExitCode::SUCCESS)
}

pub fn unban(args: UnbanArgs) -> anyhow::Result<ExitCode> {
    let (target, described) = ban_target(&args.data, &args.target)?;
    give_order(&args.data.data, |db| {
        ensure!(
            bans::remove(db, OPERATOR, target, &described)?,
            "there is no ban of {described}; `earshot bans` lists them"
        );
        Ok(OrderedTask::EnforceBans)
    })?;
    writeln!(stdout(), "The ban is lifted.")?;
    Ok(ExitCode::SUCCESS)
}

pub fn list_bans(folder: DataFolder) -> anyhow::Result<ExitCode> {
    let mut out = stdout().lock();
    let db = store::open_to_read(&folder.data)?;
    let cast = records::load_cast(&db)?;
    for ban in bans::list(&db)? {
        let line = format!(
            "{:24}  {:24}  {}",
            ban.target.describe(&cast),
            ban.admin,
            ban.reason
        );
        writeln!(out, "{}", clean(line.trim_end()))?;
    }
    Ok(ExitCode::SUCCESS)
}
