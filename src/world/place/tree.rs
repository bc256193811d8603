//! The prox tree. Its links are private to this file, and only the files of `place` may ask it to change one.

use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};
use slotmap::SlotMap;
use thin_vec::ThinVec;

use crate::world::definition::{Def, Key};
use crate::world::{Id, Person, Prox, Room, State};

/// A node, a detail, a thing or a person.
#[derive(Debug)]
pub struct Entity {
    /// The name under which it is saved. Only [`Tree::rekey`] may change it.
    pub key: Key,
    /// All that is fixed about it. A player's has no name in it.
    pub def: Arc<Def>,
    prox: Option<Prox>,
    node: Id,
    children: ThinVec<Id>,
    /// `None` while it is as it was authored.
    pub(in crate::world) state: Option<Box<State>>,
    /// Set for the living.
    pub(in crate::world) person: Option<Box<Person>>,
    /// Set for a room.
    pub(in crate::world) room: Option<Box<Room>>,
}

impl Entity {
    /// One that is not yet linked to anything.
    pub(in crate::world) fn new(key: Key, def: Arc<Def>) -> Self {
        Self {
            key,
            def,
            prox: None,
            node: Id::default(),
            children: ThinVec::new(),
            state: None,
            person: None,
            room: None,
        }
    }

    pub fn prox(&self) -> Option<Prox> {
        self.prox
    }

    /// The room that it is in. A node is its own.
    pub fn node(&self) -> Id {
        self.node
    }

    /// All that has it as a parent, apart from players who have logged out.
    pub fn children(&self) -> &[Id] {
        &self.children
    }

    /// False only for a player who has logged out.
    pub fn is_present(&self) -> bool {
        self.person
            .as_ref()
            .is_none_or(|person| person.body.present)
    }
}

/// Every entity, with the links between them. A parent and its children always agree.
pub(in crate::world) struct Tree {
    entities: SlotMap<Id, Entity>,
    /// The same, hashed by the keys that they hold, which a map would hold a second time.
    by_key: HashTable<Id>,
    /// Players who have logged out, by parent. They are listed apart so that no walk of a room meets them.
    absent: FxHashMap<Id, BTreeSet<Id>>,
}

fn hash_of(key: &str) -> u64 {
    FxBuildHasher.hash_one(key)
}

impl Tree {
    pub(in crate::world) fn with_capacity(entities: usize) -> Self {
        Self {
            // To outgrow this copies them all, and what is never used of it takes no memory.
            entities: SlotMap::with_capacity_and_key(2 * entities),
            by_key: HashTable::with_capacity(entities),
            absent: FxHashMap::default(),
        }
    }

    pub(in crate::world) fn get(&self, id: Id) -> Option<&Entity> {
        self.entities.get(id)
    }

    pub(in crate::world) fn find(&self, key: &str) -> Option<Id> {
        let has_key = |&id: &Id| *self.entities[id].key == *key;
        self.by_key.find(hash_of(key), has_key).copied()
    }

    /// Has its key find it, and no longer any other.
    fn file_under_key(&mut self, id: Id) {
        let key_of = |id: Id| &*self.entities[id].key;
        let has_key = |&other: &Id| key_of(other) == key_of(id);
        let hash = |&id: &Id| hash_of(key_of(id));
        self.by_key.entry(hash(&id), has_key, hash).insert(id);
    }

    fn unfile(&mut self, id: Id) {
        let key = &self.entities[id].key;
        let has_key = |&other: &Id| self.entities[other].key == *key;
        if let Ok(filed) = self.by_key.find_entry(hash_of(key), has_key) {
            filed.remove();
        }
    }

    pub(in crate::world) fn rekey(&mut self, id: Id, key: Key) {
        self.unfile(id);
        self.entities[id].key = key;
        self.file_under_key(id);
    }

    pub(in crate::world) fn get_mut(&mut self, id: Id) -> Option<&mut Entity> {
        self.entities.get_mut(id)
    }

    /// `None` unless it is a room, and still there.
    pub(super) fn room_mut(&mut self, id: Id) -> Option<&mut Room> {
        self.entities.get_mut(id)?.room.as_deref_mut()
    }

    pub(in crate::world) fn ids(&self) -> impl Iterator<Item = Id> {
        self.entities.keys()
    }

    pub(in crate::world) fn len(&self) -> usize {
        self.entities.len()
    }

    pub(in crate::world) fn absent_children(&self, parent: Id) -> impl Iterator<Item = Id> {
        self.absent.get(&parent).into_iter().flatten().copied()
    }

    /// In order.
    pub(in crate::world) fn all_absent(&self) -> Vec<Id> {
        let mut all: Vec<Id> = self.absent.values().flatten().copied().collect();
        all.sort_unstable();
        all
    }

    pub(in crate::world) fn insert(&mut self, entity: Entity) -> Id {
        let is_node = entity.def.kind.is_node();
        let id = self.entities.insert(entity);
        if is_node {
            self.entities[id].node = id;
        }
        self.file_under_key(id);
        id
    }

    /// Its children, if it has any left, are then nowhere.
    pub(in crate::world) fn remove(&mut self, id: Id) -> Option<Entity> {
        self.unlink(id);
        self.unlink_children(id);
        self.unfile(id);
        self.entities.remove(id)
    }

    pub(super) fn set_node(&mut self, id: Id, node: Id) {
        self.entities[id].node = node;
    }

    pub(super) fn link(&mut self, child: Id, prox: Prox) {
        self.unlink(child);
        self.entities[child].prox = Some(prox);
        if self.entities[child].is_present() {
            self.entities[prox.parent].children.push(child);
        } else {
            self.absent.entry(prox.parent).or_default().insert(child);
        }
    }

    pub(super) fn unlink(&mut self, child: Id) {
        let Some(old) = self.entities[child].prox.take() else {
            return;
        };
        if self.entities[child].person.is_some()
            && let Some(absent) = self.absent.get_mut(&old.parent)
            && absent.remove(&child)
        {
            if absent.is_empty() {
                self.absent.remove(&old.parent);
            }
            return;
        }
        let siblings = &mut self.entities[old.parent].children;
        if let Some(at) = siblings.iter().rposition(|&sibling| sibling == child) {
            siblings.remove(at);
        }
    }

    /// Taking them out one by one would cost the square of their number.
    pub(super) fn unlink_children(&mut self, parent: Id) {
        let present = std::mem::take(&mut self.entities[parent].children);
        for child in present
            .into_iter()
            .chain(self.absent.remove(&parent).unwrap_or_default())
        {
            self.entities[child].prox = None;
        }
    }

    /// Moves children to the end of their parent's list, last first, where each then costs nothing to unlink.
    pub(super) fn move_to_back(&mut self, parent: Id, leaving: &[Id]) {
        let picked: BTreeSet<Id> = leaving.iter().copied().collect();
        let children = &mut self.entities[parent].children;
        children.retain(|child| !picked.contains(child));
        children.extend(leaving.iter().rev().copied());
    }
}

impl Index<Id> for Tree {
    type Output = Entity;

    fn index(&self, id: Id) -> &Entity {
        &self.entities[id]
    }
}

impl IndexMut<Id> for Tree {
    fn index_mut(&mut self, id: Id) -> &mut Entity {
        &mut self.entities[id]
    }
}
