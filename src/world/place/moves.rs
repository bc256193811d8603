//! The only writer of proxes. A new link is first checked, which yields a [`CheckedMove`], and making it cannot fail.
//! The consent gate is part of that check, so there is no way around it.

use crate::grammar::{Class, Prep};
use crate::world::definition::{Kind, Stance};
use crate::world::{Id, PlacementError, Prox, Shift, World};

/// A loose thing smaller than this, in litres, is too small to get on, in or under.
const SMALLEST_PERCH: f32 = 1.0;

/// How much more distinctive the active thing must be for the vector to flip.
const FLIP_RATIO: f32 = 4.0 / 3.0;

/// A link that has passed every check.
#[derive(Debug, Clone, Copy)]
#[must_use]
pub struct CheckedMove {
    child: Id,
    prox: Prox,
}

impl CheckedMove {
    pub fn prox(&self) -> Prox {
        self.prox
    }
}

impl World {
    /// `agreed` are the people who want this link: whoever acts, and whoever has accepted.
    pub fn check_link(
        &self,
        child: Id,
        prox: Prox,
        agreed: &[Id],
    ) -> Result<CheckedMove, PlacementError> {
        let prox = self.usual_form(prox);
        let load = self.load(child);
        if load.contains(&prox.parent) {
            return Err(PlacementError::Circle);
        }
        self.check_shape(child, prox, &load)?;
        if self[child].is_alive() {
            self.check_perch(child, prox)?;
        }
        self.check_room_for(&[child], prox)?;
        self.gate(child, prox, agreed)?;
        Ok(CheckedMove { child, prox })
    }

    /// As [`Self::check_link`], for an authored thing that goes back to its place, whether or not the lid is on.
    pub fn check_homecoming(
        &self,
        child: Id,
        prox: Prox,
        agreed: &[Id],
    ) -> Result<CheckedMove, PlacementError> {
        match self.check_link(child, prox, agreed) {
            Err(PlacementError::Closed) => self
                .gate(child, prox, agreed)
                .map(|()| CheckedMove { child, prox }),
            checked => checked,
        }
    }

    /// Whether a reaction may make one more thing there, or beside it if it will not fit.
    pub fn is_uncrowded(&self, prox: Prox) -> bool {
        let places = [self.usual_form(prox).parent]
            .into_iter()
            .chain(self.ancestors(prox.parent));
        places
            .into_iter()
            .all(|place| self[place].children().len() < self.limits.things_per_container)
    }

    /// The plainest near prox that something allows.
    pub fn beside(&self, parent: Id) -> Prox {
        let allowed = [Prep::Near, Prep::At, Prep::Beside, Prep::InFrontOf]
            .into_iter()
            .find(|&prep| self[parent].def.allows(prep));
        Prox::new(allowed.unwrap_or(Prep::Near), parent)
    }

    /// A room stands for its middle, and one is always *in* the middle and *at* the edge.
    fn usual_form(&self, prox: Prox) -> Prox {
        let parent = &self[prox.parent];
        match (parent.kind(), &parent.room) {
            (_, Some(room)) if prox.prep == Prep::AtTheEdgeOf => Prox::new(Prep::At, room.edge),
            (_, Some(room)) => Prox::new(Prep::In, room.middle),
            (Kind::Middle, _) => Prox::new(Prep::In, prox.parent),
            (Kind::Edge, _) => Prox::new(Prep::At, prox.parent),
            _ => prox,
        }
    }

    fn check_shape(&self, child: Id, prox: Prox, load: &[Id]) -> Result<(), PlacementError> {
        let parent = &self[prox.parent];
        if !parent.def.allows(prox.prep)
            || (self[child].is_alive() && !Self::can_be_stood(prox.prep))
        {
            return Err(PlacementError::Forbidden);
        }
        // Only what goes along can be linked to something that is itself being carried.
        if self[child].is_alive() || !self.carries(prox) {
            let mut carried = self
                .chain(prox.parent)
                .take_while(|(id, _)| self.goes_along(*id));
            if let Some((_, stowed)) =
                carried.find(|(_, prox)| prox.prep.class() == Class::Container)
            {
                return Err(PlacementError::Stowed(stowed.parent));
            }
        }
        let depth = |id: Id| self.chain(id).count();
        // Parents come first in a load, so its last is its deepest.
        let height = load
            .last()
            .map_or(0, |&deepest| depth(deepest) - depth(child));
        if depth(prox.parent) + 1 + height > self.limits.nesting_depth {
            return Err(PlacementError::TooDeep);
        }
        Ok(())
    }

    fn can_be_stood(prep: Prep) -> bool {
        !matches!(prep, Prep::HeldBy | Prep::WornBy | Prep::AttachedTo)
    }

