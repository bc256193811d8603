//! A former tenant's things. They wait out of play, as do the things of a room that has left the files, and are kept
//! whole in their own records.

use std::collections::BTreeMap;

use super::format::Place;
use super::installation::Installation;
use crate::grammar::Prep;
use crate::world::definition::{Key, Kind, block_key};
use crate::world::{Character, Id, Shift, World};

/// Where a character's luggage is. No entity has this key.
fn luggage_key(owner: &str) -> Key {
    format!("/luggage{owner}").into()
}

impl World {
    /// Packs up all that has been left in a room. Returns whether there was anything.
    pub(crate) fn pack_luggage(&mut self, room: Id, owner: &Character) -> bool {
        let mut waiting = self.all_beneath(room);
        waiting.reverse();
        let mut has_packed = false;
        while let Some(id) = waiting.pop() {
            if !self.exists(id) || self[id].kind() != Kind::Thing {
                continue;
            }
            if let Some(way_out) = self.far_end(id) {
                waiting.extend(self.all_beneath(self[way_out].node()).into_iter().rev());
            } else if self.is_left_by_tenant(id, room, &owner.key) {
                self.pack_away(id, luggage_key(&owner.key));
                has_packed = true;
            }
        }
        if has_packed {
            self.change_standing(owner.account, |standing| {
                standing.dealings.luggage.retain(|key| *key != owner.key);
                standing.dealings.luggage.push(owner.key.clone());
            });
        }
        has_packed
    }

    fn is_left_by_tenant(&self, id: Id, room: Id, tenant: &Key) -> bool {
        let home = self.home_key(id);
        let belongs_here = home.is_some_and(|key| block_key(key) == &*self[room].key);
        let goes_home = home.is_some() && self[id].def.extra.returns.is_some();
        // What lies at the tenant's own feet would be shut in as soon as they left.
        let is_left = match self.keeper(id) {
            Some(keeper) => self[keeper].key == *tenant && self.carrier(id).is_none(),
            None => true,
        };
        self[id].state().moved && is_left && !belongs_here && !goes_home
    }

    fn pack_away(&mut self, thing: Id, luggage: Key) {
        let Some(prox) = self[thing].prox() else {
            return;
        };
        let parts = self.descend(thing, |id| {
            self.goes_along(id) && self[id].kind() == Kind::Thing && self.can_destroy(id)
        });
        for &part in &parts {
            loop {
                let other = self.all_children(part).find(|id| !parts.contains(id));
                let Some(other) = other else { break };
                self.settle_at(other, prox);
            }
        }
        for &part in &parts {
            self.state_mut(part).moved = true;
            self.stage_entity(part);
            let within = self.ancestors(part).filter(|id| parts.contains(id));
            let mut above: Vec<Key> = within.map(|id| self[id].key.clone()).collect();
            above.push(luggage.clone());
            let place = Place {
                prep: self[part].prox().map_or(Prep::Near, |prox| prox.prep),
                above,
                is_adrift: true,
            };
            self.ledger.set_adrift(&self[part].key.clone(), Some(place));
        }
        self.shifts.push(Shift {
            id: thing,
            from: Some(prox),
            from_room: self[thing].node(),
        });
        for part in parts.into_iter().rev() {
            self.ledger.displaced.remove(&part);
            self.remove(part);
        }
    }

    /// The places out of play where a player has things waiting: their luggage, and their rooms that have gone.
    pub(crate) fn lost_property_of(&self, me: Id) -> Vec<Key> {
        let key = &self[me].key;
        let dealings = &self.standing(me).dealings;
        let mut places = Vec::new();
        if dealings.luggage.contains(key) {
            places.push(luggage_key(key));
        }
        for (tenant, room) in &dealings.rooms {
            if tenant == key
                && self.find(room).is_none()
                && let Some(saved) = self.ledger.saved(room)
                && let Some(tenancy) = saved.state.holdings.tenancy
                && tenancy.tenant == *key
            {
                places.push(room.clone());
            }
        }
        places
    }

    /// Brings all of that into the room where they are. Returns the things that are in no other.
    pub(crate) fn unpack_luggage(&mut self, me: Id) -> Vec<Id> {
        let places = self.lost_property_of(me);
        let mut found = BTreeMap::new();
        for key in self.dormant_keys() {
            if let Some(saved) = self.ledger.saved(&key)
                && let Some(place) = &saved.place
                && place.above.iter().any(|above| places.contains(above))
                && places.iter().all(|room| block_key(&key) != &**room)
            {
                found.insert(key, saved);
            }
        }
        let room = self[me].node();
        let middle = self.room(room).middle;
        let here = [self[middle].key.clone(), self[room].key.clone()];
        let mut outermost = Vec::new();
        for (key, saved) in &found {
            let mut saved = saved.clone();
            if let Some(place) = &mut saved.place {
                let inner = place
                    .above
                    .iter()
                    .take_while(|key| found.contains_key(*key));
                place.above = inner.chain(&here).cloned().collect();
                if place.above.len() == here.len() {
                    place.prep = Prep::Near;
                    outermost.push(key);
                }
            }
            self.ledger.stage(key.clone(), Some(&saved));
        }
        let mut work = Installation::default();
        for key in self.blocks_of_dormant() {
            let block = self.definition.blocks[&*key].clone();
            self.install_block(&block, &mut work);
        }
        self.finish(&mut work);
        self.invalidate(room);
        let owner = self[me].key.clone();
        self.change_own_standing(me, |standing| {
            let dealings = &mut standing.dealings;
            dealings.luggage.retain(|key| *key != owner);
            dealings
                .rooms
                .retain(|(tenant, room)| *tenant != owner || !places.contains(room));
        });
        let things = outermost.into_iter().filter_map(|key| self.find(key));
        things.collect()
    }
}
