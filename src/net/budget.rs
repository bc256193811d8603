//! The budget of work: how much of the game's thread a connection, and an address, may take.
//!
//! What a command costs is known only once it has run, so it is paid for before the next.

use std::num::NonZeroU32;
use std::time::{Duration, Instant};

use super::rate::{Allowance, Rate};
use crate::config::ServerLimits;

/// An address has one connection's budget for each so many connections that it may open.
const CONNECTIONS_PER_BUDGET: u64 = 32;
/// A connection that takes less than one part in so many of its budget is a light user.
const LIGHT_USE_DIVISOR: u64 = 50;
/// How long a budget can be saved up for.
const BURST: Duration = Duration::from_secs(5);
const LIGHT_USE_BURST: Duration = Duration::from_secs(10);
const LONGEST_WAIT: Duration = Duration::from_secs(180);
/// Stands for the system calls and wake-ups around each line or read, which are not measured.
const PRICE_PER_TURN: Duration = Duration::from_micros(25);
/// Work this brief is lost in the network's own delay, so this much of each turn costs a third.
const BRIEF_WORK: Duration = Duration::from_micros(200);
const MICROS_PER_SECOND: u64 = 1_000_000;

/// The rates of work, in microseconds.
#[derive(Clone, Copy)]
pub struct WorkBudget {
    per_connection: Rate,
    per_address: Rate,
    light_use: Rate,
}

/// How much of the budget one connection has left.
pub struct WorkAllowance {
    own: Allowance,
    light_use: Allowance,
}

impl WorkAllowance {
    pub fn new(now: Instant) -> Self {
        Self {
            own: Allowance::new(now),
            light_use: Allowance::new(now),
        }
    }
}

impl WorkBudget {
    /// `None` if the limits allow one connection the whole thread, and so nothing need be measured.
    pub fn new(limits: &ServerLimits) -> Option<Self> {
        let own = u64::from(limits.commands_per_second.get())
            * u64::from(limits.work_us_per_command.get());
        if own >= MICROS_PER_SECOND {
            return None;
        }
        let connections = CONNECTIONS_PER_BUDGET.max(limits.connections_per_address.get() as u64);
        let shared = own.saturating_mul(connections) / CONNECTIONS_PER_BUDGET;
        Some(Self {
            per_connection: rate_of(own, BURST),
            per_address: rate_of(shared.min(MICROS_PER_SECOND), BURST),
            light_use: rate_of(own / LIGHT_USE_DIVISOR, LIGHT_USE_BURST),
        })
    }

    /// Charges one turn's work to a connection and its address. Returns how long the connection must wait.
    pub fn charge(
        &self,
        work: Duration,
        connection: &mut WorkAllowance,
        address: &mut Allowance,
        now: Instant,
    ) -> Duration {
        let brief = work.min(BRIEF_WORK);
        let price = PRICE_PER_TURN + brief / 3 + (work - brief);
        let micros = u32::try_from(price.as_micros()).unwrap_or(u32::MAX);
        let wait = |from: &mut Allowance, rate| from.borrow(micros, rate, LONGEST_WAIT, now);
        let own_wait = wait(&mut connection.own, self.per_connection);
        let address_wait = wait(address, self.per_address);
        let light_use_wait = wait(&mut connection.light_use, self.light_use);
        // A light user does not wait for what their neighbours have spent.
        own_wait.max(address_wait.min(light_use_wait))
    }
}

fn rate_of(micros_per_second: u64, burst: Duration) -> Rate {
    let micros = NonZeroU32::new((micros_per_second * burst.as_secs()) as u32);
    Rate::new(micros.unwrap_or(NonZeroU32::MIN), burst)
}

#[cfg(test)]
mod tests {
    use super::*;

    const MINUTE: Duration = Duration::from_secs(60);

    /// Someone who sends a command of one cost, as often as their pace and the budget allow.
    struct Sender {
        cost: Duration,
        pace: Duration,
        allowance: WorkAllowance,
        next: Instant,
        worked: Duration,
        waited: Duration,
    }

    /// Ten minutes at one address, with the default limits. Each group is a count, a cost in µs and a pace in ms.
    fn play(groups: &[(usize, u64, u64)]) -> Vec<Sender> {
        let budget = WorkBudget::new(&ServerLimits::default()).unwrap();
        let start = Instant::now();
        let mut address = Allowance::new(start);
        let mut senders = Vec::new();
        for &(count, cost_us, pace_ms) in groups {
            senders.extend((0..count).map(|_| Sender {
                cost: Duration::from_micros(cost_us),
                pace: Duration::from_millis(pace_ms),
                allowance: WorkAllowance::new(start),
                next: start,
                worked: Duration::ZERO,
                waited: Duration::ZERO,
            }));
        }
        loop {
            let sender = senders.iter_mut().min_by_key(|each| each.next).unwrap();
            let now = sender.next;
            if now > start + 10 * MINUTE {
                return senders;
            }
            let wait = budget.charge(sender.cost, &mut sender.allowance, &mut address, now);
            sender.worked += sender.cost;
            sender.waited += wait;
            sender.next += wait.max(sender.pace);
        }
    }

    #[test]
    fn one_address_gets_under_a_hundredth_of_the_thread_for_dear_commands() {
        for (count, cost_us) in [(1, 23_000), (32, 23_000), (32, 2000), (32, 400)] {
            let senders = play(&[(count, cost_us, 50)]);
            let worked: Duration = senders.iter().map(|sender| sender.worked).sum();
            let share = worked.div_duration_f64(10 * MINUTE);
            assert!((0.004..0.008).contains(&share), "{cost_us}: {share}");
        }
    }

    #[test]
    fn cheap_commands_are_not_free() {
        let senders = play(&[(32, 30, 50)]);
        assert!(senders.iter().all(|sender| sender.waited > MINUTE));
    }

    #[test]
    fn a_full_house_at_ordinary_play_never_waits() {
        let senders = play(&[(32, 240, 1000)]);
        assert!(senders.iter().all(|sender| sender.waited.is_zero()));
    }

    #[test]
    fn a_light_user_does_not_wait_for_a_flood_next_door() {
        let senders = play(&[(1, 250, 3000), (31, 2000, 50)]);
        assert_eq!(senders[0].waited, Duration::ZERO);
        assert!(senders[1].waited > MINUTE);
    }

    #[test]
    fn lifting_the_rate_of_commands_lifts_the_budget() {
        let mut limits = ServerLimits::default();
        limits.commands_per_second = 4000.try_into().unwrap();
        assert!(WorkBudget::new(&limits).is_none());
    }
}
