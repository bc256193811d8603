//! The bounds on what play can make, and which of it is litter.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::grammar::Prep;
use crate::world::definition::{Key, Kind};
use crate::world::{Id, Origin, Prox, Timer, World};

impl World {
    /// Whether it was made in play, and not authored or kept from files that have changed.
    pub(crate) fn is_made(&self, id: Id) -> bool {
        matches!(
            self[id].state().origin,
            Origin::Prototype(_) | Origin::CopyOf(_)
        )
    }

    /// Whether it, or the thing that it is a copy of, was authored where it is.
    pub(crate) fn is_home(&self, id: Id) -> bool {
        let home = self.home_key(id).and_then(|key| self.home(key));
        home.is_some_and(|home| self[id].parent() == Some(home.parent))
    }

    /// Whether the world can hold one more made thing.
    pub(crate) fn has_room_to_make(&self) -> bool {
        self.made.len() < self.limits.made_things
    }

    /// Whether a player has caused as many things to be made as one may.
    pub(crate) fn has_used_share(&self, maker: Id) -> bool {
        let maker = &self[maker].key;
        let here = self.made_by.get(maker).map_or(0, |made| made.len());
        here + self.absences.made_for(maker) >= self.limits.made_things_per_player
    }

    /// All that a player has caused to be made and that is in the world.
    pub(crate) fn made_by(&self, maker: &str) -> impl Iterator<Item = Id> {
        self.made_by.get(maker).into_iter().flatten().copied()
    }

    /// Of a player's litter, that which has lain longest.
    pub(crate) fn oldest_litter_of(&self, maker: Id) -> Option<Id> {
        let lying = self
            .made_by(&self[maker].key)
            .filter_map(|id| Some((self.due(id, &Timer::Litter)?, id)));
        lying
            .filter(|(_, id)| self[*id].children().is_empty())
            .min()
            .map(|(_, id)| id)
    }

    /// Whether a reaction may make one more thing there, or beside it if it will not fit.
    pub(crate) fn is_uncrowded(&self, prox: Prox) -> bool {
        let place = self[prox.parent]
            .room
            .as_ref()
            .map_or(prox.parent, |room| room.middle);
        let mut places = std::iter::once(place).chain(self.ancestors(place));
        places.all(|place| self.has_room_for(place, 1))
    }

    /// Whether so many more things would keep a place within its limit. Players do not count towards it.
    pub(super) fn has_room_for(&self, place: Id, more: usize) -> bool {
        let children = self[place].children();
        let fits = |count: usize| count + more <= self.limits.things_per_container;
        fits(children.len()) || fits(children.iter().filter(|&&id| !self.is_player(id)).count())
    }

    /// Whether it is one of those things that players can have without end, and is neither carried nor put away.
    pub(crate) fn is_lying_about(&self, id: Id) -> bool {
        let entity = &self[id];
        let is_endless =
            entity.state().maker.is_some() || matches!(entity.state().origin, Origin::CopyOf(_));
        if !is_endless
            || entity.kind() != Kind::Thing
            || entity.def.fixed
            || entity.def.exit.is_some()
        {
            return false;
        }
        let is_a_container = |prox: Prox| {
            prox.prep.family() == Prep::In && self[prox.parent].def.container.is_some()
        };
        let is_put_away = self.chain(id).any(|(_, prox)| is_a_container(prox));
        !is_put_away
            && self.carrier(id).is_none()
            && !self.is_home(id)
            && self.let_room_around(id).is_none()
    }

    /// Whether it is lying about on the ground, and not on a table or a shelf.
    pub(crate) fn is_litter(&self, id: Id) -> bool {
        let is_on_something = self[id].family() == Some(Prep::On) || self.goes_along(id);
        !is_on_something && self.is_lying_about(id)
    }

    /// What must go for no more to lie about in a room than may. It comes from whoever made the most of it, so that
    /// one player's heap never costs another their things.
    pub(crate) fn excess_litter(&self, room: Id) -> Vec<Id> {
        let everything = self.subtree(room);
        let most = self.limits.litter_per_room;
        if everything.len() <= most {
            return Vec::new();
        }
        let mut heaps: FxHashMap<Option<&Key>, Vec<Id>> = FxHashMap::default();
        for id in everything {
            if self[id].children().is_empty() && self.is_lying_about(id) {
                heaps
                    .entry(self[id].state().maker.as_ref().or(self.home_key(id)))
                    .or_default()
                    .push(id);
            }
        }
        // Each is ranked within its heap, what is on a table first, and the highest ranks go.
        let mut ranked = Vec::new();
        for heap in heaps.values_mut() {
            heap.sort_by_key(|&id| self.due(id, &Timer::Litter).map(Reverse));
            ranked.extend(heap.iter().copied().enumerate());
        }
        ranked.sort_unstable();
        ranked.into_iter().skip(most).map(|(_, id)| id).collect()
    }
}
