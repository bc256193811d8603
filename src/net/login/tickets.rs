//! Giving a page a token when it logs in, and letting it back in by that token.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use bytes::BytesMut;
use serde_json::json;

use super::attempt::{LoginAttempt, ProvedAccount, apologise};
use super::token::{new_token, trace_in};
use crate::game::{Input, Role, Welcome};
use crate::net::page::calls::{ELSEWHERE, ENDED, ENTERED, Resumption};
use crate::net::page::delivery::holder_of;
use crate::net::page::stay::{PageStay, StayHolder};
use crate::net::page::text;
use crate::net::password_trace::PasswordTrace;
use crate::store::tickets::{self, LoginTicket};
use crate::store::{accounts, addresses};
use crate::world::Character;

const OVER: &str = "Your login has ended. Please log in again.";

/// A ticket that is still good, with what it is good for.
struct HonouredTicket {
    ticket: LoginTicket,
    character: Arc<Character>,
    role: Role,
    stay: Rc<PageStay>,
    trace: Option<PasswordTrace>,
}

pub(super) async fn issue_ticket(
    attempt: &LoginAttempt<'_>,
    character: &Character,
    tab: i64,
) -> Result<(), String> {
    let LoginAttempt { server, connection } = *attempt;
    let id = character.account;
    let finding = server.store.read(move |db| accounts::find(db, id));
    let account = finding.await.map_err(apologise)?;
    let password_hash = account.as_ref().map(|account| &*account.password_hash);
    let trace = connection.password.borrow().clone();
    let token = new_token(trace, password_hash).map_err(|error| apologise(error.into()))?;
    let issuing = server.store.write({
        let token = token.clone();
        let key = character.key.to_string();
        move |db| tickets::issue(db, &token, id, &key)
    });
    let ticket = issuing.await.map_err(apologise)?;
    let made = account.map_or(ticket.issued, |account| account.created);
    let mut stays = server.page_stays.borrow_mut();
    let stay = stays.open(ticket.id, made);
    let session = connection.session;
    stay.holder.set(StayHolder::Live { session, tab });
    let body = json!({ "token": token, "character": stay.describe(character), "line": null });
    if let Some(earlier) = connection.set_stay(stay) {
        stays.remove(earlier.ticket);
    }
    connection.send_data(ENTERED, &body.to_string());
    Ok(())
}

/// `None` if the page has been told why not. After an error it may try again.
pub(super) async fn resume(
    attempt: &LoginAttempt<'_>,
    asked: Resumption,
) -> Result<Option<ProvedAccount>, String> {
    let LoginAttempt { server, connection } = *attempt;
    attempt
        .allowances()
        .spend_login(&server.login_rates, Instant::now())?;
    let Some(HonouredTicket {
        stay, character, ..
    }) = honour(attempt, &asked.token).await?
    else {
        return Ok(None);
    };
    let has_rival = has_rival(attempt, &stay, &character).await?;
    let has_other_tab = stay.tab().is_some_and(|tab| tab != asked.tab);
    if (has_rival || has_other_tab) && !asked.insist {
        connection.send_data(ELSEWHERE, "{}");
        return Ok(None);
    }
    take_over(attempt, &stay, &asked);

    // The connection before this one may have lines on their way, and any of them may change what the ticket says.
    server.world_queue.wait_for_output().await;
    let orders_wait = server.accounts_lock.clone().read_owned().await;
    let Some(honoured) = honour(attempt, &asked.token).await? else {
        return Ok(None);
    };
    if stay.session() != Some(connection.session) {
        return Ok(None);
    }
    let body = json!({
        "token": null,
        "character": stay.describe(&honoured.character),
        "line": honoured.ticket.last_line,
    });
    let welcome = if has_rival {
        Welcome::Returning
    } else {
        Welcome::Resumed
    };
    let proved = attempt.admit(honoured.role, honoured.character, welcome, orders_wait)?;
    connection.password.replace(honoured.trace);
    connection.send_data(ENTERED, &body.to_string());
    Ok(Some(proved))
}