    fn check_perch(&self, person: Id, prox: Prox) -> Result<(), PlacementError> {
        let def = &self[prox.parent].def;
        let family = prox.prep.family();
        if def.seats > 0 && matches!(family, Prep::On | Prep::In) {
            let others = self
                .sitters(prox.parent)
                .filter(|&sitter| sitter != person)
                .count();
            return if others < usize::from(def.seats) {
                Ok(())
            } else {
                Err(PlacementError::SeatsTaken)
            };
        }
        let tiny = def.kind == Kind::Thing && !def.fixed && def.bulk < SMALLEST_PERCH;
        if tiny && matches!(family, Prep::On | Prep::In | Prep::Under | Prep::Against) {
            return Err(PlacementError::TooSmall);
        }
        Ok(())
    }

    fn gate(&self, child: Id, prox: Prox, agreed: &[Id]) -> Result<(), PlacementError> {
        let needs = |person: Option<Id>| match person {
            Some(person) if !agreed.contains(&person) => Err(PlacementError::NeedsConsent(person)),
            _ => Ok(()),
        };
        needs(self.keeper_at(prox))?;
        if !self[child].is_alive() {
            return needs(self.keeper(child));
        }
        if self[prox.parent].is_alive() {
            needs(prox.prep.is_intimate().then_some(child))?;
        }
        // ConsentRule at what someone has dropped is standing near them.
        let Some(other) = self
            .keeper(prox.parent)
            .or(self[prox.parent].is_alive().then_some(prox.parent))
        else {
            return Ok(());
        };
        let objects =
            |owner: Id, to: Id| owner != to && !agreed.contains(&owner) && self.avoids(owner, to);
        match [(other, child), (child, other)]
            .into_iter()
            .find(|&(owner, to)| objects(owner, to))
        {
            Some((owner, _)) => Err(PlacementError::Avoided(owner)),
            None => Ok(()),
        }
    }

    /// Moves the child with all that goes along. Its other children take over its old prox.
    pub fn link(&mut self, CheckedMove { child, prox }: CheckedMove) {
        let old = self[child].prox();
        // Two people who only change how they are linked have not gone anywhere.
        let stays = old.is_some_and(|old| old.parent == prox.parent)
            && self[child].is_alive()
            && self[prox.parent].is_alive();
        if let Some(old) = old.filter(|_| !stays) {
            self.orphan_children(child, old);
        }
        self.relink(child, prox);
    }

    /// As [`Self::link`], unless the child is much the more distinctive. Then it takes the other's prox
    /// and becomes its parent.
    pub fn link_or_flip(&mut self, link: CheckedMove, agreed: &[Id]) {
        let CheckedMove {
            child: active,
            prox: Prox {
                prep,
                parent: fixture,
            },
        } = link;
        let loose = |id: Id| self[id].kind() == Kind::Thing && !self[id].def.fixed;
        let flipped = || {
            let converse = prep
                .converse()
                .filter(|&converse| self[active].def.allows(converse))?;
            let place = self[fixture]
                .prox()
                .filter(|_| loose(active) && loose(fixture))?;
            let tucked = self[place.parent].kind() != Kind::Middle
                && (place.prep.class() == Class::Container
                    || matches!(place.prep.family(), Prep::On | Prep::Under));
            let outshines = self[active].def.distinctiveness()
                > self[fixture].def.distinctiveness() * FLIP_RATIO;
            let depths = self
                .subtree(fixture)
                .into_iter()
                .map(|id| self.chain(id).count());
            let fits = depths.max() < Some(self.limits.nesting_depth);
            if !outshines || !fits || tucked || self.keeper(fixture).is_some() {
                None
            } else if place.parent == active {
                Some((None, converse))
            } else {
                Some((
                    Some(
                        self.check_link(active, place, agreed)
                            .ok()
                            .filter(|_| !self.is_under(fixture, active))?,
                    ),
                    converse,
                ))
            }
        };
        match flipped() {
            Some((taken, converse)) => {
                taken.into_iter().for_each(|taken| self.link(taken));
                self.relink(fixture, Prox::new(converse, active));
            }
            None => self.link(link),
        }
    }

    /// Has all that does not go along with `leaver` take over `old`.
    pub(in crate::world) fn orphan_children(&mut self, leaver: Id, old: Prox) {
        for carried in self.load(leaver) {
            let mut staying: Vec<Id> = self[carried]
                .children()
                .iter()
                .copied()
                .filter(|&id| !self.goes_along(id))
                .collect();
            if staying.len() > 1 {
                self.entities.move_to_back(carried, &staying);
            }
            staying.extend(self.entities.absent_children(carried));
            for orphan in staying {
                let (prox, was_on) = (
                    self.inheritance(orphan, old),
                    matches!(self[orphan].family(), Some(Prep::On | Prep::In)),
                );
                self.relink(orphan, prox);
                if was_on && self[orphan].is_alive() {
                    self.body_mut(orphan).stance = Stance::Standing;
                }
                self.find_feet(orphan);
            }
        }
    }

