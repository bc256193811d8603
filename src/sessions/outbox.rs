//! What waits to be sent. Sending a line to a crowd only notes its number for each reader.

use std::rc::Rc;

use super::due::MessageNumbers;
use super::line::RecalledLine;
use super::protocol::{Message, SessionId};
use crate::world::Id;

/// The messages of one batch of commands.
#[derive(Default)]
pub(super) struct Outbox {
    /// Each once, however many get it.
    pub(super) messages: Vec<Message>,
    /// For each message, its line if it is one that can be recalled.
    pub(super) lines: Vec<Option<Rc<RecalledLine>>>,
    /// Everyone to whom anything is due. Some may come twice, or have gone.
    pub(super) readers: Vec<Id>,
    /// What is still due to connections that have ended.
    pub(super) parting: Vec<(SessionId, MessageNumbers)>,
}

impl Outbox {
    /// Returns its number.
    pub(super) fn add(&mut self, message: Message, line: Option<Rc<RecalledLine>>) -> u32 {
        self.messages.push(message);
        self.lines.push(line);
        self.messages.len() as u32 - 1
    }
}