/// Ends a login by a new connection, since the page cannot know whether its 'quit' came by the last.
pub(super) async fn revoke(attempt: &LoginAttempt<'_>, token: String) -> Result<(), String> {
    let server = attempt.server;
    attempt
        .allowances()
        .spend_login(&server.login_rates, Instant::now())?;
    let ending = server.store.write(move |db| {
        let id = tickets::present(db, &token)?.map(|ticket| ticket.id);
        id.map(|id| tickets::end(db, id).map(|()| id)).transpose()
    });
    let ended = ending.await.map_err(apologise)?;
    let stay = ended.and_then(|ticket| server.page_stays.borrow().get(ticket));
    if let Some(session) = stay.and_then(|stay| stay.session()) {
        let line = "quit".into();
        server.world_queue.send(Input::Line { session, line }).await;
    }
    Ok(())
}

/// `None` if the token is good no longer, which the page is then told.
async fn honour(attempt: &LoginAttempt<'_>, token: &str) -> Result<Option<HonouredTicket>, String> {
    let honoured = look_up(attempt, token).await?;
    if honoured.is_none() {
        let body = json!({ "why": OVER });
        attempt.connection.send_data(ENDED, &body.to_string());
    }
    Ok(honoured)
}

async fn look_up(
    attempt: &LoginAttempt<'_>,
    token: &str,
) -> Result<Option<HonouredTicket>, String> {
    let address = attempt.connection.address;
    let presented = token.to_owned();
    let presenting = attempt.server.store.write(move |db| {
        let Some(ticket) = tickets::present(db, &presented)? else {
            return Ok(None);
        };
        addresses::note_login(db, ticket.account, address)?;
        Ok(Some((accounts::find(db, ticket.account)?, ticket)))
    });
    let Some((account, ticket)) = presenting.await.map_err(apologise)? else {
        return Ok(None);
    };
    let key = ticket.character.clone();
    let found = attempt.ask(move |game| game.world().cast().get(&key).cloned());
    let Some(character) = found.await?.filter(|one| one.account == ticket.account) else {
        return Ok(None);
    };
    // A guest has no account in the store.
    let trace = (account.as_ref()).and_then(|account| trace_in(token, &account.password_hash));
    let (role, made) = account.map_or((Role::Player, ticket.issued), |account| {
        (account.role, account.created)
    });
    let stay = attempt.server.page_stays.borrow_mut().open(ticket.id, made);
    if stay.holder.get() == StayHolder::Ended {
        return Ok(None);
    }
    Ok(Some(HonouredTicket {
        ticket,
        character,
        role,
        stay,
        trace,
    }))
}

/// Whether the character is being played under some other login.
async fn has_rival(
    attempt: &LoginAttempt<'_>,
    stay: &PageStay,
    character: &Character,
) -> Result<bool, String> {
    let key = character.key.clone();
    let session = attempt.ask(move |game| game.connection_of(&key)).await?;
    let connections = attempt.server.connections.borrow();
    let Some(player) = session.and_then(|session| connections.get(&session)) else {
        return Ok(false);
    };
    Ok(player.stay().is_none_or(|its| its.ticket != stay.ticket))
}

/// From now on the stay's text comes to this connection, beginning with what the page has missed.
fn take_over(attempt: &LoginAttempt<'_>, stay: &Rc<PageStay>, asked: &Resumption) {
    let LoginAttempt { server, connection } = *attempt;
    if stay.holder.get() == StayHolder::Ended {
        return;
    }
    if let Some(earlier) = holder_of(server, stay)
        && earlier.session != connection.session
    {
        earlier.send_data(ELSEWHERE, "{}");
        connection.display.set(earlier.display.get());
    }
    stay.holder.set(StayHolder::Live {
        session: connection.session,
        tab: asked.tab,
    });
    if let Some(other) = connection.set_stay(stay.clone())
        && other.ticket != stay.ticket
        && other.session() == Some(connection.session)
    {
        server.page_stays.borrow_mut().vacate(&other);
    }
    let mut missed = BytesMut::new();
    for (number, styled) in stay.texts_after(asked.seen) {
        text::encode(&styled, Some(number), connection.display.get(), &mut missed);
    }
    connection.send(&missed);
}
