//! What passes between the game and the server around it.

pub use crate::sessions::{DataWish, LineMark, Receipt, TicketId};
pub use crate::sessions::{
    Entrance, Looks, Message, MessageNumbers, ServerRequest, SessionId, Welcome,
};
pub use crate::world::Record;
pub use crate::world::{AccountChange, AccountId, Display, Role};

use super::reload::Reload;
use crate::archive::{ArchiveChange, Found, Query, Unread};

/// One thing that the server tells the game.
pub enum Input {
    /// Someone has proved who they are. Any other session that has their character is closed.
    Enter(Box<Entrance>),
    Line {
        session: SessionId,
        line: String,
    },
    /// An input that came of a line, for which a [`Receipt`] is wanted. There is none if its session had ended.
    Marked(Box<Input>, LineMark),
    /// The connection is gone. It does no harm to say so of a session that the game has closed.
    LinkLost {
        session: SessionId,
    },
    /// The server's own words to a player, sent in order with the game's.
    Notice {
        session: SessionId,
        text: String,
    },
    /// How much the client wants of [`Message::Data`].
    WantsData {
        session: SessionId,
        wanted: DataWish,
    },
    /// A GMCP message of the client's, in a package beneath `Earshot`.
    Data {
        session: SessionId,
        /// In lower case.
        package: String,
        /// Not yet known to be JSON.
        body: String,
    },
    /// The client has said that a screen reader is in use.
    ScreenReader {
        session: SessionId,
    },
    /// The answer to an [`ArchiveRead`].
    Fetched {
        session: SessionId,
        answer: Result<Found, Unread>,
    },
    /// The world files were read again: a sound world, or the diagnostics of a broken one.
    Reload(Result<Reload, String>),
    /// The time named by `next_deadline` has come.
    Tick,
}

impl Input {
    /// The connection on whose behalf it comes.
    pub fn session(&self) -> Option<SessionId> {
        match self {
            Self::Enter(entrance) => Some(entrance.session),
            Self::Marked(input, _) => input.session(),
            Self::Line { session, .. }
            | Self::LinkLost { session }
            | Self::Notice { session, .. }
            | Self::WantsData { session, .. }
            | Self::Data { session, .. }
            | Self::ScreenReader { session }
            | Self::Fetched { session, .. } => Some(*session),
            Self::Reload(_) | Self::Tick => None,
        }
    }
}

/// A query for which all of a connection's inputs wait, until [`Input::Fetched`] answers it.
#[derive(Debug)]
pub struct ArchiveRead {
    /// Who waits.
    pub session: SessionId,
    /// What for.
    pub query: Query,
}

/// All that came of the inputs since the last was taken. Nothing in `deliveries` may leave
/// until `changes`, and those of every earlier output, are committed.
#[derive(Debug, Default)]
pub struct Output {
    /// Each is here once, however many receive it.
    pub messages: Vec<Message>,
    /// Each session is here once, with its messages in order, as indexes into `messages`.
    pub deliveries: Vec<(SessionId, MessageNumbers)>,
    /// The records to save, in the order that they were written.
    pub changes: Vec<Record>,
    /// What to write to the archive, in the same transaction.
    pub archived: Vec<ArchiveChange>,
    /// What to read from it, once all this is saved.
    pub reads: Vec<ArchiveRead>,
    /// What the server is to do once the changes are saved.
    pub server_requests: Vec<ServerRequest>,
}
