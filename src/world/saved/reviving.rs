//! Brings into play what has a record but no entry in the files: players, made things and keepsakes.

use super::format::{Saved, SavedLikeness};
use super::installation::Installation;
use super::keys::{MADE_PREFIX, is_entity_key};
use crate::world::definition::Key;
use crate::world::{Origin, World};

impl World {
    /// The keys that have a record and no entity, in order.
    pub(super) fn dormant_keys(&self) -> Vec<Key> {
        let dormant = self
            .ledger
            .keys()
            .filter(|key| self.find(key).is_none() && is_entity_key(key));
        let mut keys: Vec<Key> = dormant.cloned().collect();
        keys.sort_unstable();
        keys
    }

    pub(super) fn revive_dormant(&mut self, work: &mut Installation) {
        for key in self.dormant_keys() {
            if let Some(saved) = self.ledger.saved(&key) {
                self.revive(key, saved, work);
            }
        }
    }

    pub(super) fn revive(&mut self, key: Key, mut saved: Saved, work: &mut Installation) {
        let Some(place) = saved.place.clone() else {
            return;
        };
        if saved.state.origin == Origin::Keepsake
            && key.starts_with(MADE_PREFIX)
            && let Some(prototype) = saved
                .likeness
                .as_ref()
                .and_then(|likeness| self.only_prototype_like(likeness))
        {
            saved.state.origin = Origin::Prototype(prototype);
        }
        let was_keepsake = saved.state.is_keepsake;
        let mut is_leaving = false;
        let def = match (self.def_for(&saved.state.origin), saved.likeness.take()) {
            (Some(def), _) => {
                saved.state.is_keepsake = false;
                def
            }
            (None, Some(likeness)) if was_keepsake => likeness.into_def(),
            // It left the files while the server was down. Only placing it will show whether a player has it.
            (None, Some(likeness)) if !place.is_adrift => {
                is_leaving = true;
                likeness.into_def()
            }
            (None, _) => return self.ledger.set_adrift(&key, None),
        };
        let id = self.insert(key, def, Some(saved));
        work.unplaced.insert(id, place);
        work.summary.added.push(id);
        if is_leaving {
            work.leaving.push(id);
        }
        if was_keepsake {
            self.ledger.mark(id);
        }
        if self.is_player(id) {
            work.to_settle.push(id);
        } else {
            self.note_made(id);
        }
    }

    fn only_prototype_like(&self, likeness: &SavedLikeness) -> Option<String> {
        let prototypes = self.library().prototypes.iter();
        let mut alike = prototypes.filter(|(_, def)| SavedLikeness::of(def) == *likeness);
        match (alike.next(), alike.next()) {
            (Some((id, _)), None) => Some(id.clone()),
            _ => None,
        }
    }
}
