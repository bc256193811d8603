//! The one task that owns the game: it runs inputs in batches, and lets no output go before it is saved.
//!
//! One commit is in flight at a time. Play goes on meanwhile, and all that comes of it is the next batch.

use std::mem;
use std::pin::{Pin, pin};
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context;
use futures_util::FutureExt;
use futures_util::future::OptionFuture;
use tokio::sync::{Notify, mpsc, oneshot};
use tokio::task::{spawn_local, yield_now};
use tokio::time::{sleep, timeout};

use super::batch::Batch;
use super::clock::{GameClock, wall_ms};
use super::{fetching, meter, operator, staff};
use crate::game::{Game, Input, InputNumber, ServerRequest};
use crate::net::{
    OutputWriter, ServerState, WorkshopRequest, WorldMessage, send_receipt, thread_time,
};
use crate::store::orders::{Order, OrderResult, OrderedTask};
use crate::text::clean;
use crate::world::Millis;

/// Past this many inputs, no more are taken until their output can leave.
const LARGEST_BATCH: usize = 4096;
/// From this many inputs, a batch waits for whatever the sockets already hold.
const BUSY_BATCH: usize = 32;
/// The clocks are saved with a commit at most this often, so a crash lengthens no wait by more.
const CLOCK_SAVE_INTERVAL_MS: Millis = 1000;
/// How long a stopping server tries to save. Containers are killed after ten seconds.
const LAST_CHANCE: Duration = Duration::from_secs(5);

/// How signals and admins ask for a reload, an upgrade or a stop.
#[derive(Default)]
pub struct Controls {
    /// Wakes the reloader.
    pub reload: Arc<Notify>,
    /// Wakes the world task.
    pub stop: Notify,
    /// Wakes the upgrader.
    pub upgrade: Notify,
    /// Wakes the world task, once the upgrader has brought every connection to rest.
    pub hand_over: Notify,
}

/// Why the game has stopped, with everything saved.
pub enum WorldEnding {
    Stop,
    /// With the game, which knows who is playing, and may be too large to free while they wait.
    HandOver(Box<Game>),
}

/// The game, with the batch that is being gathered and the one that is being saved.
pub struct WorldTask {
    game: Game,
    server: Rc<ServerState>,
    controls: Rc<Controls>,
    output_writer: OutputWriter,
    clock: GameClock,
    /// The time from which the next commit saves the clocks too.
    clock_save_due: Millis,
    inputs_in_batch: usize,
    /// While a large batch is sent, the sockets fill again.
    inputs_in_last_batch: usize,
    gathering: Batch,
    /// Each with the input before it, which may be waiting for the archive. Oldest first.
    barriers: Vec<(InputNumber, oneshot::Sender<()>)>,
    /// Gives the batch back once it is committed.
    saving: Option<Pin<Box<dyn Future<Output = Batch>>>>,
}

impl WorldTask {
    pub fn new(
        game: Game,
        clock: GameClock,
        server: Rc<ServerState>,
        controls: Rc<Controls>,
    ) -> Self {
        Self {
            game,
            server,
            controls,
            output_writer: OutputWriter::default(),
            clock,
            clock_save_due: 0,
            inputs_in_batch: 0,
            inputs_in_last_batch: 0,
            gathering: Batch::default(),
            barriers: Vec::new(),
            saving: None,
        }
    }

