//! What the game knows of connections, and what it has to say to them.

use std::rc::Rc;

use crate::english::Pronouns;

/// One connection. The server never gives the same number twice.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SessionId(pub u64);

/// Each role may do all that those before it may.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    #[default]
    Player,
    Builder,
    Admin,
}

pub struct Entrance {
    pub session: SessionId,
    /// As the account spells it: 2 to 24 letters, digits, hyphens and underscores, the first a letter.
    pub name: String,
    pub role: Role,
    /// Used only for a new character.
    pub looks: Looks,
}

#[derive(Debug, Clone, Default)]
pub struct Looks {
    pub pronouns: Pronouns,
    pub hair: Option<String>,
    pub eyes: Option<String>,
}

/// How a player wants text shown. `None` leaves it to what the client says of itself.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Display {
    /// Zero turns wrapping off.
    pub width: Option<u16>,
    pub colour: Option<bool>,
    pub screen_reader: Option<bool>,
}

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
    /// `target` is an account's name, an address or a range, as typed.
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
    Reload,
    Shutdown,
    /// Something for the operator's log. It never holds what a player said.
    Warn(String),
}
