//! Warnings that anyone outside can cause, and so could fill the log with.

use std::sync::Mutex;
use std::time::{Duration, Instant};

const GAP: Duration = Duration::from_secs(10);

/// When one kind of warning was last given.
pub struct Seldom(Mutex<Option<Instant>>);

impl Seldom {
    pub const fn new() -> Self {
        Self(Mutex::new(None))
    }

    /// True at most once in ten seconds.
    pub fn is_due(&self) -> bool {
        let mut last = self.0.lock().expect("nothing panics while holding it");
        let is_due = last.is_none_or(|last| last.elapsed() >= GAP);
        if is_due {
            *last = Some(Instant::now());
        }
        is_due
    }
}