    pub async fn run(
        mut self,
        mut messages: mpsc::Receiver<WorldMessage>,
    ) -> anyhow::Result<WorldEnding> {
        let controls = self.controls.clone();
        let mut stop = pin!(controls.stop.notified());
        let mut hand_over = pin!(controls.hand_over.notified());
        let mut alarm = pin!(sleep(Duration::ZERO));
        let mut deadline = None;
        let mut arrived = Vec::new();
        // Starting may itself have changed the world, by rehousing what lost its place.
        self.end_batch();
        let is_handing_over = loop {
            let next = self.game.next_deadline();
            if next != deadline
                && let Some(next) = next
            {
                let wait_ms = next.saturating_sub(self.clock.now());
                alarm.set(sleep(Duration::from_millis(wait_ms)));
            }
            deadline = next;
            let room = LARGEST_BATCH.saturating_sub(self.inputs_in_batch);
            tokio::select! {
                biased;
                () = &mut stop => break false,
                () = &mut hand_over => break true,
                Some(batch) = OptionFuture::from(self.saving.as_mut()) => {
                    self.saving = None;
                    self.release(batch);
                }
                () = &mut alarm, if deadline.is_some() && room > 0 => {
                    deadline = None;
                    self.handle([WorldMessage::Input(Input::Tick)]);
                    // A game that always has something due must not keep the sockets waiting.
                    yield_now().await;
                }
                1.. = messages.recv_many(&mut arrived, room), if room > 0 => self.handle(arrived.drain(..)),
            }
            self.drain(&mut messages, &mut arrived).await;
            if self.saving.is_none() && self.inputs_in_batch > 0 {
                self.fill_busy_batch(&mut messages, &mut arrived).await;
                self.end_batch();
            }
        };
        timeout(LAST_CHANCE, self.finish())
            .await
            .context("the last changes could not be saved; nobody was told of them")?;
        if is_handing_over && stop.now_or_never().is_none() {
            return Ok(WorldEnding::HandOver(Box::new(self.game)));
        }
        Ok(WorldEnding::Stop)
    }

    /// Each batch costs a write to everyone who hears any of it, so one full batch is cheaper than two halves.
    async fn fill_busy_batch(
        &mut self,
        messages: &mut mpsc::Receiver<WorldMessage>,
        arrived: &mut Vec<WorldMessage>,
    ) {
        let mut latest = self.inputs_in_batch.max(self.inputs_in_last_batch);
        // One yield lets only some dozens of connections be read.
        while latest >= BUSY_BATCH {
            let before = self.inputs_in_batch;
            yield_now().await;
            self.drain(messages, arrived).await;
            latest = self.inputs_in_batch - before;
        }
    }

    async fn drain(
        &mut self,
        messages: &mut mpsc::Receiver<WorldMessage>,
        arrived: &mut Vec<WorldMessage>,
    ) {
        while self.inputs_in_batch < LARGEST_BATCH && !messages.is_empty() {
            messages
                .recv_many(arrived, LARGEST_BATCH - self.inputs_in_batch)
                .await;
            self.handle(arrived.drain(..));
        }
    }

    async fn finish(&mut self) {
        if let Some(saving) = self.saving.take() {
            self.release(saving.await);
        }
        self.game.stop(self.clock.now());
        let last = self.take_batch();
        let saved = last.save(self.server.clone(), Some(self.clock.reading()));
        self.release(saved.await);
    }

    fn handle(&mut self, messages: impl IntoIterator<Item = WorldMessage>) {
        let started = Instant::now();
        let now = self.clock.now();
        self.game.set_date(now, wall_ms());
        let mut commands = 0;
        for message in messages {
            self.inputs_in_batch += 1;
            match message {
                WorldMessage::Input(input) => {
                    commands += u64::from(matches!(input, Input::Line { .. } | Input::Marked(..)));
                    self.play(now, input);
                }
                WorldMessage::Order(order, connections) => self.carry_out(now, *order, connections),
                WorldMessage::Job(job) => {
                    self.game.handle(now, Input::Tick);
                    job(&mut self.game);
                }
                WorldMessage::Barrier(barrier) => {
                    self.barriers.push((self.game.latest_input(), barrier))
                }
            }
        }
        let metrics = &self.server.metrics;
        metrics.commands.inc_by(commands);
        metrics
            .batch_seconds
            .observe(started.elapsed().as_secs_f64());
    }

    fn play(&mut self, now: Millis, input: Input) {
        if self.server.work_budget.is_none() {
            return self.game.handle(now, input);
        }
        let game = &mut self.game;
        let meter = &mut self.gathering.meter;
        let payer = input.session();
        // The game runs what is due before any input, and that is not this player's doing.
        if payer.is_some() && game.next_deadline().is_some_and(|due| due <= now) {
            meter.run(&self.server, None, || game.handle(now, Input::Tick));
        }
        meter.run(&self.server, payer, || game.handle(now, input));
    }

