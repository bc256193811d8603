//! Threads for slow work, which keep it off the thread that plays the game.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, mpsc};
use std::thread::{self, JoinHandle};

use anyhow::Context;
use tokio::sync::oneshot;

const STACK_BYTES: usize = 8 << 20;

/// A piece of work, given its thread's state.
type Job<S> = Box<dyn FnOnce(&mut S) + Send>;

/// How a thread competes for a core.
#[derive(Clone, Copy, PartialEq)]
pub enum Priority {
    Normal,
    /// Gives way to play, and has about a tenth of a core that is fought over.
    Background,
    /// Has about a seventieth.
    Lowest,
}

impl Priority {
    /// To the thread that calls this.
    pub fn apply(self) {
        let niceness = match self {
            Self::Normal => return,
            Self::Background => 10,
            Self::Lowest => 19,
        };
        // Only Linux gives each thread a priority of its own.
        if cfg!(target_os = "linux") {
            let _ = rustix::process::setpriority_process(None, niceness);
        }
    }
}

/// Threads that share a queue of jobs. It needs no bound, since whoever adds a job waits for it.
pub struct Workers<S> {
    jobs: Option<mpsc::Sender<Job<S>>>,
    threads: Vec<JoinHandle<()>>,
}

impl<S: Send + 'static> Workers<S> {
    /// Starts one thread for each state.
    pub fn start(
        name: &str,
        priority: Priority,
        states: impl IntoIterator<Item = S>,
    ) -> std::io::Result<Self> {
        let (jobs, queue) = mpsc::channel::<Job<S>>();
        let queue = Arc::new(Mutex::new(queue));
        let spawn = |mut state| {
            let queue = queue.clone();
            thread::Builder::new()
                .name(name.into())
                .stack_size(STACK_BYTES)
                .spawn(move || {
                    priority.apply();
                    while let Some(job) = next_job(&queue) {
                        let _ = catch_unwind(AssertUnwindSafe(|| job(&mut state)));
                    }
                })
        };
        Ok(Self {
            threads: states.into_iter().map(spawn).collect::<Result<_, _>>()?,
            jobs: Some(jobs),
        })
    }

    /// A job is skipped if nobody is waiting for it when its turn comes.
    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut S) -> T + Send + 'static,
    ) -> anyhow::Result<T> {
        let (reply, answer) = oneshot::channel();
        if let Some(jobs) = &self.jobs {
            let _ = jobs.send(Box::new(move |state| {
                if !reply.is_closed() {
                    let _ = reply.send(job(state));
                }
            }));
        }
        answer.await.context("a background job panicked")
    }
}

/// The lock is let go before the job runs.
fn next_job<S>(queue: &Mutex<mpsc::Receiver<Job<S>>>) -> Option<Job<S>> {
    queue.lock().ok()?.recv().ok()
}

impl<S> Drop for Workers<S> {
    fn drop(&mut self) {
        self.jobs = None;
        for thread in self.threads.drain(..) {
            let _ = thread.join();
        }
    }
}
