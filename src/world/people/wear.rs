//! Garments in layers: what goes where, what shows, and what hides a face.

use enumset::EnumSet;

use crate::english::{Noun, and_list};
use crate::grammar::Prep;
use crate::world::definition::{Placement, Position};
use crate::world::{CheckedMove, Guise, Id, Prox, Stowage, WearError, World};

/// A checked plan to put a garment on.
pub struct Dressing {
    garment: Id,
    placement: usize,
    link: CheckedMove,
    /// What comes off to make way, and where it goes.
    pub replaced: Vec<(Id, CheckedMove)>,
}

impl World {
    pub fn placement(&self, garment: Id) -> Option<&Placement> {
        let entity = &self[garment];
        entity
            .def
            .wear
            .get(entity.state().placement)
            .filter(|_| entity.family() == Some(Prep::WornBy))
    }

    pub fn outfit(&self, person: Id) -> impl Iterator<Item = (Id, &Placement)> {
        self[person]
            .children()
            .iter()
            .filter_map(|&child| Some((child, self.placement(child)?)))
    }

    /// The positions where the skin does not show.
    pub fn covered(&self, person: Id) -> EnumSet<Position> {
        self.outfit(person)
            .map(|(_, placement)| placement.covers())
            .sum()
    }

    pub fn blocked_positions(&self, person: Id) -> EnumSet<Position> {
        self.marks(person)
            .filter(|mark| mark.blocks)
            .map(|mark| mark.on)
            .sum()
    }

    /// Whether it is worn, and wholly beneath other garments.
    pub fn is_covered(&self, garment: Id) -> bool {
        let Some((own, wearer)) = self.placement(garment).zip(self[garment].parent()) else {
            return false;
        };
        let opaque = self
            .outfit(wearer)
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
            .outfit(wearer)
            .filter(|(other, outer)| *other != garment && blocks(outer));
        outer
            .max_by_key(|(other, outer)| (outer.level(), &self[*other].key))
            .map(|(other, _)| other)
    }

    /// The garment that must come off before this one can.
    pub fn holds_fast(&self, garment: Id) -> Option<Id> {
        self.outermost_over(self[garment].parent()?, garment, self.placement(garment)?)
    }

    /// Takes the first of `choices`, which are placements of the garment, that is free; or else the first
    /// that can be cleared.
    pub fn plan_dressing(
        &self,
        wearer: Id,
        garment: Id,
        choices: &[usize],
        agreed: &[Id],
    ) -> Result<Dressing, WearError> {
        let plans: Vec<_> = choices
            .iter()
            .map(|&choice| self.plan_placement(wearer, garment, choice, agreed))
            .collect();
        let best = plans
            .into_iter()
            .min_by_key(|plan| plan.as_ref().map_or(2, |plan| plan.replaced.len().min(1)));
        best.unwrap_or(Err(WearError::NotThere))
    }

    fn plan_placement(
        &self,
        wearer: Id,
        garment: Id,
        choice: usize,
        agreed: &[Id],
    ) -> Result<Dressing, WearError> {
        let placement = &self[garment].def.wear[choice];
        if !self.blocked_positions(wearer).is_disjoint(placement.on) {
            return Err(WearError::Wounded);
        }
        let clashing = self
            .outfit(wearer)
            .filter(|(other, worn)| *other != garment && worn.clashes_with(placement));
        let mut leaving: Vec<Id> = clashing.map(|(other, _)| other).collect();
        let blocker = self
            .outermost_over(wearer, garment, placement)
            .filter(|outer| !leaving.contains(outer));
        let held_fast = || {
            leaving
                .iter()
                .chain([&garment])
                .find_map(|&worn| self.holds_fast(worn))
        };
        if let Some(outer) = blocker.or_else(held_fast) {
            return Err(WearError::Covered(outer));
        }
        let link = self.checked(garment, Prox::new(Prep::WornBy, wearer), agreed)?;
        leaving.push(garment);
        let mut stowage = Stowage::new(self, wearer, &leaving);
        leaving.pop();
        let replaced = leaving
            .into_iter()
            .map(|old| Ok((old, self.plan_stowing(&mut stowage, old, agreed)?)));
        Ok(Dressing {
            garment,
            placement: choice,
            link,
            replaced: replaced.collect::<Result<_, _>>()?,
        })
    }

    /// Plans for `taker` to have a thing, which may be worn by them or by another.
    pub fn plan_taking(
        &self,
        taker: Id,
        thing: Id,
        leaving: &[Id],
        agreed: &[Id],
    ) -> Result<CheckedMove, WearError> {
        if let Some(outer) = self.holds_fast(thing) {
            return Err(WearError::Covered(outer));
        }
        self.plan_stowing(
            &mut Stowage::new(self, taker, &[leaving, &[thing]].concat()),
            thing,
            agreed,
        )
    }

