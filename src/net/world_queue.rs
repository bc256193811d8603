//! The one bounded queue into the world task.

use std::cell::Cell;

use tokio::sync::{Notify, mpsc, oneshot};

use crate::game::Input;

const CAPACITY: usize = 1024;
/// The most inputs of one connection in one batch, so that a flood holds up nobody else.
const FAIR_SHARE: u8 = 8;

pub enum WorldMessage {
    Input(Input),
    /// Answered once the output of every earlier input has been sent.
    Barrier(oneshot::Sender<()>),
}

pub struct WorldQueue {
    sender: mpsc::Sender<WorldMessage>,
    batch: Cell<u32>,
    batch_ended: Notify,
}

/// How much of the current batch is one connection's.
#[derive(Default)]
pub struct BatchShare {
    batch: u32,
    used: u8,
}

impl WorldQueue {
    pub fn new() -> (Self, mpsc::Receiver<WorldMessage>) {
        let (sender, receiver) = mpsc::channel(CAPACITY);
        (
            Self {
                sender,
                batch: Cell::new(0),
                batch_ended: Notify::new(),
            },
            receiver,
        )
    }

    pub async fn send(&self, input: Input) {
        // Waiting is rare, and boxing it keeps every idle connection's future small.
        if let Err(full) = self.sender.try_send(WorldMessage::Input(input)) {
            let _ = Box::pin(self.sender.send(full.into_inner())).await;
        }
    }

    /// Waits until the output of all that was sent before has gone out.
    pub async fn wait_for_output(&self) {
        let (reached, wait) = oneshot::channel();
        let _ = Box::pin(self.sender.send(WorldMessage::Barrier(reached))).await;
        let _ = wait.await;
    }

    /// Waits until a connection may send one more input.
    pub async fn wait_for_turn(&self, share: &mut BatchShare) {
        if share.batch == self.batch.get() && share.used >= FAIR_SHARE {
            self.batch_ended.notified().await;
            // Sockets are polled before a task that yields goes on, so others' lines get in first.
            tokio::task::yield_now().await;
        }
        if share.batch != self.batch.get() {
            *share = BatchShare {
                batch: self.batch.get(),
                used: 0,
            };
        }
        share.used += 1;
    }

    pub fn end_batch(&self) {
        self.batch.set(self.batch.get().wrapping_add(1));
        self.batch_ended.notify_waiters();
    }
}
