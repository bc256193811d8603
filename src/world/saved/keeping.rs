//! What becomes of a thing once a builder has written it into the files where it stands.

use std::mem;

use crate::world::{Id, Origin, Prox, World};

impl World {
    /// Whether anything is saved under a key, which a new entry with that key would take on.
    pub(crate) fn has_record_of(&self, key: &str) -> bool {
        self.ledger.saved(key).is_some()
    }

    /// An authored thing that stands where the files put it follows them again.
    pub(crate) fn note_at_home(&mut self, id: Id) {
        let entity = &self[id];
        let is_moved = entity.state().moved && entity.state().origin == Origin::Authored;
        // On a table that has been carried off, it is not where a start would put it.
        let has_come_along = self.ancestors(id).any(|above| self[above].state().moved);
        if is_moved && !has_come_along && entity.prox() == self.home(&entity.key) {
            self.state_mut(id).moved = false;
        }
    }

    /// Has a new entry stand in for the made thing that it was written from, with what that held and how it was.
    pub(crate) fn stand_in_for(&mut self, made: Id, authored: Id) {
        let is_owned = self.is_carried_by_player(made);
        if is_owned
            || self[made].node() != self[authored].node()
            || self[made].def.name != self[authored].def.name
        {
            return;
        }
        for child in self[made].children().to_vec() {
            if let Some(prox) = self[child].prox().filter(|prox| prox.parent == made) {
                self.settle_at(child, Prox::new(prox.prep, authored));
            }
        }
        let old = self.state_mut(made);
        let values = mem::take(&mut old.values);
        let handiwork = old.handiwork.take();
        let lid = old.lid;
        if !values.is_empty() || handiwork.is_some() {
            let new = self.state_mut(authored);
            new.values = values;
            new.handiwork = handiwork;
        }
        if let Some(lid) = lid {
            self.set_lid(authored, lid);
        }
        self.destroy(made);
    }
}
