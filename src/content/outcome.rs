//! What comes of building an area, besides its blocks: all that the rest of the world needs to know of it.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::atlas::AreaSites;
use super::exits::ExitEnd;
use super::fingerprint::Fingerprint;
use super::former_ids::FormerId;
use super::node::Node;
use super::outline::AreaOutline;
use super::reachability::Ways;
use super::scripts::Owner;
use crate::english::Noun;
use crate::world::definition::{Def, Key};

/// What an area tells the world, and what must be checked against the world whenever any of it changes.
pub(super) struct AreaOutcome<'a> {
    /// The part that points at no text.
    pub facts: Arc<AreaFacts>,
    /// All that has reactions, notes or state.
    pub owners: Vec<Owner<'a>>,
    /// Every `was`.
    pub former_ids: Vec<FormerId<'a>>,
    /// The ends of its exits that are in other areas.
    pub far_ends: Vec<ExitEnd<'a>>,
}

impl AreaOutcome<'_> {
    /// The same, with every place in the text given as the blank of that file.
    pub fn without_text(&self, file: usize) -> AreaOutcome<'static> {
        let blank = Node::blank(file);
        let owners = self.owners.iter();
        let former_ids = self.former_ids.iter();
        let far_ends = self.far_ends.iter();
        AreaOutcome {
            facts: self.facts.clone(),
            owners: owners.map(|owner| owner.at(blank)).collect(),
            former_ids: former_ids.map(|id| id.at(blank)).collect(),
            far_ends: far_ends.map(|end| end.at(blank)).collect(),
        }
    }
}

/// What is known of an area once it is built.
pub(super) struct AreaFacts {
    /// Its rooms and fields.
    pub sites: Arc<AreaSites>,
    /// Where its exits lead.
    pub ways: Ways,
    /// Stands for the ends that other areas' exits have in it.
    pub arrivals: Fingerprint,
    /// Those of its rooms that need not be built again while their text and their exits stay as they are.
    pub plain_rooms: FxHashMap<Key, PlainRoom>,
    /// How many rooms were taken as they stood when it was last built.
    pub reused_rooms: usize,
    /// How many children prototypes bring to it.
    pub brought: usize,
    /// The name of each kind of creature in it.
    pub creature_names: Vec<Noun>,
    /// How each disguise in it makes its wearer look.
    pub disguises: BTreeSet<String>,
    /// One of each sort of detail, thing and creature in it, so that a search of the world need not meet them all.
    pub specimens: Vec<Arc<Def>>,
    /// What its file has in it.
    pub outline: Arc<AreaOutline>,
    /// The keys of the state that its text shows.
    pub readout_keys: Vec<String>,
}

/// A room of which nothing came but its block: no owner and no `was`.
#[derive(Clone, Copy)]
pub(super) struct PlainRoom {
    /// Stands for its text and its exits.
    pub print: Fingerprint,
    /// How many children prototypes bring to it.
    pub brought: usize,
    /// It may have been warned of.
    pub is_doubtful: bool,
}

/// What is kept of an area's file from one compile to the next, so that it need not be opened.
#[derive(Clone)]
pub(super) struct KeptArea {
    /// The index that its file had.
    pub file: usize,
    /// What is written at its top level, apart from its rooms, fields and exits.
    pub fields: Arc<[(&'static str, Box<str>)]>,
    /// The functions of scripts that it names.
    pub calls: Arc<[String]>,
    /// What came of building it.
    pub outcome: Arc<AreaOutcome<'static>>,
}

impl KeptArea {
    /// As it is once files have come or gone before its own.
    pub fn renumbered(&self, file: usize) -> Self {
        let mut kept = self.clone();
        if file != self.file {
            kept.file = file;
            kept.outcome = Arc::new(self.outcome.without_text(file));
        }
        kept
    }
}
