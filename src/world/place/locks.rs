//! Locks, and what works them.

use crate::grammar::Prep;
use crate::world::definition::Lid;
use crate::world::{Id, Origin, World};

/// What someone works a lock with.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Means {
    Key(Id),
    /// A bolt on their side of a door.
    Bolt,
    /// Whatever a person can be inside unlocks from within.
    Catch,
}

impl World {
    /// The end of a door on which its keys are written.
    fn lock_case(&self, id: Id) -> Id {
        match (&self[id].def.exit, self.far_end(id)) {
            (Some(exit), Some(first)) if exit.is_second_end => first,
            _ => id,
        }
    }

    pub(crate) fn has_keyhole(&self, id: Id) -> bool {
        !self[self.lock_case(id)].def.extra.keys.is_empty()
    }

    pub(crate) fn has_bolt(&self, id: Id) -> bool {
        self[id].def.exit.as_ref().is_some_and(|exit| exit.has_bolt)
    }

    /// Whether a thing works a lock. A restocked copy of a key is as good as the first.
    pub(crate) fn fits_lock(&self, key: Id, lock: Id) -> bool {
        let case = self.lock_case(lock);
        let home = self.home_key(case).unwrap_or(&self[self[case].node()].key);
        self[case].def.extra.keys.iter().any(|name| {
            let scopes = home.rmatch_indices('/').map(|(at, _)| &home[..=at]);
            let written = scopes
                .chain([""])
                .find_map(|scope| self.authored(&format!("{scope}{name}")));
            match written {
                Some(entry) if !entry.def.kind.is_node() => self.home_key(key) == Some(&entry.key),
                _ => self.is_like(key, name),
            }
        })
    }

    /// Whether a thing was made from a prototype or written as like it, at any remove.
    pub(crate) fn is_like(&self, id: Id, prototype: &str) -> bool {
        if matches!(&self[id].state().origin, Origin::Prototype(own) if own == prototype) {
            return true;
        }
        let prototypes = &self.library().prototypes;
        let mut models = std::iter::successors(self[id].def.like.as_deref(), |&model| {
            prototypes.get(model)?.like.as_deref()
        });
        models.any(|model| model == prototype)
    }

    /// Whether it is of that prototype, has nothing in it, and is not the only one of its kind.
    pub(crate) fn is_empty_vessel(&self, id: Id, prototype: &str) -> bool {
        let extra = &self[id].def.extra;
        self.is_like(id, prototype)
            && extra.fare.is_none()
            && self.load(id).len() == 1
            && (self.is_made(id) || extra.restocks.is_some())
    }

    /// A key that someone has about them, unless it is itself locked away.
    pub(crate) fn key_for(&self, me: Id, lock: Id) -> Option<Id> {
        if !self.has_keyhole(lock) {
            return None;
        }
        let is_at_hand = |id: Id| {
            let is_locked_away = self[id]
                .prox()
                .is_some_and(|prox| self.shuts_in(prox) && self[prox.parent].is_locked());
            self.goes_along(id) && !is_locked_away
        };
        let carried = self.descend(me, is_at_hand);
        carried[1..]
            .iter()
            .copied()
            .find(|&id| self.fits_lock(id, lock))
    }

    pub(crate) fn means_to_lock(&self, me: Id, lock: Id) -> Option<Means> {
        if self.has_bolt(lock) {
            return Some(Means::Bolt);
        }
        self.key_for(me, lock).map(Means::Key)
    }

    pub(crate) fn means_to_unlock(&self, me: Id, lock: Id) -> Option<Means> {
        let is_inner_door =
            self.far_end(lock).is_some() && self.far_end(lock) == self.host(self[lock].node());
        let is_in_it = self[lock].def.container.is_some()
            && self
                .chain(me)
                .any(|(_, prox)| prox.parent == lock && prox.prep.family() == Prep::In);
        if (is_inner_door || is_in_it) && !self.has_bolt(lock) {
            return Some(Means::Catch);
        }
        self.means_to_lock(me, lock)
    }

    /// Whether a player has bolted the other side of a door and nobody is left there, or in a room off it. Such a bolt
    /// gives way, or else one player could close a room for good.
    pub(crate) fn is_bolt_abandoned(&self, door: Id) -> bool {
        let Some(far_end) = self.far_end(door) else {
            return false;
        };
        if !self[far_end].state().is_bolted || self[door].def.lid() == Some(Lid::Locked) {
            return false;
        }
        let beyond = self[far_end].node();
        let mut rooms = self.neighbours(beyond).chain([beyond]);
        rooms.all(|room| room == self[door].node() || self.room(room).players == 0)
    }

    /// The closed door that someone has an ear to.
    pub(crate) fn door_at_ear(&self, id: Id) -> Option<Id> {
        if !self[id].person()?.body.is_eavesdropping {
            return None;
        }
        let door = self.attention(id)?;
        (self[id].parent() == Some(door) && self[door].is_closed()).then_some(door)
    }

    /// Whether it is a closed door or window between two rooms, and not that of a wardrobe or a carriage.
    pub(crate) fn is_closed_between_rooms(&self, id: Id) -> bool {
        self[id].is_closed()
            && self[id].kind().is_detail()
            && self
                .far_end(id)
                .is_some_and(|end| self[end].kind().is_detail())
    }
}
