//! The world as one value.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Index;
use std::sync::Arc;

use jiff::Timestamp;
use rustc_hash::{FxHashMap, FxHashSet};

use super::definition::{Cell, Definition, Key, Library};
use super::people::Knowers;
use super::place::Alters;
use super::{
    Absences, Agenda, Cast, ClockSetting, Community, Entity, Id, Limits, Millis, SavedRecords,
    Scenes, Shift, State, Timers, Tree, TypedWords,
};

/// All that is true at one moment: what builders wrote, and what play has made of it.
pub struct World {
    /// What builders wrote.
    pub definition: Arc<Definition>,
    /// How long things take.
    pub timers: Timers,
    /// How far things may grow.
    pub limits: Limits,
    /// The time, as it was last told.
    pub now: Millis,
    /// How far the date is ahead of that, in milliseconds. The two part when the machine's clock is set.
    pub date_offset: i64,
    /// How the world's own clock is set.
    pub(crate) clock: ClockSetting,
    /// What follows the builder's verb in the command that is running.
    pub(crate) typed: Option<TypedWords>,
    /// Channels and reminders.
    pub community: Community,
    /// The scenes that are being played.
    pub scenes: Scenes,
    /// Every character, in the world or out of it.
    pub(super) cast: Cast,
    /// Everything, in its place.
    pub(super) entities: Tree,
    /// The cells of fields that are in memory.
    pub(super) cells: FxHashMap<(Id, Cell), Id>,
    /// The rooms that have a player in them.
    pub(super) occupied: FxHashSet<Id>,
    /// What was made in play, players aside.
    pub(super) made: FxHashSet<Id>,
    /// Those among them that follow an authored thing, and so can change when the library does not.
    pub(super) copies: FxHashSet<Id>,
    /// Those among them that each player caused to be made.
    pub(super) made_by: FxHashMap<Key, FxHashSet<Id>>,
    /// The number of the latest made thing.
    pub(super) last_made: u64,
    /// Those whose reactions reach beyond the next room, and so never sleep while anyone plays.
    pub(super) far_reaching: FxHashSet<Id>,
    /// What is seen from afar.
    pub(super) landmarks: FxHashSet<Id>,
    /// The rooms that are to let, or are let.
    pub(super) leased: FxHashSet<Id>,
    /// Who has a name for each face.
    pub(super) knowers: Knowers,
    /// Every timer.
    pub(super) agenda: Agenda,
    /// The records as of the last whole command.
    pub(super) ledger: SavedRecords,
    /// What is known of those who are away.
    pub(super) absences: Absences,
    /// Counts the changes that may alter what is perceived in every room at once.
    pub(super) epoch: u64,
    /// The moves whose consequences have yet to be looked at.
    pub(super) shifts: Vec<Shift>,
    /// Who has just parted with money, which they may have offered to someone else.
    pub(super) spenders: Vec<Id>,
    /// Puts changes of guise in order with the links and rebuffs around them.
    pub(super) stamp: u32,
    /// The secret from which each language's words are made, by its id.
    pub(super) lexicon_keys: BTreeMap<String, u64>,
    /// All luck.
    pub(super) dice: RefCell<fastrand::Rng>,
}

impl World {
    pub fn library(&self) -> &Library {
        &self.definition.library
    }

    /// The date and time, as people's own clocks have it. It can jump either way, so no wait is measured by it.
    pub fn date(&self) -> Timestamp {
        let millis = self.now.cast_signed().saturating_add(self.date_offset);
        Timestamp::from_millisecond(millis).unwrap_or_default()
    }

    pub fn cast(&self) -> &Cast {
        &self.cast
    }

    pub fn find(&self, key: &str) -> Option<Id> {
        self.entities.find(key)
    }

    /// An id that was kept from an earlier command may name something that has since gone.
    pub fn exists(&self, id: Id) -> bool {
        self.entities.get(id).is_some()
    }

    pub fn everything(&self) -> impl Iterator<Item = Id> {
        self.entities.ids()
    }

    pub(crate) fn roll(&self) -> u64 {
        self.dice.borrow_mut().u64(..)
    }

    pub(crate) fn chance(&self, share: f32) -> bool {
        self.dice.borrow_mut().f32() < share
    }

    pub(crate) fn epoch(&self) -> u64 {
        self.epoch
    }

    pub(crate) fn take_shifts(&mut self) -> Vec<Shift> {
        let shifts = std::mem::take(&mut self.shifts);
        for shift in &shifts {
            self.stir(shift.from_room);
        }
        shifts
    }

    /// Counts a change to something in its room's `stirrings`.
    pub(super) fn stir(&mut self, id: Id) {
        if let Some(node) = self.entities.get(id).map(Entity::node)
            && let Some(room) = self
                .entities
                .get_mut(node)
                .and_then(|node| node.room.as_mut())
        {
            room.stirrings += 1;
        }
    }

    pub(crate) fn state_mut(&mut self, id: Id) -> &mut State {
        self.changed(id);
        self.entities[id].state.get_or_insert_default()
    }

    /// Notes that something must be saved, and that its room must be perceived afresh if it bears on that.
    pub(super) fn changed(&mut self, id: Id) {
        self.ledger.mark(id);
        self.invalidate_around(id);
    }

    /// Has its room perceived afresh, as far as it bears on that.
    pub(super) fn invalidate_around(&mut self, id: Id) {
        let entity = &self[id];
        if entity.bears_on_scene() {
            self.note_change_in(entity.node(), entity.alters(id));
        }
    }

    pub(super) fn invalidate(&mut self, node: Id) {
        self.note_change_in(node, Alters::Anything);
    }

    fn note_change_in(&mut self, node: Id, alters: Alters) {
        match self.entities.get_mut(node).map(|node| &mut node.room) {
            Some(Some(room)) => room.note_change(alters),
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
