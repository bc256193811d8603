//! The one bounded queue into the world task.

use std::cell::Cell;

use anyhow::Context;
use tokio::sync::{Notify, mpsc, oneshot};

use crate::game::{Game, Input};
use crate::store::orders::Order;

const CAPACITY: usize = 1024;

/// What the world task can be sent.
pub enum WorldMessage {
    Input(Input),
    /// An operator's change to an account, with the number of connections that it touches.
    Order(Box<Order>, usize),
    /// Something to ask of the game or to do to it, between two inputs.
    Job(Box<dyn FnOnce(&mut Game)>),
    /// Answered once the output of every earlier input has been sent.
    Barrier(oneshot::Sender<()>),
}

/// The sending end, which also keeps any one connection from filling a batch.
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
        let queue = Self {
            sender,
            batch: Cell::new(0),
            batch_ended: Notify::new(),
        };
        (queue, receiver)
    }

    pub async fn send(&self, input: Input) {
        // Waiting is rare, and boxing it keeps the future of every command small.
        if let Err(full) = self.sender.try_send(WorldMessage::Input(input)) {
            let _ = Box::pin(self.sender.send(full.into_inner())).await;
        }
    }

    /// What the job changes is saved with the next batch, and the answer does not wait for that.
    pub async fn run<T: 'static>(
        &self,
        job: impl FnOnce(&mut Game) -> T + 'static,
    ) -> anyhow::Result<T> {
        let (answer, wait) = oneshot::channel();
        let message = WorldMessage::Job(Box::new(|game| _ = answer.send(job(game))));
        let _ = self.sender.send(message).await;
        wait.await.context("the game has stopped")
    }

    /// Waits until the order has been carried out and saved.
    pub async fn carry_out(&self, order: Order, connections: usize) {
        // A login that waits for the archive must not slip in after an order that was meant to reach it.
        self.wait_for_output().await;
        let message = WorldMessage::Order(Box::new(order), connections);
        let _ = self.sender.send(message).await;
        self.wait_for_output().await;
    }

    /// Waits until the output of all that was sent before has gone out.
    pub async fn wait_for_output(&self) {
        let (reached, wait) = oneshot::channel();
        let _ = Box::pin(self.sender.send(WorldMessage::Barrier(reached))).await;
        let _ = wait.await;
    }

    /// Follows each input of a connection. Once it has `most` in the batch, this waits for the next.
    pub async fn take_turn(&self, share: &mut BatchShare, most: u8) {
        if share.batch != self.batch.get() {
            *share = BatchShare {
                batch: self.batch.get(),
                used: 0,
            };
        }
        share.used += 1;
        if share.used >= most {
            self.batch_ended.notified().await;
            // Sockets are polled before a task that yields goes on, so others' lines get in first.
            tokio::task::yield_now().await;
        }
    }

    pub fn end_batch(&self) {
        self.batch.set(self.batch.get().wrapping_add(1));
        self.batch_ended.notify_waiters();
    }
}
