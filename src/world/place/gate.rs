//! The one consent gate. Every checked move passes it twice: for the place that is left, and the place that is taken.

use crate::world::definition::Kind;
use crate::world::{Consent, Id, PlacementError, Prox, World};

impl World {
    /// Whether all agree who must, for something to be moved at all. `load` is it and all that goes along.
    pub(super) fn check_departure(
        &self,
        child: Id,
        load: &[Id],
        consent: Consent,
    ) -> Result<(), PlacementError> {
        if self[child].is_alive() {
            return self.require(child, consent);
        }
        if let Some(keeper) = self.objecting_keeper(child, consent) {
            return Err(PlacementError::NeedsConsent(keeper));
        }
        let aboard = self.objecting_riders(load, consent).next();
        match aboard.or_else(|| self.objecting_passengers(child, consent).first().copied()) {
            Some(rider) => Err(PlacementError::Occupied(rider)),
            None => Ok(()),
        }
    }

    /// Whether all agree who must, for something to be in a prox.
    pub(super) fn check_arrival(
        &self,
        child: Id,
        prox: Prox,
        consent: Consent,
    ) -> Result<(), PlacementError> {
        if let Some(keeper) = self.keeper_at(prox) {
            self.require(keeper, consent)?;
        }
        if !self[child].is_alive() {
            return Ok(());
        }
        let other = if self[prox.parent].is_alive() {
            if prox.prep.is_intimate() {
                self.require(child, consent)?;
            }
            prox.parent
        } else {
            // Standing at what someone has dropped is standing near them.
            let Some(keeper) = self.keeper(prox.parent) else {
                return Ok(());
            };
            keeper
        };
        for (owner, comer) in [(other, child), (child, other)] {
            if owner != comer && !self.agrees(owner, consent) && self.avoids(owner, comer) {
                return Err(PlacementError::Avoided(owner));
            }
        }
        Ok(())
    }

    /// Whoever has a thing in their keeping and has not agreed to its being handled. To be close to someone is
    /// leave to handle what they have dropped.
    pub(crate) fn objecting_keeper(&self, thing: Id, consent: Consent) -> Option<Id> {
        let keeper = self.keeper(thing)?;
        let is_shared = self.carrier(thing).is_none()
            && consent
                .people()
                .any(|person| self.are_close(person, keeper));
        (!self.agrees(keeper, consent) && !is_shared).then_some(keeper)
    }

    /// The players who are on or in any of these things, and have not agreed to their being moved.
    pub(crate) fn objecting_riders(
        &self,
        things: &[Id],
        consent: Consent,
    ) -> impl Iterator<Item = Id> {
        let children = things
            .iter()
            .flat_map(|&thing| self[thing].children())
            .copied();
        children.filter(move |&child| {
            self.is_player(child)
                && self[child].is_on_or_in()
                && !consent.is_a_builders()
                && !self.agrees(child, consent)
        })
    }

    /// The players inside an enterable thing who have not agreed to its being driven off.
    pub(crate) fn objecting_passengers(&self, vehicle: Id, consent: Consent) -> Vec<Id> {
        let goes_by_itself = consent.is_a_builders() || self.agrees(vehicle, consent);
        if goes_by_itself || self[vehicle].kind() != Kind::Thing {
            return Vec::new();
        }
        let Some(inside) = self.far_end(vehicle) else {
            return Vec::new();
        };
        let mut objecting = Vec::new();
        for &passenger in &self.room(self[inside].node()).people {
            let is_trusted = |driver: Id| {
                self.person(passenger).drivers.contains(&driver)
                    && !self.has_turned_from(passenger, driver)
            };
            if self.is_player(passenger)
                && !self.agrees(passenger, consent)
                && !consent.people().any(is_trusted)
            {
                objecting.push(passenger);
            }
        }
        // Whoever is shut in something aboard has agreed to no driver.
        for stowaway in self.players_aboard(vehicle) {
            let room = self[stowaway].node();
            if room != self[inside].node()
                && room != self[vehicle].node()
                && !self.agrees(stowaway, consent)
            {
                objecting.push(stowaway);
            }
        }
        objecting
    }

    /// The players who would go along with a thing: on it, inside it, or inside a wardrobe that it carries.
    pub(crate) fn players_aboard(&self, traveller: Id) -> Vec<Id> {
        let mut players = Vec::new();
        if self[traveller].is_alive() {
            return players;
        }
        let mut holds = vec![traveller];
        while let Some(hold) = holds.pop() {
            for id in self.subtree(hold) {
                if self.is_player(id) {
                    let is_aboard = hold != traveller || self[id].is_on_or_in();
                    if is_aboard && self[id].is_present() {
                        players.push(id);
                    }
                } else if self[id].kind() == Kind::Thing
                    && let Some(inside) = self.far_end(id)
                {
                    holds.push(self[inside].node());
                }
            }
        }
        players
    }

    pub(super) fn agrees(&self, person: Id, consent: Consent) -> bool {
        consent.people().any(|agreed| agreed == person)
            || (consent.is_a_builders() && self[person].kind() == Kind::Creature)
    }

    fn require(&self, person: Id, consent: Consent) -> Result<(), PlacementError> {
        if self.agrees(person, consent) {
            Ok(())
        } else {
            Err(PlacementError::NeedsConsent(person))
        }
    }
}
