//! Holding a connection's inputs, in order, while one waits for the archive, or for an edit to be made.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::interface::{ArchiveRead, Input, SessionId};
use crate::archive::{ArchiveAnswer, ArchiveChange};

/// The most inputs that wait behind one. The server stops reading a connection long before it has sent so many.
pub(super) const MOST_HELD: usize = 256;

/// An input's place among all that the game has been given.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct InputNumber(pub(super) u64);

/// One connection's inputs that have yet to run.
#[derive(Default)]
pub(super) struct HeldInputs {
    /// Oldest first.
    pub inputs: VecDeque<(InputNumber, Input)>,
    /// What the first of them has asked. The last of these is awaited.
    pub answers: Vec<ArchiveAnswer>,
    /// Lines came when there was no room for them.
    pub has_lost_lines: bool,
}

/// All that passes between the game and the archive.
#[derive(Default)]
pub(super) struct ArchiveTraffic {
    /// Those who wait.
    pub held: FxHashMap<SessionId, HeldInputs>,
    /// The writes that have yet to be handed over.
    pub changes: Vec<ArchiveChange>,
    /// The same of reads.
    pub reads: Vec<ArchiveRead>,
}

impl HeldInputs {
    pub(super) fn push(&mut self, number: InputNumber, input: Input) {
        if self.inputs.len() <= MOST_HELD || matches!(input, Input::LinkLost { .. }) {
            self.inputs.push_back((number, input));
        } else {
            self.has_lost_lines = true;
        }
    }
}

impl ArchiveTraffic {
    pub(super) fn wait(&mut self, session: SessionId, held: HeldInputs) {
        if let Some(awaited) = held.answers.last() {
            let query = awaited.query().clone();
            self.reads.push(ArchiveRead { session, query });
        }
        self.held.insert(session, held);
    }

    pub(super) fn write(&mut self, changes: Vec<ArchiveChange>) {
        for change in changes {
            for answer in self.held.values_mut().flat_map(|held| &mut held.answers) {
                answer.note(&change);
            }
            self.changes.push(change);
        }
    }

    pub(super) fn oldest_held(&self) -> Option<InputNumber> {
        let firsts = self.held.values().filter_map(|held| held.inputs.front());
        firsts.map(|(number, _)| *number).min()
    }
}
