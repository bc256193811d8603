//! Compares a world that has been read again with the one that is running.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::world::definition::{Definition, Key};

/// Makes `new` point at whatever of `old` is the same, and returns the keys of the blocks that differ.
/// A reload can then tell what is unchanged by its address, and a world that is running is not held twice.
pub fn share_unchanged(old: &Definition, new: &mut Definition) -> Vec<Key> {
    let edited = new
        .blocks
        .iter()
        .filter(|(key, block)| old.blocks.get(*key) != Some(block));
    let removed = old
        .blocks
        .iter()
        .filter(|(key, _)| !new.blocks.contains_key(*key));
    let changed: Vec<Key> = edited.chain(removed).map(|(key, _)| key.clone()).collect();
    let edited: FxHashSet<&Key> = changed.iter().collect();
    for (key, block) in new
        .blocks
        .iter_mut()
        .filter(|(key, _)| !edited.contains(key))
    {
        *block = Arc::clone(&old.blocks[key]);
    }
    if new.library == old.library {
        new.library = Arc::clone(&old.library);
    }
    if new.scripts == old.scripts {
        new.scripts = Arc::clone(&old.scripts);
    }
    changed
}
