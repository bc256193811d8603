//! Measuring the work of a batch, and charging it to the connections that caused it.

use std::time::Duration;

use crate::game::{Input, Record, SessionId};
use crate::net::{ServerState, thread_time};

/// A commit runs on another thread, but everyone's output waits for it, so it has a price.
const PRICE_PER_RECORD: Duration = Duration::from_micros(20);
const PRICE_PER_SAVED_BYTE: Duration = Duration::from_nanos(4);

/// The time that each input of one batch took. `None` is work that nobody pays for, such as timers.
#[derive(Default)]
pub struct WorkMeter {
    spent: Vec<(Option<SessionId>, Duration)>,
}

/// The connection that pays for an input.
pub fn payer(input: &Input) -> Option<SessionId> {
    match input {
        Input::Enter(entrance) => Some(entrance.session),
        Input::Line { session, .. }
        | Input::LinkLost { session }
        | Input::Notice { session, .. }
        | Input::WantsData { session, .. }
        | Input::ScreenReader { session } => Some(*session),
        _ => None,
    }
}

pub fn price_of_saving(changes: &[Record]) -> Duration {
    let mut price = Duration::ZERO;
    for record in changes {
        let bytes = record.value.as_ref().map_or(0, |json| json.len());
        price += PRICE_PER_RECORD + PRICE_PER_SAVED_BYTE * bytes as u32;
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
