//! What one person can see and name, at one moment.

use std::rc::Rc;

use super::cache::{PerceptionCache, RoomPerception, Vantage};
use super::climate::Climate;
use super::passage::Passage;
use super::percept::{Arrival, Percept};
use super::router::is_all_around;
use super::sight::{Eye, Recognition};
use super::spot::{Spot, band_between};
use crate::world::definition::{Band, EffectState, Kind, Sense};
use crate::world::event::{Event, Part};
use crate::world::{Id, World};

pub struct View<'w> {
    pub world: &'w World,
    pub cache: &'w PerceptionCache,
    pub me: Id,
    pub room: Id,
    scene: Rc<RoomPerception>,
    vantage: Vantage,
    /// Nothing in the room is hidden by its light or air.
    unclouded: bool,
}

/// How far speech is meant to carry.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Carry {
    Whisper,
    Say,
    Shout,
}

/// Someone in sight, with the quietest speech that they make out whole, and that they catch any words of.
#[derive(Debug, Clone, Copy)]
pub struct Hearer {
    pub id: Id,
    pub makes_out: Option<Carry>,
    pub catches: Option<Carry>,
}

impl Carry {
    pub const ALL: [Self; 3] = [Self::Whisper, Self::Say, Self::Shout];

    pub fn verb(self) -> &'static str {
        ["whisper", "say", "shout"][self as usize]
    }

    pub fn sons(self) -> f32 {
        [0.5, 4.0, 32.0][self as usize]
    }
}

impl<'w> View<'w> {
    pub fn of(world: &'w World, cache: &'w PerceptionCache, me: Id) -> Self {
        let room = world[me].node();
        let scene = cache.of(world, room);
        let mut view = Self {
            world,
            cache,
            me,
            room,
            vantage: scene.vantage(world, me),
            scene,
            unclouded: false,
        };
        view.unclouded =
            view.scene.uniform && view.scene.climate.is_clear() && !view.eye().is_blind();
        view
    }

