//! What laying the files over the world has still to do, and what came of it.

use std::collections::BTreeMap;

use super::format::Place;
use crate::world::Id;
use crate::world::definition::{Key, Renames};

/// What a start or a reload did.
#[derive(Debug, Default)]
pub struct Installed {
    /// The entities that are new, or back in play.
    pub added: Vec<Id>,
    /// Those whose definitions differ.
    pub changed: Vec<Id>,
    /// How many scripts are new, differ or have gone.
    pub scripts: usize,
    /// How many entities have gone.
    pub removed: usize,
    /// How many have had to go somewhere else.
    pub rehoused: usize,
    /// The renames that were told without a `was`.
    pub inferred: Renames,
    /// What players are newly without.
    pub losses: Vec<Loss>,
}

/// One thing that players are without, for as long as the files lack something.
#[derive(Debug)]
pub struct Loss {
    /// What has happened.
    pub kind: LossKind,
    /// The key or id that the files lack.
    pub lacking: Key,
    /// The name of what it has happened to. A player has none here.
    pub name: String,
}

/// What can happen when the files lack something.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LossKind {
    /// A player is elsewhere.
    PlayerMoved,
    /// A thing or a creature is elsewhere.
    ThingMoved,
    /// Something that play had moved or made is out of play.
    OutOfPlay,
    /// A player keeps a thing that no longer does anything.
    Keepsake,
    /// A timer waits.
    Timer,
    /// Someone's mark does not show.
    Mark,
}

/// The work in progress.
#[derive(Default)]
pub(super) struct Installation {
    /// Those that are cut loose for now, with where each belongs.
    pub unplaced: BTreeMap<Id, Place>,
    /// Those whose definition has gone.
    pub leaving: Vec<Id>,
    /// Those whose record now belongs to another entity.
    pub superseded: Vec<Id>,
    /// Those whose room has gone, and which wait for it out of play.
    pub homeless: Vec<Id>,
    /// People whose clothes or burdens may no longer fit.
    pub to_settle: Vec<Id>,
    /// What has been done so far.
    pub summary: Installed,
}
