//! The lines of a player in the game that may hold a password, and so never reach it.

use super::attempt::LoginAttempt;
use crate::grammar::first_word;
use crate::net::reader::{ClientReader, Incoming};
use crate::world::AccountId;

pub const ALREADY_IN: &str = "You are already connected. 'character' lists your characters, and 'character new NAME' makes another.";
const UNCHANGED: &str = "Your password has not changed.";

/// A client's script may well send its login line again.
pub fn may_hold_password(line: &str) -> bool {
    let (verb, _) = first_word(line);
    ["password", "connect", "create"]
        .iter()
        .any(|known| verb.eq_ignore_ascii_case(known))
}

/// Returns what to tell the player, or `None` if they have gone.
pub async fn handle_in_game(reader: &mut ClientReader, line: String) -> Option<String> {
    let (verb, rest) = first_word(&line);
    if !verb.eq_ignore_ascii_case("password") {
        return Some(ALREADY_IN.into());
    }
    let account = reader.connection.account();
    if account.is_some_and(AccountId::is_a_guests) {
        return Some("A guest has no password.".into());
    }
    let (old, new) = match rest.split_whitespace().collect::<Vec<_>>()[..] {
        [old, new] => (old.to_owned(), new.to_owned()),
        [] => {
            reader.server.world_queue.wait_for_output().await;
            let mut answers = Vec::new();
            for prompt in [
                "Your present password (Enter to stop): ",
                "New password: ",
                "Type the new one again: ",
            ] {
                answers.push(ask_hidden(reader, prompt).await?);
                if answers.last()?.is_empty() {
                    return Some(UNCHANGED.into());
                }
            }
            let [old, new, again] = answers.try_into().ok()?;
            if new != again {
                return Some(format!("The two new passwords differ. {UNCHANGED}"));
            }
            (old, new)
        }
        _ => {
            return Some(
                "Type 'password' alone to be asked in private, or 'password OLD NEW'.".into(),
            );
        }
    };
    let attempt = LoginAttempt {
        server: &reader.server,
        connection: &reader.connection,
    };
    Some(match attempt.change_password(&old, &new).await {
        Ok(()) => "Your password is changed.".into(),
        Err(why) => format!("{why} {UNCHANGED}"),
    })
}

async fn ask_hidden(reader: &mut ClientReader, prompt: &str) -> Option<String> {
    reader.prompt(prompt, true);
    let answer = loop {
        match reader.next().await? {
            Incoming::Line(line) => break line.trim().to_owned(),
            Incoming::TooLong => break String::new(),
            Incoming::Preferences => reader.tell_preferences().await,
            Incoming::Credentials(_) | Incoming::Data(..) => {}
        }
    };
    reader.end_prompt();
    Some(answer)
}
