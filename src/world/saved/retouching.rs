//! Rooms in which everything is still where it was written, and only what some of it is has changed.
//!
//! Most edits are of this kind. They need none of the work of placing, which keeps the pause in play short.

use std::sync::Arc;

use crate::world::definition::{Authored, Def, Definition, Key, Kind};
use crate::world::{Id, World};

impl World {
    /// The entities of a block that need new definitions, if that is all that it needs. `old` is what was installed.
    pub(super) fn retouches(&self, old: &Definition, key: &Key) -> Option<Vec<(Id, Arc<Def>)>> {
        let before = &old.blocks.get(key)?.entries;
        let after = &self.definition.blocks.get(key)?.entries;
        if before.len() != after.len() || after[0].def.kind != Kind::Room {
            return None;
        }
        let mut retouches = Vec::new();
        for (before, after) in before.iter().zip(after) {
            if before.key != after.key || before.place != after.place {
                return None;
            }
            if !Arc::ptr_eq(&before.def, &after.def) {
                if !is_of_same_sort(before, after) {
                    return None;
                }
                retouches.push((self.find(&after.key)?, after.def.clone()));
            }
        }
        Some(retouches)
    }
}

/// Whether the two are moved, destroyed and entered by the same rules.
fn is_of_same_sort(one: &Authored, other: &Authored) -> bool {
    one.def.kind == other.def.kind && one.def.exit.is_some() == other.def.exit.is_some()
}