    fn eye(&self) -> Eye<'_> {
        Eye {
            world: self.world,
            cache: self.cache,
            me: self.me,
            vantage: &self.vantage,
        }
    }

    pub fn climate(&self) -> &Climate {
        &self.vantage.climate
    }

    pub fn sees(&self, id: Id) -> bool {
        if self.unclouded && self.world[id].node() == self.room {
            !self.eye().is_concealed(id)
        } else {
            self.eye().sees(id)
        }
    }

    /// In the dark one still knows the exits, one's own parent, whoever is at one's side, and what one carries.
    pub fn can_name(&self, id: Id) -> bool {
        self.sees(id) || self.can_feel(id)
    }

    fn can_feel(&self, id: Id) -> bool {
        let (world, entity) = (self.world, &self.world[id]);
        let is_way_out = entity.def.exit.is_some() && entity.kind() == Kind::Detail;
        let familiar =
            matches!(entity.kind(), Kind::Room | Kind::Middle | Kind::Edge) || is_way_out;
        let touched = id == self.me
            || world[self.me].parent() == Some(id)
            || (entity.is_alive() && entity.parent() == Some(self.me))
            || world.keeper(id) == Some(self.me);
        entity.node() == self.room && (familiar || touched) && !self.eye().is_concealed(id)
    }

    pub fn knows(&self, id: Id) -> Recognition {
        let felt = || !self.world[id].is_alive() && self.can_feel(id);
        if id == self.me || self.sees(id) || felt() {
            self.eye().recognises(id)
        } else {
            Recognition::Unseen
        }
    }

    /// Who someone would seem to be, were they seen.
    pub fn recognises(&self, id: Id) -> Recognition {
        self.eye().recognises(id)
    }

    /// Who someone would seem to be, even oneself.
    pub fn seems(&self, id: Id) -> Recognition {
        self.eye().seems(id)
    }

    pub fn band(&self, id: Id) -> Band {
        if self.world[id].node() != self.room {
            return Band::Bordering;
        }
        let band = band_between(
            (self.me, &self.vantage.spot),
            (id, &Spot::of(self.world, id)),
        );
        band.min(self.world.node_def(self.room).farthest)
    }

    pub fn noise(&self) -> i32 {
        self.vantage.noise.level(self.scene.din(self.world))
    }

    /// The others in the room who are seen.
    pub fn people(&self) -> impl Iterator<Item = Id> {
        self.world
            .room(self.room)
            .people
            .iter()
            .copied()
            .filter(|&id| id != self.me && self.sees(id))
    }

    /// The details that are seen to have a cloud around them.
    pub fn clouds(&self) -> Vec<(Id, &'w EffectState)> {
        let world = self.world;
        let holders = world
            .room(self.room)
            .notable
            .iter()
            .filter(|&&id| !self.scene.uniform && world[id].sets_context());
        let clouds = holders.filter(|&&id| self.sees(id)).flat_map(|&id| {
            let (inside, outside) = (
                self.scene.climate.beneath(world, [id].into_iter()),
                self.scene.climate_at(world, id),
            );
            let states = inside.states(world).zip(outside.states(world));
            let differing = states
                .filter(|((_, inner), (_, outer))| inner.id != outer.id && inner.cloud.is_some());
            differing
                .map(|((_, state), _)| (id, state))
                .collect::<Vec<_>>()
        });
        clouds.collect()
    }

    pub fn perceive<'e>(&self, event: &'e Event<'e>) -> Option<Percept<'e>> {
        let world = self.world;
        let passage = match is_all_around(world, event, self.room) {
            true => Passage::AllAround,
            false
                if world[event.source].kind().is_node()
                    && world[event.source].kind() != Kind::Room =>
            {
                return None;
            }
            false => Passage::between(world, world[event.source].node(), self.room)?,
        };
        let (source, din) = (Spot::of(world, event.source), self.scene.din(world));
        Arrival {
            event,
            source: &source,
            passage: &passage,
            din,
            word_count: event.word_count(),
        }
        .percept(self.eye())
    }

    /// All that has a timed event in progress and might be perceived from here.
    pub fn ongoing_sources(&self) -> Vec<Id> {
        let world = self.world;
        let mut rooms: Vec<Id> = self
            .scene
            .far_ends
            .iter()
            .map(|&end| world[end].node())
            .collect();
        rooms.extend(
            world
                .cells_within(self.room, 1)
                .into_iter()
                .map(|(cell, _)| cell),
        );
        let contents = [self.room]
            .into_iter()
            .chain(rooms.iter().copied())
            .flat_map(|room| &world.room(room).notable)
            .copied();
        let landmarks = world
            .landmarks_from(self.room)
            .into_iter()
            .map(|(id, _)| id);
        let all = world
            .nodes_around(self.room)
            .chain(contents)
            .chain(rooms.iter().copied())
            .chain(landmarks);
        let mut seen = rustc_hash::FxHashSet::default();
        all.filter(|&id| world[id].running().next().is_some() && seen.insert(id))
            .collect()
    }

    /// For each of the others who are seen, what they would get of this person's speech.
    pub fn earshot(&self) -> Vec<Hearer> {
        let world = self.world;
        let (din, projects) = (self.scene.din(world), world.profile(self.me).projects);
        let events = Carry::ALL.map(|carry| Event {
            farthest: if projects && carry != Carry::Whisper {
                Band::Nearby
            } else {
                Band::Chamber
            },
            ..Event::new(self.me, Part::heard(carry.sons(), ""))
        });
        let mut hearers = Vec::new();
        for group in &self.scene.groups {
            let seen = group
                .plain
                .iter()
                .chain(&group.particular)
                .filter(|&&id| id != self.me && world[id].is_alive() && self.sees(id));
            for &id in seen {
                let eye = Eye {
                    me: id,
                    vantage: &group.vantage,
                    ..self.eye()
                };
                let shares = events.each_ref().map(|event| {
                    let arrival = Arrival {
                        event,
                        source: &self.vantage.spot,
                        passage: &Passage::SameRoom,
                        din,
                        word_count: 1,
                    };
                    arrival
                        .reckon(eye, &event.part, &Sense::Sound)
                        .map_or(0, |sum| sum.share_of(100))
                });
                let quietest = |least: usize| {
                    Carry::ALL
                        .into_iter()
                        .find(|&carry| shares[carry as usize] >= least)
                };
                hearers.push(Hearer {
                    id,
                    makes_out: quietest(100),
                    catches: quietest(1),
                });
            }
        }
        hearers
    }
}

impl PerceptionCache {
    /// Which of several like figures in its room this is, counting from one, if there are several.
    pub fn rank_among_like(&self, world: &World, id: Id, known: Recognition) -> Option<usize> {
        let look = known.appearance(world, id)?;
        let scene = self.of(world, world[id].node());
        // One who stands in a dark corner must not be given away by the numbering of those in the light.
        let climate = scene.climate_at(world, id);
        let is_alike = |other: &Id| {
            known.appearance(world, *other) == Some(look)
                && scene.climate_at(world, *other) == climate
        };
        let alike: Vec<Id> = scene.figures.iter().copied().filter(is_alike).collect();
        alike
            .iter()
            .position(|&other| other == id)
            .filter(|_| alike.len() > 1)
            .map(|at| at + 1)
    }

    /// The climate that something stands in.
    pub fn climate_at(&self, world: &World, id: Id) -> Climate {
        self.of(world, world[id].node()).climate_at(world, id)
    }
}
