//! What the game knows of connections, and what it has to say to them.

use std::rc::Rc;

use super::receipt::Receipt;
use crate::editing::BuildOrder;
use crate::english::Pronouns;
use crate::world::definition::Key;
use crate::world::{Display, Role};

/// How a storyteller's entries in the audit log begin. They alone are dropped as they grow old.
pub const STORY_AUDIT: &str = "story in ";

/// One connection. The server never gives the same number twice.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SessionId(pub u64);

/// Someone who has proved who they are, on their way into the world.
#[derive(Clone)]
pub struct Entrance {
    /// The connection that they came by.
    pub session: SessionId,
    /// The key of the character that they play.
    pub character: Key,
    /// Which commands they have.
    pub role: Role,
    /// How they came.
    pub welcome: Welcome,
}

/// How someone has come to be entering the world.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Welcome {
    Returning,
    /// By a page that still shows where they were, and takes the place of its own last connection.
    Resumed,
    /// By `create` and nothing more, or as a guest.
    New,
    /// By answering the login's questions, which the game goes on with.
    Guided,
}

/// What a new player said of their character while logging in.
#[derive(Debug, Clone, Default)]
pub struct Looks {
    /// "They", unless they chose.
    pub pronouns: Pronouns,
    /// A colour.
    pub hair: Option<String>,
    /// A colour.
    pub eyes: Option<String>,
}

/// One thing that is sent to a session.
#[derive(Debug, Clone, PartialEq)]
pub enum Message {
    /// Styled text: one or more lines with `\n` between them, not yet wrapped.
    Text(Rc<str>),
    /// A GMCP message.
    Data { package: &'static str, json: String },
    /// Holds for all that follows.
    Display(Display),
    /// The session is over, once what came before has been sent.
    Close,
}

/// Work for the server, which the game cannot do itself. The server answers with `Input::Notice`.
#[derive(Debug, Clone, PartialEq)]
pub enum ServerRequest {
    /// A line for the audit log, with true names.
    Audit {
        actor: String,
        action: String,
    },
    /// `target` is a character's name, an address or a range, as typed.
    Ban {
        session: SessionId,
        admin: String,
        target: String,
        reason: String,
    },
    Unban {
        session: SessionId,
        admin: String,
        target: String,
    },
    ListBans {
        session: SessionId,
    },
    /// Where an account has logged in from, and who else has.
    Whois {
        session: SessionId,
        admin: String,
        name: String,
    },
    /// A link by which a member can download their own log.
    LinkToLog {
        session: SessionId,
        character: Key,
        log: u64,
    },
    /// The connection's later inputs wait for `Game::answer_builder`.
    Build {
        session: SessionId,
        order: Box<BuildOrder>,
    },
    /// A builder's browser has chosen the secret by which its editor will be known.
    AdmitEditor {
        session: SessionId,
        ticket: String,
    },
    /// To be saved with the line's changes, and then passed on. It has no answer.
    Receipt(Receipt),
    Reload,
    Upgrade,
    Shutdown,
    /// Something for the operator's log. It never holds what a player said.
    Warn(String),
}
