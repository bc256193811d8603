//! What has lost its place is lodged elsewhere, but its record keeps that place until play moves it.

use super::format::Place;
use super::installation::Installation;
use crate::grammar::Prep;
use crate::world::definition::Key;
use crate::world::{Id, World};

impl World {
    /// Where something belongs, which is where it is unless it, or something above it, is displaced.
    pub(super) fn place_of(&self, id: Id) -> Option<Place> {
        if let Some(displacement) = self.ledger.displaced.get(&id) {
            return Some(displacement.place.clone());
        }
        let mut place = Place {
            prep: self[id].prox()?.prep,
            above: Vec::new(),
            is_adrift: false,
        };
        // Not its node, which may just have been removed.
        let host = self.ancestors(id).last().and_then(|root| self.host(root));
        let around_host = host.into_iter().flat_map(|host| self.ancestors(host));
        for above in self.ancestors(id).chain(host).chain(around_host) {
            place.above.push(self[above].key.clone());
            if let Some(displacement) = self.ledger.displaced.get(&above) {
                place.above.extend_from_slice(&displacement.place.above);
                break;
            }
        }
        Some(place)
    }

    /// Whether it, or something above it, is displaced.
    pub(super) fn is_lodged(&self, id: Id) -> bool {
        let mut chain = std::iter::once(id).chain(self.ancestors(id));
        chain.any(|above| self.ledger.displaced.contains_key(&above))
    }

    /// For what is displaced, the preposition and the parent that its record keeps.
    pub(in crate::world) fn link_while_lodged(&self, id: Id) -> Option<(Prep, Key)> {
        let place = &self.ledger.displaced.get(&id)?.place;
        Some((place.prep, place.above.first()?.clone()))
    }

    /// What play has moved belongs where it now is. So does what play has put someone or something beside.
    pub(super) fn release_displaced(&mut self) {
        if self.ledger.displaced.is_empty() {
            return;
        }
        for id in self.ledger.entities.clone() {
            if !self.exists(id) {
                continue;
            }
            if let Some(displacement) = self.ledger.displaced.get(&id) {
                if displacement.lodging == self[id].prox() {
                    continue;
                }
                self.release(id);
            }
            if self.is_lodged(id) && !self.goes_along(id) && self.has_new_prox(id) {
                for above in self.ancestors(id).collect::<Vec<_>>() {
                    self.release(above);
                }
            }
        }
    }

    fn has_new_prox(&self, id: Id) -> bool {
        let recorded = self
            .ledger
            .saved(&self[id].key)
            .and_then(|saved| saved.place);
        let Some(prox) = self[id].prox() else {
            return false;
        };
        let is_as_recorded = |place: Place| {
            place.prep == prox.prep && place.above.first() == Some(&self[prox.parent].key)
        };
        self[id].state().moved && !recorded.is_some_and(is_as_recorded)
    }

    fn release(&mut self, id: Id) {
        if self.ledger.displaced.remove(&id).is_some() {
            self.ledger.mark(id);
            for beneath in self.all_beneath(id) {
                self.ledger.mark(beneath);
            }
        }
    }

    pub(super) fn cut_loose(&mut self, id: Id, place: Place, work: &mut Installation) {
        work.to_settle
            .extend(self[id].parent().filter(|&parent| self[parent].is_alive()));
        self.detach(id);
        work.unplaced.insert(id, place);
    }

    /// Cuts each loose, to be placed again where it belongs.
    pub(super) fn loosen(&mut self, ids: &[Id], work: &mut Installation) {
        let placed = ids.iter().filter(|&&id| self[id].prox().is_some());
        let places: Vec<_> = placed
            .filter_map(|&id| Some((id, self.place_of(id)?)))
            .collect();
        // From the last, each costs nothing to unlink.
        for (id, place) in places.into_iter().rev() {
            self.cut_loose(id, place, work);
        }
    }

    /// All beneath something that would not go along with it, or that has an inside.
    pub(super) fn bystanders(&self, id: Id) -> Vec<Id> {
        let mut beneath = self.all_beneath(id);
        beneath.retain(|&other| !self.goes_along(other) || self[other].def.exit.is_some());
        beneath
    }

    /// Gives all that is displaced the chance to go back.
    pub(super) fn loosen_displaced(&mut self, work: &mut Installation) {
        let entities = &self.entities;
        self.ledger
            .displaced
            .retain(|&id, _| entities.get(id).is_some());
        let mut displaced: Vec<Id> = self.ledger.displaced.keys().copied().collect();
        displaced.sort_unstable();
        self.loosen(&displaced, work);
    }
}
