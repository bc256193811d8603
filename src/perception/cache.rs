//! What stays the same from one event to the next in a room, worked out once for each change in it.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::climate::{Climate, lit_from};
use super::noise::{Noise, Noisy, din};
use super::spot::Spot;
use crate::world::definition::Trigger;
use crate::world::{Id, Prox, World};

/// PerceptionCache of rooms that nobody is in are dropped once there are this many more cache than occupied rooms.
const SPARE_ROOMS: usize = 1024;

pub struct RoomPerception {
    pub climate: Climate,
    /// Whether one climate holds throughout.
    pub uniform: bool,
    /// Everyone and everything that perceives, grouped by prox.
    pub groups: Vec<Group>,
    /// Those in some guise, in order of arrival.
    pub figures: Vec<Id>,
    /// The far ends of its exits.
    pub far_ends: SmallVec<[Id; 4]>,
    /// The most decibels that any listener's own senses, shelters and context could add to anything.
    pub keenest: i32,
    noises: Vec<Noisy>,
    epoch: u64,
    /// The rooms that it was worked out from, its own first, with their versions.
    sources: SmallVec<[(Id, u64); 2]>,
}

pub struct Group {
    pub vantage: Vantage,
    /// Players who all perceive alike, unless an event concerns one of them.
    pub plain: Vec<Id>,
    pub particular: Vec<Id>,
}

/// What a place is like to perceive from.
#[derive(Debug, Clone)]
pub struct Vantage {
    pub spot: Spot,
    pub climate: Climate,
    pub noise: Noise,
}

#[derive(Default)]
pub struct PerceptionCache(RefCell<FxHashMap<Id, Rc<RoomPerception>>>);

impl PerceptionCache {
    pub fn of(&self, world: &World, room: Id) -> Rc<RoomPerception> {
        if let Some(scene) = self
            .0
            .borrow()
            .get(&room)
            .filter(|scene| scene.is_current(world))
        {
            return scene.clone();
        }
        let scene = Rc::new(RoomPerception::new(world, room));
        let mut cache = self.0.borrow_mut();
        if cache.len() > 2 * world.occupied_count() + SPARE_ROOMS {
            cache.retain(|&room, _| world.exists(room) && world.room(room).players > 0);
        }
        cache.insert(room, scene.clone());
        scene
    }
}

impl RoomPerception {
    fn new(world: &World, node: Id) -> Self {
        let room = world.room(node);
        let sources = [node]
            .into_iter()
            .chain(lit_from(world, node).map(|(far_room, _)| far_room));
        let mut scene = Self {
            climate: Climate::of_room(world, node),
            uniform: !room.notable.iter().any(|&id| world[id].sets_context()),
            groups: Vec::new(),
            figures: Vec::new(),
            far_ends: room
                .exits
                .iter()
                .filter_map(|&exit| world.far_end(exit))
                .collect(),
            keenest: 0,
            noises: room
                .notable
                .iter()
                .filter_map(|&id| Noisy::of(world, id))
                .collect(),
            epoch: world.epoch(),
            sources: sources
                .map(|room| (room, world.room(room).version))
                .collect(),
        };
        let listening = room
            .notable
            .iter()
            .filter(|&&id| !world[id].is_alive() && listens(world, id));
        let mut group_of: FxHashMap<(Option<Prox>, Option<Id>), usize> = FxHashMap::default();
        for &id in room.people.iter().chain(listening) {
            let entity = &world[id];
            // A detail is its own top, and whoever holds a noisy thing is adjacent to it.
            let apart = !entity.is_alive()
                || scene
                    .noises
                    .iter()
                    .any(|noisy| noisy.spot.parent == Some(id) || noisy.id == id);
            let group = *group_of
                .entry((entity.prox(), apart.then_some(id)))
                .or_insert_with(|| {
                    let vantage = scene.vantage(world, id);
                    let sheltered: i32 = vantage
                        .spot
                        .shelters
                        .iter()
                        .map(|shelter| shelter.inward.most())
                        .sum();
                    scene.keenest = scene
                        .keenest
                        .max(sheltered + vantage.climate.most_gain(world));
                    scene.groups.push(Group {
                        vantage,
                        plain: Vec::new(),
                        particular: Vec::new(),
                    });
                    scene.groups.len() - 1
                });
            let group = &mut scene.groups[group];
            if world.perceives_plainly(id) {
                &mut group.plain
            } else {
                &mut group.particular
            }
            .push(id);
            scene.figures.extend(
                entity
                    .person()
                    .and_then(|person| person.guise())
                    .map(|_| id),
            );
        }
        let particular = scene.groups.iter().flat_map(|group| &group.particular);
        scene.keenest += particular
            .map(|&id| world.most_acuity(id))
            .max()
            .unwrap_or(0);
        scene
    }

    fn is_current(&self, world: &World) -> bool {
        self.epoch == world.epoch()
            && self
                .sources
                .iter()
                .all(|&(room, version)| world.exists(room) && world.room(room).version == version)
    }

    pub fn din(&self, world: &World) -> Option<i32> {
        din(world, self.sources[0].0, &self.far_ends)
    }

    pub fn vantage(&self, world: &World, id: Id) -> Vantage {
        let spot = Spot::of(world, id);
        Vantage {
            climate: self.climate_at(world, id),
            noise: Noise::at(world, id, &spot, &self.noises),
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
