//! Making a move, with all that follows for those who are left behind. Only this file has the tree change a link.

use crate::grammar::{Class, Prep};
use crate::world::definition::{Def, Kind, Stance};
use crate::world::{CheckedMove, Consent, Id, Prox, Shift, World};

/// How much more distinctive the active thing must be for the vector to flip.
const FLIP_RATIO: f32 = 4.0 / 3.0;

/// Between two of a kind one adjective is enough, so that a silver spoon outshines a spoon.
fn outshines(one: &Def, other: &Def) -> bool {
    let is_finer_of_a_kind = one.name.head() == other.name.head()
        && other.name.adjectives() == 0
        && one.name.adjectives() > 0;
    let margin = if is_finer_of_a_kind { 1.0 } else { FLIP_RATIO };
    one.distinctiveness() > other.distinctiveness() * margin
}

impl World {
    /// Moves the child with all that goes along. Its other children take over its old prox.
    pub(crate) fn make_move(&mut self, checked: CheckedMove) {
        self.move_to(checked.child(), checked.prox());
    }

    /// As [`Self::make_move`], for someone who gets up from a seat. Those who are only at their side stay so.
    pub(crate) fn make_move_in_company(&mut self, checked: CheckedMove) {
        let riser = checked.child();
        let mut company = Vec::new();
        if self[riser].parent() == Some(checked.prox().parent) {
            company.extend(self[riser].children().iter().copied().filter(|&id| {
                self[id].is_alive() && self[id].family().is_some_and(Prep::is_side_by_side)
            }));
        }
        if let Some(old) = self[riser].prox() {
            self.orphan_children_but(riser, old, &company);
        }
        self.relink(riser, checked.prox());
    }

    /// As [`Self::make_move`], unless the child is much the more distinctive. Then it takes the other's prox and
    /// becomes its parent.
    pub(crate) fn make_move_or_flip(&mut self, checked: CheckedMove, consent: Consent) {
        let active = checked.child();
        let fixture = checked.prox().parent;
        let (Some(converse), Some(place)) = (self.flipped_prep(checked), self[fixture].prox())
        else {
            return self.make_move(checked);
        };
        if place.parent != active {
            match self.check_move(active, place, consent) {
                Ok(taken) if !self.is_under(fixture, active) => self.make_move(taken),
                _ => return self.make_move(checked),
            }
        }
        self.relink(fixture, Prox::new(converse, active));
    }

    /// The preposition that the parent would have to the child, if the two should change places.
    fn flipped_prep(&self, checked: CheckedMove) -> Option<Prep> {
        let active = checked.child();
        let fixture = checked.prox().parent;
        let converse = checked.prox().prep.converse()?;
        let place = self[fixture].prox()?;
        let is_loose = |id: Id| self[id].kind() == Kind::Thing && !self[id].def.fixed;
        let is_tucked = self[place.parent].kind() != Kind::Middle
            && (place.prep.class() == Class::Container
                || matches!(place.prep.family(), Prep::On | Prep::Under));
        let outshines = outshines(&self[active].def, &self[fixture].def);
        if !is_loose(active)
            || !is_loose(fixture)
            || is_tucked
            || !outshines
            || self.keeper(fixture).is_some()
        {
            return None;
        }
        let deepest = self.all_beneath(fixture).last().copied().unwrap_or(fixture);
        let fits = self.chain(deepest).count() < self.limits.nesting_depth;
        (fits && self[active].def.allows(converse)).then_some(converse)
    }

    /// Moves something to its [`Self::inheritance`] of a prox, because it cannot stay where it is.
    pub(in crate::world) fn settle_at(&mut self, heir: Id, prox: Prox) {
        self.move_to(heir, self.inheritance(heir, prox));
        self.find_feet(heir);
    }

    fn move_to(&mut self, child: Id, prox: Prox) {
        if let Some(old) = self[child].prox() {
            // Two people who only change how they are linked have not gone anywhere.
            let stays =
                old.parent == prox.parent && self[child].is_alive() && self[prox.parent].is_alive();
            if !stays {
                self.orphan_children(child, old);
            }
        }
        self.relink(child, prox);
    }

    /// Has all that does not go along with `leaver` take over `old`.
    pub(in crate::world) fn orphan_children(&mut self, leaver: Id, old: Prox) {
        self.orphan_children_but(leaver, old, &[]);
    }

