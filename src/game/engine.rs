//! Runs each input and timer whole, or not at all.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::interface::{Input, Output, Record, Role, ServerRequest, SessionId};
use super::redrawing::RedrawSchedule;
use super::reload::Reload;
use super::reload_summary;
use super::stopping::{self, StopRecords};
use super::waiting::{ArchiveTraffic, InputNumber};
use super::{aftermath, feeds, installing, login};
use crate::archive::ArchiveChange;
use crate::context::{Context, SiteUrl};
use crate::grammar::Words;
use crate::perception::View;
use crate::reactions;
use crate::resolve::{self, ANY};
use crate::rules::consent;
use crate::sessions::Sessions;
use crate::text::Style;
use crate::world::definition::{Definition, Key};
use crate::world::{Character, Id, Limits, Millis, Timers, World};

/// The world and the players in it.
pub struct Game {
    /// The world, and all that is owed to its players.
    pub(super) context: Context,
    /// The records that have changed since the last output was taken.
    pub(super) changes: Vec<Record>,
    /// What is on its way to the archive or from it.
    pub(super) traffic: ArchiveTraffic,
    /// When clients' pictures are next drawn.
    pub(super) redraws: RedrawSchedule,
    /// What people were in the middle of is being taken up again, and is not to be tried twice.
    is_carrying_on: bool,
    /// Counts every input, so that the server can wait for those that are held.
    pub(super) latest_input: InputNumber,
    start_notes: Vec<String>,
}

impl Game {
    /// Fails if a saved record cannot be read.
    pub fn new(
        definition: Arc<Definition>,
        timers: Timers,
        limits: Limits,
        mut saved: Vec<Record>,
        now: Millis,
        seed: u64,
    ) -> Result<Self, String> {
        let left_by_stop = StopRecords::take_from(&mut saved);
        let (world, installed) = World::start(definition, timers, limits, saved, now, seed)?;
        let mut game = Self {
            context: login::resume(world, Sessions::default()),
            start_notes: reload_summary::particulars(&installed),
            changes: left_by_stop.removals(),
            is_carrying_on: false,
            traffic: ArchiveTraffic::default(),
            redraws: RedrawSchedule::default(),
            latest_input: InputNumber::default(),
        };
        game.commit();
        game.carry_on(|context| left_by_stop.take_up(context));
        // The clock may have a new pace, and those who come back to where they stood wake nothing.
        if game.context.world.occupied_count() > 0 {
            game.atomically(reactions::review_schedules);
        }
        Ok(game)
    }

    /// Adds to the output what only a stop saves. The game must be given nothing more once that is committed.
    pub fn stop(&mut self, now: Millis) {
        self.context.world.now = self.context.world.now.max(now);
        let mut records = Vec::new();
        self.atomically(|context| records = stopping::last_records(context));
        self.changes.extend(records);
    }

    fn carry_on(&mut self, work: impl FnOnce(&mut Context)) {
        self.is_carrying_on = true;
        self.atomically(work);
        self.is_carrying_on = false;
    }

    /// What players have lost by the edits that were made while the server was down.
    pub fn start_notes(&self) -> &[String] {
        &self.start_notes
    }

    /// Tells the game what the date is at one moment of its own clock. Until then it takes the two to agree.
    pub fn set_date(&mut self, now: Millis, unix_ms: Millis) {
        let offset = unix_ms.cast_signed() - now.cast_signed();
        let world = &mut self.context.world;
        // The two clocks are not read at the same instant, and deadlines should not tremble with that.
        if offset.abs_diff(world.date_offset) >= 1000 {
            world.date_offset = offset;
        }
    }

    /// Puts the world's clock forward, as a builder's `time set` does.
    pub fn put_clock_forward(&mut self, now: Millis, when: &str) -> Result<(), String> {
        self.handle(now, Input::Tick);
        let mut outcome = Ok(());
        self.atomically(|context| outcome = reactions::put_clock_forward(context, when));
        outcome
    }

    pub fn handle(&mut self, now: Millis, input: Input) {
        // A clock that is set back must not make anything happen twice, or wait too long.
        self.context.world.now = self.context.world.now.max(now);
        self.run_what_is_due();
        self.latest_input.0 += 1;
        match input {
            Input::Reload(Ok(reload)) => self.reload(reload),
            Input::Reload(Err(diagnostics)) => {
                self.tell_builders(&reload_summary::refusal(&diagnostics))
            }
            Input::Fetched { session, answer } => self.go_on(session, answer),
            input => {
                if let Some(session) = input.session() {
                    self.run_or_hold(session, input);
                }
            }
        }
    }

    fn reload(&mut self, reload: Reload) {
        let reload = reload.against(&self.context.world.definition);
        let mut particulars = Vec::new();
        let is_installed = self.atomically(|context| {
            let installed =
                installing::install(context, reload.definition().clone(), reload.changed());
            particulars = reload_summary::particulars(&installed);
            let mut lines = vec![Style::Aside.paint(&reload_summary::headline(&installed))];
            lines.extend(particulars.iter().map(|line| Style::Aside.paint(line)));
            tell_builders(context, &lines.join("\n"));
        });
        if is_installed {
            reload.receipt().get_or_init(|| particulars);
        } else {
            self.tell_builders(reload_summary::UNDONE);
        }
    }

