//! Ids that have changed, so that what was saved under the old ones can follow.

use std::collections::BTreeMap;

use super::Key;

/// What sort of thing an id belongs to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum IdSort {
    /// An area, room, field, detail, thing, creature or end of an exit.
    Entry,
    Prototype,
    Mark,
    Stat,
    Sense,
    Language,
    Effect,
    EffectState,
    Signal,
    TimedEvent,
}

/// An id with all that is needed to tell it from any other.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct FullId {
    /// What it is the id of.
    pub sort: IdSort,
    /// The key of a signal's or timed event's owner, or the id of a state's effect, as that is now. Otherwise empty.
    pub scope: Key,
    /// The id, or an entry's whole key.
    pub id: Key,
}

impl FullId {
    /// One that means the same throughout the world.
    pub fn global(sort: IdSort, id: &str) -> Self {
        Self::within(sort, "", id)
    }

    /// One that means something only within its scope.
    pub fn within(sort: IdSort, scope: &str, id: &str) -> Self {
        Self {
            sort,
            scope: scope.into(),
            id: id.into(),
        }
    }
}

/// Each old id, with the one that has taken its place.
pub type Renames = BTreeMap<FullId, Key>;
