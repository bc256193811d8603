//! World files that have been read again, on their way into the game.

use std::sync::{Arc, OnceLock};

use crate::content::share_unchanged;
use crate::world::definition::{Definition, Key};

/// A sound world, with how it differs from an earlier one.
pub struct Reload {
    definition: Arc<Definition>,
    compared_with: Arc<Definition>,
    changed: Vec<Key>,
    receipt: ReloadReceipt,
}

/// Set once a reload is in force, to the lines that tell what it cost players. It stays empty if the reload is undone.
pub type ReloadReceipt = Arc<OnceLock<Vec<String>>>;

impl Reload {
    /// Comparing takes a while for a large world, so this is for another thread than the game's.
    pub fn new(current: Arc<Definition>, mut definition: Definition) -> Self {
        Self {
            changed: share_unchanged(&current, &mut definition),
            definition: Arc::new(definition),
            compared_with: current,
            receipt: ReloadReceipt::default(),
        }
    }

    pub fn definition(&self) -> &Arc<Definition> {
        &self.definition
    }

    /// The keys of the blocks that differ.
    pub fn changed(&self) -> &[Key] {
        &self.changed
    }

    /// How many blocks and scripts differ.
    pub fn count_of_changes(&self) -> usize {
        let scripts = &self.definition.scripts;
        self.changed.len() + scripts.differences_from(&self.compared_with.scripts)
    }

    pub fn receipt(&self) -> ReloadReceipt {
        self.receipt.clone()
    }

    /// Compares it afresh, unless it was compared with just that definition.
    pub(super) fn against(self, installed: &Arc<Definition>) -> Self {
        if Arc::ptr_eq(&self.compared_with, installed) {
            return self;
        }
        Self {
            receipt: self.receipt,
            ..Self::new(installed.clone(), Arc::unwrap_or_clone(self.definition))
        }
    }
}
