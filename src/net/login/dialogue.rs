//! The conversation before play: whole commands for those who know them, questions for those who do not.

use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Instant;

use serde_json::json;

use super::attempt::{LoginAttempt, ProvedAccount};
use crate::english::parse_colour;
use crate::game::Looks;
use crate::grammar::first_word;
use crate::net::gate::LoginProgress;
use crate::net::names;
use crate::net::reader::{ClientReader, Incoming};
use crate::net::telnet::gmcp::Credentials;
use crate::store::passwords;
use crate::text::{Style, clean};

const LONGEST_QUOTED: usize = 24;

const HELP: &str = "Type a name, and you will be led through the rest. Or type:
  'connect NAME PASSWORD' to play a character that you have
  'create NAME PASSWORD' to make a new one
  'quit' to leave";

/// The answers given so far.
#[derive(Default)]
struct Draft {
    name: String,
    password: String,
    looks: Looks,
}

/// What the player is being asked for.
#[derive(Clone, Copy, PartialEq)]
enum LoginQuestion {
    Name,
    Password,
    WhetherNew,
    NewPassword,
    PasswordAgain,
    Pronouns,
    Hair,
    Eyes,
}

impl LoginQuestion {
    fn prompt(self) -> &'static str {
        match self {
            Self::Name => "Name: ",
            Self::Password => "Password: ",
            Self::WhetherNew => "Make a new character with that name? (yes or no): ",
            Self::NewPassword => "Choose a password: ",
            Self::PasswordAgain => "Type the password again: ",
            Self::Pronouns => "Pronouns (he, she, they or it; Enter for they): ",
            Self::Hair => "Hair colour (Enter to pass): ",
            Self::Eyes => "Eye colour (Enter to pass): ",
        }
    }

    fn is_hidden(self) -> bool {
        matches!(
            self,
            Self::Password | Self::NewPassword | Self::PasswordAgain
        )
    }
}

/// The next question or the account that was proved; else a sentence to say before asking again.
type LoginStep = Result<ControlFlow<ProvedAccount, LoginQuestion>, String>;

/// `None` if the player leaves instead.
pub async fn log_in(reader: &mut ClientReader) -> Option<(ProvedAccount, Looks)> {
    let server = reader.server.clone();
    let connection = reader.connection.clone();
    let title = Style::Title.paint(&server.world_names.borrow().title);
    connection.say(&format!("Welcome to {title}.\n{HELP}"));
    let attempt = LoginAttempt {
        server: &server,
        connection: &connection,
    };
    let mut dialogue = Dialogue {
        attempt,
        question: LoginQuestion::Name,
        draft: Draft::default(),
        offered_login: false,
    };
    loop {
        reader.prompt(dialogue.question.prompt(), dialogue.question.is_hidden());
        let step = loop {
            let incoming = reader.next().await?;
            if !matches!(incoming, Incoming::Preferences) {
                reader.end_prompt();
                server.note_progress(&connection, LoginProgress::Typing(Instant::now()));
            }
            match incoming {
                Incoming::Preferences => dialogue.offer_login(),
                Incoming::TooLong => break Err(reader.too_long()),
                Incoming::Credentials(credentials) => {
                    break dialogue.use_credentials(credentials).await;
                }
                Incoming::Line(line) if line.trim().eq_ignore_ascii_case("quit") => {
                    connection.say("Goodbye.");
                    return None;
                }
                Incoming::Line(line) => break dialogue.hear(line.trim()).await,
            }
        };
        match step {
            Ok(Break(account)) => return Some((account, dialogue.draft.looks)),
            Ok(Continue(question)) => dialogue.question = question,
            Err(sentence) => connection.say(&sentence),
        }
    }
}

/// Where one connection has got to.
struct Dialogue<'a> {
    attempt: LoginAttempt<'a>,
    question: LoginQuestion,
    draft: Draft,
    offered_login: bool,
}

