//! Laying world files over live state. The first start, a restart and a reload are all this.
//!
//! What nobody has moved follows the files. What was moved stays where it is, or goes to the nearest
//! ancestor that is left. What leaves the files keeps its record, and comes back as it was if it returns;
//! but a player keeps what they carry.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::format::{Likeness, Place};
use crate::grammar::Prep;
use crate::world::definition::{Authored, Block, Def, Definition, Key, Kind};
use crate::world::{Body, Id, Origin, Person, Prox, World};

/// How many entities a reload touched.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Installed {
    pub added: usize,
    pub changed: usize,
    pub removed: usize,
    pub rehoused: usize,
}

#[derive(Default)]
struct Installation {
    /// Those that are cut loose for now, with where each belongs.
    unplaced: BTreeMap<Id, Place>,
    /// Those whose definition has gone.
    leaving: Vec<Id>,
    /// People whose clothes or burdens may no longer fit.
    to_settle: Vec<Id>,
    summary: Installed,
}

impl World {
    /// `changed` are the keys of the blocks that differ from those installed now.
    pub fn install(&mut self, definition: Arc<Definition>, changed: &[Key]) -> Installed {
        let old = std::mem::replace(&mut self.definition, definition.clone());
        let mut work = Installation::default();
        for key in changed {
            let block = definition.blocks.get(key);
            if let Some(old_block) = old.blocks.get(key) {
                let staying: FxHashSet<&Key> = block
                    .iter()
                    .flat_map(|block| &block.entries)
                    .map(|entry| &entry.key)
                    .collect();
                let gone = old_block
                    .entries
                    .iter()
                    .filter(|entry| !staying.contains(&entry.key));
                work.leaving
                    .extend(gone.filter_map(|entry| self.find(&entry.key)));
            }
            if let Some(block) = block {
                self.install_block(block, &mut work);
            }
        }
        let is_same_library = Arc::ptr_eq(&old.library, &definition.library);
        if !old.blocks.is_empty() {
            self.redraw_fields(changed, &old, &mut work);
            self.redefine_made(is_same_library, &mut work);
        }
        if !is_same_library {
            self.revive_made(old.blocks.is_empty(), &mut work);
        }
        self.place_all(&mut work);
        self.remove_leaving(&mut work);
        work.to_settle.sort_unstable();
        work.to_settle.dedup();
        for person in work.to_settle {
            if self.exists(person) && self[person].is_alive() {
                self.settle_outfit(person);
                // Something may have come back to where it lay, beside someone who has since left.
                if let Some(prox) = self[person].prox().filter(|_| !self[person].is_present()) {
                    self.orphan_children(person, prox);
                }
            }
        }
        self.epoch += 1;
        work.summary
    }

    /// Puts a room's things back as they were authored, apart from those that players have. Returns how many.
    pub fn reset(&mut self, room: Id) -> usize {
        let Some(block) = self.block_of(&self[room].key).cloned() else {
            return 0;
        };
        let mut work = Installation::default();
        let mut count = 0;
        for entry in &block.entries {
            let found = self.find(&entry.key);
            if found
                .and_then(|id| self.keeper(id))
                .is_some_and(|keeper| self.is_player(keeper))
            {
                continue;
            }
            if found.is_some_and(|id| self[id].state.is_none() && !self[id].is_alive()) {
                continue;
            }
            count += usize::from(found.is_none_or(|id| self[id].state.is_some()));
            self.ledger.stage(entry.key.clone(), None::<&()>);
            let Some(id) = found else { continue };
            if let Some(prox) = self[id].prox().filter(|_| self[id].state().moved) {
                self.orphan_children(id, prox);
            }
            if let Some((far_end, lid)) = self.far_end(id).zip(entry.def.lid()) {
                self.state_mut(far_end).lid = Some(lid);
            }
            let node = self[id].node();
            self.leave_room(id);
            self.agenda.forget(id);
            self.entities[id].state = None;
            if let Some(person) = &mut self.entities[id].person {
                person.body = Body::of(&entry.def);
            }
            self.enter_room(id, node);
            self.changed(id);
        }
        self.install_block(&block, &mut work);
        self.place_all(&mut work);
        self.invalidate(room);
        work.to_settle
            .into_iter()
            .for_each(|person| self.settle_outfit(person));
        count
    }

