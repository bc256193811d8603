//! Tells a rename that has no `was`: an id has gone, and a new one is just like it.
//!
//! The census holds every id that the files have had, so what merely returns to them is never taken for new.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::format::SavedCensus;
use super::translation::Translation;
use crate::world::definition::{
    Def, Definition, Extra, FullId, IdSort, Kind, Renames, area_of, prototype_key,
};

/// A world with more ids than this keeps no census, which would slow its reloads.
const LARGEST_CENSUS: usize = 20_000;

/// Ids, each with a fingerprint of what it names.
#[derive(Default, PartialEq)]
pub(super) struct Census(BTreeMap<FullId, u32>);

/// One way in which an id may have changed. They are looked for in this order.
#[derive(Clone, Copy)]
enum Change {
    RoomRenamed,
    RoomMoved,
    ThingRenamed,
    ThingMoved,
    DeclarationRenamed,
    ScriptRenamed,
}

/// Fingerprints are taken afresh at every start, so they need not be the same in every release.
fn fingerprint(value: impl Hash) -> u32 {
    FxBuildHasher.hash_one(value) as u32
}

pub(super) fn fingerprint_of(def: &Def) -> u32 {
    fingerprint((def.kind as u8, def.name.text(), &def.description))
}

impl Census {
    /// `None` if the world is too large.
    pub(super) fn of(definition: &Definition) -> Option<Self> {
        if definition.blocks.len() > LARGEST_CENSUS {
            return None;
        }
        let entries = || {
            let all = definition.blocks.values().flat_map(|block| &block.entries);
            all.filter(|entry| !matches!(entry.def.kind, Kind::Middle | Kind::Edge))
        };
        if entries().nth(LARGEST_CENSUS).is_some() {
            return None;
        }
        let mut census = Self::default();
        for entry in entries() {
            // A cell is known by where it is, whatever is written of it.
            let is_cell = entry
                .def
                .node
                .as_ref()
                .is_some_and(|node| node.cell.is_some());
            if !is_cell {
                census.add(IdSort::Entry, "", &entry.key, fingerprint_of(&entry.def));
            }
            census.add_script(&entry.key, &entry.def.extra);
        }
        for (id, def) in &definition.library.prototypes {
            census.add(IdSort::Prototype, "", id, fingerprint_of(def));
            census.add_script(&prototype_key(id), &def.extra);
        }
        for (id, mark) in &definition.library.marks {
            census.add(IdSort::Mark, "", id, fingerprint(&mark.text));
        }
        Some(census)
    }

    fn add(&mut self, sort: IdSort, scope: &str, id: &str, fingerprint: u32) {
        self.0.insert(FullId::within(sort, scope, id), fingerprint);
    }

    fn add_script(&mut self, owner: &str, extra: &Extra) {
        for reaction in &extra.reactions {
            if let Some(signal) = reaction.signal() {
                // A signal that sets itself off again is the same under any name.
                let actions = format!("{:?}", reaction.then).replace(&format!("{signal:?}"), "");
                self.add(IdSort::Signal, owner, signal, fingerprint(actions));
            }
        }
        for timed in &extra.events {
            self.add(
                IdSort::TimedEvent,
                owner,
                &timed.id,
                fingerprint(&timed.during.text),
            );
        }
    }

    fn translated(&self, renames: &Renames, definition: &Definition) -> Self {
        let translation = Translation {
            renames,
            definition: Some(definition),
        };
        Self(
            self.0
                .iter()
                .map(|(id, print)| (translation.full_id(id), *print))
                .collect(),
        )
    }

    /// The ids that are here and not in the other.
    fn without(&self, other: &Self) -> Self {
        let own = self.0.iter().filter(|(id, _)| !other.0.contains_key(id));
        Self(own.map(|(id, print)| (id.clone(), *print)).collect())
    }

    /// What the files say has been renamed since this census, and what can be told besides.
    pub(super) fn renames(&self, today: &Self, definition: &Definition) -> Renames {
        let mut renames = definition.renames.clone();
        let differences = |renames: &Renames| {
            let known = self.translated(renames, definition);
            (known.without(today), today.without(&known))
        };
        if self.without(today).0.is_empty() || today.without(self).0.is_empty() {
            return renames;
        }
        let (gone, new) = differences(&renames);
        renames.extend(renamed_areas(&gone, &new));
        for change in [
            Change::RoomRenamed,
            Change::RoomMoved,
            Change::ThingRenamed,
            Change::ThingMoved,
            Change::DeclarationRenamed,
            Change::ScriptRenamed,
        ] {
            let (gone, new) = differences(&renames);
            let successors = new.by_likeness(change);
            for (likeness, old) in gone.by_likeness(change) {
                if let ([old], Some([new])) =
                    (&old[..], successors.get(&likeness).map(Vec::as_slice))
                    && change.is_credible(old, new, definition)
                {
                    renames.insert((*old).clone(), new.id.clone());
                }
            }
        }
        renames
    }