impl Dialogue<'_> {
    fn offer_login(&mut self) {
        let connection = self.attempt.connection;
        if connection.supports.borrow().is_stated()
            && connection.wants("Char.Login")
            && !self.offered_login
        {
            self.offered_login = true;
            connection.send_data("Char.Login.Default", r#"{"type":["password-credentials"]}"#);
        }
    }

    async fn use_credentials(
        &mut self,
        Credentials { account, password }: Credentials,
    ) -> LoginStep {
        self.start_again();
        // No Enter was pressed to end the prompt's line.
        self.attempt.connection.send(b"\r\n");
        let outcome = self
            .attempt
            .connect(clean(&account).trim(), clean(&password).trim())
            .await;
        let result = match &outcome {
            Ok(_) => json!({ "success": true }),
            Err(why) => json!({ "success": false, "message": why }),
        };
        self.attempt
            .connection
            .send_data("Char.Login.Result", &result.to_string());
        outcome.map(Break)
    }

    fn start_again(&mut self) {
        self.question = LoginQuestion::Name;
        self.draft = Draft::default();
    }

    /// A whole command is never taken for the answer to a question.
    async fn hear(&mut self, line: &str) -> LoginStep {
        let (verb, rest) = first_word(line);
        let (name, password) = first_word(rest);
        // Where a password is asked for, anything less than a whole command may be that password.
        let may_be_password =
            self.question.is_hidden() && (password.is_empty() || !names::is_well_formed(name));
        match verb.to_ascii_lowercase().as_str() {
            "help" | "?" if rest.is_empty() => Err(HELP.into()),
            verb @ ("connect" | "create") if !may_be_password => {
                self.start_again();
                match (verb, name, password) {
                    (_, "", _) => Err(format!("Type '{verb} NAME PASSWORD'.")),
                    ("connect", _, "") => self.take_name(name).await,
                    ("connect", ..) => self.attempt.connect(name, password).await.map(Break),
                    (_, _, "") => {
                        self.draft.name = self.attempt.free_name(name).await?;
                        Ok(Continue(LoginQuestion::NewPassword))
                    }
                    _ => self.attempt.create(name, password).await.map(Break),
                }
            }
            _ => self.answer(line).await,
        }
    }

    async fn answer(&mut self, line: &str) -> LoginStep {
        let is_one_of = |words: [&str; 2]| words.iter().any(|word| line.eq_ignore_ascii_case(word));
        Ok(Continue(match self.question {
            LoginQuestion::Pronouns if line.is_empty() => LoginQuestion::Hair,
            LoginQuestion::Pronouns => {
                self.draft.looks.pronouns = line.parse().map_err(|why| not_an_answer(line, why))?;
                LoginQuestion::Hair
            }
            LoginQuestion::Hair => {
                self.draft.looks.hair =
                    parse_colour(line, "hair").map_err(|why| not_an_answer(line, why))?;
                LoginQuestion::Eyes
            }
            LoginQuestion::Eyes => {
                self.draft.looks.eyes =
                    parse_colour(line, "eyes").map_err(|why| not_an_answer(line, why))?;
                self.question = LoginQuestion::Name;
                return self
                    .attempt
                    .create(&self.draft.name, &self.draft.password)
                    .await
                    .map(Break);
            }
            _ if line.is_empty() => LoginQuestion::Name,
            LoginQuestion::WhetherNew if is_one_of(["yes", "y"]) => LoginQuestion::NewPassword,
            LoginQuestion::WhetherNew if is_one_of(["no", "n"]) => LoginQuestion::Name,
            LoginQuestion::Name | LoginQuestion::WhetherNew => return self.take_name(line).await,
            LoginQuestion::Password => {
                self.question = LoginQuestion::Name;
                return self
                    .attempt
                    .connect(&self.draft.name, line)
                    .await
                    .map(Break);
            }
            LoginQuestion::NewPassword => {
                passwords::check(line)?;
                self.draft.password = line.into();
                LoginQuestion::PasswordAgain
            }
            LoginQuestion::PasswordAgain if line == self.draft.password => LoginQuestion::Pronouns,
            LoginQuestion::PasswordAgain => {
                self.question = LoginQuestion::NewPassword;
                return Err("The two passwords differ.".into());
            }
        }))
    }

    async fn take_name(&mut self, line: &str) -> LoginStep {
        self.start_again();
        if !names::is_well_formed(line) {
            return Err(format!(
                "{} is not a name or a command here. Try 'help'.",
                quoted(line)
            ));
        }
        if let Some(account) = self.attempt.find(line).await? {
            self.draft.name = account.name;
            return Ok(Continue(LoginQuestion::Password));
        }
        self.draft.name = self.attempt.free_name(line).await?;
        self.attempt
            .connection
            .say(&format!("Nobody here is called {} yet.", quoted(line)));
        Ok(Continue(LoginQuestion::WhetherNew))
    }
}

/// Only the first word, since the rest may be a password.
fn quoted(line: &str) -> String {
    let (word, rest) = first_word(line);
    let shown: String = word.chars().take(LONGEST_QUOTED).collect();
    format!(
        "\"{shown}{}\"",
        if shown.len() < word.len() || !rest.is_empty() {
            "..."
        } else {
            ""
        }
    )
}

fn not_an_answer(line: &str, why: String) -> String {
    format!("{} will not do. {why}", quoted(line))
}