    fn install_block(&mut self, block: &Block, work: &mut Installation) {
        let mut by_key = None;
        for entry in &block.entries {
            let (id, is_new) = match self.find(&entry.key) {
                Some(id) => {
                    self.redefine(id, entry.def.clone(), work);
                    if self[id].state().origin == Origin::Keepsake {
                        self.state_mut(id).origin = Origin::Authored;
                        self.made.remove(&id);
                    }
                    (id, false)
                }
                None => {
                    let movable = matches!(entry.def.kind, Kind::Thing | Kind::Creature);
                    let mut saved = self.ledger.saved(&entry.key);
                    if let Some(saved) = &mut saved {
                        saved.place.take_if(|_| !movable);
                        saved.state.origin = Origin::Authored;
                    }
                    if movable
                        && entry.def.exit.is_none()
                        && saved.as_ref().is_some_and(|saved| saved.gone)
                    {
                        continue;
                    }
                    let place = saved.as_ref().and_then(|saved| saved.place.clone());
                    let id = self.insert(entry.key.clone(), entry.def.clone(), saved);
                    work.unplaced.extend(place.map(|place| (id, place)));
                    work.summary.added += 1;
                    (id, true)
                }
            };
            let Some((prep, parent)) = entry.place.as_ref().filter(|_| !self[id].state().moved)
            else {
                continue;
            };
            match self
                .find(parent)
                .filter(|&parent| !self[parent].state().moved)
                .map(|parent| Prox::new(*prep, parent))
            {
                prox @ Some(_) if prox == self[id].prox() => {}
                Some(prox) if is_new => {
                    self.attach(id, prox);
                    work.to_settle
                        .extend(self[prox.parent].is_alive().then_some(prox.parent));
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
                    self.cut_loose(id, place, work);
                }
            }
        }
    }

    /// Where the files put an entry. If its parent has been carried off, it takes the place that the parent was given.
    fn authored_place(&self, entry: &Authored, by_key: &BTreeMap<&Key, &Authored>) -> Place {
        let places = std::iter::successors(entry.place.as_ref(), |(_, parent)| {
            by_key.get(parent)?.place.as_ref()
        });
        let at_home = |parent: &Key| {
            self.find(parent).is_some_and(|parent| {
                self[parent].kind() == Kind::Creature || !self[parent].state().moved
            })
        };
        let places: Vec<_> = places.filter(|(_, parent)| at_home(parent)).collect();
        let prep = places.first().map_or(Prep::Near, |(prep, _)| *prep);
        Place {
            prep,
            above: places
                .into_iter()
                .map(|(_, parent)| parent.clone())
                .collect(),
        }
    }

    fn cut_loose(&mut self, id: Id, place: Place, work: &mut Installation) {
        work.to_settle
            .extend(self[id].parent().filter(|&parent| self[parent].is_alive()));
        self.detach(id);
        work.unplaced.insert(id, place);
    }

