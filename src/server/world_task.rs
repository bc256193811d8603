//! The one task that owns the game: it runs inputs in batches, and lets no output go before it is saved.
//!
//! One commit is in flight at a time. Play goes on meanwhile, and all that comes of it is the next batch.

use std::mem;
use std::pin::{Pin, pin};
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use anyhow::Context;
use futures_util::future::OptionFuture;
use tokio::sync::{Notify, mpsc, oneshot};
use tokio::task::{spawn_local, yield_now};
use tokio::time::{sleep, timeout};

use super::bans;
use crate::game::{Game, Input, Output, Record, ServerRequest};
use crate::net::{OutputWriter, ServerState, WorldMessage};
use crate::store::{audit, records};
use crate::text::clean;
use crate::world::Millis;

/// Past this many inputs, no more are taken until their output can leave.
const LARGEST_BATCH: usize = 4096;
/// From this many inputs, a batch waits for whatever the sockets already hold.
const BUSY_BATCH: usize = 32;
const RETRY_DELAY: Duration = Duration::from_millis(250);
const RETRIES_PER_COMPLAINT: u32 = 120;
/// How long a stopping server tries to save. Containers are killed after ten seconds.
const LAST_CHANCE: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Controls {
    pub reload: Arc<Notify>,
    pub stop: Notify,
}

pub fn now() -> Millis {
    SystemTime::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .as_millis() as Millis
}

struct Batch {
    output: Output,
    barriers: Vec<oneshot::Sender<()>>,
}

pub struct WorldTask {
    game: Game,
    server: Rc<ServerState>,
    controls: Rc<Controls>,
    output_writer: OutputWriter,
    /// The game's time never runs backwards, even if the system's does.
    time: Millis,
    inputs_in_batch: usize,
    barriers: Vec<oneshot::Sender<()>>,
    /// Gives the batch back once it is committed.
    saving: Option<Pin<Box<dyn Future<Output = Batch>>>>,
}

impl WorldTask {
    pub fn new(game: Game, server: Rc<ServerState>, controls: Rc<Controls>) -> Self {
        let output_writer = OutputWriter::default();
        Self {
            game,
            server,
            controls,
            output_writer,
            time: now(),
            inputs_in_batch: 0,
            barriers: Vec::new(),
            saving: None,
        }
    }

    pub async fn run(mut self, mut messages: mpsc::Receiver<WorldMessage>) -> anyhow::Result<()> {
        let controls = self.controls.clone();
        let mut stop = pin!(controls.stop.notified());
        let mut alarm = pin!(sleep(Duration::ZERO));
        let mut deadline = None;
        let mut arrived = Vec::new();
        // Starting may itself have changed the world, by rehousing what lost its place.
        self.end_batch();
        loop {
            let next = self.game.next_deadline();
            if let Some(next) = next.filter(|_| next != deadline) {
                alarm.set(sleep(Duration::from_millis(
                    next.saturating_sub(self.read_clock()),
                )));
            }
            deadline = next;
            let room = LARGEST_BATCH.saturating_sub(self.inputs_in_batch);
            tokio::select! {
                biased;
                () = &mut stop => break,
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
            if self.saving.is_none() && self.inputs_in_batch >= BUSY_BATCH {
                // Each batch costs a write to everyone who hears any of it, so one full batch is cheaper than two halves.
                yield_now().await;
                self.drain(&mut messages, &mut arrived).await;
            }
            if self.saving.is_none() && self.inputs_in_batch > 0 {
                self.end_batch();
            }
        }
        timeout(LAST_CHANCE, self.finish())
            .await
            .context("the last changes could not be saved; nobody was told of them")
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
        while let Some(saving) = self.saving.take() {
            self.release(saving.await);
            self.end_batch();
        }
    }

    fn read_clock(&mut self) -> Millis {
        self.time = self.time.max(now());
        self.time
    }

    fn handle(&mut self, messages: impl IntoIterator<Item = WorldMessage>) {
        let (started, time) = (Instant::now(), self.read_clock());
        let mut commands = 0;
        for message in messages {
            self.inputs_in_batch += 1;
            match message {
                WorldMessage::Input(input) => {
                    commands += u64::from(matches!(input, Input::Line { .. }));
                    self.game.handle(time, input);
                }
                WorldMessage::Barrier(barrier) => self.barriers.push(barrier),
            }
        }
        self.server.metrics.commands.inc_by(commands);
        self.server
            .metrics
            .batch_seconds
            .observe(started.elapsed().as_secs_f64());
    }

    fn end_batch(&mut self) {
        let batch = Batch {
            output: self.game.take_output(),
            barriers: mem::take(&mut self.barriers),
        };
        self.inputs_in_batch = 0;
        self.server.world_queue.end_batch();
        self.server
            .metrics
            .players
            .set(self.game.players_online() as i64);
        let is_audited = batch
            .output
            .server_requests
            .iter()
            .any(|server_request| matches!(server_request, ServerRequest::Audit { .. }));
        if batch.output.changes.is_empty() && !is_audited {
            self.release(batch);
        } else {
            self.saving = Some(Box::pin(save(self.server.clone(), batch)));
        }
    }

    fn release(&mut self, Batch { output, barriers }: Batch) {
        self.output_writer.deliver(&output, &self.server);
        let mut about_bans = Vec::new();
        for server_request in output.server_requests {
            match server_request {
                ServerRequest::Audit { actor, action } => {
                    tracing::info!(actor, action = &*clean(&action), "audit")
                }
                ServerRequest::Reload => self.controls.reload.notify_one(),
                ServerRequest::Shutdown => self.controls.stop.notify_one(),
                ServerRequest::Warn(warning) => {
                    self.server.metrics.warnings.inc();
                    tracing::warn!("{warning}");
                }
                ServerRequest::Ban { .. }
                | ServerRequest::Unban { .. }
                | ServerRequest::ListBans { .. } => about_bans.push(server_request),
            }
        }
        let lift_barriers = || {
            barriers
                .into_iter()
                .for_each(|barrier| _ = barrier.send(()))
        };
        if about_bans.is_empty() {
            return lift_barriers();
        }
        let server = self.server.clone();
        spawn_local(async move {
            for server_request in about_bans {
                bans::run(&server, server_request).await;
            }
            lift_barriers();
        });
    }
}

/// Commits the changes and their audit entries together, and tries for as long as it takes.
async fn save(server: Rc<ServerState>, mut batch: Batch) -> Batch {
    let started = Instant::now();
    let changes: Arc<[Record]> = mem::take(&mut batch.output.changes).into();
    for retries in 0.. {
        let (changes, server_requests) = (changes.clone(), batch.output.server_requests.clone());
        let commit = server.store.write(move |db| {
            records::save(db, &changes)?;
            server_requests
                .iter()
                .try_for_each(|server_request| match server_request {
                    ServerRequest::Audit { actor, action } => audit::record(db, actor, action),
                    _ => Ok(()),
                })
        });
        let Err(error) = commit.await else { break };
        if retries % RETRIES_PER_COMPLAINT == 0 {
            tracing::error!("cannot save, so play is paused until it can: {error}");
        }
        if server.metrics.saving_fails.set(1) == 0 {
            server.alert_everyone(
                "The server cannot save, so the game is paused. It will go on as soon as it can.",
            );
        }
        sleep(RETRY_DELAY).await;
    }
    if server.metrics.saving_fails.set(0) == 1 {
        tracing::info!("saving works again, and play has resumed");
    }
    server.metrics.saved_records.inc_by(changes.len() as u64);
    server
        .metrics
        .commit_seconds
        .observe(started.elapsed().as_secs_f64());
    batch
}
