//! The conversation before play: whole commands for those who know them, questions for those who do not.

use std::mem;
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Instant;

use serde_json::json;

use super::attempt::{LoginAttempt, ProvedAccount};
use super::discretion::{Suspicion, is_like_a_command};
use super::form::log_in_by_form;
use crate::english::parse_colour;
use crate::game::{Looks, Welcome};
use crate::grammar::{first_word, quoted_name, unquote};
use crate::net::gate::LoginProgress;
use crate::net::handed::HandedQuestion;
use crate::net::reader::{ClientReader, Incoming};
use crate::net::telnet::gmcp::Credentials;
use crate::net::telnet::mssp;
use crate::store::passwords;
use crate::text::{Style, clean};
use crate::world::is_well_formed_name;

const GUEST: &str = "guest";

const HELP: &str = "Type a name, and you will be led through the rest. Or type:
  'connect NAME PASSWORD' to play a character that you have
  'create NAME PASSWORD' to make a new one
  'who' to see who is on
  'quit' to leave
A name with spaces goes in double quotes there.";

const ABOUT_LOOKS: &str =
    "This is for how others read of you. Press Enter to pass: it can all be changed in the game.";
const ANOTHER_NAME: &str = "To give another name, press Enter.";
const PASSWORD_FORGOTTEN: &str = "The server has just been upgraded, and keeps no password through that, so it must go back a little.";
const NOBODY: &str = "Nobody here has that name. To make a character, type 'create NAME PASSWORD'.";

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
    /// A line that creates a character has three words or more, and no quotes.
    WhetherOneWord,
    NewPassword,
    PasswordAgain,
    Pronouns,
    Hair,
    Eyes,
}

