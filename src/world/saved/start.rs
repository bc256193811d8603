//! Building a world from its files and its records.

use std::cell::RefCell;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::keys::is_entity_key;
use crate::world::definition::{Definition, Key};
use crate::world::{
    Absences, Agenda, Cast, ClockSetting, Community, Installed, Limits, Millis, Record,
    SavedRecords, Timers, Tree, World,
};

impl World {
    /// The world as it was authored, with all that was saved laid over it.
    pub fn new(
        definition: Arc<Definition>,
        timers: Timers,
        limits: Limits,
        saved: Vec<Record>,
        now: Millis,
        seed: u64,
    ) -> Result<Self, String> {
        Self::start(definition, timers, limits, saved, now, seed).map(|(world, _)| world)
    }

    /// As [`Self::new`], with an account of what the files have changed since the records were saved.
    pub(crate) fn start(
        definition: Arc<Definition>,
        timers: Timers,
        limits: Limits,
        saved: Vec<Record>,
        now: Millis,
        seed: u64,
    ) -> Result<(Self, Installed), String> {
        let authored: usize = definition
            .blocks
            .values()
            .map(|block| block.entries.len())
            .sum();
        let placed = saved.iter().filter(|record| is_entity_key(&record.key));
        let room_for = authored + placed.count();
        let mut world = Self {
            definition: Arc::default(),
            timers,
            limits,
            now,
            date_offset: 0,
            clock: ClockSetting::GREENWICH,
            typed: None,
            community: Community::default(),
            scenes: Default::default(),
            cast: Cast::default(),
            entities: Tree::with_capacity(room_for),
            cells: FxHashMap::default(),
            occupied: FxHashSet::default(),
            made: FxHashSet::default(),
            copies: FxHashSet::default(),
            made_by: FxHashMap::default(),
            last_made: 0,
            far_reaching: FxHashSet::default(),
            landmarks: FxHashSet::default(),
            leased: FxHashSet::default(),
            agenda: Agenda::default(),
            ledger: SavedRecords::default(),
            absences: Absences::default(),
            knowers: Default::default(),
            epoch: 0,
            shifts: Vec::new(),
            spenders: Vec::new(),
            stamp: 0,
            lexicon_keys: Default::default(),
            dice: RefCell::new(fastrand::Rng::with_seed(seed)),
        };
        world.read_records(saved)?;
        let blocks: Vec<Key> = definition.blocks.keys().cloned().collect();
        let installed = world.install(definition, &blocks);
        world.shifts.clear();
        Ok((world, installed))
    }
}
