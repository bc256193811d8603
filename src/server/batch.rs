//! What came of one batch of inputs, and saving it.

use std::mem;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rusqlite::Connection;
use tokio::sync::oneshot;
use tokio::time::sleep;

use super::meter::WorkMeter;
use crate::archive::ArchiveChange;
use crate::game::{Output, Receipt, Record, ServerRequest};
use crate::net::ServerState;
use crate::store::clock::{self, ClockReading};
use crate::store::orders::{self, Order, OrderResult};
use crate::store::{archive, audit, logs, records, tickets};

const RETRY_DELAY: Duration = Duration::from_millis(250);
const RETRIES_PER_COMPLAINT: u32 = 120;

/// All that waits for one commit.
#[derive(Default)]
pub struct Batch {
    /// Empty until the batch ends.
    pub output: Output,
    /// Those who wait for the output to leave.
    pub barriers: Vec<oneshot::Sender<()>>,
    /// The operator's orders that the game has carried out.
    pub orders: Vec<(Order, OrderResult)>,
    /// Who is to pay for the output.
    pub meter: WorkMeter,
}

/// What one transaction writes.
struct Commit {
    changes: Vec<Record>,
    archived: Vec<ArchiveChange>,
    /// Each an actor and an action.
    audited: Vec<(String, String)>,
    orders: Vec<(Order, OrderResult)>,
    receipts: Vec<Receipt>,
    clock: Option<ClockReading>,
}

impl Commit {
    fn write(&self, db: &Connection) -> rusqlite::Result<()> {
        records::save(db, &self.changes)?;
        archive::save(db, &self.archived)?;
        logs::forget_deleted(db, &self.changes)?;
        for (actor, action) in &self.audited {
            audit::record(db, actor, action)?;
        }
        for (order, result) in &self.orders {
            orders::finish(db, order, result)?;
        }
        for receipt in &self.receipts {
            tickets::note_receipt(db, receipt)?;
        }
        if let Some(reading) = &self.clock {
            clock::save(db, reading)?;
        }
        Ok(())
    }
}

impl Batch {
    pub fn has_anything_to_save(&self) -> bool {
        let mut requests = self.output.server_requests.iter();
        !self.output.changes.is_empty()
            || !self.output.archived.is_empty()
            || !self.orders.is_empty()
            || requests.any(|request| {
                matches!(
                    request,
                    ServerRequest::Audit { .. } | ServerRequest::Receipt(_)
                )
            })
    }

    pub fn receipts(&self) -> impl Iterator<Item = &Receipt> {
        let requests = self.output.server_requests.iter();
        requests.filter_map(|request| match request {
            ServerRequest::Receipt(receipt) => Some(receipt),
            _ => None,
        })
    }

    /// Commits it all at once, and tries for as long as that takes.
    pub async fn save(mut self, server: Rc<ServerState>, clock: Option<ClockReading>) -> Self {
        let started = Instant::now();
        let mut audited = Vec::new();
        for request in &self.output.server_requests {
            if let ServerRequest::Audit { actor, action } = request {
                audited.push((actor.clone(), action.clone()));
            }
        }
        let commit = Arc::new(Commit {
            changes: mem::take(&mut self.output.changes),
            archived: mem::take(&mut self.output.archived),
            audited,
            receipts: self.receipts().cloned().collect(),
            orders: mem::take(&mut self.orders),
            clock,
        });
        let metrics = &server.metrics;
        let mut complaint = String::new();
        for retries in 0.. {
            let commit = commit.clone();
            let Err(error) = server.store.write(move |db| commit.write(db)).await else {
                break;
            };
            if retries % RETRIES_PER_COMPLAINT == 0 || error.to_string() != complaint {
                complaint = error.to_string();
                tracing::error!("cannot save, so play is paused until it can: {error}");
            }
            if metrics.saving_fails.set(1) == 0 {
                server.alert_everyone(
                    "The server cannot save, so the game is paused. It will go on as soon as it can.",
                );
            }
            sleep(RETRY_DELAY).await;
        }
        if metrics.saving_fails.set(0) == 1 {
            tracing::info!("saving works again, and play has resumed");
        }
        let saved = commit.changes.len() + commit.archived.len();
        metrics.saved_records.inc_by(saved as u64);
        let waited = started.elapsed();
        metrics.commit_seconds.observe(waited.as_secs_f64());
        self
    }
}
