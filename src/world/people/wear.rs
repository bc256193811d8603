//! Garments in layers: what goes where, and what shows.

use enumset::EnumSet;

use crate::grammar::Prep;
use crate::world::definition::{Placement, Position};
use crate::world::{CheckedMove, Consent, Id, Prox, Stowage, WearError, World};

/// A checked plan to put a garment on.
pub struct Dressing {
    placement: usize,
    putting_on: CheckedMove,
    /// What comes off to make way.
    taking_off: Vec<CheckedMove>,
}

impl Dressing {
    /// Which of the garment's placements it takes.
    pub fn placement(&self) -> usize {
        self.placement
    }

    /// The garments that come off to make way.
    pub fn replaced(&self) -> impl Iterator<Item = Id> {
        self.taking_off.iter().map(CheckedMove::child)
    }
}

impl World {
    /// How a garment is worn, if it is.
    pub fn placement(&self, garment: Id) -> Option<&Placement> {
        let entity = &self[garment];
        if entity.family() != Some(Prep::WornBy) {
            return None;
        }
        entity.def.wear.get(entity.state().placement)
    }

    pub fn outfit(&self, person: Id) -> impl Iterator<Item = (Id, &Placement)> {
        self[person]
            .children()
            .iter()
            .filter_map(|&child| Some((child, self.placement(child)?)))
    }

    /// Their outfit, without what they only have a grip on.
    pub(crate) fn garments(&self, person: Id) -> impl Iterator<Item = (Id, &Placement)> {
        self.outfit(person)
            .filter(|(id, placement)| !self[*id].def.is_grip(placement))
    }

    /// Whether it must be taken off before it can be put down or handed over.
    pub fn is_worn(&self, id: Id) -> bool {
        self.placement(id)
            .is_some_and(|placement| !self[id].def.is_grip(placement))
    }

    /// How many hands something takes up where it is.
    pub(crate) fn hands_filled_by(&self, thing: Id) -> usize {
        match self.placement(thing) {
            Some(placement) if self[thing].def.is_grip(placement) => placement.on.len(),
            _ => usize::from(self[thing].family() == Some(Prep::HeldBy)),
        }
    }

    /// All that someone holds, or has a grip on.
    pub(crate) fn in_hands(&self, person: Id) -> impl Iterator<Item = Id> {
        let children = self[person].children().iter().copied();
        children.filter(|&id| self.hands_filled_by(id) > 0)
    }

    /// The positions where the skin does not show.
    pub(crate) fn covered(&self, person: Id) -> EnumSet<Position> {
        self.garments(person)
            .map(|(_, placement)| placement.covers())
            .sum()
    }

    pub(crate) fn blocked_positions(&self, person: Id) -> EnumSet<Position> {
        self.marks(person)
            .filter(|mark| mark.blocks)
            .map(|mark| mark.on)
            .sum()
    }

    /// Whether it is worn, and wholly beneath other garments.
    pub(crate) fn is_covered(&self, garment: Id) -> bool {
        let (Some(own), Some(wearer)) = (self.placement(garment), self[garment].parent()) else {
            return false;
        };
        if self[garment].def.is_grip(own) {
            return false;
        }
        let opaque = self
            .garments(wearer)
            .filter(|(other, placement)| *other != garment && !placement.sheer);
        let hidden: EnumSet<Position> = opaque.map(|(_, outer)| outer.over(own)).sum();
        !hidden.is_empty() && hidden.is_superset(own.on)
    }

    fn outermost_over(&self, wearer: Id, garment: Id, placement: &Placement) -> Option<Id> {
        // Two garments of one level may each hide a part of the other, and neither must then hold the other fast.
        let blocks = |outer: &Placement| {
            !outer.over(placement).is_empty() && placement.over(outer).is_empty()
        };
        let outer = self
            .garments(wearer)
            .filter(|(other, outer)| *other != garment && blocks(outer));
        outer
            .max_by_key(|(other, outer)| (outer.level(), &self[*other].key))
            .map(|(other, _)| other)
    }

    /// The garment that must come off before this one can.
    fn holds_fast(&self, garment: Id) -> Option<Id> {
        self.outermost_over(self[garment].parent()?, garment, self.placement(garment)?)
    }

    /// Takes the first of `choices`, which are placements of the garment, that is free; or else the first that can
    /// be cleared.
    pub(crate) fn plan_dressing(
        &self,
        wearer: Id,
        garment: Id,
        choices: &[usize],
        consent: Consent,
    ) -> Result<Dressing, WearError> {
        let mut by_clearing = None;
        let mut first_error = None;
        for &choice in choices {
            match self.plan_placement(wearer, garment, choice, consent) {
                Ok(dressing) if dressing.taking_off.is_empty() => return Ok(dressing),
                Ok(dressing) => _ = by_clearing.get_or_insert(dressing),
                Err(error) => _ = first_error.get_or_insert(error),
            }
        }
        by_clearing.ok_or(first_error.unwrap_or(WearError::NotThere))
    }