    /// The closest thing to `prox` that `heir` may have without anyone's consent: that prox, or
    /// else `near` its parent, or else the same again one level up.
    pub fn inheritance(&self, heir: Id, prox: Prox) -> Prox {
        let proxes = std::iter::once(prox).chain(self.chain(prox.parent).map(|(_, prox)| prox));
        // Leaving a keeper who has walked off needs no consent, but staying with one does.
        let leaving = self.keeper(heir);
        let fits = |prox: Prox| {
            let inheritable = !(self[heir].is_alive() && prox.prep.is_intimate())
                && self.keeper_at(prox).is_none();
            let clear =
                inheritable && self[prox.parent].is_present() && !self.is_under(prox.parent, heir);
            clear.then(|| self.check_link(heir, prox, leaving.as_slice()).ok())?
        };
        let found = proxes
            .flat_map(|prox| [prox, self.beside(prox.parent)])
            .find_map(fits);
        found.map_or_else(
            || self.usual_form(Prox::near(self[prox.parent].node())),
            |link| link.prox,
        )
    }

    /// Moves something to its [`Self::inheritance`] of a prox.
    pub fn settle_at(&mut self, heir: Id, prox: Prox) {
        let prox = self.inheritance(heir, prox);
        self.link(CheckedMove { child: heir, prox });
        self.find_feet(heir);
    }

    /// Ends closeness between two people. If `apart`, it ends the link altogether.
    pub fn part(&mut self, a: Id, b: Id, apart: bool) {
        let Some((child, prox)) = self.link_between(a, b) else {
            return;
        };
        if apart {
            let (_, footing) = self.footing(prox.parent);
            let prox = self.inheritance(child, footing);
            self.relink(child, prox);
        } else if prox.prep.is_intimate() {
            self.relink(child, Prox::near(prox.parent));
        }
        self.find_feet(child);
    }

    /// Someone whose support has gone stops leaning on it.
    fn find_feet(&mut self, id: Id) {
        let Some((person, prox)) = self[id].person().zip(self[id].prox()) else {
            return;
        };
        if person.body.stance == Stance::Leaning || !person.body.stance.allows(prox.prep) {
            self.body_mut(id).stance = Stance::Standing;
        }
    }

    /// Logs a player in or out. They keep their place, but neither their closeness nor their seat.
    pub fn set_present(&mut self, id: Id, present: bool) {
        let Some(prox) = self[id].prox() else { return };
        if present {
            if self.check_link(id, prox, &[id]).is_err() {
                self.settle_at(id, prox);
            }
        } else {
            self.orphan_children(id, prox);
            if self.keeper_at(prox).is_some() {
                self.settle_at(id, prox);
            }
            self.body_mut(id).graces.clear();
        }
        let (room, load) = (self[id].node(), self.load(id));
        load.iter().for_each(|&carried| self.leave_room(carried));
        self.body_mut(id).present = present;
        if let Some(place) = self[id].prox() {
            self.entities.link(id, place);
        }
        load.iter()
            .for_each(|&carried| self.enter_room(carried, room));
        self.person_mut(id).moves += 1;
        self.shifts.push(Shift {
            id,
            from: Some(prox),
            from_room: room,
        });
    }

    /// Changes one prox, with all beneath it, and has it saved.
    fn relink(&mut self, child: Id, prox: Prox) {
        let (from, from_room) = (self[child].prox(), self[child].node());
        if !self[child].state().moved {
            // From here on, the world files no longer say where any of these are.
            for id in self.descend(child, |id| !self[id].state().moved) {
                self.state_mut(id).moved = true;
            }
        }
        self.changed(child);
        self.attach(child, prox);
        if let Some(person) = &mut self.entities[child].person {
            (person.moves, person.linked) = (person.moves.wrapping_add(1), self.stamp);
        }
        self.shifts.push(Shift {
            id: child,
            from,
            from_room,
        });
        let worn = |prox: &Prox| prox.prep == Prep::WornBy;
        for wearer in [from, Some(prox)].into_iter().flatten().filter(worn) {
            self.update_guise(wearer.parent);
        }
    }

    /// Writes a link without a check. Beyond this file, that is only for one that was authored or saved.
    pub(in crate::world) fn attach(&mut self, child: Id, prox: Prox) {
        self.entities.link(child, prox);
        let (room, left) = (self[prox.parent].node(), self[child].node());
        let beneath = self.all_beneath(child);
        for id in [child].into_iter().chain(beneath) {
            if left != room {
                self.change_room(id, room);
            } else if self[id].bears_on_scene() {
                self.invalidate(room);
            }
        }
    }

    /// Leaves something nowhere, while world files are being laid over the world.
    pub(in crate::world) fn detach(&mut self, child: Id) {
        self.entities.unlink(child);
    }

    /// As [`Self::detach`], for all that hangs from something.
    pub(in crate::world) fn detach_children(&mut self, parent: Id) {
        self.entities.unlink_children(parent);
    }
}
