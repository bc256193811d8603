//! Counts the work that scripts do for one command or timer.

use std::cell::Cell;
use std::time::{Duration, Instant};

use rustix::time::{ClockId, clock_gettime};

/// The steps that all the calls of one command or timer share. A step is a call, a return or a turn of a loop.
const MOST_STEPS: usize = 100_000;

/// Some steps are long, as a search of a huge table is. This stops a script that takes many such before the count
/// does. An unoptimised build takes many times as long over the same steps.
const MOST_TIME: Duration = Duration::from_millis(if cfg!(debug_assertions) { 400 } else { 10 });

const TOO_LONG: &str = "it ran for too long";

/// The processor time of this thread. A wall clock would count the machine's other work.
pub(crate) fn thread_time() -> Duration {
    Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).unwrap_or_default()
}

/// The work done since it was last reset.
#[derive(Default)]
pub(crate) struct StepMeter {
    steps: Cell<usize>,
    /// The processor time of the calls that have ended.
    time: Cell<Duration>,
    call: Cell<Option<CallClock>>,
}

/// The timing of the call in progress.
#[derive(Clone, Copy)]
struct CallClock {
    /// The thread's processor time when it began.
    began: Duration,
    /// It cannot be out of time before this, so the processor's clock, which is dear to read, can wait until then.
    safe_until: Instant,
}

impl StepMeter {
    pub fn reset(&self) {
        self.steps.take();
        self.time.take();
    }

    /// How much of the allowance has gone, in percent.
    pub fn percent_spent(&self) -> usize {
        let of_time = self.time.get().as_micros() * 100 / MOST_TIME.as_micros();
        (self.steps.get() * 100 / MOST_STEPS).max(of_time as usize)
    }

    /// Once this has failed, it fails until the meter is reset, so nothing is gained by catching the error.
    pub fn charge(&self, steps: usize) -> Result<(), String> {
        let mut total = self.steps.get().saturating_add(steps).min(MOST_STEPS);
        if self.is_out_of_time() {
            total = MOST_STEPS;
        }
        self.steps.set(total);
        if total == MOST_STEPS {
            return Err(TOO_LONG.to_owned());
        }
        Ok(())
    }

    fn is_out_of_time(&self) -> bool {
        let Some(mut call) = self.call.get() else {
            return false;
        };
        let now = Instant::now();
        if now < call.safe_until {
            return false;
        }
        let left = MOST_TIME.saturating_sub(self.time.get() + (thread_time() - call.began));
        call.safe_until = now + left;
        self.call.set(Some(call));
        left.is_zero()
    }

    pub(super) fn begin_call(&self) {
        self.call.set(Some(CallClock {
            began: thread_time(),
            safe_until: Instant::now() + MOST_TIME.saturating_sub(self.time.get()),
        }));
    }

    pub(super) fn end_call(&self) {
        if let Some(call) = self.call.take() {
            self.time
                .set(self.time.get() + (thread_time() - call.began));
        }
    }
}
