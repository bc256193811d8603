//! A world's blocks, kept by area, so that two versions of a world share the areas in which they agree.

use std::collections::BTreeMap;
use std::ops::Index;
use std::sync::Arc;

use super::entries::{Authored, Block};
use super::keys::{Key, area_of};

/// The blocks of one area, in the order of their keys.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct AreaBlocks(Arc<[(Key, Arc<Block>)]>);

impl AreaBlocks {
    pub fn new(blocks: impl IntoIterator<Item = Arc<Block>>) -> Self {
        let keyed = |block: Arc<Block>| (block.entries[0].key.clone(), block);
        let mut blocks: Vec<_> = blocks.into_iter().map(keyed).collect();
        blocks.sort_by(|one, other| one.0.cmp(&other.0));
        blocks.dedup_by(|one, other| one.0 == other.0);
        Self(blocks.into())
    }

    pub fn get(&self, key: &str) -> Option<&Arc<Block>> {
        let index = self.0.binary_search_by(|(own, _)| (**own).cmp(key)).ok()?;
        Some(&self.0[index].1)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Key, &Arc<Block>)> + Clone {
        self.0.iter().map(|(key, block)| (key, block))
    }

    /// Whether the two are one in memory, and so need no comparing.
    pub fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Blocks by key. The world's own block counts as an area.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct BlockMap {
    /// By id.
    pub areas: BTreeMap<Key, AreaBlocks>,
}

impl BlockMap {
    pub fn get(&self, key: &str) -> Option<&Arc<Block>> {
        self.areas.get(area_of(key))?.get(key)
    }

    /// All that was authored in one area, and the area itself.
    pub(crate) fn entries_in(&self, area: &str) -> impl Iterator<Item = &Authored> + use<'_> {
        let blocks = self.areas.get(area).into_iter().flat_map(AreaBlocks::iter);
        blocks.flat_map(|(_, block)| &block.entries)
    }

    pub fn contains_key(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    pub fn len(&self) -> usize {
        self.areas.values().map(|area| area.0.len()).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.areas.is_empty()
    }

    /// Area by area, each with its own node first.
    pub fn iter(&self) -> impl Iterator<Item = (&Key, &Arc<Block>)> + Clone {
        self.areas.values().flat_map(AreaBlocks::iter)
    }

    pub fn keys(&self) -> impl Iterator<Item = &Key> + Clone {
        self.iter().map(|(key, _)| key)
    }

    pub fn values(&self) -> impl Iterator<Item = &Arc<Block>> + Clone {
        self.iter().map(|(_, block)| block)
    }
}

impl Index<&str> for BlockMap {
    type Output = Arc<Block>;

    fn index(&self, key: &str) -> &Arc<Block> {
        self.get(key).expect("a block has that key")
    }
}