    /// A hand or a pocket for something of a person's own that has lost its place on them.
    pub(in crate::world) fn checked_stowing(&self, person: Id, thing: Id) -> Option<CheckedMove> {
        self.plan_stowing(&mut Stowage::new(self, person, &[thing]), thing, &[person])
            .ok()
    }

    fn plan_stowing(
        &self,
        stowage: &mut Stowage,
        thing: Id,
        agreed: &[Id],
    ) -> Result<CheckedMove, WearError> {
        self.checked(
            thing,
            stowage
                .place_for(thing)
                .ok_or(WearError::NoPlaceFor(thing))?,
            agreed,
        )
    }

    pub fn checked(&self, thing: Id, prox: Prox, agreed: &[Id]) -> Result<CheckedMove, WearError> {
        self.check_link(thing, prox, agreed)
            .map_err(|unfit| WearError::Placement(thing, prox, unfit))
    }

    pub fn dress(&mut self, dressing: Dressing) {
        self.state_mut(dressing.garment).placement = dressing.placement;
        self.link(dressing.link);
        dressing
            .replaced
            .into_iter()
            .for_each(|(_, link)| self.link(link));
    }

    /// After a wound, or a change to the world files, lets fall whatever can no longer be worn or held.
    pub(in crate::world) fn settle_outfit(&mut self, person: Id) {
        let mut kept: Vec<Placement> = Vec::new();
        let mut worn: Vec<Id> = self.children_by(person, Prep::WornBy).collect();
        worn.retain(|&garment| match self.placement(garment) {
            Some(own) if !kept.iter().any(|other| other.clashes_with(own)) => {
                kept.push(*own);
                false
            }
            _ => true,
        });
        let mut misfits: Vec<Id> = self
            .children_by(person, Prep::HeldBy)
            .skip(self.hands(person))
            .collect();
        // Nobody carries what they could get into.
        misfits.extend(
            self.load(person)
                .into_iter()
                .filter(|&id| self[id].def.exit.is_some()),
        );
        for garment in worn {
            let choices: Vec<usize> = (0..self[garment].def.wear.len()).collect();
            match self
                .plan_dressing(person, garment, &choices, &[person])
                .ok()
                .filter(|dressing| dressing.replaced.is_empty())
            {
                Some(dressing) => self.dress(dressing),
                None => match self.checked_stowing(person, garment) {
                    Some(link) => self.link(link),
                    None => misfits.push(garment),
                },
            }
        }
        for thing in misfits {
            // What an absent player lets fall would lie unseen beneath them.
            let beside = if self[person].is_present() {
                Prox::new(Prep::CloseTo, person)
            } else {
                self.footing(person).1
            };
            match self.check_link(thing, beside, &[person]) {
                Ok(link) => self.link(link),
                Err(_) => self.settle_at(thing, beside),
            }
        }
        self.update_guise(person);
    }

    pub(in crate::world) fn update_guise(&mut self, person: Id) {
        let mut outfit: Vec<_> = self.outfit(person).collect();
        outfit.sort_by_key(|(garment, placement)| {
            (std::cmp::Reverse(placement.level()), &self[*garment].key)
        });
        let veil = outfit
            .iter()
            .find(|(_, placement)| placement.covers().contains(Position::Face));
        let figure = veil.map(|&(veil, _)| {
            let guise = |garment: Id| self[garment].def.extra.guise.as_deref();
            let showing = outfit
                .iter()
                .map(|(garment, _)| *garment)
                .filter(|&other| other != veil && !self.is_covered(other));
            let mut looks: Vec<&str> = [veil]
                .into_iter()
                .chain(showing)
                .filter_map(guise)
                .take(2)
                .collect();
            looks.dedup();
            let looks = if looks.is_empty() {
                String::new()
            } else {
                and_list(&looks) + " "
            };
            let mask = &self[veil].def.name;
            match guise(veil) {
                Some(_) => Noun::with(
                    &format!("{looks}figure"),
                    None,
                    None,
                    vec![mask.text().to_owned()],
                ),
                None => Noun::new(&format!("{looks}figure in {}", mask.indefinite())),
            }
        });
        let worn = outfit
            .iter()
            .map(|(garment, _)| &self[*garment].def.extra.disguise);
        let disguises = worn
            .chain(self.marks(person).map(|mark| &mark.disguise))
            .flatten();
        let disguise = disguises
            .max_by_key(|disguise| disguise.quality)
            .map(|best| (Noun::new(&best.appearance), best.quality));
        let guise =
            (figure.is_some() || disguise.is_some()).then(|| Box::new(Guise { figure, disguise }));
        if self.person(person).guise != guise {
            self.person_mut(person).guise = guise;
            self.shake_off(person);
            self.invalidate(self[person].node());
        }
    }
}
