//! Finds what was authored under a key, without listing the whole world first.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::world::definition::{Authored, BlockMap, Def, block_key};

/// A block with more entries than this is indexed when it is first asked about. A smaller one is searched.
const MOST_SEARCHED: usize = 32;

/// Every authored definition, by its key.
pub(super) struct KeyIndex<'w> {
    /// Every node, with what is in it.
    pub blocks: &'w BlockMap,
    large_blocks: RefCell<FxHashMap<&'w str, FxHashMap<&'w str, &'w Authored>>>,
}

impl<'w> KeyIndex<'w> {
    pub fn new(blocks: &'w BlockMap) -> Self {
        Self {
            blocks,
            large_blocks: RefCell::default(),
        }
    }

    /// With its key.
    pub fn get(&self, key: &str) -> Option<(&'w str, &'w Def)> {
        let entries = &self.blocks.get(block_key(key))?.entries;
        let entry = if entries.len() <= MOST_SEARCHED {
            entries.iter().rfind(|entry| *entry.key == *key)?
        } else {
            let index = || entries.iter().map(|entry| (&*entry.key, entry)).collect();
            let mut large_blocks = self.large_blocks.borrow_mut();
            let index = large_blocks.entry(&entries[0].key).or_insert_with(index);
            *index.get(key)?
        };
        Some((&entry.key, &entry.def))
    }

    /// What an id names in the nearest of the [`scopes`] that has it.
    pub fn nearest(&self, home: &str, id: &str) -> Option<(&'w str, &'w Def)> {
        if id.contains(':') {
            return None;
        }
        scopes(home).find_map(|scope| self.get(&[scope, id].concat()))
    }
}

/// The beginnings of a key that ends in `/`: its room, then each node around that.
pub(crate) fn scopes(home: &str) -> impl Iterator<Item = &str> {
    let slashes = home.rmatch_indices('/');
    slashes.map(|(at, _)| &home[..=at]).chain([""])
}
