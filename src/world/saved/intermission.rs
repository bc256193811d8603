//! What people are in the middle of, carried from one world to the next: over a stop, or into one that is built again.
//!
//! None of it is saved in play. It is written as the server stops, and removed by the first commit after it starts, so
//! that no later crash can bring back what has since been answered or withdrawn.

use serde::{Deserialize, Serialize};

use super::format::{Lapse, SavedPending};
use crate::world::{Id, Millis, Task, Timer, World};

/// After a longer stop than this, nobody can be taken to mean what they had asked, or agreed to.
const LONGEST_STOP_MS: Millis = 30 * 60_000;

/// Everyone's requests, tasks, following and attention at one moment.
#[derive(Serialize, Deserialize)]
pub(crate) struct Intermission {
    at: Millis,
    people: Vec<SavedPending>,
}

impl Intermission {
    /// How much later things go on than they stopped. `None` if it is too late for that.
    pub(crate) fn delay(&self, now: Millis) -> Option<Millis> {
        let delay = now.saturating_sub(self.at);
        (delay <= LONGEST_STOP_MS).then_some(delay)
    }
}

impl World {
    pub(crate) fn intermission(&self) -> Intermission {
        let people = self
            .everything()
            .filter_map(|id| SavedPending::of(self, id));
        Intermission {
            at: self.now,
            people: people.collect(),
        }
    }

    /// Takes it all up again in a world that has just been built. Each player's own part waits for [`Self::unpause`].
    pub(crate) fn carry_on(&mut self, intermission: Intermission) -> Vec<Lapse> {
        let delay = intermission.delay(self.now);
        let mut lapses = Vec::new();
        for pending in intermission.people {
            lapses.extend(pending.restore(self, delay));
        }
        lapses
    }

    /// Lets a player's task and their grace run on from where they were.
    pub(crate) fn unpause(&mut self, me: Id) {
        let Some(pause) = self.person_mut(me).pause.take() else {
            return;
        };
        let delay = self.now.saturating_sub(pause.since);
        if let Some(task) = self.person_mut(me).task_mut() {
            if let Task::Approach(pursuit) = task {
                pursuit.began += delay;
            }
            self.set_timer(me, Timer::Step, pause.step_left);
        }
        if delay > 0 && !self.body(me).graces.is_empty() {
            for grace in &mut self.body_mut(me).graces {
                grace.until += delay;
            }
        }
    }
}
