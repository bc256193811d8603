//! Runs each input and timer whole, or not at all.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::interface::{Input, Output, Record, Role, ServerRequest, SessionId};
use super::redrawing::{self, RedrawRound, RedrawSchedule};
use super::reload::Reload;
use super::reload_summary;
use super::stopping::{self, StopRecords};
use super::waiting::{ArchiveTraffic, HeldInputs, InputNumber};
use super::{aftermath, building, feeds, installing, login, timers};
use crate::archive::{ArchiveAnswer, ArchiveChange, Found, MemoryArchive, Unread};
use crate::commands;
use crate::context::{Context, SiteUrl};
use crate::editing::NotBuilt;
use crate::grammar::Words;
use crate::perception::View;
use crate::reactions;
use crate::resolve::{self, ANY};
use crate::rules::{consent, messages, presence};
use crate::sessions::{EDITOR, LineMark, Receipt, Sessions};
use crate::text::Style;
use crate::world::definition::{Definition, Key};
use crate::world::{Actor, Character, Id, Limits, Millis, Timers, World};

/// The most timers that one input runs, so that a backlog after a restart cannot hold up the players.
const TIMERS_PER_INPUT: usize = 256;

/// The rest wait too, once timers' scripts have spent this share of what one command's may.
const SCRIPTS_PERCENT_PER_INPUT: usize = 20;

const UNDONE: &str = "Something went wrong with that command, so it has been undone. The operator can see why in the log.";

const LINES_LOST: &str =
    "You sent more lines than could wait their turn, so the last of them were not used.";

const NO_FILES: &str = "Only a running server can edit the world's files.";

/// The world and the players in it.
pub struct Game {
    /// The world, and all that is owed to its players.
    pub(super) context: Context,
    /// The records that have changed since the last output was taken.
    pub(super) changes: Vec<Record>,
    /// What is on its way to the archive or from it.
    pub(super) traffic: ArchiveTraffic,
    redraws: RedrawSchedule,
    /// What people were in the middle of is being taken up again, and is not to be tried twice.
    is_carrying_on: bool,
    latest_input: InputNumber,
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
        self.run_ripe_timers();
        self.give_ripe_reminders();
        self.redraw_what_is_due();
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

    fn run_or_hold(&mut self, session: SessionId, input: Input) {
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

    fn go_on(&mut self, session: SessionId, answer: Result<Found, Unread>) {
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

    fn run_ripe_timers(&mut self) {
        self.context.scripts.take_percent_spent();
        let mut percent_spent = 0;
        for _ in 0..TIMERS_PER_INPUT {
            percent_spent += self.context.scripts.take_percent_spent();
            if percent_spent >= SCRIPTS_PERCENT_PER_INPUT {
                break;
            }
            let world = &mut self.context.world;
            let Some((owner, timer)) = world.ripe_timer() else {
                break;
            };
            if world.is_undefined(owner, &timer) {
                world.park(owner, &timer);
                continue;
            }
            let key = world[owner].key.clone();
            // One that has panicked would otherwise come due again at once, for ever.
            if !self.atomically(|context| timers::run(context, owner, &timer))
                && let Some(owner) = self.context.world.find(&key)
            {
                self.atomically(|context| _ = context.world.cancel_timer(owner, &timer));
            }
        }
    }

    fn redraw_what_is_due(&mut self) {
        let now = self.context.world.now;
        if self.redraws.round_due.is_some_and(|due| due <= now) {
            self.begin_redrawing();
        }
        if self.redraws.turn_due().is_some_and(|due| due <= now) {
            self.redraw_one_turn();
        }
    }

    /// Holds the next round of redrawing, whole and without waiting for its time, if one is to come.
    pub fn redraw_now(&mut self) {
        if self.redraws.round_due.is_some() {
            self.begin_redrawing();
        }
        while self.redraws.turn_due().is_some() {
            self.redraw_one_turn();
        }
    }

    fn begin_redrawing(&mut self) {
        let mut round = RedrawRound::default();
        self.atomically(|context| round = redrawing::plan_round(context));
        self.redraws.begin(self.context.world.now, round);
    }

    fn redraw_one_turn(&mut self) {
        let viewers = self.redraws.take_turn(self.context.world.now);
        // Drawing changes nothing, and so calls for no further round.
        let round_due = self.redraws.round_due;
        self.atomically(|context| {
            for viewer in viewers {
                feeds::feed_all(context, viewer);
            }
        });
        self.redraws.round_due = round_due;
    }

    fn give_ripe_reminders(&mut self) {
        while let Some(reminder) = self.context.world.community.next_reminder()
            && reminder.due <= self.context.world.date()
        {
            let reminder = reminder.clone();
            // Apart, since one that panicked would otherwise come due again for ever.
            if !self.atomically(|context| context.world.cancel_reminder(reminder.event)) {
                return;
            }
            self.atomically(|context| messages::give_reminder(context, reminder));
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
    pub fn picture(&self, id: Id) -> serde_json::Value {
        serde_json::json!(feeds::picture(&self.view(id)))
    }

    /// What some words would name if someone typed them.
    pub fn named_by(&self, id: Id, words: &str) -> Option<Id> {
        resolve::anything(&self.view(id), &Words::new(words).list(), ANY).ok()
    }

    /// When [`Input::Tick`] is next needed.
    pub fn next_deadline(&self) -> Option<Millis> {
        let world = &self.context.world;
        let deadlines = [
            world.next_deadline(),
            messages::next_reminder_at(world),
            self.redraws.round_due,
            self.redraws.turn_due(),
        ];
        deadlines.into_iter().flatten().min()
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

    /// Stands in for the store: saves what is to be archived, and answers reads until no input waits. It refuses edits.
    /// Returns how many writes there were.
    pub fn serve_from(&mut self, archive: &mut MemoryArchive) -> usize {
        let mut writes = 0;
        loop {
            let changes = std::mem::take(&mut self.traffic.changes);
            archive.save(&changes);
            writes += changes.len();
            let requests = &mut self.context.server_requests;
            let is_building = |request: &_| matches!(request, ServerRequest::Build { .. });
            if let Some(at) = requests.iter().position(is_building)
                && let ServerRequest::Build { session, order } = requests.remove(at)
            {
                self.answer_builder(session, order, Err(NotBuilt::Refused(NO_FILES.to_owned())));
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
