//! Noting what players are without.

use super::installation::{Installation, Loss, LossKind};
use crate::world::definition::area_of;
use crate::world::{Id, Origin, Timer, World};

impl World {
    pub(super) fn note_loss(&self, id: Id, kind: LossKind, lacking: &str, work: &mut Installation) {
        let lacking = &*self.source_of(lacking);
        // If a whole area is away, that is all there is to say.
        let area = area_of(lacking);
        let is_area_away = !area.is_empty() && !self.definition.blocks.contains_key(area);
        let lacking = if is_area_away { area } else { lacking };
        work.summary.losses.push(Loss {
            kind,
            lacking: lacking.into(),
            name: self[id].def.name.text().to_owned(),
        });
    }

    /// The key or the prototype that something takes its definition from, whether or not it is in play.
    fn source_of(&self, key: &str) -> String {
        match self.ledger.saved(key).map(|saved| saved.state.origin) {
            Some(Origin::Prototype(prototype)) => prototype,
            Some(Origin::CopyOf(original)) => original.to_string(),
            _ => key.to_owned(),
        }
    }

    /// The timers that wait for the files to have what they would do, in order.
    pub(super) fn undefined_timers(&self) -> Vec<(Id, Timer)> {
        let mut undefined = Vec::new();
        for (&owner, timers) in &self.agenda.by_owner {
            for (timer, _) in timers {
                if self.is_undefined(owner, timer) {
                    undefined.push((owner, timer.clone()));
                }
            }
        }
        undefined.sort_unstable();
        undefined
    }

    /// Parks the timers that have become undefined, and lets go those of `before` that no longer are.
    pub(super) fn review_timers(&mut self, before: &[(Id, Timer)], work: &mut Installation) {
        for (owner, timer) in before {
            if self.exists(*owner) {
                self.unpark(*owner, timer);
            }
        }
        for waiting in self.undefined_timers() {
            let (owner, timer) = &waiting;
            self.park(*owner, timer);
            if let Timer::Signal(id) | Timer::EventEnds(id) = timer
                && before.binary_search(&waiting).is_err()
                && !self[*owner].state().is_keepsake
            {
                self.note_loss(*owner, LossKind::Timer, id, work);
            }
        }
    }

    /// Notes each mark that someone bears and the files lack, if `is_news` of it.
    pub(super) fn note_lost_marks(&self, is_news: impl Fn(&str) -> bool, work: &mut Installation) {
        for id in self.everything() {
            let Some(person) = self[id].person() else {
                continue;
            };
            for mark in &person.body.marks {
                if !self.library().marks.contains_key(mark) && is_news(mark) {
                    self.note_loss(id, LossKind::Mark, mark, work);
                }
            }
        }
    }
}
