//! Brings the entries of one block into play, or up to date.

use std::collections::BTreeMap;

use super::format::Place;
use super::installation::Installation;
use crate::grammar::Prep;
use crate::world::definition::{Authored, Block, Key, Kind};
use crate::world::{Id, Origin, Prox, World};

impl World {
    pub(super) fn install_block(&mut self, block: &Block, work: &mut Installation) {
        let mut by_key = None;
        for entry in &block.entries {
            let found = self.find(&entry.key);
            let id = match found {
                Some(id) => self.update_entry(id, entry, work),
                None => match self.insert_entry(entry, work) {
                    Some(id) => id,
                    None => continue,
                },
            };
            let Some((prep, parent)) = &entry.place else {
                continue;
            };
            if self[id].state().moved {
                continue;
            }
            let parent = self
                .find(parent)
                .filter(|&parent| !self[parent].state().moved);
            match parent.map(|parent| Prox::new(*prep, parent)) {
                Some(prox) if Some(prox) == self[id].prox() => {}
                Some(prox) if found.is_none() => {
                    self.attach(id, prox);
                    if self[prox.parent].is_alive() {
                        work.to_settle.push(prox.parent);
                    }
                }
                _ => {
                    let by_key = by_key.get_or_insert_with(|| {
                        block
                            .entries
                            .iter()
                            .map(|entry| (&entry.key, entry))
                            .collect()
                    });
                    let place = self.authored_place(entry, by_key);
                    self.follow_files(id, place, work);
                }
            }
        }
    }

    fn update_entry(&mut self, id: Id, entry: &Authored, work: &mut Installation) -> Id {
        self.redefine(id, entry.def.clone(), work);
        if self[id].state().is_keepsake {
            let state = self.state_mut(id);
            state.is_keepsake = false;
            state.origin = Origin::Authored;
            self.made.remove(&id);
        }
        id
    }

    /// `None` if it was destroyed in play, or is away.
    pub(super) fn insert_entry(&mut self, entry: &Authored, work: &mut Installation) -> Option<Id> {
        let is_movable = matches!(entry.def.kind, Kind::Thing | Kind::Creature);
        let Some(mut saved) = self.ledger.saved(&entry.key) else {
            let id = self.insert(entry.key.clone(), entry.def.clone(), None);
            work.summary.added.push(id);
            return Some(id);
        };
        if saved.gone && is_movable && entry.def.exit.is_none() {
            return None;
        }
        if !is_movable {
            saved.place = None;
            saved.state.moved = false;
        }
        let was_keepsake = std::mem::take(&mut saved.state.is_keepsake);
        let was_away = saved.away.is_some();
        saved.state.origin = Origin::Authored;
        let place = saved.place.clone();
        let id = self.insert(entry.key.clone(), entry.def.clone(), Some(saved));
        if was_keepsake || was_away {
            self.ledger.mark(id);
        }
        work.unplaced.extend(place.map(|place| (id, place)));
        work.summary.added.push(id);
        Some(id)
    }

    /// Sends something to a new place. If that is in another room, those whom play has put beside it stay.
    fn follow_files(&mut self, id: Id, place: Place, work: &mut Installation) {
        let room = place.above.last().and_then(|room| self.find(room));
        if room != Some(self[id].node()) {
            let mut staying = self.bystanders(id);
            staying.retain(|&other| self[other].state().moved);
            self.loosen(&staying, work);
        }
        self.cut_loose(id, place, work);
    }

    /// Where the files put an entry. If its parent has been carried off, it takes the place that the parent was given.
    fn authored_place(&self, entry: &Authored, by_key: &BTreeMap<&Key, &Authored>) -> Place {
        let places = std::iter::successors(entry.place.as_ref(), |(_, parent)| {
            by_key.get(parent)?.place.as_ref()
        });
        let is_at_home =
            |parent: Id| self[parent].kind() == Kind::Creature || !self[parent].state().moved;
        let places: Vec<_> = places
            .filter(|(_, parent)| self.find(parent).is_some_and(is_at_home))
            .collect();
        Place {
            prep: places.first().map_or(Prep::Near, |(prep, _)| *prep),
            above: places
                .into_iter()
                .map(|(_, parent)| parent.clone())
                .collect(),
            is_adrift: false,
        }
    }
}
