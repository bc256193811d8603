//! What one person can see and name, at one moment.

use std::cell::OnceCell;
use std::rc::Rc;

use super::blocks::reads_words_of;
use super::cache::{Company, Group, PerceptionCache, RoomPerception, Vantage};
use super::climate::Climate;
use super::label::{Identity, Sighting};
use super::occasion::Occasion;
use super::passage::{Bearing, Passage};
use super::perceived::Perceived;
use super::percept::Percept;
use super::reach::{is_all_around, trails_to};
use super::reckoning::Arrival;
use super::sight::{Eye, Recognition};
use super::spot::{Spot, band_between};
use crate::english::Noun;
use crate::world::definition::{Band, EffectState, Kind, Note, Sense};
use crate::world::event::{CastRole, Event};
use crate::world::{Acquaintance, Id, Semblance, World};

/// Hearing this many decibels below the ordinary is none at all.
const DEAF: i32 = -60;

/// Someone who stops to listen or to sniff takes in what goes on in this many of the nearest rooms.
const MOST_ROOMS_SOUNDED: usize = 64;

/// The world as one person has it: what they see, whom they recognise, and what they can name.
pub struct View<'w> {
    /// Whose view it is.
    pub me: Id,
    /// The room that they are in.
    pub room: Id,
    /// Whose acquaintance gives the names. It is `me`, unless someone looks through it or speaks for it.
    pub knower: Id,
    world: &'w World,
    cache: &'w PerceptionCache,
    /// What is common to all in the room.
    pub(super) scene: Rc<RoomPerception>,
    /// Who is there, once that has been asked.
    company: OnceCell<Rc<Company>>,
    /// What their own place is like.
    pub(super) vantage: Vantage,
    /// Nothing in the room is hidden by its light or air.
    unclouded: bool,
    /// For a creature, the view of the storyteller who speaks for it, beyond which it sees and knows nobody.
    voicer: Option<Box<View<'w>>>,
}

impl<'w> View<'w> {
    pub fn of(world: &'w World, cache: &'w PerceptionCache, me: Id) -> Self {
        let room = world[me].node();
        let scene = cache.of(world, room);
        let mut view = Self {
            world,
            cache,
            me,
            knower: world.voicer(me).unwrap_or(me),
            room,
            vantage: scene.vantage(world, me),
            scene,
            company: OnceCell::new(),
            unclouded: false,
            voicer: world
                .voicer(me)
                .map(|teller| Box::new(Self::of(world, cache, teller))),
        };
        view.unclouded =
            view.scene.uniform && view.scene.climate.is_clear() && !view.eye().is_blind();
        view
    }

