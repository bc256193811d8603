//! Holding connections still between two lines, so that they can be handed over.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use tokio::sync::Notify;

use super::handed::HandedInput;
use crate::game::SessionId;

/// Who is not being read from.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Held {
    #[default]
    Nobody,
    /// Those who have not logged in. New connections wait in the listeners' queues.
    Newcomers,
    Everyone,
}

/// Whom the server is holding, and what those who have stopped had read.
#[derive(Default)]
pub struct ReadingPause {
    held: Cell<Held>,
    changed: Notify,
    stopped: RefCell<FxHashMap<SessionId, HandedInput>>,
    /// Each [`Errand`] has a copy.
    errands: Rc<()>,
}

/// Work for a player that goes on outside the game. No connection is handed over while one is kept.
pub struct Errand {
    _counted: Rc<()>,
}

impl ReadingPause {
    pub(super) fn held(&self) -> Held {
        self.held.get()
    }

    pub(super) fn set(&self, held: Held) {
        self.held.set(held);
        if held == Held::Nobody {
            self.stopped.take();
        }
        self.changed.notify_waiters();
    }

    pub(super) async fn until(&self, is_wanted: impl Fn(Held) -> bool) {
        while !is_wanted(self.held.get()) {
            self.changed.notified().await;
        }
    }

    /// Leaves what a connection has read where it can be taken, and returns once the pause is lifted.
    pub(super) async fn stop(&self, session: SessionId, input: HandedInput) {
        self.stopped.borrow_mut().insert(session, input);
        while self.has_stopped(session) {
            self.changed.notified().await;
        }
    }

    pub(super) fn has_stopped(&self, session: SessionId) -> bool {
        self.stopped.borrow().contains_key(&session)
    }

    pub(super) fn take_input(&self, session: SessionId) -> Option<HandedInput> {
        self.stopped.borrow_mut().remove(&session)
    }

    pub fn errand(&self) -> Errand {
        Errand {
            _counted: self.errands.clone(),
        }
    }

    pub(super) fn has_errands(&self) -> bool {
        Rc::strong_count(&self.errands) > 1
    }
}
