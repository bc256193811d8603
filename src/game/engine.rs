//! Runs each input and timer whole, or not at all.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::interface::{Input, Output, Record, ServerRequest};
use super::reload::Reload;
use super::reload_summary;
use crate::text::Style;
use crate::verbs::Stage;
use crate::world::definition::Definition;
use crate::world::{Limits, Millis, Timers, World};

/// The most timers that one input runs, so that a backlog after a restart cannot hold up the players.
const TIMERS_PER_INPUT: usize = 256;

/// The world and the players in it.
pub struct Game {
    /// The world, and all that is owed to its players.
    pub(super) stage: Stage,
    /// The records that have changed since the last output was taken.
    pub(super) changes: Vec<Record>,
    start_notes: Vec<String>,
}

impl Game {
    /// Fails if a saved record cannot be read.
    pub fn new(
        definition: Arc<Definition>,
        timers: Timers,
        limits: Limits,
        saved: Vec<Record>,
        now: Millis,
        seed: u64,
    ) -> Result<Self, String> {
        let (world, installed) = World::start(definition, timers, limits, saved, now, seed)?;
        let mut game = Self {
            stage: Stage::new(world),
            start_notes: reload_summary::particulars(&installed),
            changes: Vec::new(),
        };
        game.stage.world.commit(&mut game.changes);
        Ok(game)
    }

    /// What players have lost by the edits that were made while the server was down.
    pub fn start_notes(&self) -> &[String] {
        &self.start_notes
    }

    pub fn handle(&mut self, now: Millis, input: Input) {
        // A clock that is set back must not make anything happen twice, or wait too long.
        self.stage.world.now = self.stage.world.now.max(now);
        for _ in 0..TIMERS_PER_INPUT {
            let Some((owner, timer)) = self.stage.world.ripe_timer() else {
                break;
            };
            if self.stage.world.is_undefined(owner, &timer) {
                self.stage.world.park(owner, &timer);
                continue;
            }
            let key = self.stage.world[owner].key.clone();
            if !self.atomically(|stage| stage.run_timer(owner, timer.clone())) {
                // Or it would come due again at once, for ever.
                if let Some(owner) = self.stage.world.find(&key) {
                    self.atomically(|stage| _ = stage.world.cancel_timer(owner, &timer));
                }
            }
        }
        let session = match input {
            Input::Tick => return,
            Input::Reload(Ok(reload)) => return self.reload(reload),
            Input::Reload(Err(diagnostics)) => {
                return self
                    .stage
                    .tell_builders(&reload_summary::refusal(&diagnostics));
            }
            Input::Line { session, .. } => Some(session),
            _ => None,
        };
        if !self.atomically(|stage| take(stage, input))
            && let Some(me) = session.and_then(|session| self.stage.post.player(session))
        {
            self.stage.tell(
                me,
                "Something went wrong with that command, so it has been undone. The operator can see why in the log.",
            );
        }
    }

    fn reload(&mut self, reload: Reload) {
        let reload = reload.against(&self.stage.world.definition);
        let mut particulars = Vec::new();
        let is_installed = self.atomically(|stage| {
            let installed = stage.reload(reload.definition().clone(), reload.changed());
            particulars = reload_summary::particulars(&installed);
            let mut lines = vec![Style::Aside.paint(&reload_summary::headline(&installed))];
            lines.extend(particulars.iter().map(|line| Style::Aside.paint(line)));
            stage.tell_builders(&lines.join("\n"));
        });
        if is_installed {
            reload.receipt().get_or_init(|| particulars);
        } else {
            self.stage.tell_builders(reload_summary::UNDONE);
        }
    }

    /// Runs one command or timer whole, or if it panics, not at all. Returns whether it ran.
    pub fn atomically(&mut self, work: impl FnOnce(&mut Stage)) -> bool {
        let stage = &mut self.stage;
        let definition = stage.world.definition.clone();
        let said = stage.post.mark();
        let server_requests = stage.server_requests.len();
        let ran = catch_unwind(AssertUnwindSafe(|| {
            work(stage);
            stage.settle();
            stage.world.commit(&mut self.changes);
        }));
        if ran.is_err() {
            let World {
                timers,
                limits,
                now,
                ..
            } = stage.world;
            let world = World::new(
                definition,
                timers,
                limits,
                stage.world.records(),
                now,
                stage.world.roll(),
            );
            stage.server_requests.truncate(server_requests);
            stage.start_over(world.expect("the records were written by this world"), said);
            stage.world.commit(&mut self.changes);
            stage.server_requests.push(ServerRequest::Warn(
                "a command panicked, and was undone".to_owned(),
            ));
        }
        ran.is_ok()
    }

    /// When [`Input::Tick`] is next needed.
    pub fn next_deadline(&self) -> Option<Millis> {
        self.stage.world.next_deadline()
    }

    pub fn take_output(&mut self) -> Output {
        let (messages, deliveries) = self.stage.post.take();
        Output {
            messages,
            deliveries,
            changes: std::mem::take(&mut self.changes),
            server_requests: std::mem::take(&mut self.stage.server_requests),
        }
    }

    pub fn players_online(&self) -> usize {
        self.stage.post.connections()
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }
}

fn take(stage: &mut Stage, input: Input) {
    let session = match &input {
        Input::Line { session, .. }
        | Input::LinkLost { session }
        | Input::Notice { session, .. }
        | Input::WantsData { session, .. }
        | Input::ScreenReader { session } => stage.post.player(*session),
        Input::Enter(_) | Input::Reload(_) | Input::Tick => None,
    };
    match (input, session) {
        (Input::Line { line, .. }, Some(me)) => stage.run_line(me, &line),
        (Input::LinkLost { .. }, Some(me)) => stage.lose_link(me),
        (Input::Notice { text, .. }, Some(me)) => stage.tell(me, text),
        (Input::WantsData { wanted, .. }, Some(me)) => stage.set_wants_data(me, wanted),
        (Input::ScreenReader { .. }, Some(me)) => {
            if let Some(inbox) = stage.post.inbox_mut(me) {
                inbox.screen_reader = true;
            }
        }
        (Input::Enter(entrance), _) => stage.enter(*entrance),
        // The session has ended, and what it sent since is dropped.
        _ => {}
    }
}
