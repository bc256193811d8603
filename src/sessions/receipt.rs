//! How a client that may send a line again learns whether it was run.

use std::sync::Arc;

use crate::world::Character;

/// One login by one browser, which may outlast many connections.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct TicketId(pub i64);

/// What the server knows a line by. It means nothing to the game.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LineMark {
    /// Whose line it is.
    pub ticket: TicketId,
    /// The number that its client gave it.
    pub line: i64,
    /// It may hold a password, so its client should keep no copy.
    pub is_private: bool,
}

/// Says that a line has been run.
#[derive(Debug, Clone, PartialEq)]
pub struct Receipt {
    /// Which line.
    pub mark: LineMark,
    /// Whom its connection played afterwards, if anyone.
    pub character: Option<Arc<Character>>,
}