    /// Groups the ids that such a change could turn into one another.
    fn by_likeness(&self, change: Change) -> BTreeMap<(IdSort, &str, u32), Vec<&FullId>> {
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (id, print) in &self.0 {
            if let Some(kept) = change.leaves_unchanged(id) {
                groups.entry((id.sort, kept, *print)).or_default().push(id);
            }
        }
        groups
    }

    /// The areas, each with the ids and fingerprints of its rooms and fields.
    fn areas(&self) -> BTreeMap<&str, Vec<(&str, u32)>> {
        let mut areas: BTreeMap<&str, Vec<_>> = BTreeMap::new();
        for (id, print) in self.0.iter().filter(|(id, _)| id.sort == IdSort::Entry) {
            match id.id.split_once('/') {
                None => drop(areas.insert(&id.id, Vec::new())),
                Some((area, room)) if !room.contains('/') => {
                    if let Some(rooms) = areas.get_mut(area) {
                        rooms.push((room, *print));
                    }
                }
                Some(_) => {}
            }
        }
        areas
    }

    /// Today's ids, and those of this census that are still missing.
    pub(super) fn followed_by(
        &self,
        mut today: Self,
        renames: &Renames,
        definition: &Definition,
    ) -> Self {
        let mut missing = self
            .without(&today)
            .translated(renames, definition)
            .without(&today);
        if missing.0.len() <= LARGEST_CENSUS {
            today.0.append(&mut missing.0);
        }
        today
    }
}

/// A new area is an old one if it has most of that one's rooms.
fn renamed_areas(gone: &Census, new: &Census) -> Renames {
    let successors = new.areas();
    let mut pairs: Vec<(&str, &str)> = Vec::new();
    for (old, old_rooms) in gone.areas() {
        for (new, new_rooms) in &successors {
            let shared = old_rooms
                .iter()
                .filter(|room| new_rooms.binary_search(room).is_ok());
            if shared.count() * 2 > old_rooms.len() {
                pairs.push((old, new));
            }
        }
    }
    let mut renames = Renames::new();
    for &(old, new) in &pairs {
        let rivals = pairs
            .iter()
            .filter(|other| other.0 == old || other.1 == new);
        if rivals.count() == 1 {
            renames.insert(FullId::global(IdSort::Entry, old), new.into());
        }
    }
    renames
}

impl Change {
    /// The part of an id that this change keeps. `None` if it cannot befall that id.
    fn leaves_unchanged(self, full: &FullId) -> Option<&str> {
        if full.sort != IdSort::Entry {
            return match (self, full.sort) {
                (Self::DeclarationRenamed, IdSort::Prototype | IdSort::Mark)
                | (Self::ScriptRenamed, IdSort::Signal | IdSort::TimedEvent) => Some(&full.scope),
                _ => None,
            };
        }
        let (around, own) = full.id.rsplit_once('/')?;
        let is_room = !around.contains('/');
        match self {
            Self::RoomRenamed if is_room => Some(around),
            Self::RoomMoved if is_room => Some(own),
            Self::ThingRenamed if !is_room => Some(around),
            Self::ThingMoved if !is_room => own.rsplit('.').next(),
            _ => None,
        }
    }

    /// Furniture is much alike everywhere, so none is taken from an area that may only be away for a while.
    fn is_credible(self, old: &FullId, new: &FullId, definition: &Definition) -> bool {
        let kind = definition.authored(&new.id).map(|entry| entry.def.kind);
        match self {
            Self::ThingMoved => {
                matches!(kind, Some(Kind::Thing | Kind::Creature))
                    && definition.blocks.contains_key(area_of(&old.id))
            }
            _ => true,
        }
    }
}

impl From<SavedCensus> for Census {
    fn from(saved: SavedCensus) -> Self {
        Self(saved.into_ids().collect())
    }
}

impl From<Census> for SavedCensus {
    fn from(census: Census) -> Self {
        Self::of(census.0)
    }
}
