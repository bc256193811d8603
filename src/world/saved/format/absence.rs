//! What is archived of a character who is away, and what the live records say meanwhile.

use serde::{Deserialize, Serialize};

use super::defaults::is_default;
use super::entity::SavedEntity;
use super::profile::SavedProfile;
use crate::grammar::Prep;
use crate::world::definition::{FullId, IdSort, Key, Renames};

/// The one archived record of a character who is away.
#[derive(Serialize, Deserialize)]
pub(in crate::world::saved) struct SavedAbsentee<'a> {
    /// Their own record.
    pub character: SavedEntity<'a>,
    /// What they have chosen.
    pub profile: SavedProfile<'a>,
    /// All that they carry, each after what holds it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub things: Vec<(Key, SavedEntity<'a>)>,
    /// How each thing that their place names stood when they left.
    #[serde(default)]
    pub footholds: Vec<Foothold>,
    /// How many rounds of renames its ids have been through.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rounds: usize,
    /// As in their `Person`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pages_as_if_away: Vec<Key>,
}

/// How something stood to its parent.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(in crate::world::saved) struct Foothold {
    /// The preposition of its prox.
    pub prep: Prep,
    /// Play had put it there.
    #[serde(default, skip_serializing_if = "is_default")]
    pub was_moved: bool,
}

/// Every rename that the files have had.
#[derive(Default, Serialize, Deserialize)]
pub(in crate::world::saved) struct SavedRenameHistory {
    /// Those that the files declared at the last start or reload.
    pub in_force: SavedRenames,
    /// Those that were new, each time that any were.
    pub rounds: Vec<SavedRenames>,
}

/// Each a sort, a scope, the old id and the new.
#[derive(Default, Serialize, Deserialize)]
pub(in crate::world::saved) struct SavedRenames(Vec<(SavedIdSort, Key, Key, Key)>);

/// An [`IdSort`] as it is written.
#[derive(Serialize, Deserialize)]
struct SavedIdSort(#[serde(with = "IdSortNames")] IdSort);

/// The word for each [`IdSort`].
#[derive(Serialize, Deserialize)]
#[serde(remote = "IdSort")]
enum IdSortNames {
    Entry,
    Prototype,
    Mark,
    Sense,
    Language,
    Stat,
    Effect,
    EffectState,
    Signal,
    TimedEvent,
}

impl From<&Renames> for SavedRenames {
    fn from(live: &Renames) -> Self {
        let row = |(old, new): (&FullId, &Key)| {
            let FullId { sort, scope, id } = old.clone();
            (SavedIdSort(sort), scope, id, new.clone())
        };
        Self(live.iter().map(row).collect())
    }
}

impl From<SavedRenames> for Renames {
    fn from(saved: SavedRenames) -> Self {
        let rows = saved.0.into_iter();
        rows.map(|(SavedIdSort(sort), scope, id, new)| (FullId { sort, scope, id }, new))
            .collect()
    }
}