impl LoginQuestion {
    fn help(self) -> &'static str {
        match self {
            Self::Pronouns | Self::Hair | Self::Eyes => ABOUT_LOOKS,
            _ => HELP,
        }
    }

    fn prompt(self) -> &'static str {
        match self {
            Self::Name => "Name: ",
            Self::Password => "Password: ",
            Self::WhetherNew => "Make a new character with that name? (yes or no): ",
            Self::WhetherOneWord => "Is the name just that one word? (yes or no): ",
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
pub async fn log_in(reader: &mut ClientReader) -> Option<ProvedAccount> {
    let server = reader.server.clone();
    let connection = reader.connection.clone();
    let attempt = LoginAttempt {
        server: &server,
        connection: &connection,
    };
    let mut dialogue = Dialogue {
        attempt,
        question: LoginQuestion::Name,
        draft: Draft::default(),
        suspicion: Suspicion::Nothing,
        offered_login: false,
    };
    let mut is_asked = false;
    match reader.question.take() {
        Some(handed) => is_asked = dialogue.take_over(*handed),
        None => dialogue.greet(),
    }
    loop {
        if !mem::take(&mut is_asked) {
            reader.prompt(dialogue.question.prompt(), dialogue.question.is_hidden());
        }
        reader.question = Some(Box::new(dialogue.hand_over()));
        let step = loop {
            let incoming = reader.next().await?;
            if !matches!(incoming, Incoming::Preferences | Incoming::Data(..)) {
                reader.end_prompt();
                server.note_progress(&connection, LoginProgress::Typing(Instant::now()));
            }
            match incoming {
                Incoming::Preferences => dialogue.offer_login(),
                Incoming::Data(..) => {}
                Incoming::Page(_) => return Box::pin(log_in_by_form(reader)).await,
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
            Ok(Break(account)) => return Some(account),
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
    suspicion: Suspicion,
    offered_login: bool,
}

impl Dialogue<'_> {
    fn greet(&self) {
        let LoginAttempt { server, connection } = self.attempt;
        let title = Style::Title.paint(&server.title.borrow());
        connection.say(&format!("Welcome to {title}.\n{HELP}"));
        if server.config.limits.guests > 0 {
            connection.say("To look around without making a character, type 'connect guest'.");
        }
    }

    /// As much of where it has got to as holds no password.
    fn hand_over(&self) -> HandedQuestion {
        let name = self.draft.name.clone();
        match self.question {
            LoginQuestion::Name => HandedQuestion::Name,
            LoginQuestion::Password => HandedQuestion::Password { name },
            LoginQuestion::WhetherNew => HandedQuestion::WhetherNew { name },
            LoginQuestion::WhetherOneWord => HandedQuestion::Other,
            LoginQuestion::NewPassword => HandedQuestion::NewPassword { name },
            LoginQuestion::PasswordAgain
            | LoginQuestion::Pronouns
            | LoginQuestion::Hair
            | LoginQuestion::Eyes => HandedQuestion::AfterNewPassword { name },
        }
    }

    /// Returns whether the question is the one that is already on the player's screen.
    fn take_over(&mut self, handed: HandedQuestion) -> bool {
        // Nothing is known of what was typed before.
        self.suspicion = Suspicion::TypingAhead;
        let mut apology = None;
        (self.question, self.draft.name) = match handed {
            HandedQuestion::Name => (LoginQuestion::Name, String::new()),
            HandedQuestion::Password { name } => (LoginQuestion::Password, name),
            HandedQuestion::WhetherNew { name } => (LoginQuestion::WhetherNew, name),
            HandedQuestion::NewPassword { name } => (LoginQuestion::NewPassword, name),
            HandedQuestion::AfterNewPassword { name } => {
                apology = Some(PASSWORD_FORGOTTEN);
                (LoginQuestion::NewPassword, name)
            }
            HandedQuestion::PasswordChange | HandedQuestion::Other => {
                apology = Some(PASSWORD_FORGOTTEN);
                (LoginQuestion::Name, String::new())
            }
        };
        if let Some(apology) = apology {
            self.attempt.connection.say(apology);
        }
        apology.is_none()
    }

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

    async fn connect(&self, name: &str, password: &str) -> Result<ProvedAccount, String> {
        let character = self.attempt.find(name).await?.ok_or(NOBODY)?;
        self.attempt.connect(&character, password).await
    }

    async fn create(&mut self, name: &str, password: &str) -> LoginStep {
        self.question = LoginQuestion::Name;
        let looks = mem::take(&mut self.draft.looks);
        self.attempt.create(name, password, looks).await.map(Break)
    }

    fn start_again(&mut self) {
        self.question = LoginQuestion::Name;
        self.draft = Draft::default();
    }

    /// A whole command is never taken for the answer to a question.
    async fn hear(&mut self, line: &str) -> LoginStep {
        let (verb, rest) = first_word(line);
        let (name, password) = quoted_name(rest).unwrap_or(first_word(rest));
        // Where a password is asked for, anything less than a whole command may be that password.
        let may_be_password =
            self.question.is_hidden() && (password.is_empty() || !is_well_formed_name(name));
        match verb.to_ascii_lowercase().as_str() {
            "help" | "?" if rest.is_empty() => Err(self.question.help().into()),
            "who" if rest.is_empty() => Err(self.attempt.who().await?),
            _ if line == mssp::TYPED_REQUEST && self.attempt.server.config.protocols.mssp => {
                let listing = mssp::as_text(self.attempt.server.listing());
                self.attempt.connection.send(listing.as_bytes());
                Ok(Continue(self.question))
            }
            verb @ ("connect" | "create") if !may_be_password => {
                self.start_again();
                self.suspicion = match password {
                    "" => Suspicion::TypingAhead,
                    _ => Suspicion::Retyping(password.to_owned()),
                };
                match (verb, name, password) {
                    ("connect", ..) if name.eq_ignore_ascii_case(GUEST) => {
                        self.attempt.visit_as_guest().await.map(Break)
                    }
                    (_, "", _) => Err(format!("Type '{verb} NAME PASSWORD'.")),
                    ("connect", _, "") => self.take_name(name).await,
                    ("connect", ..) => self.connect_by_line(rest).await,
                    (_, _, "") => {
                        self.draft.name = self.attempt.free_name(name).await?.text().to_owned();
                        self.attempt.check_may_create()?;
                        Ok(Continue(LoginQuestion::NewPassword))
                    }
                    _ if longer_name(rest).is_some() => self.ask_whether_one_word(name, password),
                    _ => self.create(name, password).await,
                }
            }
            _ => self.answer(line).await,
        }
    }

    async fn connect_by_line(&mut self, words: &str) -> LoginStep {
        let (character, password) = self.attempt.leading(words).await?.ok_or(NOBODY)?;
        if password.is_empty() {
            self.draft.name = character.name.text().to_owned();
            return Ok(Continue(LoginQuestion::Password));
        }
        self.attempt.connect(&character, &password).await.map(Break)
    }

    /// Only the first word is repeated, since the second may be part of a password.
    fn ask_whether_one_word(&mut self, first: &str, rest: &str) -> LoginStep {
        self.draft.name = first.to_owned();
        self.draft.password = rest.to_owned();
        self.attempt.connection.say(&format!(
            "That could be read in two ways. If the name is just {}, all the rest is your password. If not, only the \
             last word is your password, and the others are the name.",
            self.suspicion.quote(first).as_deref().unwrap_or("the first word")
        ));
        Ok(Continue(LoginQuestion::WhetherOneWord))
    }

    async fn answer(&mut self, line: &str) -> LoginStep {
        let is_one_of = |words: [&str; 2]| words.iter().any(|word| line.eq_ignore_ascii_case(word));
        Ok(Continue(match self.question {
            LoginQuestion::Pronouns | LoginQuestion::Hair | LoginQuestion::Eyes
                if passwords::are_alike(line, &self.draft.password) =>
            {
                return Err("That is your password, which is chosen already.".into());
            }
            LoginQuestion::Pronouns if line.is_empty() => LoginQuestion::Hair,
            LoginQuestion::Pronouns => {
                self.draft.looks.pronouns =
                    line.parse().map_err(|why| self.not_an_answer(line, why))?;
                LoginQuestion::Hair
            }
            LoginQuestion::Hair => {
                self.draft.looks.hair =
                    parse_colour(line, "hair").map_err(|why| self.not_an_answer(line, why))?;
                LoginQuestion::Eyes
            }
            LoginQuestion::Eyes => {
                self.draft.looks.eyes =
                    parse_colour(line, "eyes").map_err(|why| self.not_an_answer(line, why))?;
                let name = self.draft.name.clone();
                let password = self.draft.password.clone();
                let mut step = self.create(&name, &password).await?;
                if let Break(proved) = &mut step {
                    proved.welcome = Welcome::Guided;
                }
                return Ok(step);
            }
            _ if line.is_empty() => LoginQuestion::Name,
            LoginQuestion::WhetherOneWord if is_one_of(["yes", "y"]) => {
                return self
                    .create(&self.draft.name.clone(), &self.draft.password.clone())
                    .await;
            }
            LoginQuestion::WhetherOneWord if is_one_of(["no", "n"]) => {
                let words = format!("{} {}", self.draft.name, self.draft.password);
                let (name, password) = longer_name(&words).unwrap_or_default();
                return self.create(name, password).await;
            }
            LoginQuestion::WhetherNew if is_one_of(["yes", "y"]) => {
                self.question = LoginQuestion::Name;
                let name = self.attempt.free_name(&self.draft.name).await?;
                self.draft.name = name.text().to_owned();
                self.attempt.check_may_create()?;
                if self.draft.name.contains(' ') {
                    self.attempt.connection.say(&format!(
                        "Everyone will see the name as {}.",
                        self.draft.name
                    ));
                }
                LoginQuestion::NewPassword
            }
            LoginQuestion::WhetherNew if is_one_of(["no", "n"]) => LoginQuestion::Name,
            LoginQuestion::Name | LoginQuestion::WhetherNew | LoginQuestion::WhetherOneWord => {
                return self.take_name(line).await;
            }
            LoginQuestion::Password => {
                // The question stays, so that a second try is hidden too.
                let proved = self.connect(&self.draft.name, line).await;
                return proved
                    .map(Break)
                    .map_err(|why| format!("{why} {ANOTHER_NAME}"));
            }
            LoginQuestion::NewPassword => {
                passwords::check(line)?;
                self.draft.password = line.into();
                LoginQuestion::PasswordAgain
            }
            LoginQuestion::PasswordAgain if passwords::are_alike(line, &self.draft.password) => {
                LoginQuestion::Pronouns
            }
            LoginQuestion::PasswordAgain => {
                self.question = LoginQuestion::NewPassword;
                return Err("The two passwords differ.".into());
            }
        }))
    }

    async fn take_name(&mut self, line: &str) -> LoginStep {
        self.start_again();
        let line = unquote(line);
        if line.eq_ignore_ascii_case(GUEST) {
            return self.attempt.visit_as_guest().await.map(Break);
        }
        let quoted = self.suspicion.quote(line);
        self.suspicion = Suspicion::TypingAhead;
        let not_a_name = format!(
            "{} is not a name or a command here. Try 'help'.",
            quoted.as_deref().unwrap_or("That")
        );
        if !is_well_formed_name(line) {
            return Err(not_a_name);
        } else if let Some(character) = self.attempt.find(line).await? {
            self.draft.name = character.name.text().to_owned();
            return Ok(Continue(LoginQuestion::Password));
        } else if may_end_in_password(line) {
            return Err(not_a_name);
        }
        self.draft.name = line.to_owned();
        // A refusal would repeat the name, so one that may be a password is checked only once it is said to be a name.
        let news = match quoted {
            Some(quoted) => {
                self.attempt.free_name(line).await?;
                format!("Nobody here is called {quoted} yet.")
            }
            None => "Nobody here has that name yet.".to_owned(),
        };
        self.attempt.connection.say(&news);
        Ok(Continue(LoginQuestion::WhetherNew))
    }

    fn not_an_answer(&self, line: &str, why: String) -> String {
        let quoted = self.suspicion.quote(line);
        format!("{} will not do. {why}", quoted.as_deref().unwrap_or("That"))
    }
}

/// All but the last word as a name, and that one as a password, if unquoted words could be read so.
fn longer_name(words: &str) -> Option<(&str, &str)> {
    let (name, password) = words.rsplit_once(' ')?;
    let is_sound = name.trim().contains(' ')
        && is_well_formed_name(name)
        && passwords::check(password).is_ok();
    is_sound.then_some((name, password))
}

/// "conect ann hunter2" and "ann hunter2" are not the names of new characters.
fn may_end_in_password(line: &str) -> bool {
    let (first, rest) = first_word(line);
    let has_digits = rest.contains(|c: char| c.is_ascii_digit() || c == '_');
    !rest.is_empty() && (is_like_a_command(first) || has_digits)
}
