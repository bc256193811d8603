//! Runs what a connection sends in its order, holding it while the archive or a builder's edit is awaited.

use super::engine::Game;
use super::interface::{Input, ServerRequest, SessionId};
use super::waiting::HeldInputs;
use super::{building, feeds, login};
use crate::archive::{ArchiveAnswer, Found, MemoryArchive, Unread};
use crate::commands;
use crate::context::Context;
use crate::editing::NotBuilt;
use crate::rules::presence;
use crate::sessions::{EDITOR, LineMark, Receipt};
use crate::world::Actor;

const UNDONE: &str = "Something went wrong with that command, so it has been undone. The operator can see why in the log.";

const LINES_LOST: &str =
    "You sent more lines than could wait their turn, so the last of them were not used.";

const NO_FILES: &str = "Only a running server can edit the world's files.";

impl Game {
    pub(super) fn run_or_hold(&mut self, session: SessionId, input: Input) {
        if let Some(held) = self.traffic.held.get_mut(&session) {
            return held.push(self.latest_input, input);
        }
        let requested = self.context.server_requests.len();
        if let Some(answers) = self.attempt(&input, Vec::new()) {
            let mut held = HeldInputs {
                answers,
                ..HeldInputs::default()
            };
            held.push(self.latest_input, input);
            self.traffic.wait(session, held);
        } else if self.has_asked_to_build(requested) {
            self.traffic.wait(session, HeldInputs::default());
        }
    }

    fn has_asked_to_build(&self, since: usize) -> bool {
        let mut requests = self.context.server_requests[since..].iter();
        requests.any(|request| matches!(request, ServerRequest::Build { .. }))
    }

    pub(super) fn go_on(&mut self, session: SessionId, answer: Result<Found, Unread>) {
        let held = self.traffic.held.get_mut(&session);
        if let Some(awaited) = held.and_then(|held| held.answers.last_mut()) {
            awaited.receive(answer);
        }
        self.run_held(session);
    }

    /// Runs a connection's inputs until one of them must wait again.
    pub(super) fn run_held(&mut self, session: SessionId) {
        let Some(mut held) = self.traffic.held.remove(&session) else {
            return;
        };
        while let Some((_, input)) = held.inputs.front() {
            let requested = self.context.server_requests.len();
            if let Some(answers) = self.attempt(input, std::mem::take(&mut held.answers)) {
                held.answers = answers;
                return self.traffic.wait(session, held);
            }
            held.inputs.pop_front();
            if self.has_asked_to_build(requested) {
                return self.traffic.wait(session, held);
            }
        }
        if held.has_lost_lines {
            self.for_player(session, |context, actor| {
                context.tell(actor.id(), LINES_LOST)
            });
        }
    }

    /// If the input must wait for the archive, returns all that it has asked of it.
    fn attempt(
        &mut self,
        input: &Input,
        answers: Vec<ArchiveAnswer>,
    ) -> Option<Vec<ArchiveAnswer>> {
        self.context.archive.begin(answers);
        let written = self.traffic.changes.len();
        self.run_for_connection(input);
        let mut answers = self.context.archive.end()?;
        // A character who was fetched has been put away again, and perhaps not as they were found.
        for change in &self.traffic.changes[written..] {
            for answer in &mut answers {
                answer.note(change);
            }
        }
        Some(answers)
    }

    fn run_for_connection(&mut self, input: &Input) {
        match *input {
            Input::Tick | Input::Reload(_) | Input::Fetched { .. } => {}
            Input::Enter(ref entrance) => {
                _ = self.atomically(|context| login::enter(context, (**entrance).clone()))
            }
            Input::Line { session, ref line } => {
                if !self.for_player(session, |context, actor| {
                    commands::run_line(context, actor, line);
                    login::switch_character(context, actor.id());
                }) {
                    self.for_player(session, |context, actor| context.tell(actor.id(), UNDONE));
                }
            }
            Input::Marked(ref input, mark) => self.run_with_receipt(input, mark),
            Input::LinkLost { session } => {
                _ = self.for_player(session, |context, actor| {
                    presence::lose_link(context, actor.id())
                })
            }
            Input::Notice { session, ref text } => {
                _ = self.for_player(session, |context, actor| context.tell(actor.id(), text))
            }
            Input::WantsData { session, wanted } => {
                self.for_player(session, |context, actor| {
                    feeds::set_wants_data(context, actor.id(), wanted)
                });
            }
            Input::Data {
                session,
                ref package,
                ref body,
            } if package.eq_ignore_ascii_case(EDITOR) => {
                self.for_player(session, |context, actor| {
                    building::admit_editor(context, actor.id(), session, body)
                });
            }
            Input::Data {
                session,
                ref package,
                ref body,
            } => {
                self.for_player(session, |context, actor| {
                    feeds::receive(context, actor, package, body)
                });
            }
            Input::ScreenReader { session } => {
                let sessions = &mut self.context.sessions;
                if let Some(session) = sessions
                    .actor(session)
                    .and_then(|actor| sessions.get_mut(actor.id()))
                {
                    session.screen_reader = true;
                }
            }
        }
    }

    fn run_with_receipt(&mut self, input: &Input, mark: LineMark) {
        let playing = |game: &Self| game.character_of(input.session()?);
        if playing(self).is_none() {
            return;
        }
        self.run_for_connection(input);
        if !self.context.archive.is_waiting() {
            let character = playing(self);
            let receipt = ServerRequest::Receipt(Receipt { mark, character });
            self.context.server_requests.push(receipt);
        }
    }

    /// As [`Self::atomically`]. What a connection has sent since its session ended is dropped.
    pub(super) fn for_player(
        &mut self,
        session: SessionId,
        work: impl FnOnce(&mut Context, Actor),
    ) -> bool {
        match self.context.sessions.actor(session) {
            Some(actor) => self.atomically(|context| work(context, actor)),
            None => true,
        }
    }

    /// Stands in for the store: saves what is to be archived, and answers reads until no input waits. It refuses edits.
    /// Returns how many writes there were.
    pub fn serve_from(&mut self, archive: &mut MemoryArchive) -> usize {
        let mut writes = 0;
        loop {
            let changes = std::mem::take(&mut self.traffic.changes);
            archive.save(&changes);
            writes += changes.len();
            if self.refuse_an_edit() {
                continue;
            }
            if self.traffic.reads.is_empty() {
                return writes;
            }
            for read in std::mem::take(&mut self.traffic.reads) {
                self.go_on(read.session, Ok(archive.read(&read.query)));
            }
        }
    }

    /// Stands in for a server that has no files. Returns whether an edit was waiting.
    pub fn refuse_an_edit(&mut self) -> bool {
        let requests = &mut self.context.server_requests;
        let is_building = |request: &_| matches!(request, ServerRequest::Build { .. });
        let waiting = requests.iter().position(is_building);
        let Some(ServerRequest::Build { session, order }) = waiting.map(|at| requests.remove(at))
        else {
            return false;
        };
        self.answer_builder(session, order, Err(NotBuilt::Refused(NO_FILES.to_owned())));
        true
    }
}
