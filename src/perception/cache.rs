//! What stays the same from one event to the next in a room, worked out once for each change in it.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::climate::{Climate, lit_from};
use super::eavesdropping::MOST_GAINED;
use super::lookalikes::Lookalikes;
use super::noise::{Noise, Noisy, din, level_of};
use super::occasion::Occasion;
use super::perceivers::{Perceiver, Perceivers};
use super::spot::Spot;
use super::template_cast::TemplateCast;
use crate::world::definition::{FunctionName, Kind, Trigger};
use crate::world::{Id, Prox, World};

/// Rooms that nobody is in are forgotten once there are this many to spare.
const SPARE_ROOMS: usize = 1024;

/// What a room is like to perceive in. It lasts while people only come, go and move about.
pub struct RoomPerception {
    /// That of the room as a whole.
    pub climate: Climate,
    /// Whether one climate holds throughout.
    pub uniform: bool,
    /// The far ends of its exits.
    pub far_ends: SmallVec<[Id; 4]>,
    noises: Vec<Noisy>,
    /// The noise of the room itself, in decibels.
    own_noise: Option<i32>,
    /// As it was when last asked for.
    company: RefCell<Option<Rc<Company>>>,
    /// What that was worked out from.
    people: RefCell<Perceivers>,
    epoch: u64,
    /// The rooms that it was worked out from, its own first, with the versions of their settings.
    sources: SmallVec<[(Id, u64); 4]>,
}

/// Who is in a room to perceive, until anything there next changes.
pub struct Company {
    /// Everyone and everything that perceives, grouped by prox.
    pub groups: Vec<Group>,
    /// Those in some guise, in order of arrival.
    pub figures: Vec<Id>,
    /// The most decibels that any listener's own senses, shelters and context could add to anything.
    pub keenest: i32,
    /// Worked out when a stranger here is first named.
    lookalikes: OnceCell<Rc<Lookalikes>>,
    /// That of the room.
    version: u64,
}

/// Those who share a prox, and so a vantage.
pub struct Group {
    /// What their place is like to perceive from.
    pub vantage: Vantage,
    /// Players who all perceive alike, unless an event concerns one of them.
    pub plain: Vec<Id>,
    /// Those who must each be reckoned for: creatures, things, and players with attention, senses or blocks of their own.
    pub particular: Vec<Id>,
}

/// What a place is like to perceive from.
#[derive(Debug, Clone)]
pub struct Vantage {
    /// Where it is.
    pub spot: Spot,
    /// Its light and air.
    pub climate: Climate,
    /// Its steady noise.
    pub noise: Noise,
}

/// The [`RoomPerception`] of each room that has lately been asked about.
#[derive(Default)]
pub struct PerceptionCache {
    rooms: RefCell<FxHashMap<Id, Rc<RoomPerception>>>,
    scripts: Option<Rc<dyn ScriptOracle>>,
}

/// Answers the conditions and descriptions that builders have left to scripts, which in turn ask what is perceived.
pub trait ScriptOracle {
    fn holds(
        &self,
        world: &World,
        cache: &PerceptionCache,
        name: &FunctionName,
        occasion: Occasion,
    ) -> bool;

    /// The template of a note, if it has anything to say to this reader.
    fn describe(
        &self,
        world: &World,
        cache: &PerceptionCache,
        name: &FunctionName,
        this: Id,
        reader: Id,
    ) -> Option<(String, TemplateCast)>;
}

impl PerceptionCache {
    pub fn with_scripts(scripts: Rc<dyn ScriptOracle>) -> Self {
        Self {
            scripts: Some(scripts),
            ..Self::default()
        }
    }

    pub fn scripts(&self) -> Option<&dyn ScriptOracle> {
        self.scripts.as_deref()
    }

    pub(super) fn of(&self, world: &World, room: Id) -> Rc<RoomPerception> {
        if let Some(scene) = self
            .rooms
            .borrow()
            .get(&room)
            .filter(|scene| scene.is_current(world))
        {
            return scene.clone();
        }
        let scene = Rc::new(RoomPerception::new(world, room));
        let mut cache = self.rooms.borrow_mut();
        if cache.len() > 2 * world.occupied_count() + SPARE_ROOMS {
            cache.retain(|&room, _| world.exists(room) && world.room(room).players > 0);
        }
        cache.insert(room, scene.clone());
        scene
    }

    /// The climate that something stands in.
    pub fn climate_at(&self, world: &World, id: Id) -> Climate {
        self.of(world, world[id].node()).climate_at(world, id)
    }
}

