//! The commands that are answered from the store, most of them admins': `ban`, `unban`, `bans` and `whois`.

use std::net::IpAddr;

use super::log_links::link_to_log;
use crate::english::{and_list, counted};
use crate::game::{AccountId, Input, ServerRequest, SessionId};
use crate::net::ServerState;
use crate::store::addresses::LastLogin;
use crate::store::bans::{self, Ban, BanTarget};
use crate::store::{accounts, addresses, audit};
use crate::text::Style;
use crate::world::Cast;

const MOST_NEIGHBOURS_SHOWN: usize = 20;

pub async fn answer(server: &ServerState, request: ServerRequest) {
    let (session, outcome) = match request {
        ServerRequest::Ban {
            session,
            admin,
            target,
            reason,
        } => (session, ban(server, session, admin, target, reason).await),
        ServerRequest::Unban {
            session,
            admin,
            target,
        } => (session, unban(server, admin, target).await),
        ServerRequest::ListBans { session } => (session, list_bans(server).await),
        ServerRequest::Whois {
            session,
            admin,
            name,
        } => match name.parse() {
            Ok(address) => (session, who_uses(server, admin, address).await),
            Err(_) => (session, whois(server, admin, name).await),
        },
        ServerRequest::LinkToLog {
            session,
            character,
            log,
        } => (session, link_to_log(server, character, log).await),
        _ => return,
    };
    let text = outcome.unwrap_or_else(|error| {
        tracing::error!("cannot answer a command: {error:#}");
        "The server cannot do that just now, and nothing has changed. The log says why.".into()
    });
    let notice = Input::Notice { session, text };
    server.world_queue.send(notice).await;
}

async fn with_cast<T: 'static>(
    server: &ServerState,
    read: impl FnOnce(&Cast) -> T + 'static,
) -> anyhow::Result<T> {
    server
        .world_queue
        .run(|game| read(game.world().cast()))
        .await
}

/// With its description.
async fn ban_target(
    server: &ServerState,
    typed: String,
) -> anyhow::Result<Option<(BanTarget, String)>> {
    let read = move |cast: &Cast| {
        BanTarget::parse(&typed, cast).map(|target| (target, target.describe(cast)))
    };
    with_cast(server, read).await
}

async fn ban(
    server: &ServerState,
    session: SessionId,
    admin: String,
    typed: String,
    reason: String,
) -> anyhow::Result<String> {
    let Some((target, described)) = ban_target(server, typed).await? else {
        return Ok("That is not a player, an address, or a range such as 192.0.2.0/24. For a guest, ban the address that 'whois' gives.".into());
    };
    if server.would_ban(target, session) {
        return Ok("That ban would fall on you too, and then you could not lift it.".into());
    }
    let ban = Ban {
        target,
        admin,
        reason,
    };
    let audited = described.clone();
    let all = server
        .store
        .write(move |db| bans::add(db, &ban, &audited).and(bans::list(db)))
        .await?;
    tracing::info!(banned = described, "a ban was made");
    Ok(match server.enforce_bans(all) {
        0 => format!("{described} is banned."),
        closed => format!(
            "{described} is banned, which closed {}.",
            counted(closed, "connection")
        ),
    })
}

async fn unban(server: &ServerState, admin: String, typed: String) -> anyhow::Result<String> {
    const NO_SUCH_BAN: &str = "There is no such ban. 'bans' lists them.";
    let Some((target, described)) = ban_target(server, typed).await? else {
        return Ok(NO_SUCH_BAN.into());
    };
    let remove = move |db: &_| {
        Ok((
            bans::remove(db, &admin, target, &described)?,
            bans::list(db)?,
        ))
    };
    let (was_banned, all) = server.store.write(remove).await?;
    if !was_banned {
        return Ok(NO_SUCH_BAN.into());
    }
    server.enforce_bans(all);
    Ok("The ban is lifted.".into())
}

async fn list_bans(server: &ServerState) -> anyhow::Result<String> {
    let all = server.store.read(bans::list).await?;
    if all.is_empty() {
        return Ok("Nobody is banned.".into());
    }
    with_cast(server, |cast| {
        let mut text = String::from("Banned:");
        for ban in all {
            text += &format!("\n  {}, by {}", ban.target.describe(cast), ban.admin);
            if !ban.reason.is_empty() {
                text += &format!(": {}", Style::Authored.paint(&ban.reason));
            }
        }
        text
    })
    .await
}

async fn whois(server: &ServerState, admin: String, typed: String) -> anyhow::Result<String> {
    let Some(character) = with_cast(server, move |cast| cast.called(&typed).cloned()).await? else {
        return Ok("There is no player of that name.".into());
    };
    let id = character.account;
    let action = format!("whois {}", character.name.text());
    let look_up = server.store.write(move |db| {
        audit::record(db, &admin, &action)?;
        let mut visits = Vec::new();
        for visit in addresses::visits(db, id)? {
            let mut others = addresses::users(db, &visit.household)?;
            others.retain(|&other| other != id);
            visits.push((visit, others));
        }
        Ok((accounts::find(db, id)?, visits))
    });
    let (account, visits) = look_up.await?;
    with_cast(server, move |cast| {
        let name = character.name.text();
        let mut text = match account {
            Some(account) => {
                let role = accounts::role_name(account.role);
                format!(
                    "{name} has the role {role}, and joined on {}.",
                    account.created.strftime("%F")
                )
            }
            None => format!("{name} is a guest."),
        };
        let former: Vec<&str> = character
            .former_names
            .iter()
            .map(|name| name.text())
            .collect();
        if !former.is_empty() {
            text += &format!(" They have been called {}.", and_list(&former));
        }
        let mut others = cast.names_of(id);
        others.retain(|other| *other != name);
        if !others.is_empty() {
            text += &format!(" The same account has {}.", and_list(&others));
        }
        text + &describe_visits(cast, visits)
    })
    .await
}

/// Each visit comes with the other accounts that have used its address.
fn describe_visits(cast: &Cast, visits: Vec<(LastLogin, Vec<AccountId>)>) -> String {
    if visits.is_empty() {
        return format!(
            " No login is on record for the last {} days.",
            addresses::KEPT_DAYS
        );
    }
    let mut text = String::new();
    for (visit, others) in visits {
        let time = visit.time.strftime("%F at %R UTC");
        text += &format!("\n  From {}, last on {time}.", visit.address);
        if !others.is_empty() {
            text += &format!(" Shared with {}.", list_accounts(cast, &others));
        }
    }
    text
}

async fn who_uses(server: &ServerState, admin: String, address: IpAddr) -> anyhow::Result<String> {
    let look_up = server.store.write(move |db| {
        audit::record(db, &admin, &format!("whois {address}"))?;
        addresses::users(db, &addresses::household(address).to_string())
    });
    let users = look_up.await?;
    if users.is_empty() {
        let days = addresses::KEPT_DAYS;
        return Ok(format!(
            "No login from {address} is on record for the last {days} days."
        ));
    }
    with_cast(server, move |cast| {
        format!(
            "{address} has been used by {}.",
            list_accounts(cast, &users)
        )
    })
    .await
}

fn list_accounts(cast: &Cast, accounts: &[AccountId]) -> String {
    let shown = accounts.iter().take(MOST_NEIGHBOURS_SHOWN);
    let mut names: Vec<String> = shown
        .map(|&id| BanTarget::Account(id).describe(cast))
        .collect();
    if accounts.len() > MOST_NEIGHBOURS_SHOWN {
        names.push(format!("{} more", accounts.len() - MOST_NEIGHBOURS_SHOWN));
    }
    and_list(&names)
}