    fn redefine(&mut self, id: Id, def: Arc<Def>, work: &mut Installation) {
        if self[id].def == def {
            self.entities[id].def = def;
            return;
        }
        work.summary.changed += 1;
        work.to_settle.extend(self.carrier(id));
        let node = self[id].node();
        self.leave_room(id);
        self.unindex(id);
        let entity = &mut self.entities[id];
        if entity
            .person()
            .is_some_and(|person| person.body == Body::of(&entity.def))
            || entity.is_alive() != def.kind.is_alive()
        {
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
        if let Some(state) = entity.state.as_mut().filter(|_| def.kind.is_detail()) {
            state.moved = false;
        }
        entity.def = def;
        self.index(id);
        self.enter_room(id, node);
        self.ledger.mark(id);
        // Whatever it no longer allows, and everyone who was intimate with what has come to life, moves off.
        for child in self.all_children(id).collect::<Vec<_>>() {
            let allowed = self[child]
                .prox()
                .is_some_and(|prox| self[id].def.allows(prox.prep));
            let taken = self[id].is_alive() && self[child].is_alive();
            if let Some(Place { prep, above }) = self
                .place_of(child)
                .filter(|_| self[child].state().moved && (!allowed || taken))
            {
                self.cut_loose(
                    child,
                    Place {
                        prep: if taken { Prep::Near } else { prep },
                        above,
                    },
                    work,
                );
                self.ledger.mark(child);
            }
        }
    }

    /// Brings the cells that nobody authored into line with their fields.
    fn redraw_fields(&mut self, changed: &[Key], old: &Definition, work: &mut Installation) {
        let is_field = |key: &Key| {
            old.blocks
                .get(key)
                .is_some_and(|block| block.entries[0].def.kind == Kind::Field)
        };
        let fields: Vec<Id> = changed
            .iter()
            .filter(|key| is_field(key))
            .filter_map(|key| self.find(key))
            .collect();
        let was_authored = changed
            .iter()
            .filter_map(|key| self.find(key))
            .filter_map(|id| Some((self.cell_of(id)?, id)));
        let in_changed_fields = fields
            .iter()
            .flat_map(|field| self.cells.iter().filter(move |((of, _), _)| of == field));
        let cells: BTreeMap<_, _> = in_changed_fields
            .map(|(cell, id)| (*cell, *id))
            .chain(was_authored)
            .collect();
        for ((field, cell), room) in cells {
            if self.definition.blocks.contains_key(&self[room].key) {
                continue;
            }
            let parts = [room, self.room(room).middle, self.room(room).edge];
            work.leaving.retain(|id| !parts.contains(id));
            let remains = self.definition.blocks.contains_key(&self[field].key)
                && self[field].kind() == Kind::Field;
            if remains && self.field(field).contains(cell) {
                self.redefine(
                    room,
                    Arc::new(self.field(field).cell_def(&self[field].key, cell)),
                    work,
                );
            } else {
                work.leaving.extend(parts);
            }
        }
    }

    fn redefine_made(&mut self, is_same_library: bool, work: &mut Installation) {
        let mut made: Vec<Id> = if is_same_library {
            &self.copies
        } else {
            &self.made
        }
        .iter()
        .copied()
        .collect();
        made.sort_unstable();
        for id in made {
            match self.def_for(&self[id].state().origin) {
                Some(def) if Arc::ptr_eq(&def, &self[id].def) => {}
                Some(def) => self.redefine(id, def, work),
                None if self[id].state().origin == Origin::Keepsake => {}
                None => work.leaving.push(id),
            }
        }
    }

    /// Brings back the players, what was made in play, and what may have to be kept for a player.
    fn revive_made(&mut self, starting: bool, work: &mut Installation) {
        let mut keys: Vec<Key> = self
            .ledger
            .entity_keys()
            .filter(|key| self.find(key).is_none())
            .cloned()
            .collect();
        keys.sort_unstable();
        for key in keys {
            let Some(mut saved) = self.ledger.saved(&key) else {
                continue;
            };
            let Some(place) = saved.place.clone() else {
                continue;
            };
            let defined = self.def_for(&saved.state.origin);
            let undefined = defined.is_none() && saved.state.origin != Origin::Keepsake;
            let Some(def) = defined.or(saved
                .likeness
                .take()
                .filter(|_| starting)
                .map(Likeness::into_def))
            else {
                continue;
            };
            let id = self.insert(key, def, Some(saved));
            work.unplaced.insert(id, place);
            work.leaving.extend(undefined.then_some(id));
            if self.is_player(id) {
                work.to_settle.push(id);
            } else {
                self.note_made(id);
            }
        }
    }

    fn place_all(&mut self, work: &mut Installation) {
        while let Some((id, place)) = work.unplaced.pop_first() {
            self.place(id, place, work);
        }
    }

    fn place(&mut self, id: Id, Place { prep, above }: Place, work: &mut Installation) {
        let mut above = above.into_iter();
        let mut exact = true;
        let mut detours = 0..self.limits.nesting_depth;
        let parent = loop {
            let Some(key) = above.next() else {
                break self.start_room();
            };
            match self.find_or_open(&key) {
                Some(parent) if self.is_rooted(parent, work) => break parent,
                Some(_) => {}
                // It knows better than its child where it last was.
                None => {
                    let own = self.ledger.saved(&key).and_then(|saved| saved.place);
                    if let Some(Place {
                        above: its_above, ..
                    }) = own.filter(|_| detours.next().is_some())
                    {
                        above = its_above.into_iter();
                    }
                }
            }
            exact = false;
        };
        let is_top_level = self[id].kind().is_detail();
        if is_top_level
            || (exact && !self[parent].kind().is_node() && self[parent].def.allows(prep))
        {
            self.attach(id, Prox::new(prep, parent));
            work.to_settle
                .extend(self[parent].is_alive().then_some(parent));
        } else {
            // What was in a player's bag stays theirs when the bag is no more.
            let carrier = self
                .carrier(parent)
                .or(Some(parent))
                .filter(|&carrier| self.is_player(carrier));
            let was_carried = self[id].kind() == Kind::Thing
                && prep.is_intimate()
                && prep.family() != Prep::CloseTo;
            let kept = carrier
                .filter(|_| was_carried && (exact || carrier != Some(parent)))
                .and_then(|carrier| self.checked_stowing(carrier, id));
            work.to_settle.extend(carrier);
            self.attach(
                id,
                kept.map_or_else(
                    || self.inheritance(id, Prox::near(parent)),
                    |link| link.prox(),
                ),
            );
            self.ledger.mark(id);
            work.summary.rehoused += 1;
        }
    }

    /// Whether something is in a room, once what it hangs from has been placed. It is not, if that would make a circle.
    fn is_rooted(&mut self, id: Id, work: &mut Installation) -> bool {
        let root = |world: &Self| world.ancestors(id).last().unwrap_or(id);
        if let Some((loose, place)) = work.unplaced.remove_entry(&root(self)) {
            self.place(loose, place, work);
        }
        self[root(self)].kind() == Kind::Room
    }

    fn remove_leaving(&mut self, work: &mut Installation) {
        let mut leaving = std::mem::take(&mut work.leaving);
        leaving.sort_unstable();
        leaving.dedup();
        let (kept, mut leaving): (Vec<Id>, Vec<Id>) = leaving
            .into_iter()
            .partition(|&id| self.is_carried_by_player(id));
        for id in kept {
            self.redefine(id, Likeness::of(&self[id].def).into_def(), work);
            self.state_mut(id).origin = Origin::Keepsake;
        }
        self.place_all(work);
        let doomed: FxHashSet<Id> = leaving.iter().copied().collect();
        let children = leaving
            .iter()
            .flat_map(|&id| self.all_children(id))
            .filter(|child| !doomed.contains(child));
        let stranded: Vec<_> = children
            .filter_map(|child| Some((child, self.place_of(child)?)))
            .collect();
        for &id in &leaving {
            work.to_settle.extend(self.carrier(id));
            if self[id].state.is_some() {
                self.stage_departed(id);
            }
        }
        for &id in &leaving {
            self.detach_children(id);
        }
        work.unplaced.extend(stranded);
        work.summary.removed += leaving.len();
        // Cells go before the fields by which they are indexed.
        leaving.sort_by_key(|&id| self[id].kind() == Kind::Field);
        leaving.into_iter().for_each(|id| self.remove(id));
        self.place_all(work);
    }
}
