//! What waits to be sent. Sending a line to a crowd only notes its number for each reader.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::line::RecalledLine;
use super::protocol::{Message, MessageNumbers, SessionId};
use super::session::{RECALL_LINES, Session};
use crate::world::Id;

/// What is due to one player, as the numbers of messages.
#[derive(Default)]
pub(super) struct Due {
    /// In order.
    pub(super) numbers: MessageNumbers,
    /// How many of them the player can already recall.
    filed: usize,
}

impl Due {
    /// Lets the reader recall what has come since this was last called.
    pub(super) fn file(&mut self, session: &mut Session, lines: &[Option<Rc<RecalledLine>>]) {
        // A reader in a busy room touches only the lines that will be kept.
        let mut first = self.numbers.len();
        let mut kept = 0;
        while first > self.filed && kept < RECALL_LINES {
            first -= 1;
            kept += usize::from(lines[self.numbers[first] as usize].is_some());
        }
        for &number in &self.numbers[first..] {
            if let Some(line) = &lines[number as usize] {
                session.remember(line.clone());
            }
        }
        self.filed = self.numbers.len();
    }

    /// Forgets all from a message on.
    pub(super) fn rewind(&mut self, mark: usize) {
        self.numbers.retain(|&mut number| (number as usize) < mark);
        self.filed = self.filed.min(self.numbers.len());
    }
}

/// The messages of one batch of commands.
#[derive(Default)]
pub(super) struct Outbox {
    /// Each once, however many get it.
    pub(super) messages: Vec<Message>,
    /// For each message, its line if it is one that can be recalled.
    pub(super) lines: Vec<Option<Rc<RecalledLine>>>,
    /// Who gets which.
    pub(super) due: FxHashMap<Id, Due>,
    /// What is still due to connections that have ended.
    pub(super) parting: Vec<(SessionId, MessageNumbers)>,
}

impl Outbox {
    pub(super) fn address(
        &mut self,
        message: Message,
        line: Option<Rc<RecalledLine>>,
        readers: &[Id],
    ) {
        let number = self.messages.len() as u32;
        self.messages.push(message);
        self.lines.push(line);
        for &id in readers {
            self.due.entry(id).or_default().numbers.push(number);
        }
    }
}
