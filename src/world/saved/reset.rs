//! A builder's `reset`.

use super::installation::Installation;
use crate::world::definition::Authored;
use crate::world::{Body, Id, World};

impl World {
    /// Puts a room's things back as they were authored, apart from those that players have. Returns how many.
    pub(crate) fn reset(&mut self, room: Id) -> usize {
        let Some(block) = self.block_of(&self[room].key).cloned() else {
            return 0;
        };
        let mut count = 0;
        for entry in &block.entries {
            match self.find(&entry.key) {
                Some(id) if self.keeper(id).is_some_and(|keeper| self.is_player(keeper)) => {
                    continue;
                }
                Some(id) if self.tenancy(id).is_some() => continue,
                Some(id) if self[id].state.is_none() && !self[id].is_alive() => continue,
                Some(id) => {
                    count += usize::from(self[id].state.is_some());
                    self.forget_play(id, entry);
                }
                None if self.is_away(&entry.key) => continue,
                None => count += 1,
            }
            self.ledger.stage(entry.key.clone(), None::<&()>);
        }
        let mut work = Installation::default();
        self.install_block(&block, &mut work);
        // What waited out of play in something that has been put back can now come with it.
        for key in self.blocks_of_dormant() {
            let block = self.definition.blocks[&*key].clone();
            self.install_block(&block, &mut work);
        }
        self.finish(&mut work);
        self.invalidate(room);
        count
    }

    fn is_away(&self, key: &str) -> bool {
        let saved = self.ledger.saved(key);
        saved.is_some_and(|saved| saved.away.is_some())
    }

    fn forget_play(&mut self, id: Id, entry: &Authored) {
        if self[id].state().moved
            && let Some(prox) = self[id].prox()
        {
            self.orphan_children(id, prox);
        }
        if let Some(lid) = entry.def.lid() {
            self.set_lid(id, lid);
        }
        if let Some(far_end) = self.end_sharing_state(id) {
            let state = self.state_mut(far_end);
            state.values.clear();
            state.found_until = None;
        }
        let node = self[id].node();
        self.leave_room(id);
        self.discard_pages(id);
        self.agenda.forget(id);
        self.ledger.displaced.remove(&id);
        self.entities[id].state = None;
        if let Some(person) = &mut self.entities[id].person {
            person.body = Body::of(&entry.def);
        }
        self.enter_room(id, node);
        self.changed(id);
    }
}
