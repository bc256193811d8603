//! Takes out of play what has left the world files, and what has no room left to be in. Their records stay.

use rustc_hash::FxHashSet;

use super::format::SavedLikeness;
use super::installation::{Installation, LossKind};
use crate::world::definition::Kind;
use crate::world::{Id, World};

impl World {
    pub(super) fn remove_leaving(&mut self, work: &mut Installation) {
        let superseded: FxHashSet<Id> = work.superseded.drain(..).collect();
        let mut leaving = std::mem::take(&mut work.leaving);
        leaving.retain(|id| !superseded.contains(id));
        leaving.sort_unstable();
        leaving.dedup();
        let (kept, mut leaving): (Vec<Id>, Vec<Id>) = leaving
            .into_iter()
            .partition(|&id| self.is_carried_by_player(id));
        for id in kept {
            self.redefine(id, SavedLikeness::of(&self[id].def).into_def(), work);
            self.state_mut(id).is_keepsake = true;
            self.note_loss(id, LossKind::Keepsake, &self[id].key, work);
        }
        self.place_all(work);
        for &id in &leaving {
            if self[id].state().moved {
                self.ledger
                    .set_adrift(&self[id].key.clone(), self.place_of(id));
                if self[id].prox().is_some() {
                    self.note_loss(id, LossKind::OutOfPlay, &self[id].key, work);
                }
            }
        }
        work.summary.removed += leaving.len();
        leaving.extend(superseded);
        self.remove_all(leaving, work);
        self.place_all(work);
    }

    /// Whatever hung from them is left loose.
    fn remove_all(&mut self, mut leaving: Vec<Id>, work: &mut Installation) {
        let doomed: FxHashSet<Id> = leaving.iter().copied().collect();
        let mut stranded = Vec::new();
        for &id in &leaving {
            work.to_settle.extend(self.carrier(id));
            for child in self
                .all_children(id)
                .filter(|child| !doomed.contains(child))
            {
                stranded.push(child);
                stranded.extend(self.bystanders(child));
            }
        }
        stranded.retain(|id| !doomed.contains(id));
        self.loosen(&stranded, work);
        for &id in &leaving {
            self.detach_children(id);
        }
        // Cells go before the fields by which they are indexed.
        leaving.sort_by_key(|&id| (self[id].kind() == Kind::Field, id));
        for id in leaving {
            self.ledger.displaced.remove(&id);
            self.remove(id);
        }
    }

    pub(super) fn remove_homeless(&mut self, work: &mut Installation) {
        for id in std::mem::take(&mut work.homeless) {
            if !self.exists(id) {
                continue;
            }
            let load: Vec<Id> = std::iter::once(id).chain(self.all_beneath(id)).collect();
            for &part in &load {
                self.ledger
                    .set_adrift(&self[part].key.clone(), self.place_of(part));
            }
            self.ledger.displaced.remove(&id);
            for part in load.into_iter().rev() {
                self.remove(part);
            }
        }
    }
}
