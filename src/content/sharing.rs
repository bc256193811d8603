//! Compares a world that has been read again with the one that is running.

use std::sync::Arc;

use crate::world::definition::{AreaBlocks, Block, Definition, Key};

/// Makes `new` point at whatever of `old` is the same, and returns the keys of the blocks that differ.
/// A reload can then tell what is unchanged by its address, and a world that is running is not held twice.
pub fn share_unchanged(old: &Definition, new: &mut Definition) -> Vec<Key> {
    let mut changed = Vec::new();
    for (id, area) in &mut new.blocks.areas {
        match old.blocks.areas.get(id) {
            Some(before) if before.is_shared_with(area) => {}
            Some(before) => *area = share_area(before, area, &mut changed),
            None => changed.extend(area.iter().map(|(key, _)| key.clone())),
        }
    }
    for (id, area) in &old.blocks.areas {
        if !new.blocks.areas.contains_key(id) {
            changed.extend(area.iter().map(|(key, _)| key.clone()));
        }
    }
    if Arc::ptr_eq(&new.library, &old.library) || new.library == old.library {
        new.library = Arc::clone(&old.library);
    }
    if Arc::ptr_eq(&new.scripts, &old.scripts) || new.scripts == old.scripts {
        new.scripts = Arc::clone(&old.scripts);
    }
    changed
}

/// Where there is nothing more to share, it gives `new` itself, so that to compare twice makes no second copy.
fn share_area(old: &AreaBlocks, new: &AreaBlocks, changed: &mut Vec<Key>) -> AreaBlocks {
    let changed_elsewhere = changed.len();
    let mut blocks = Vec::new();
    let mut is_shared_already = true;
    for (key, block) in new.iter() {
        let before = old.get(key);
        let shared = before.map_or_else(|| block.clone(), |before| share_block(before, block));
        if before.is_none_or(|before| !Arc::ptr_eq(before, &shared)) {
            changed.push(key.clone());
        }
        is_shared_already &= Arc::ptr_eq(block, &shared);
        blocks.push(shared);
    }
    let removed = old.iter().filter(|(key, _)| new.get(key).is_none());
    changed.extend(removed.map(|(key, _)| key.clone()));
    if changed.len() == changed_elsewhere {
        old.clone()
    } else if is_shared_already {
        new.clone()
    } else {
        AreaBlocks::new(blocks)
    }
}

/// Entries are paired off in order, which is enough unless some have come or gone.
fn share_block(old: &Arc<Block>, new: &Arc<Block>) -> Arc<Block> {
    if Arc::ptr_eq(old, new) || old == new {
        return old.clone();
    }
    let mut block = new.clone();
    for (index, (before, entry)) in old.entries.iter().zip(&new.entries).enumerate() {
        if !Arc::ptr_eq(&before.def, &entry.def) && before == entry {
            Arc::make_mut(&mut block).entries[index] = before.clone();
        }
    }
    block
}
