//! The page's forms, which stand in for the dialogue.

use std::time::Instant;

use serde_json::json;

use super::attempt::{LoginAttempt, ProvedAccount};
use super::tickets::{issue_ticket, resume, revoke};
use crate::english::parse_colour;
use crate::game::{Looks, Welcome};
use crate::net::gate::LoginProgress;
use crate::net::page::calls::{NewCharacterForm, PageCall, REFUSED, WELCOME};
use crate::net::reader::{ClientReader, Incoming};
use crate::text::clean;

/// `None` if the page leaves instead.
pub async fn log_in_by_form(reader: &mut ClientReader) -> Option<ProvedAccount> {
    let server = reader.server.clone();
    let connection = reader.connection.clone();
    let attempt = LoginAttempt {
        server: &server,
        connection: &connection,
    };
    connection.is_page.set(true);
    let limits = &server.config.limits;
    let welcome = json!({
        "title": *server.title.borrow(),
        "guests": limits.guests > 0,
        "line_bytes": limits.line_bytes,
    });
    connection.send_data(WELCOME, &welcome.to_string());
    loop {
        let Incoming::Page(call) = reader.next().await? else {
            continue;
        };
        server.note_progress(&connection, LoginProgress::Typing(Instant::now()));
        match answer(&attempt, *call).await {
            Ok(Some(proved)) => return Some(proved),
            Ok(None) => {}
            Err(why) => {
                connection.send_data(REFUSED, &json!({ "why": why }).to_string());
                // It has been admitted, but could not be given a ticket.
                if connection.account().is_some() {
                    return None;
                }
            }
        }
    }
}

async fn answer(
    attempt: &LoginAttempt<'_>,
    call: PageCall,
) -> Result<Option<ProvedAccount>, String> {
    let (proved, tab) = match call {
        PageCall::LogIn {
            name,
            password,
            tab,
        } => {
            // The name is not repeated, since it may be a password in the wrong box.
            let found = attempt.find(&as_typed(&name)).await?;
            let character = found.ok_or("Nobody here has that name.")?;
            (
                attempt.connect(&character, &as_typed(&password)).await?,
                tab,
            )
        }
        PageCall::Create(form) => (create(attempt, &form).await?, form.tab),
        PageCall::Guest { tab } => (attempt.visit_as_guest().await?, tab),
        PageCall::Resume(resumption) => return resume(attempt, resumption).await,
        PageCall::LogOut { token } => {
            // A refusal would be taken for the answer to a form, and the page has forgotten the token in any case.
            let _ = revoke(attempt, token).await;
            return Ok(None);
        }
        PageCall::Hello | PageCall::Line { .. } | PageCall::Password { .. } => return Ok(None),
    };
    issue_ticket(attempt, &proved.character, tab).await?;
    Ok(Some(proved))
}

async fn create(
    attempt: &LoginAttempt<'_>,
    form: &NewCharacterForm,
) -> Result<ProvedAccount, String> {
    let name = as_typed(&form.name);
    if let Some(holder) = attempt.find(&name).await? {
        let name = holder.name.text();
        return Err(format!("The name {name} is taken. If it is yours, log in."));
    }
    let looks = Looks {
        pronouns: as_typed(&form.pronouns).parse()?,
        hair: parse_colour(&form.hair, "hair")?,
        eyes: parse_colour(&form.eyes, "eyes")?,
    };
    let password = as_typed(&form.password);
    let mut proved = attempt.create(&name, &password, looks).await?;
    proved.welcome = Welcome::Guided;
    Ok(proved)
}

/// Changes the password of a page that is in the game. That ends every ticket, so this page is given another.
pub async fn change_password_by_form(reader: &ClientReader, old: &str, new: &str) {
    let attempt = LoginAttempt {
        server: &reader.server,
        connection: &reader.connection,
    };
    if let Err(why) = change_password(&attempt, old, new).await {
        let body = json!({ "why": why });
        reader.connection.send_data(REFUSED, &body.to_string());
    }
}

async fn change_password(attempt: &LoginAttempt<'_>, old: &str, new: &str) -> Result<(), String> {
    let connection = attempt.connection;
    let session = connection.session;
    attempt.server.world_queue.wait_for_output().await;
    let playing = attempt.ask(move |game| game.character_of(session)).await?;
    let (Some(character), Some(tab)) = (playing, connection.stay().and_then(|stay| stay.tab()))
    else {
        return Err("You are not in the game.".into());
    };
    if character.account.is_a_guests() {
        return Err("A guest has no password.".into());
    }
    attempt
        .change_password(&as_typed(old), &as_typed(new))
        .await?;
    issue_ticket(attempt, &character, tab).await
}

/// As it would have come by telnet, so that one password serves for both.
fn as_typed(field: &str) -> String {
    clean(field).trim().to_owned()
}
