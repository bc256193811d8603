//! The lines of a player in the game that may hold a password, and so never reach it.

use super::attempt::LoginAttempt;
use crate::game::Input;
use crate::grammar::first_word;
use crate::net::connection::Connection;
use crate::net::handed::HandedQuestion;
use crate::net::reader::{ClientReader, Incoming};
use crate::store::passwords;
use crate::world::AccountId;

pub const ALREADY_IN: &str = "You are already connected. 'character' lists your characters, and 'character new NAME' makes another.";
const WITHHELD: &str =
    "That line ends with your password, so it has not been used and nobody has seen it.";
const ANSWERS_FORGOTTEN: &str =
    "The server has just been upgraded, and keeps no password through that. Please begin again.";
const UNCHANGED: &str = "Your password has not changed.";
const UNSAFE_LETTERS: &str = "Your 'set charset' does not apply until you have logged in, so accents in a password would be \
    read differently there. Type 'set charset auto' first.";

/// Why a line is kept from the game.
#[derive(Clone, Copy)]
pub enum PrivateLine {
    /// A client's script may well send its login line again.
    Login,
    ChangeOfPassword,
    EndsWithPassword,
}

impl PrivateLine {
    /// `None` if the game may have it.
    pub fn of(line: &str, connection: &Connection) -> Option<Self> {
        let (verb, rest) = first_word(line);
        // As on a MUSH, where it is `@password OLD=NEW`.
        let bare = verb.strip_prefix(['@', '+', '/']).unwrap_or(verb);
        let trace = connection.password.borrow();
        if bare.eq_ignore_ascii_case("password") {
            Some(Self::ChangeOfPassword)
        } else if is_a_login(verb, rest) {
            Some(Self::Login)
        } else if trace.as_ref().is_some_and(|trace| trace.ends(line)) {
            Some(Self::EndsWithPassword)
        } else {
            None
        }
    }

    /// Returns what to tell the player, or `None` if they have gone.
    pub async fn answer(self, reader: &mut ClientReader, line: String) -> Option<String> {
        match self {
            Self::Login => Some(ALREADY_IN.into()),
            Self::EndsWithPassword => Some(WITHHELD.into()),
            Self::ChangeOfPassword => change_password(reader, first_word(&line).1).await,
        }
    }
}

/// Whether the words are a login's, and not those of a world's own verb, as in "connect wire to pole".
fn is_a_login(verb: &str, rest: &str) -> bool {
    if !verb.eq_ignore_ascii_case("connect") && !verb.eq_ignore_ascii_case("create") {
        return false;
    }
    match rest.split_whitespace().collect::<Vec<_>>()[..] {
        [] | [_] | ["a" | "an" | "the" | "my" | "some", ..] => false,
        [name, ..] if name.starts_with('"') => true,
        [_, password] => passwords::check(password).is_ok(),
        [.., last] => passwords::check(last).is_ok() && last.contains(|c: char| c.is_ascii_digit()),
    }
}

/// For someone who was being asked when the server was upgraded, and whose next line may well be a password.
pub async fn ask_for_passwords_again(reader: &mut ClientReader) -> Option<()> {
    reader.connection.say(ANSWERS_FORGOTTEN);
    let text = change_password(reader, "").await?;
    let session = reader.connection.session;
    let notice = Input::Notice { session, text };
    reader.server.world_queue.send(notice).await;
    Some(())
}

async fn change_password(reader: &mut ClientReader, typed: &str) -> Option<String> {
    let account = reader.connection.account();
    if account.is_some_and(AccountId::is_a_guests) {
        return Some("A guest has no password.".into());
    }
    let words: Vec<&str> = typed.split_whitespace().collect();
    let outcome = match (&words[..], typed.split_once('=')) {
        ([], _) => {
            reader.server.world_queue.wait_for_output().await;
            reader.question = Some(Box::new(HandedQuestion::PasswordChange));
            let outcome = ask_for_passwords(reader).await;
            reader.question = None;
            reader.show_input();
            outcome?
        }
        ([old, new], _) => replace(reader, old, new).await,
        (_, Some((old, new))) => replace(reader, old.trim(), new.trim()).await,
        _ => {
            return Some(
                "Type 'password' alone to be asked in private, or 'password OLD NEW'.".into(),
            );
        }
    };
    Some(match outcome {
        Ok(()) => "Your password is changed.".into(),
        Err(sentences) => sentences,
    })
}

/// Asks again after any fault, since whatever is typed next is likely to be a password.
async fn ask_for_passwords(reader: &mut ClientReader) -> Option<Result<(), String>> {
    loop {
        let mut answers = Vec::new();
        for prompt in [
            "Your present password (Enter to stop): ",
            "New password: ",
            "Type the new one again: ",
        ] {
            let answer = ask_hidden(reader, prompt).await?;
            if answer.is_empty() {
                return Some(Err(UNCHANGED.into()));
            }
            answers.push(answer);
        }
        let [old, new, again] = answers.try_into().ok()?;
        let outcome = if passwords::are_alike(&new, &again) {
            replace(reader, &old, &new).await
        } else {
            Err(format!("The two new passwords differ. {UNCHANGED}"))
        };
        match outcome {
            Ok(()) => return Some(Ok(())),
            Err(sentences) => reader.connection.say(&sentences),
        }
    }
}

async fn replace(reader: &ClientReader, old: &str, new: &str) -> Result<(), String> {
    let connection = &reader.connection;
    if connection.charset() != connection.terminal().charset && !(old.is_ascii() && new.is_ascii())
    {
        return Err(format!("{UNSAFE_LETTERS} {UNCHANGED}"));
    }
    let attempt = LoginAttempt {
        server: &reader.server,
        connection,
    };
    let changed = attempt.change_password(old, new).await;
    changed.map_err(|why| format!("{why} {UNCHANGED}"))
}

async fn ask_hidden(reader: &mut ClientReader, prompt: &str) -> Option<String> {
    reader.prompt(prompt, true);
    let answer = loop {
        match reader.next().await? {
            Incoming::Line(line) => break line.trim().to_owned(),
            Incoming::TooLong => break String::new(),
            Incoming::Preferences => reader.tell_preferences().await,
            _ => {}
        }
    };
    reader.end_prompt();
    Some(answer)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_line_with_a_name_and_a_password_is_a_login() {
        for (line, expected) in [
            ("connect Ann swordfish", true),
            ("Create \"Mary Ann\" a long pass phrase", true),
            ("connect Mary Ann swordfish2", true),
            ("connect wires", false),
            ("connect red wire", false),
            ("connect the wire to the terminal", false),
            ("create a diversion", false),
        ] {
            let (verb, rest) = first_word(line);
            assert_eq!(is_a_login(verb, rest), expected, "{line}");
        }
    }
}