    fn plan_placement(
        &self,
        wearer: Id,
        garment: Id,
        choice: usize,
        consent: Consent,
    ) -> Result<Dressing, WearError> {
        let placement = &self[garment].def.wear[choice];
        if !self.blocked_positions(wearer).is_disjoint(placement.on) {
            return Err(WearError::Wounded);
        }
        let in_its_place = self
            .outfit(wearer)
            .filter(|(other, worn)| *other != garment && worn.clashes_with(placement));
        let clashing: Vec<Id> = in_its_place.map(|(other, _)| other).collect();
        let leaving = [&clashing[..], &[garment]].concat();
        let over_its_place = self
            .outermost_over(wearer, garment, placement)
            .filter(|outer| !clashing.contains(outer));
        if let Some(outer) =
            over_its_place.or_else(|| leaving.iter().find_map(|&worn| self.holds_fast(worn)))
        {
            return Err(WearError::Covered(outer));
        }
        let putting_on = self.check_bearing(garment, Prox::new(Prep::WornBy, wearer), consent)?;
        let mut stowage = Stowage::new(self, wearer, &leaving);
        if self[garment].def.is_grip(placement) && !stowage.fill_hands(placement.on.len()) {
            return Err(WearError::NoPlaceFor(garment));
        }
        let mut taking_off = Vec::new();
        for old in clashing {
            taking_off.push(self.plan_stowing(&mut stowage, old, consent)?);
        }
        Ok(Dressing {
            placement: choice,
            putting_on,
            taking_off,
        })
    }

    /// Plans for `taker` to have a thing, which may be worn by them or by another. `leaving` are those of their
    /// things that they give up for it.
    pub(crate) fn plan_taking(
        &self,
        taker: Id,
        thing: Id,
        leaving: &[Id],
        consent: Consent,
    ) -> Result<CheckedMove, WearError> {
        if let Some(outer) = self.holds_fast(thing) {
            return Err(WearError::Covered(outer));
        }
        let mut stowage = Stowage::new(self, taker, &[leaving, &[thing]].concat());
        self.plan_stowing(&mut stowage, thing, consent)
    }

    /// A hand or a pocket for something of a person's own that has lost its place on them.
    pub(in crate::world) fn checked_stowing(&self, person: Id, thing: Id) -> Option<CheckedMove> {
        self.plan_stowing(
            &mut Stowage::new(self, person, &[thing]),
            thing,
            Consent::of_one(person),
        )
        .ok()
    }

    fn plan_stowing(
        &self,
        stowage: &mut Stowage,
        thing: Id,
        consent: Consent,
    ) -> Result<CheckedMove, WearError> {
        let prox = stowage
            .place_for(thing)
            .ok_or(WearError::NoPlaceFor(thing))?;
        self.check_bearing(thing, prox, consent)
    }

    /// As [`Self::check_move`], with the error in the terms of wearing and carrying.
    pub(crate) fn check_bearing(
        &self,
        thing: Id,
        prox: Prox,
        consent: Consent,
    ) -> Result<CheckedMove, WearError> {
        self.check_move(thing, prox, consent)
            .map_err(|error| WearError::Placement(thing, prox, error))
    }

    pub(crate) fn dress(&mut self, dressing: Dressing) {
        self.state_mut(dressing.putting_on.child()).placement = dressing.placement;
        self.make_move(dressing.putting_on);
        for checked in dressing.taking_off {
            self.make_move(checked);
        }
    }

    /// After a wound, or a change to the world files, lets fall whatever can no longer be worn or held.
    pub(in crate::world) fn settle_outfit(&mut self, person: Id) {
        let consent = Consent::of_one(person);
        let mut falling: Vec<Id> = self
            .children_by(person, Prep::HeldBy)
            .skip(self.hands(person))
            .collect();
        // Nobody carries what they could get into.
        falling.extend(
            self.load(person)
                .into_iter()
                .filter(|&id| self[id].def.exit.is_some()),
        );
        for garment in self.ill_fitting(person) {
            let choices: Vec<usize> = (0..self[garment].def.wear.len()).collect();
            if let Ok(dressing) = self.plan_dressing(person, garment, &choices, consent)
                && dressing.taking_off.is_empty()
            {
                self.dress(dressing);
            } else if let Some(checked) = self.checked_stowing(person, garment) {
                self.make_move(checked);
            } else {
                falling.push(garment);
            }
        }
        for thing in falling {
            // What an absent player lets fall would lie unseen beneath them.
            let beside = if self[person].is_present() {
                Prox::new(Prep::CloseTo, person)
            } else {
                self.footing(person).1
            };
            match self.check_move(thing, beside, consent) {
                Ok(checked) => self.make_move(checked),
                Err(_) => self.settle_at(thing, beside),
            }
        }
        self.update_guise(person);
    }

    /// The worn garments that have no such placement, or whose placement an earlier one has.
    fn ill_fitting(&self, person: Id) -> Vec<Id> {
        let mut taken: Vec<&Placement> = Vec::new();
        let mut ill_fitting = Vec::new();
        for garment in self.children_by(person, Prep::WornBy) {
            match self.placement(garment) {
                Some(own) if !taken.iter().any(|other| other.clashes_with(own)) => taken.push(own),
                _ => ill_fitting.push(garment),
            }
        }
        ill_fitting
    }
}
