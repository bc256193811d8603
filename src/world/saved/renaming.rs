//! Carries records and live entities over to new ids.
//!
//! It is all staged for one commit, so a crash leaves it done or undone. No old id is in the files, so doing it
//! again changes nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::format::Saved;
use super::installation::Installation;
use super::keys::{PROFILE_PREFIX, is_entity_key};
use super::rewording::Rewording;
use super::translation::Translation;
use crate::world::definition::{Key, Renames, block_key};
use crate::world::{Body, Id, World};

impl World {
    /// Returns the keys of the blocks that the renamed entities now belong to. `in_changed_blocks` are all that
    /// were authored in the blocks that have changed.
    pub(super) fn follow_renames(
        &mut self,
        renames: &Renames,
        in_changed_blocks: &[Id],
        work: &mut Installation,
    ) -> Vec<Key> {
        let definition = self.definition.clone();
        let keys = self.ledger.keys().filter(|key| is_entity_key(key));
        let records: BTreeMap<Key, Saved> = keys
            .filter_map(|key| Some((key.clone(), self.ledger.saved(key)?)))
            .collect();
        let taken = records
            .iter()
            .filter(|(_, saved)| saved.gone || saved.place.is_some());
        let rewording = Rewording {
            translation: Translation {
                renames,
                definition: Some(&definition),
            },
            taken: taken.map(|(key, _)| key.clone()).collect(),
        };
        let mut blocks = self.rekey_entities(&rewording, in_changed_blocks, work);
        for (old_key, old) in records {
            let key = rewording
                .new_key(&old_key)
                .unwrap_or_else(|| old_key.clone());
            let mut saved = old.clone();
            rewording.record(&key, &mut saved);
            if key == old_key && saved == old {
                continue;
            }
            self.ledger.stage(old_key, None::<&()>);
            self.ledger.stage(key.clone(), Some(&saved));
            if let Some(id) = self.find(&key) {
                self.load_record(id, saved, work);
            }
            blocks.push(block_key(&key).into());
        }
        self.reword_profiles(&rewording);
        self.reword_scenes(&rewording);
        blocks
    }

    /// All whose keys the files may not have, in order. No other is ever renamed.
    fn maybe_unauthored(&self, in_changed_blocks: &[Id]) -> BTreeSet<Id> {
        let mut ids: BTreeSet<Id> = self
            .ledger
            .keys()
            .filter_map(|key| self.find(key))
            .collect();
        ids.extend(in_changed_blocks);
        for &cell in self.cells.values() {
            ids.extend([cell, self.room(cell).middle, self.room(cell).edge]);
        }
        ids
    }

    fn rekey_entities(
        &mut self,
        rewording: &Rewording,
        in_changed_blocks: &[Id],
        work: &mut Installation,
    ) -> Vec<Key> {
        let with_new_key = |id: Id| Some((id, rewording.new_key(&self[id].key)?));
        let suspects = self.maybe_unauthored(in_changed_blocks);
        debug_assert!(
            self.everything()
                .filter_map(with_new_key)
                .all(|(id, _)| suspects.contains(&id))
        );
        let renamed = suspects.into_iter().filter_map(with_new_key);
        // If the files had both ids for a while, the entity with the new one stays, and takes the other's record.
        let (doubled, rekeyed): (Vec<_>, Vec<_>) =
            renamed.partition(|(_, key)| self.find(key).is_some());
        let mut moved_children = Vec::new();
        for (id, _) in doubled {
            moved_children.extend(
                self.all_children(id)
                    .filter(|&child| self[child].state().moved),
            );
            work.superseded.push(id);
        }
        moved_children.retain(|child| !work.superseded.contains(child));
        self.loosen(&moved_children, work);
        let displaced = self
            .ledger
            .displaced
            .values_mut()
            .map(|displacement| &mut displacement.place);
        for place in displaced.chain(work.unplaced.values_mut()) {
            rewording.place(place);
        }
        for (id, _) in &rekeyed {
            if let Some(cell) = self.cell_of(*id) {
                self.cells.remove(&cell);
            }
        }
        for (id, key) in &rekeyed {
            self.entities.rekey(*id, key.clone());
            let entity = &mut self.entities[*id];
            let outer = entity
                .def
                .node
                .as_ref()
                .and_then(|node| node.outer.as_ref());
            if let Some(outer) = outer.and_then(|outer| rewording.new_key(outer))
                && let Some(node) = &mut Arc::make_mut(&mut entity.def).nature_mut().node
            {
                node.outer = Some(outer);
            }
        }
        for (id, _) in &rekeyed {
            self.index(*id);
        }
        rekeyed
            .iter()
            .map(|(_, key)| block_key(key).into())
            .collect()
    }

    /// Has a live entity agree with a record that has been rewritten.
    fn load_record(&mut self, id: Id, saved: Saved, work: &mut Installation) {
        if saved.gone {
            return work.superseded.push(id);
        }
        if !self[id].state().moved
            && let Some(place) = saved.place
        {
            self.cut_loose(id, place, work);
        }
        let node = self[id].node();
        self.leave_room(id);
        let entity = &mut self.entities[id];
        entity.state = (saved.state != Default::default()).then(|| Box::new(saved.state));
        if let Some(person) = &mut entity.person {
            person.body = saved.body.unwrap_or_else(|| Body::of(&entity.def));
            work.to_settle.push(id);
        }
        self.enter_room(id, node);
        for (timer, _) in self.timers_of(id).to_vec() {
            if timer.is_saved() {
                self.agenda.cancel(id, &timer);
            }
        }
        for (timer, due) in saved.timers {
            self.agenda.set(id, timer, due);
        }
    }

    fn reword_scenes(&mut self, rewording: &Rewording) {
        for mut scene in self.scenes.all().cloned().collect::<Vec<_>>() {
            if let Some(room) = rewording.new_key(&scene.room) {
                scene.room = room;
                self.put_scene(scene);
            }
        }
    }

    fn reword_profiles(&mut self, rewording: &Rewording) {
        for (account, mut standing) in self.cast.standings.clone() {
            for block in &mut standing.blocks {
                rewording.entity(&mut block.listed.who);
            }
            self.change_standing(account, |old| *old = standing);
        }
        let players = self
            .ledger
            .keys()
            .filter_map(|key| key.strip_prefix(PROFILE_PREFIX));
        for player in players.map(Key::from).collect::<Vec<_>>() {
            let Some(old) = self.ledger.profile(&player) else {
                continue;
            };
            let mut profile = old.clone();
            rewording.profile(&mut profile);
            if profile == old {
                continue;
            }
            self.ledger.stage_choices(&player, &profile);
            if let Some(id) = self.find(&player) {
                self.person_mut(id).profile = Some(profile);
            }
        }
    }
}
