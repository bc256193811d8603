//! Measuring the work of a batch, and charging it to the connections that caused it.

use std::time::Duration;

use crate::archive::ArchiveChange;
use crate::game::{Output, SessionId};
use crate::net::{ServerState, thread_time};

/// A commit runs on another thread, but everyone's output waits for it, so it has a price.
const PRICE_PER_RECORD: Duration = Duration::from_micros(20);
const PRICE_PER_SAVED_BYTE: Duration = Duration::from_nanos(4);
/// Added to the time that a read of the archive took, for passing it between threads.
pub const PRICE_PER_READ: Duration = Duration::from_micros(50);

/// The time that each input of one batch took. `None` is work that nobody pays for, such as timers.
#[derive(Default)]
pub struct WorkMeter {
    spent: Vec<(Option<SessionId>, Duration)>,
}

pub fn price_of_saving(output: &Output) -> Duration {
    let price_of = |bytes: usize| PRICE_PER_RECORD + PRICE_PER_SAVED_BYTE * bytes as u32;
    let mut price = Duration::ZERO;
    for record in &output.changes {
        price += price_of(record.value.as_ref().map_or(0, |json| json.len()));
    }
    for change in &output.archived {
        price += match change {
            ArchiveChange::Put(record) => price_of(record.json.len()),
            ArchiveChange::Remove(_) | ArchiveChange::RemoveAll(_) => price_of(0),
        };
    }
    price
}

impl WorkMeter {
    pub fn run(&mut self, server: &ServerState, payer: Option<SessionId>, work: impl FnOnce()) {
        let started = thread_time();
        work();
        let took = thread_time() - started;
        self.spent.push((payer, took));
        if let Some(session) = payer {
            server.add_work(session, took);
        }
    }

    /// Shares out what the batch cost as a whole, in proportion to the time that each input took.
    pub fn share_out(&self, server: &ServerState, cost: Duration) {
        let total: Duration = self.spent.iter().map(|(_, took)| *took).sum();
        for &(payer, took) in &self.spent {
            if let Some(session) = payer
                && !took.is_zero()
            {
                server.add_work(session, cost.mul_f64(took.div_duration_f64(total)));
            }
        }
    }
}