impl RoomPerception {
    fn new(world: &World, node: Id) -> Self {
        let room = world.room(node);
        // The inside of a thing takes contexts from the rooms around it, even when no light comes from them.
        let around = world.nodes_around(node);
        let sources = around
            .filter(|&outer| world[outer].kind() == Kind::Room)
            .chain(lit_from(world, node).map(|(far_room, _)| far_room));
        Self {
            climate: Climate::of_room(world, node),
            uniform: !room.notable.iter().any(|&id| world[id].sets_context()),
            far_ends: room
                .exits
                .iter()
                .filter_map(|&exit| world.far_end(exit))
                .collect(),
            noises: room
                .notable
                .iter()
                .filter_map(|&id| Noisy::of(world, id))
                .collect(),
            own_noise: level_of(world, node),
            company: RefCell::default(),
            people: RefCell::default(),
            epoch: world.epoch(),
            sources: sources
                .map(|room| (room, world.room(room).setting_version))
                .collect(),
        }
    }

    fn is_current(&self, world: &World) -> bool {
        let is_unchanged = |&(room, version): &(Id, u64)| {
            world.exists(room) && world.room(room).setting_version == version
        };
        self.epoch == world.epoch() && self.sources.iter().all(is_unchanged)
    }

    fn room(&self) -> Id {
        self.sources[0].0
    }

    pub fn company(&self, world: &World) -> Rc<Company> {
        let version = world.room(self.room()).version;
        if let Some(company) = &*self.company.borrow()
            && company.version == version
        {
            return company.clone();
        }
        let company = Rc::new(Company::new(world, self));
        self.company.replace(Some(company.clone()));
        company
    }

    pub(super) fn lookalikes(&self, world: &World) -> Rc<Lookalikes> {
        let climate_at = |id| self.climate_at(world, id);
        let in_room = || Rc::new(Lookalikes::in_room(world, self.room(), climate_at));
        self.company(world).lookalikes.get_or_init(in_room).clone()
    }

    pub fn din(&self, world: &World) -> Option<i32> {
        din(world, self.room(), &self.far_ends)
    }

    pub fn vantage(&self, world: &World, id: Id) -> Vantage {
        let spot = Spot::of(world, id);
        Vantage {
            climate: self.climate_at(world, id),
            noise: Noise::at(world, id, &spot, &self.noises, self.own_noise),
            spot,
        }
    }

    /// The climate that something stands in. A detail that has one of its own stands outside it.
    pub fn climate_at(&self, world: &World, id: Id) -> Climate {
        if self.uniform {
            self.climate.clone()
        } else {
            self.climate.beneath(world, world.ancestors(id))
        }
    }
}

impl Company {
    fn new(world: &World, scene: &RoomPerception) -> Self {
        let room = world.room(scene.room());
        let mut company = Self {
            groups: Vec::new(),
            figures: Vec::new(),
            keenest: 0,
            lookalikes: OnceCell::new(),
            version: room.version,
        };
        let mut people = scene.people.borrow_mut();
        let people = people.update(world, scene.room(), &scene.noises);
        let things: Vec<Perceiver> = (room.notable.iter())
            .filter(|&&id| !world[id].is_alive() && listens(world, id))
            .map(|&id| Perceiver::of(world, id, &scene.noises))
            .collect();
        let mut group_of: FxHashMap<(Option<Prox>, Option<Id>), usize> = FxHashMap::default();
        let mut most_acuity = 0;
        let place_of = |one: &Perceiver| (one.prox, one.is_apart.then_some(one.id));
        // Those who came together mostly stand together.
        let runs = people.chunk_by(|a, b| place_of(a) == place_of(b));
        for run in runs.chain(things.chunks(1)) {
            let at = *group_of
                .entry(place_of(&run[0]))
                .or_insert_with(|| company.add_group(world, scene.vantage(world, run[0].id)));
            let group = &mut company.groups[at];
            group.plain.reserve(run.len());
            for one in run {
                if one.is_plain {
                    group.plain.push(one.id);
                } else {
                    group.particular.push(one.id);
                    let by_ear = world.door_at_ear(one.id).map_or(0, |_| MOST_GAINED);
                    most_acuity = most_acuity.max(world.most_acuity(one.id) + by_ear);
                }
                if one.is_figure {
                    company.figures.push(one.id);
                }
            }
        }
        company.keenest += most_acuity;
        company
    }

    /// Starts an empty group, and returns its index.
    fn add_group(&mut self, world: &World, vantage: Vantage) -> usize {
        let shelters = vantage.spot.shelters.iter();
        let sheltered: i32 = shelters.map(|shelter| shelter.inward.most()).sum();
        self.keenest = self
            .keenest
            .max(sheltered + vantage.climate.most_gain(world));
        self.groups.push(Group {
            vantage,
            plain: Vec::with_capacity(16),
            particular: Vec::new(),
        });
        self.groups.len() - 1
    }
}

fn listens(world: &World, id: Id) -> bool {
    let mut triggers = world[id]
        .def
        .extra
        .reactions
        .iter()
        .map(|reaction| &reaction.on);
    triggers.any(|trigger| {
        matches!(
            trigger,
            Trigger::Heard(_) | Trigger::Told(_) | Trigger::Arrival
        )
    })
}
