//! An admin's `ban`, `unban` and `bans`.

use crate::english::counted;
use crate::game::{Input, ServerRequest, SessionId};
use crate::net::{BanTarget, ServerState};
use crate::store::bans::{self, Ban};
use crate::store::{accounts, audit};
use crate::text::Style;

pub async fn run(server: &ServerState, server_request: ServerRequest) {
    let (session, outcome) = match server_request {
        ServerRequest::Ban {
            session,
            admin,
            target,
            reason,
        } => (session, ban(server, session, admin, &target, reason).await),
        ServerRequest::Unban {
            session,
            admin,
            target,
        } => (session, unban(server, admin, &target).await),
        ServerRequest::ListBans { session } => (session, list(server).await),
        _ => return,
    };
    let text = outcome.unwrap_or_else(|error| {
        tracing::error!("cannot use the bans: {error:#}");
        "The bans cannot be reached just now, and nothing has changed. The log says why.".into()
    });
    server
        .world_queue
        .send(Input::Notice { session, text })
        .await;
}

async fn ban(
    server: &ServerState,
    session: SessionId,
    admin: String,
    typed: &str,
    reason: String,
) -> anyhow::Result<String> {
    let target = BanTarget::parse(typed);
    if server.would_ban(&target, session) {
        return Ok("That ban would fall on you too, and then you could not lift it.".into());
    }
    let made = server.store.write(move |db| {
        let target = match target {
            BanTarget::Account(name) => accounts::find(db, &name)?.map(|account| account.name),
            addresses => Some(addresses.to_string()),
        };
        let Some(target) = target else {
            return Ok(None);
        };
        audit::record(db, &admin, format!("ban {target} {reason}").trim_end())?;
        bans::add(
            db,
            &Ban {
                target: target.clone(),
                admin,
                reason,
            },
        )?;
        Ok(Some((target, bans::list(db)?)))
    });
    let Some((target, all)) = made.await? else {
        return Ok("That is not an account, an address, or a range such as 192.0.2.0/24.".into());
    };
    tracing::info!(banned = target, "a ban was made");
    Ok(match server.enforce(all) {
        0 => format!("{target} is banned."),
        closed => format!(
            "{target} is banned, which closed {}.",
            counted(closed, "connection")
        ),
    })
}

async fn unban(server: &ServerState, admin: String, typed: &str) -> anyhow::Result<String> {
    let target = BanTarget::parse(typed).to_string();
    let lifted = server.store.write(move |db| {
        if !bans::remove(db, &target)? {
            return Ok(None);
        }
        audit::record(db, &admin, &format!("unban {target}"))?;
        bans::list(db).map(Some)
    });
    let Some(all) = lifted.await? else {
        return Ok("There is no such ban. 'bans' lists them.".into());
    };
    server.enforce(all);
    Ok("The ban is lifted.".into())
}

async fn list(server: &ServerState) -> anyhow::Result<String> {
    let line = |Ban {
                    target,
                    admin,
                    reason,
                }| match reason.as_str() {
        "" => format!("  {target}, by {admin}"),
        reason => format!("  {target}, by {admin}: {}", Style::Authored.paint(reason)),
    };
    let lines: Vec<_> = server
        .store
        .read(bans::list)
        .await?
        .into_iter()
        .map(line)
        .collect();
    Ok(if lines.is_empty() {
        "Nobody is banned.".into()
    } else {
        format!("Banned:\n{}", lines.join("\n"))
    })
}
