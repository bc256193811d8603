//! The way to the task that edits the world's files.

use std::cell::Cell;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::Deserialize;
use serde_json::Value;
use tokio::sync::{mpsc, oneshot};

use crate::editing::{BuildOrder, FileDraft};
use crate::game::SessionId;
use crate::world::definition::FileName;

/// The largest file that the browser's editor takes.
pub const LARGEST_DRAFT_BYTES: usize = 2 << 20;

/// What the browser's editor asks.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
pub enum EditorRequest {
    List,
    Open {
        file: FileName,
    },
    Check {
        draft: FileDraft,
    },
    Save {
        draft: FileDraft,
        accepted: Vec<String>,
    },
}

/// What a builder asks, by either way.
pub enum WorkshopRequest {
    Command(Box<BuildOrder>),
    /// Its sender is dropped if the connection is no longer a builder's.
    Editor(EditorRequest, oneshot::Sender<Value>),
}

/// One builder's request.
pub struct WorkshopJob {
    /// The connection in whose name it is made.
    pub session: SessionId,
    /// What is asked.
    pub request: WorkshopRequest,
}

/// Where jobs are handed in. It needs no bound, since whoever adds one waits for it.
#[derive(Clone)]
pub struct WorkshopDoor {
    jobs: mpsc::UnboundedSender<WorkshopJob>,
    /// The connection that each editor's secret stands for.
    tickets: Arc<Mutex<HashMap<String, SessionId>>>,
}

/// Both ends of the queue, until the task takes its own.
pub struct WorkshopQueue {
    /// The sending end.
    pub door: WorkshopDoor,
    jobs: Cell<Option<mpsc::UnboundedReceiver<WorkshopJob>>>,
}

impl Default for WorkshopQueue {
    fn default() -> Self {
        let (sender, receiver) = mpsc::unbounded_channel();
        let door = WorkshopDoor {
            jobs: sender,
            tickets: Arc::default(),
        };
        Self {
            door,
            jobs: Cell::new(Some(receiver)),
        }
    }
}

impl WorkshopQueue {
    pub fn take_jobs(&self) -> mpsc::UnboundedReceiver<WorkshopJob> {
        self.jobs.take().expect("one task edits the world's files")
    }
}

impl WorkshopDoor {
    pub fn hand_in(&self, session: SessionId, request: WorkshopRequest) {
        let _ = self.jobs.send(WorkshopJob { session, request });
    }

    /// A connection has one ticket, and it ends with the connection.
    pub(super) fn admit(
        &self,
        session: SessionId,
        ticket: String,
        is_open: impl Fn(SessionId) -> bool,
    ) {
        let mut tickets = self.tickets();
        tickets.retain(|_, holder| *holder != session && is_open(*holder));
        tickets.entry(ticket).or_insert(session);
    }

    pub(super) fn holder_of(&self, ticket: &str) -> Option<SessionId> {
        self.tickets().get(ticket).copied()
    }

    fn tickets(&self) -> MutexGuard<'_, HashMap<String, SessionId>> {
        self.tickets.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