    fn orphan_children_but(&mut self, leaver: Id, old: Prox, kept: &[Id]) {
        for carried in self.load(leaver) {
            let mut staying: Vec<Id> = self[carried]
                .children()
                .iter()
                .copied()
                .filter(|&id| !self.goes_along(id) && !kept.contains(&id))
                .collect();
            if staying.len() > 1 {
                self.entities.move_to_back(carried, &staying);
            }
            staying.extend(self.entities.absent_children(carried));
            for orphan in staying {
                let was_borne = self[orphan].is_on_or_in();
                self.relink(orphan, self.inheritance(orphan, old));
                if was_borne && self[orphan].is_alive() {
                    self.body_mut(orphan).set_posture(Stance::Standing);
                }
                self.find_feet(orphan);
            }
        }
    }

    /// Ends closeness between two people, who are then near.
    pub(crate) fn end_closeness(&mut self, a: Id, b: Id) {
        if let Some((child, prox)) = self.link_between(a, b)
            && prox.prep.is_intimate()
        {
            self.relink(child, Prox::near(prox.parent));
            self.find_feet(child);
        }
    }

    /// Ends any link between two people, and has each step away from what the other has dropped.
    pub(crate) fn separate(&mut self, a: Id, b: Id) {
        if let Some((child, prox)) = self.link_between(a, b) {
            let (_, footing) = self.footing(prox.parent);
            self.relink(child, self.inheritance(child, footing));
            self.find_feet(child);
        }
        for (keeper, lingerer) in [(a, b), (b, a)] {
            if self[lingerer]
                .parent()
                .is_some_and(|parent| self.keeper(parent) == Some(keeper))
            {
                let (_, footing) = self.footing(keeper);
                self.settle_at(lingerer, footing);
            }
        }
    }

    /// Sets down beside a vehicle all who logged out in it, since they cannot agree to a journey.
    pub(crate) fn leave_absent_behind(&mut self, vehicle: Id) {
        let Some(inside) = self.far_end(vehicle) else {
            return;
        };
        let (_, footing) = self.footing(vehicle);
        for id in self.all_beneath(self[inside].node()) {
            if !self[id].is_present() {
                self.settle_at(id, footing);
                self.body_mut(id).set_posture(Stance::Standing);
            }
        }
    }

    /// Someone whose support has gone stops leaning on it.
    fn find_feet(&mut self, id: Id) {
        let (Some(person), Some(prox)) = (self[id].person(), self[id].prox()) else {
            return;
        };
        if person.body.stance == Stance::Leaning || !person.body.stance.allows(prox.prep) {
            self.body_mut(id).set_posture(Stance::Standing);
        }
    }

    /// Logs a player in or out. They keep their place, but neither their closeness nor their seat.
    pub(crate) fn set_present(&mut self, id: Id, present: bool) {
        let Some(prox) = self[id].prox() else { return };
        if present {
            if self.check_move(id, prox, Consent::of_one(id)).is_err() {
                self.settle_at(id, prox);
            }
        } else {
            self.orphan_children(id, prox);
            if self.keeper_at(prox).is_some() {
                self.settle_at(id, prox);
            }
            self.body_mut(id).graces.clear();
            self.person_mut(id).drivers.clear();
        }
        let room = self[id].node();
        let load = self.load(id);
        for &carried in &load {
            self.leave_room(carried);
        }
        self.body_mut(id).present = present;
        if let Some(place) = self[id].prox() {
            // The tree lists the absent apart.
            self.entities.link(id, place);
        }
        for &carried in &load {
            self.enter_room(carried, room);
        }
        self.shifts.push(Shift {
            id,
            from: Some(prox),
            from_room: room,
        });
    }

    /// Changes one prox, with all beneath it, and has it saved.
    fn relink(&mut self, child: Id, prox: Prox) {
        let from = self[child].prox();
        let from_room = self[child].node();
        if !self[child].state().moved {
            // From here on, the world files no longer say where any of these are.
            for id in self.descend(child, |id| !self[id].state().moved) {
                self.state_mut(id).moved = true;
            }
        }
        self.changed(child);
        self.attach(child, prox);
        self.shifts.push(Shift {
            id: child,
            from,
            from_room,
        });
        for end in [from, Some(prox)].into_iter().flatten() {
            if end.prep == Prep::WornBy {
                self.update_guise(end.parent);
            }
        }
    }

    /// Writes a link without a check. Beyond this file, that is only for one that was authored or saved.
    pub(in crate::world) fn attach(&mut self, child: Id, prox: Prox) {
        self.entities.link(child, prox);
        let room = self[prox.parent].node();
        let changes_room = self[child].node() != room;
        for id in std::iter::once(child).chain(self.all_beneath(child)) {
            if changes_room {
                self.change_room(id, room);
            } else {
                self.invalidate_around(id);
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