    fn carry_out(&mut self, now: Millis, order: Order, connections: usize) {
        self.game.handle(now, Input::Tick);
        let mut result = OrderResult::Done(connections);
        if let OrderedTask::ChangeAccount { name, change, .. } = &order.task {
            match self.game.change_account(name, change) {
                Ok(()) => operator::log_change(name, change),
                Err(why) => result = OrderResult::Refused(why),
            }
        }
        self.gathering.orders.push((order, result));
    }

    fn take_batch(&mut self) -> Batch {
        let mut batch = mem::take(&mut self.gathering);
        batch.output = self.game.take_output();
        let held = self.game.oldest_held_input();
        let passed = self
            .barriers
            .extract_if(.., |(after, _)| held.is_none_or(|held| held > *after));
        batch.barriers.extend(passed.map(|(_, barrier)| barrier));
        for read in &batch.output.reads {
            self.server.note_waiting(read.session);
        }
        self.inputs_in_last_batch = mem::take(&mut self.inputs_in_batch);
        self.server.world_queue.end_batch();
        let players = self.game.players_online();
        self.server.metrics.players.set(players as i64);
        batch
    }

    fn end_batch(&mut self) {
        let batch = self.take_batch();
        // With a fault, even a batch that changed nothing goes to be saved, which is what pauses play.
        if !batch.has_anything_to_save() && !self.server.store.has_disk_fault() {
            return self.release(batch);
        }
        if self.server.work_budget.is_some() {
            let price = meter::price_of_saving(&batch.output);
            batch.meter.share_out(&self.server, price);
        }
        let now = self.clock.now();
        let mut reading = None;
        if now >= self.clock_save_due {
            self.clock_save_due = now + CLOCK_SAVE_INTERVAL_MS;
            reading = Some(self.clock.reading());
        }
        self.saving = Some(Box::pin(batch.save(self.server.clone(), reading)));
    }

    fn release(&mut self, batch: Batch) {
        let started = self.server.work_budget.is_some().then(thread_time);
        // First, since a line such as 'quit' closes its connection.
        for receipt in batch.receipts() {
            send_receipt(&self.server, receipt);
        }
        self.output_writer.deliver(&batch.output, &self.server);
        if let Some(started) = started {
            batch.meter.share_out(&self.server, thread_time() - started);
        }
        for read in batch.output.reads {
            fetching::fetch(self.server.clone(), read);
        }
        let mut for_the_store = Vec::new();
        for request in batch.output.server_requests {
            match request {
                ServerRequest::Audit { actor, action } => {
                    tracing::info!(actor, action = &*clean(&action), "audit")
                }
                ServerRequest::Build { session, order } => {
                    self.server.note_waiting(session);
                    let request = WorkshopRequest::Command(order);
                    self.server.workshop.door.hand_in(session, request);
                }
                ServerRequest::AdmitEditor { session, ticket } => {
                    self.server.admit_editor(session, ticket)
                }
                ServerRequest::Receipt(_) => {}
                ServerRequest::Reload => self.controls.reload.notify_one(),
                ServerRequest::Upgrade => self.controls.upgrade.notify_one(),
                ServerRequest::Shutdown => self.controls.stop.notify_one(),
                ServerRequest::Warn(warning) => {
                    self.server.metrics.warnings.inc();
                    tracing::warn!("{warning}");
                }
                ServerRequest::Ban { .. }
                | ServerRequest::Unban { .. }
                | ServerRequest::ListBans { .. }
                | ServerRequest::LinkToLog { .. }
                | ServerRequest::Whois { .. } => for_the_store.push(request),
            }
        }
        if for_the_store.is_empty() {
            return lift(batch.barriers);
        }
        let server = self.server.clone();
        let errand = server.pause.errand();
        spawn_local(async move {
            let _errand = errand;
            for request in for_the_store {
                staff::answer(&server, request).await;
            }
            lift(batch.barriers);
        });
    }
}

fn lift(barriers: Vec<oneshot::Sender<()>>) {
    for barrier in barriers {
        let _ = barrier.send(());
    }
}
