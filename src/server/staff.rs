//! The admins' commands that are answered from the store: `ban`, `unban`, `bans` and `whois`.

use std::net::IpAddr;

use rusqlite::Connection;

use crate::english::{and_list, counted};
use crate::game::{Input, ServerRequest, SessionId};
use crate::net::ServerState;
use crate::store::bans::{self, Ban, BanTarget};
use crate::store::{accounts, addresses, audit};
use crate::text::Style;

const MOST_NEIGHBOURS_SHOWN: usize = 20;

pub async fn answer(server: &ServerState, request: ServerRequest) {
    let (session, outcome) = match request {
        ServerRequest::Ban {
            session,
            admin,
            target,
            reason,
        } => {
            let wanted = Ban {
                target: BanTarget::parse(&target),
                admin,
                reason,
            };
            (session, ban(server, session, wanted).await)
        }
        ServerRequest::Unban {
            session,
            admin,
            target,
        } => (session, unban(server, admin, &target).await),
        ServerRequest::ListBans { session } => (session, server.store.read(list_bans).await),
        ServerRequest::Whois {
            session,
            admin,
            name,
        } => {
            let look_up = server.store.write(move |db| whois(db, &admin, &name));
            (session, look_up.await)
        }
        _ => return,
    };
    let text = outcome.unwrap_or_else(|error| {
        tracing::error!("cannot answer an admin: {error:#}");
        "The server cannot do that just now, and nothing has changed. The log says why.".into()
    });
    let notice = Input::Notice { session, text };
    server.world_queue.send(notice).await;
}

async fn ban(server: &ServerState, session: SessionId, ban: Ban) -> anyhow::Result<String> {
    if server.would_ban(&ban.target, session) {
        return Ok("That ban would fall on you too, and then you could not lift it.".into());
    }
    let add = move |db: &_| Ok((bans::add(db, &ban)?, bans::list(db)?));
    let (Some(target), all) = server.store.write(add).await? else {
        return Ok("That is not an account, an address, or a range such as 192.0.2.0/24.".into());
    };
    tracing::info!(banned = target, "a ban was made");
    Ok(match server.enforce_bans(all) {
        0 => format!("{target} is banned."),
        closed => format!(
            "{target} is banned, which closed {}.",
            counted(closed, "connection")
        ),
    })
}

async fn unban(server: &ServerState, admin: String, typed: &str) -> anyhow::Result<String> {
    let target = BanTarget::parse(typed);
    let remove = move |db: &_| Ok((bans::remove(db, &admin, &target)?, bans::list(db)?));
    let (was_banned, all) = server.store.write(remove).await?;
    if !was_banned {
        return Ok("There is no such ban. 'bans' lists them.".into());
    }
    server.enforce_bans(all);
    Ok("The ban is lifted.".into())
}

fn list_bans(db: &Connection) -> rusqlite::Result<String> {
    let all = bans::list(db)?;
    if all.is_empty() {
        return Ok("Nobody is banned.".into());
    }
    let mut text = String::from("Banned:");
    for ban in all {
        text += &format!("\n  {}, by {}", ban.target, ban.admin);
        if !ban.reason.is_empty() {
            text += &format!(": {}", Style::Authored.paint(&ban.reason));
        }
    }
    Ok(text)
}

fn whois(db: &Connection, admin: &str, typed: &str) -> rusqlite::Result<String> {
    if let Ok(address) = typed.parse() {
        return who_uses(db, admin, address);
    }
    let Some(account) = accounts::find(db, typed)? else {
        return Ok("There is no account of that name.".into());
    };
    let name = account.name;
    audit::record(db, admin, &format!("whois {name}"))?;
    let mut text = format!(
        "{name} has the role {}, and joined on {}.",
        accounts::role_name(account.role),
        account.created.strftime("%F")
    );
    let visits = addresses::visits(db, &name)?;
    if visits.is_empty() {
        let days = addresses::KEPT_DAYS;
        text += &format!(" No login is on record for the last {days} days.");
    }
    for visit in visits {
        let time = visit.time.strftime("%F at %R UTC");
        text += &format!("\n  From {}, last on {time}.", visit.address);
        let others = abridged(addresses::neighbours(db, &name, &visit.household)?);
        if !others.is_empty() {
            text += &format!(" Shared with {}.", and_list(&others));
        }
    }
    Ok(text)
}

fn who_uses(db: &Connection, admin: &str, address: IpAddr) -> rusqlite::Result<String> {
    audit::record(db, admin, &format!("whois {address}"))?;
    let household = addresses::household(address).to_string();
    let users = abridged(addresses::neighbours(db, "", &household)?);
    Ok(if users.is_empty() {
        format!(
            "No login from {address} is on record for the last {} days.",
            addresses::KEPT_DAYS
        )
    } else {
        format!("{address} has been used by {}.", and_list(&users))
    })
}

fn abridged(mut names: Vec<String>) -> Vec<String> {
    if names.len() > MOST_NEIGHBOURS_SHOWN {
        let more = names.split_off(MOST_NEIGHBOURS_SHOWN).len();
        names.push(format!("{more} more"));
    }
    names
}
