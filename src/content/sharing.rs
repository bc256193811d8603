//! Compares a world that has been read again with the one that is running.

use std::sync::Arc;

use crate::world::definition::{AreaBlocks, Definition, Key};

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

fn share_area(old: &AreaBlocks, new: &AreaBlocks, changed: &mut Vec<Key>) -> AreaBlocks {
    let changed_elsewhere = changed.len();
    let mut blocks = Vec::new();
    for (key, block) in new.iter() {
        match old.get(key) {
            Some(before) if Arc::ptr_eq(before, block) || before == block => {
                blocks.push(before.clone())
            }
            _ => {
                changed.push(key.clone());
                blocks.push(block.clone());
            }
        }
    }
    let removed = old.iter().filter(|(key, _)| new.get(key).is_none());
    changed.extend(removed.map(|(key, _)| key.clone()));
    if changed.len() == changed_elsewhere {
        old.clone()
    } else {
        AreaBlocks::new(blocks)
    }
}
