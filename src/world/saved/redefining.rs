//! Gives live entities their new definitions.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::installation::Installation;
use crate::grammar::Prep;
use crate::world::definition::{Def, Key, Kind};
use crate::world::{Body, Id, Person, World};

impl World {
    pub(super) fn redefine(&mut self, id: Id, def: Arc<Def>, work: &mut Installation) {
        if self[id].def == def {
            self.entities[id].def = def;
            return;
        }
        work.summary.changed.push(id);
        work.to_settle.extend(self.carrier(id));
        let node = self[id].node();
        self.leave_room(id);
        self.unindex(id);
        let entity = &mut self.entities[id];
        let is_as_born = entity
            .person()
            .is_some_and(|person| person.body == Body::of(&entity.def));
        if is_as_born || entity.is_alive() != def.kind.is_alive() {
            entity.person = def.kind.is_alive().then(|| {
                Box::new(Person {
                    body: Body::of(&def),
                    ..Person::default()
                })
            });
            work.to_settle.push(id);
        }
        if def.kind == Kind::Room {
            entity.room.get_or_insert_default();
        }
        if def.kind.is_detail()
            && let Some(state) = &mut entity.state
        {
            state.moved = false;
            self.ledger.displaced.remove(&id);
        }
        entity.def = def;
        self.index(id);
        self.enter_room(id, node);
        self.ledger.mark(id);
        self.loosen_misfits(id, work);
    }

    /// Whatever it no longer allows, and everyone who was intimate with what has come to life, moves off.
    fn loosen_misfits(&mut self, id: Id, work: &mut Installation) {
        for child in self.all_children(id).collect::<Vec<_>>() {
            let is_allowed = self[child]
                .prox()
                .is_some_and(|prox| self[id].def.allows(prox.prep));
            let are_people = self[id].is_alive() && self[child].is_alive();
            if !self[child].state().moved || (is_allowed && !are_people) {
                continue;
            }
            let Some(mut place) = self.place_of(child) else {
                continue;
            };
            if are_people && !place.is_adrift {
                place.prep = Prep::Near;
            }
            self.cut_loose(child, place, work);
            self.ledger.mark(child);
        }
    }

    /// Brings the cells that nobody authored into line with their fields. `blocks` are those that have changed.
    pub(super) fn redraw_fields(&mut self, fields: &[Id], blocks: &[Key], work: &mut Installation) {
        let mut cells = BTreeMap::new();
        for field in fields {
            cells.extend(
                self.cells
                    .iter()
                    .filter(|((of, _), _)| of == field)
                    .map(|(cell, room)| (*cell, *room)),
            );
        }
        for room in blocks.iter().filter_map(|key| self.find(key)) {
            cells.extend(self.cell_of(room).map(|cell| (cell, room)));
        }
        for ((field, cell), room) in cells {
            if self.definition.blocks.contains_key(&self[room].key) {
                continue;
            }
            let parts = [room, self.room(room).middle, self.room(room).edge];
            work.leaving.retain(|id| !parts.contains(id));
            let remains = self.definition.blocks.contains_key(&self[field].key)
                && self[field].kind() == Kind::Field;
            if remains && self.field(field).contains(cell) {
                let def = self.field(field).cell_def(&self[field].key, cell);
                self.redefine(room, Arc::new(def), work);
            } else {
                work.leaving.extend(parts);
            }
        }
    }

    /// Has each of these things that were made in play follow what it was made from.
    pub(super) fn redefine_made(&mut self, mut made: Vec<Id>, work: &mut Installation) {
        made.sort_unstable();
        for id in made {
            let is_keepsake = self[id].state().is_keepsake;
            match self.def_for(&self[id].state().origin) {
                Some(def) => {
                    if is_keepsake {
                        self.state_mut(id).is_keepsake = false;
                    }
                    if !Arc::ptr_eq(&def, &self[id].def) {
                        self.redefine(id, def, work);
                    }
                }
                None if is_keepsake => {}
                None => work.leaving.push(id),
            }
        }
    }
}
