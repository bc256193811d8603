//! Everyone that a character has a name for, and everyone who has a name for a face.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::acquaintance::{Acquaintance, Semblance};
use crate::world::Id;
use crate::world::definition::Key;

/// One of the parts in which a character's acquaintances are saved. A whole crowd may learn a name at once, and each
/// of them then writes one leaf and not all that they know.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::world) struct Leaf(u8);

impl Leaf {
    const COUNT: u8 = 32;

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    /// Saved games depend on this sum, so it must never change.
    pub fn of(semblance: &Semblance) -> Self {
        let text: &str = match semblance {
            Semblance::Face(who) | Semblance::Disguise(who, _) => who,
            Semblance::Mask(look) => look,
        };
        let mut sum: u8 = 0;
        for byte in text.bytes() {
            sum = sum.wrapping_mul(11).wrapping_add(byte);
        }
        Self(sum % Self::COUNT)
    }

    pub fn number(self) -> u8 {
        self.0
    }
}

/// Everyone that a character has a name for.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Acquaintances {
    /// None is empty.
    leaves: BTreeMap<Leaf, FxHashMap<Semblance, Acquaintance>>,
}

impl Acquaintances {
    pub fn is_empty(&self) -> bool {
        self.leaves.is_empty()
    }

    pub fn len(&self) -> usize {
        self.leaves.values().map(FxHashMap::len).sum()
    }

    pub fn get(&self, semblance: &Semblance) -> Option<&Acquaintance> {
        self.leaves.get(&Leaf::of(semblance))?.get(semblance)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Semblance, &Acquaintance)> {
        self.leaves.values().flatten()
    }

    pub(in crate::world) fn on(
        &self,
        leaf: Leaf,
    ) -> impl Iterator<Item = (&Semblance, &Acquaintance)> {
        self.leaves.get(&leaf).into_iter().flatten()
    }

    pub(in crate::world) fn insert(&mut self, semblance: Semblance, known: Acquaintance) {
        let leaf = self.leaves.entry(Leaf::of(&semblance)).or_default();
        leaf.insert(semblance, known);
    }

    pub(in crate::world) fn remove(&mut self, semblance: &Semblance) {
        let leaf = Leaf::of(semblance);
        if let Some(entries) = self.leaves.get_mut(&leaf) {
            entries.remove(semblance);
            if entries.is_empty() {
                self.leaves.remove(&leaf);
            }
        }
    }
}

/// Those who have a name for one face, each with whether it is another than the true one.
pub type FaceKnowers = FxHashMap<Id, bool>;

/// For each face, those in memory who have a name for it. Telling a crowd of one person then takes one small table,
/// and not a visit to each reader's own.
#[derive(Default)]
pub(in crate::world) struct Knowers(FxHashMap<Key, FaceKnowers>);

impl Knowers {
    pub fn of(&self, face: &Key) -> Option<&FaceKnowers> {
        self.0.get(face)
    }

    pub fn add(&mut self, knower: Id, semblance: &Semblance, known: &Acquaintance) {
        if let Semblance::Face(face) = semblance {
            self.0
                .entry(face.clone())
                .or_default()
                .insert(knower, known.nickname().is_some());
        }
    }

    pub fn remove(&mut self, knower: Id, semblance: &Semblance) {
        if let Semblance::Face(face) = semblance
            && let Some(knowers) = self.0.get_mut(face)
        {
            knowers.remove(&knower);
            if knowers.is_empty() {
                self.0.remove(face);
            }
        }
    }
}