    fn tell_builders(&mut self, text: &str) {
        tell_builders(&mut self.context, text);
    }

    /// Runs one command or timer whole, or if it panics, not at all. Returns whether it ran.
    pub(super) fn atomically(&mut self, work: impl FnOnce(&mut Context)) -> bool {
        let context = &mut self.context;
        let definition = context.world.definition.clone();
        let said = context.sessions.mark();
        let requested = context.server_requests.len();
        let ran = catch_unwind(AssertUnwindSafe(|| {
            work(context);
            debug_assert!(
                !context.archive.is_waiting() || context.sessions.mark() == said,
                "a command spoke before its last read of the archive"
            );
            aftermath::finish(context);
            commit(context, &mut self.changes)
        }));
        if context.sessions.has_wanted_data {
            self.redraws.note_activity(context.world.now);
        }
        if let Ok(archived) = ran {
            self.traffic.write(archived);
            return true;
        }
        let old = &context.world;
        let world = World::new(
            definition,
            old.timers,
            old.limits,
            old.records(),
            old.now,
            old.roll(),
        );
        context.server_requests.truncate(requested);
        context.server_requests.push(ServerRequest::Warn(
            "a command panicked, and was undone".to_owned(),
        ));
        self.start_over(world.expect("the records were written by this world"), said);
        false
    }

    /// Goes on in a world that was built again, with all that was said since `mark` unsaid.
    pub(super) fn start_over(&mut self, mut world: World, mark: usize) {
        let old = &self.context.world;
        world.date_offset = old.date_offset;
        // What a panic has left half done may not bear reading.
        let intermission = catch_unwind(AssertUnwindSafe(|| old.intermission()));
        let mut sessions = std::mem::take(&mut self.context.sessions);
        sessions.rewind(mark, &world);
        let server_requests = std::mem::take(&mut self.context.server_requests);
        self.context = Context {
            server_requests,
            site: self.context.site.take(),
            ..login::resume(world, sessions)
        };
        self.commit();
        if let Ok(intermission) = intermission
            && !self.is_carrying_on
        {
            self.carry_on(|context| consent::carry_on(context, intermission));
        }
    }

    fn commit(&mut self) {
        let archived = commit(&mut self.context, &mut self.changes);
        self.traffic.write(archived);
    }

    /// From now on, players are given links to the site at this address.
    pub fn set_site(&mut self, url: SiteUrl) {
        self.context.site = Some(url);
    }

    pub fn site(&self) -> Option<&SiteUrl> {
        self.context.site.as_ref()
    }

    pub fn world(&self) -> &World {
        &self.context.world
    }

    /// What someone can see and name.
    pub fn view(&self, id: Id) -> View<'_> {
        self.context.view(id)
    }

    /// The picture of their room that someone's client would be sent now.
    pub fn picture(&self, id: Id) -> String {
        feeds::picture_as_json(&self.view(id))
    }

    /// What some words would name if someone typed them.
    pub fn named_by(&self, id: Id, words: &str) -> Option<Id> {
        resolve::anything(&self.view(id), &Words::new(words).list(), ANY).ok()
    }

    pub fn take_output(&mut self) -> Output {
        let (messages, deliveries) = self.context.sessions.take_output();
        Output {
            messages,
            deliveries,
            changes: std::mem::take(&mut self.changes),
            archived: std::mem::take(&mut self.traffic.changes),
            reads: std::mem::take(&mut self.traffic.reads),
            server_requests: std::mem::take(&mut self.context.server_requests),
        }
    }

    pub fn latest_input(&self) -> InputNumber {
        self.latest_input
    }

    /// The first of the inputs that wait for the archive. All before it have run.
    pub fn oldest_held_input(&self) -> Option<InputNumber> {
        self.traffic.oldest_held()
    }

    /// Whom a connection plays.
    pub(crate) fn character_of(&self, session: SessionId) -> Option<Arc<Character>> {
        let world = &self.context.world;
        let actor = self.context.sessions.actor(session)?;
        world.cast().get(&world[actor.id()].key).cloned()
    }

    /// The connection by which a character is played.
    pub(crate) fn connection_of(&self, character: &Key) -> Option<SessionId> {
        let id = self.context.world.find(character)?;
        self.context.sessions.get(id)?.connection()
    }

    pub fn players_online(&self) -> usize {
        self.context.sessions.connections()
    }
}

/// Ends a command: adds its records to `changes`, and returns what it has archived.
fn commit(context: &mut Context, changes: &mut Vec<Record>) -> Vec<ArchiveChange> {
    let mut archived = context.archive.take_changes();
    archived.extend(context.world.put_away_absent());
    archived.extend(context.world.take_discarded_pages());
    context.world.commit(changes);
    archived
}

fn tell_builders(context: &mut Context, text: &str) {
    context.inform(&context.sessions.with_role(Role::Builder), text);
}