    /// For the shape of what is seen. Whether it is seen, and what it is called, are to be asked of the view.
    pub(crate) fn world(&self) -> &'w World {
        self.world
    }

    /// For the light of other places, and the numbering of like figures.
    pub(crate) fn cache(&self) -> &'w PerceptionCache {
        self.cache
    }

    /// The view from the place of something else, as from the carriage that one is in.
    pub fn through(&self, other: Id) -> Self {
        Self {
            knower: self.knower,
            ..Self::of(self.world, self.cache, other)
        }
    }

    pub(super) fn eye(&self) -> Eye<'_> {
        Eye {
            world: self.world,
            cache: self.cache,
            me: self.me,
            vantage: &self.vantage,
        }
    }

    /// Everyone and everything in the room that perceives, seen or not.
    pub(super) fn groups(&self) -> &[Group] {
        let company = self.company.get_or_init(|| self.scene.company(self.world));
        &company.groups
    }

    pub fn climate(&self) -> &Climate {
        &self.vantage.climate
    }

    pub fn sees(&self, id: Id) -> bool {
        if self.voicer.as_ref().is_some_and(|teller| !teller.sees(id)) {
            return false;
        }
        if self.unclouded && self.world[id].node() == self.room {
            !self.eye().is_concealed(id)
        } else {
            self.eye().sees(id)
        }
    }

    /// In the dark one still knows the exits, one's own parent, whoever is at one's side, what one carries, and
    /// the things that are within reach.
    pub fn can_name(&self, id: Id) -> bool {
        self.sees(id) || self.can_feel(id)
    }

    fn can_feel(&self, id: Id) -> bool {
        self.world[id].node() == self.room
            && (self.is_known_without_groping(id) || self.is_within_reach(id))
            && !self.eye().is_concealed(id)
    }

    /// The room and its ways out, and all that one is in touch with.
    pub fn is_known_without_groping(&self, id: Id) -> bool {
        let world = self.world;
        let entity = &world[id];
        let is_way_out = entity.def.exit.is_some() && entity.kind() == Kind::Detail;
        let familiar =
            matches!(entity.kind(), Kind::Room | Kind::Middle | Kind::Edge) || is_way_out;
        let touched = id == self.me
            || world[self.me].parent() == Some(id)
            || (entity.is_alive() && entity.parent() == Some(self.me))
            || world.keeper(id) == Some(self.me);
        familiar || touched
    }

    /// Nobody is known by groping, nor is what they have about them.
    fn is_within_reach(&self, id: Id) -> bool {
        matches!(self.world[id].kind(), Kind::Thing | Kind::Detail)
            && self.world.keeper(id).is_none()
            && self.band(id) <= Band::Nearby
    }

    /// The things and details that are not seen, but are found by feeling about.
    pub fn felt(&self) -> Vec<Id> {
        let world = self.world;
        let is_at_my_feet = |id: Id| {
            world[id].kind() == Kind::Thing
                && world.keeper(id) == Some(self.me)
                && world.carrier(id).is_none()
        };
        let mut found = world.subtree(self.room);
        found.retain(|&id| self.is_within_reach(id) || is_at_my_feet(id));
        found.retain(|&id| !self.sees(id) && self.can_feel(id));
        found
    }

    /// Whether a voice at their elbow would be lost on them.
    pub fn is_deaf(&self) -> bool {
        self.world.acuity(self.me, &Sense::Sound) <= DEAF
    }

    pub fn knows(&self, id: Id) -> Recognition {
        let felt = || !self.world[id].is_alive() && self.can_feel(id);
        if id == self.me || self.sees(id) || felt() {
            self.recognises(id)
        } else {
            Recognition::Unseen
        }
    }

    /// Who someone would seem to be, were they seen.
    pub fn recognises(&self, id: Id) -> Recognition {
        match &self.voicer {
            Some(teller) if id != self.me => teller.seems(id),
            _ => self.eye().recognises(id),
        }
    }

    /// Who someone would seem to be, even oneself.
    pub fn seems(&self, id: Id) -> Recognition {
        self.eye().seems(id)
    }

    /// Someone or something as they are known here.
    pub fn identify(&self, id: Id) -> Identity<'w> {
        self.sighting_of(id, self.knows(id))
            .identity_to(self.knower, self.world, self.cache)
    }

    /// As [`Self::identify`], but one's own name or appearance stands in place of "you".
    pub fn identify_author(&self, id: Id) -> Identity<'w> {
        self.sighting_of(id, self.knows_author(id))
            .identity_to(self.knower, self.world, self.cache)
    }

    fn knows_author(&self, id: Id) -> Recognition {
        if id == self.me {
            self.seems(id)
        } else {
            self.knows(id)
        }
    }

    fn sighting_of(&self, id: Id, recognition: Recognition) -> Sighting {
        Sighting::new(self.world, self.cache, self.knower, id, recognition)
    }

    /// What a name for someone would be attached to, were they seen. `None` for oneself, and for all but a player.
    pub fn semblance(&self, id: Id) -> Option<Semblance> {
        self.recognises(id).semblance(self.world, id)
    }

    /// The names that are known for someone as they now look, whether or not they are seen.
    pub fn acquaintance(&self, id: Id) -> Option<&'w Acquaintance> {
        self.recognises(id)
            .acquaintance(self.world, self.knower, id)
    }

    /// How a player would look to the viewer, were they seen and had they no name.
    pub fn look_of(&self, id: Id) -> &'w Noun {
        let world = self.world;
        match self.recognises(id).appearance(world, id) {
            Some(look) => look,
            None if world.has_knowingly_blocked(self.knower, id) => world.bare_appearance(id),
            None => world.appearance(id),
        }
    }

    /// Who someone would be taken for, were they seen.
    pub fn identify_unseen(&self, id: Id) -> Identity<'w> {
        self.sighting_of(id, self.recognises(id))
            .identity_to(self.knower, self.world, self.cache)
    }

    /// Whether what someone wrote of themself is shown here: a description, a pose, their hair and their eyes.
    pub fn reads_words_of(&self, author: Id) -> bool {
        reads_words_of(self.world, self.me, author, self.knows(author))
    }

    /// Whether a builder's note on something is noticed.
    pub fn notices(&self, id: Id, note: &Note) -> bool {
        let has_trait = |name: &String| self.world.has_trait(self.me, name);
        note.needs.as_ref().is_none_or(has_trait)
            && Occasion::new(id, Some(self.me)).all_hold(self.world, self.cache, &note.when)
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
        let mut clouds = Vec::new();
        if self.scene.uniform {
            return clouds;
        }
        for &id in &world.room(self.room).notable {
            if !world[id].sets_context() || !self.sees(id) {
                continue;
            }
            let inside = self.scene.climate.beneath(world, [id].into_iter());
            let outside = self.scene.climate_at(world, id);
            for ((_, inner), (_, outer)) in inside.states(world).zip(outside.states(world)) {
                if inner.id != outer.id && inner.cloud.is_some() {
                    clouds.push((id, inner));
                }
            }
        }
        clouds
    }

    /// What is got of an event here, as if there were no blocks.
    pub fn perceive<'e>(&self, event: &'e Event<'e>) -> Option<Percept<'e>> {
        let world = self.world;
        let home = world[event.source].node();
        let passage = if is_all_around(world, event, self.room) {
            Passage::AllAround
        } else if world[home].kind() == Kind::Room {
            Passage::between(world, home, self.room).unwrap_or(Passage::Indirect)
        } else {
            Passage::Indirect
        };
        let source = Spot::of(world, event.source);
        let direct = Arrival {
            event,
            source: &source,
            passage: &passage,
            trails: &[],
            din: self.scene.din(world),
        };
        let percept = direct.percept(self.eye());
        if percept.is_some() || home == self.room {
            return percept;
        }
        let trails = trails_to(world, event, &source, self.room);
        if trails.is_empty() {
            return None;
        }
        let onward = Arrival {
            trails: &trails,
            ..direct
        };
        onward.percept(self.eye())
    }

    /// A word meant for this person about an event's cast, whatever the distance. What the actor shows
    /// is seen if the actor is, and nothing that was said is heard.
    pub fn told_privately<'e>(&self, event: &Event, template: &'e str) -> Percept<'e> {
        let sees_source = self.me == event.source || self.sees(event.source);
        let cast = event.cast.iter().map(|(role, id)| {
            let recognition = match role {
                CastRole::Thing if sees_source && !self.world[*id].is_alive() => Recognition::Named,
                CastRole::Author => self.knows_author(*id),
                _ => self.knows(*id),
            };
            self.sighting_of(*id, recognition)
        });
        Percept {
            words: 0,
            words_by_quote: smallvec::SmallVec::new(),
            comprehension: Default::default(),
            is_murmur: false,
            heard: false,
            bearing: Bearing::Here,
            is_with_source: false,
            templates: smallvec::smallvec![template],
            cast: cast.collect(),
        }
    }

    /// What one of this view's own percepts leaves of its event.
    pub fn recount<'a>(&'a self, percept: &'a Percept, event: &'a Event<'a>) -> Perceived<'a> {
        percept.of(self.world, self.cache, event, 0)
    }

    /// As [`Self::ongoing_sources`], with those that are several exits away.
    pub fn far_ongoing_sources(&self) -> Vec<Id> {
        let world = self.world;
        let mut sources = self.ongoing_sources();
        let mut rooms = vec![self.room];
        let mut next = 0;
        while let Some(&room) = rooms.get(next) {
            next += 1;
            for &exit in &world.room(room).exits {
                if rooms.len() < MOST_ROOMS_SOUNDED
                    && let Some(end) = world.far_end(exit)
                    && !rooms.contains(&world[end].node())
                {
                    rooms.push(world[end].node());
                }
            }
            for &id in world.room(room).notable.iter().chain([&room]) {
                if world[id].running().next().is_some() && !sources.contains(&id) {
                    sources.push(id);
                }
            }
        }
        sources
    }

    /// All that has a timed event in progress here, next door or on the skyline.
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
}
