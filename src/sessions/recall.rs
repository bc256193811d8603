//! The lines that one player has lately perceived.

use std::collections::VecDeque;
use std::rc::Rc;

use super::line::RecalledLine;

/// How many perceived lines are kept for `recall` and for a reconnection.
pub const RECALL_LINES: usize = 100;

/// Fewer are kept if they are long, so that a replay fits what is held for a slow client.
const RECALL_BYTES: usize = 192 << 10;

/// The latest lines, oldest first.
#[derive(Default)]
pub(super) struct Recall {
    lines: VecDeque<Rc<RecalledLine>>,
    /// Their length together.
    bytes: usize,
}

impl Recall {
    pub(super) fn lines(&self) -> Vec<Rc<RecalledLine>> {
        self.lines.iter().cloned().collect()
    }

    pub(super) fn add(&mut self, line: &Rc<RecalledLine>) {
        self.bytes += line.text.len();
        while (self.lines.len() == RECALL_LINES || self.bytes > RECALL_BYTES)
            && let Some(oldest) = self.lines.pop_front()
        {
            self.bytes -= oldest.text.len();
        }
        self.lines.push_back(line.clone());
    }
}
