//! The state of the world, and its invariants.

mod agenda;
mod carrying;
mod community;
mod consent;
pub mod definition;
mod entity;
pub mod event;
mod install;
mod invariants;
mod ledger;
mod limits;
mod making;
mod nodes;
mod person;
mod profile;
mod prox;
mod request;
pub mod session;
mod tree;
mod wear;

pub use agenda::Timer;
pub use carrying::Stowage;
pub use community::{Community, Remark, Report};
pub use consent::{ConsentRule, Listed};
pub use entity::{Entity, Id, Origin, Prox, Running, State};
pub use install::Installed;
pub use ledger::Record;
pub use limits::{Limits, Timers};
pub use making::player_key;
pub use nodes::{Room, Talker};
pub use person::{Body, Grace, Guise, Person};
pub use profile::{Hint, Letter, Profile};
pub use prox::{CheckedMove, PlacementError};
pub use request::{Gesture, Goal, Interaction, Pursuit, Request, Task, Way};
pub use wear::{Dressing, WearError};

use std::cell::RefCell;
use std::ops::Index;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use slotmap::SlotMap;

use agenda::Agenda;
use definition::{Cell, Definition, Key, Library};
use ledger::SavedRecords;

/// Milliseconds since the Unix epoch. The core reads no clock: it is told the time.
pub type Millis = u64;

pub struct World {
    pub definition: Arc<Definition>,
    pub timers: Timers,
    pub limits: Limits,
    pub now: Millis,
    pub community: Community,
    entities: SlotMap<Id, Entity>,
    by_key: FxHashMap<Key, Id>,
    cells: FxHashMap<(Id, Cell), Id>,
    /// The rooms that have a player in them.
    occupied: FxHashSet<Id>,
    /// What was made in play, players aside.
    made: FxHashSet<Id>,
    /// Those among them that follow an authored thing, and so can change when the library does not.
    copies: FxHashSet<Id>,
    last_made: u64,
    /// Those whose reactions reach beyond the next room, and so never sleep while anyone plays.
    far_reaching: FxHashSet<Id>,
    landmarks: FxHashSet<Id>,
    agenda: Agenda,
    ledger: SavedRecords,
    /// Counts the changes that may alter what is perceived in every room at once.
    epoch: u64,
    shifts: Vec<Shift>,
    /// Puts changes of guise in order with the links and rebuffs around them.
    stamp: u32,
    dice: RefCell<fastrand::Rng>,
}

/// Something took a new prox. Whatever depended on the old one is looked at after the command.
#[derive(Debug, Clone, Copy)]
pub struct Shift {
    pub id: Id,
    pub from: Option<Prox>,
    pub from_room: Id,
}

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
        let authored: usize = definition
            .blocks
            .values()
            .map(|block| block.entries.len())
            .sum();
        let room_for = authored + saved.len();
        let mut world = Self {
            definition: Arc::default(),
            timers,
            limits,
            now,
            community: Community::default(),
            entities: SlotMap::with_capacity_and_key(room_for),
            by_key: FxHashMap::with_capacity_and_hasher(room_for, Default::default()),
            cells: FxHashMap::default(),
            occupied: FxHashSet::default(),
            made: FxHashSet::default(),
            copies: FxHashSet::default(),
            last_made: 0,
            far_reaching: FxHashSet::default(),
            landmarks: FxHashSet::default(),
            agenda: Agenda::default(),
            ledger: SavedRecords::default(),
            epoch: 0,
            shifts: Vec::new(),
            stamp: 0,
            dice: RefCell::new(fastrand::Rng::with_seed(seed)),
        };
        world.read_records(saved)?;
        let blocks: Vec<Key> = definition.blocks.keys().cloned().collect();
        world.install(definition, &blocks);
        world.shifts.clear();
        Ok(world)
    }

    pub fn library(&self) -> &Library {
        &self.definition.library
    }

    pub fn find(&self, key: &str) -> Option<Id> {
        self.by_key.get(key).copied()
    }

    /// An id that was kept from an earlier command may name something that has since gone.
    pub fn exists(&self, id: Id) -> bool {
        self.entities.contains_key(id)
    }

    pub fn everything(&self) -> impl Iterator<Item = Id> {
        self.entities.keys()
    }

    pub fn roll(&self) -> u64 {
        self.dice.borrow_mut().u64(..)
    }

    pub fn chance(&self, share: f32) -> bool {
        self.dice.borrow_mut().f32() < share
    }

    pub fn epoch(&self) -> u64 {
        self.epoch
    }

    pub fn take_shifts(&mut self) -> Vec<Shift> {
        std::mem::take(&mut self.shifts)
    }

    pub fn state_mut(&mut self, id: Id) -> &mut State {
        self.changed(id);
        self.entities[id].state.get_or_insert_default()
    }

    /// Notes that something must be saved, and that its room must be perceived afresh if it bears on that.
    fn changed(&mut self, id: Id) {
        self.ledger.mark(id);
        if self[id].bears_on_scene() {
            self.invalidate(self.entities[id].node);
        }
    }

    fn invalidate(&mut self, node: Id) {
        match self.entities.get_mut(node).map(|node| &mut node.room) {
            Some(Some(room)) => room.version += 1,
            Some(None) => self.epoch += 1,
            None => {}
        }
    }
}

impl Index<Id> for World {
    type Output = Entity;

    fn index(&self, id: Id) -> &Entity {
        &self.entities[id]
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub fn millis(seconds: f32) -> Millis {
    (f64::from(seconds) * 1000.0).round() as Millis
}
