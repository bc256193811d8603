//! Checking a move. The check yields a [`CheckedMove`], and making that cannot fail, so a command that needs several
//! gets them all before it makes any.

use crate::grammar::{Class, Prep};
use crate::world::definition::{Kind, Notice, Social, Stance};
use crate::world::{Consent, Id, PlacementError, Prox, World};

/// A loose thing smaller than this, in litres, is too small to get on, in or under.
const SMALLEST_PERCH: f32 = 1.0;

/// A move that has passed every check, consent included.
#[derive(Debug, Clone, Copy)]
#[must_use]
pub struct CheckedMove {
    child: Id,
    prox: Prox,
}

impl CheckedMove {
    /// What moves.
    pub fn child(&self) -> Id {
        self.child
    }

    /// Where it goes.
    pub fn prox(&self) -> Prox {
        self.prox
    }
}

impl World {
    pub(crate) fn check_move(
        &self,
        child: Id,
        prox: Prox,
        consent: Consent,
    ) -> Result<CheckedMove, PlacementError> {
        let prox = self.usual_form(prox);
        let load = self.load(child);
        self.check_fit(child, prox, &load)?;
        self.check_arrival(child, prox, consent)?;
        if !self.only_turns(child, prox, consent) {
            self.check_departure(child, &load, consent)?;
        }
        Ok(CheckedMove { child, prox })
    }

    /// A move to the closest thing to `prox` that needs nobody's leave. It fails only if the thing may not be moved.
    pub(crate) fn check_move_toward(
        &self,
        child: Id,
        prox: Prox,
        consent: Consent,
    ) -> Result<CheckedMove, PlacementError> {
        self.check_departure(child, &self.load(child), consent)?;
        Ok(CheckedMove {
            child,
            prox: self.inheritance(child, prox),
        })
    }

    /// As [`Self::check_move`], for an authored thing that goes back to its place, whether or not the lid is on.
    pub(crate) fn check_homecoming(
        &self,
        child: Id,
        prox: Prox,
    ) -> Result<CheckedMove, PlacementError> {
        let consent = Consent::of_builder(None);
        match self.check_move(child, prox, consent) {
            Err(PlacementError::Closed) => {
                self.check_arrival(child, prox, consent)?;
                self.check_departure(child, &self.load(child), consent)?;
                Ok(CheckedMove { child, prox })
            }
            checked => checked,
        }
    }

    /// Whether something could be in a prox, leaving aside its size and what is there already, which may be a secret.
    pub(crate) fn check_shape_only(&self, child: Id, prox: Prox) -> Result<(), PlacementError> {
        self.check_shape(child, self.usual_form(prox), &self.load(child))?;
        if self.shuts_in(prox) {
            Err(PlacementError::Closed)
        } else {
            Ok(())
        }
    }

    /// The closest thing to `prox` that `heir` may have without anyone's consent: that prox, or else `near` its
    /// parent, or else the same again one level up.
    pub(crate) fn inheritance(&self, heir: Id, prox: Prox) -> Prox {
        let load = self.load(heir);
        let above = self.chain(prox.parent).map(|(_, prox)| prox);
        for level in std::iter::once(prox).chain(above) {
            for candidate in [level, self.beside(level.parent)] {
                if self.can_inherit(heir, candidate, &load) {
                    return self.usual_form(candidate);
                }
            }
        }
        self.usual_form(Prox::near(self[prox.parent].node()))
    }

    fn can_inherit(&self, heir: Id, prox: Prox, load: &[Id]) -> bool {
        let is_intimate = self[heir].is_alive() && prox.prep.is_intimate();
        if is_intimate || !self[prox.parent].is_present() || self.is_under(prox.parent, heir) {
            return false;
        }
        if self.is_player(heir) && self.is_post(prox) {
            return false;
        }
        let prox = self.usual_form(prox);
        self.check_fit(heir, prox, load).is_ok()
            && self.check_arrival(heir, prox, Consent::NOBODY).is_ok()
    }

    /// Whether a place is not for guests: a builder says so, or a creature is stationed behind something there.
    pub(crate) fn is_post(&self, prox: Prox) -> bool {
        let parent = &self[prox.parent];
        let family = prox.prep.family();
        let mut listed = parent.def.extra.no_guests.iter();
        if listed.any(|prep| prep.family() == family) {
            return true;
        }
        let is_stationed = |&id: &Id| {
            self[id].kind() == Kind::Creature
                && self.home_key(id).and_then(|key| self.home(key)) == Some(prox)
        };
        family == Prep::Behind && parent.children().iter().any(is_stationed)
    }

    /// Nobody kneels above an altar, or stands under a table.
    pub(crate) fn allows_stance(&self, stance: Stance, prox: Prox) -> bool {
        let is_upright = matches!(stance, Stance::Standing | Stance::Leaning);
        let is_cramped = prox.prep.family() == Prep::Under && self[prox.parent].def.is_low();
        stance.allows(prox.prep) && !(is_upright && is_cramped)
    }

    /// The stance of someone who goes to a place without naming one.
    pub(crate) fn usual_stance(&self, prox: Prox) -> Stance {
        if prox.prep.family() == Prep::Under && self[prox.parent].def.is_low() {
            Stance::Crouching
        } else {
            Stance::Standing
        }
    }

    /// The stance of someone who goes to a place to do a social. They take a seat sitting, unless the social is a
    /// large one, as dancing is.
    pub(crate) fn stance_for(&self, social: &Social, prox: Prox) -> Stance {
        let is_seat =
            self[prox.parent].def.seats > 0 && matches!(prox.prep.family(), Prep::On | Prep::In);
        match social.stance {
            Some(stance) if self.allows_stance(stance, prox) => stance,
            _ if is_seat && social.notice < Notice::Significant => Stance::Sitting,
            _ if prox.prep == Prep::Against => Stance::Leaning,
            _ => self.usual_stance(prox),
        }
    }

    /// The plainest near prox that something allows.
    pub(crate) fn beside(&self, parent: Id) -> Prox {
        let plainest_first = [Prep::Near, Prep::At, Prep::Beside, Prep::InFrontOf];
        let allowed = plainest_first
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

    /// Whether it is the parent who moves, from one side of a companion to another.
    fn only_turns(&self, child: Id, prox: Prox, consent: Consent) -> bool {
        self[child].is_alive()
            && self[prox.parent].is_alive()
            && self[child].parent() == Some(prox.parent)
            && self.agrees(prox.parent, consent)
    }

    fn check_fit(&self, child: Id, prox: Prox, load: &[Id]) -> Result<(), PlacementError> {
        self.check_shape(child, prox, load)?;
        if self[child].is_alive() {
            self.check_perch(child, prox)?;
        }
        self.check_room_for(&[child], prox)
    }

    fn check_shape(&self, child: Id, prox: Prox, load: &[Id]) -> Result<(), PlacementError> {
        if load.contains(&prox.parent) {
            return Err(PlacementError::Circle);
        }
        let is_only_for_things =
            matches!(prox.prep, Prep::HeldBy | Prep::WornBy | Prep::AttachedTo);
        if !self[prox.parent].def.allows(prox.prep)
            || (self[child].is_alive() && is_only_for_things)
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

    fn check_perch(&self, person: Id, prox: Prox) -> Result<(), PlacementError> {
        let def = &self[prox.parent].def;
        let family = prox.prep.family();
        // A builder may perch a crow on a wall.
        if self.crosses_barrier(prox) && self.is_player(person) {
            return Err(PlacementError::Forbidden);
        }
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
        let is_tiny = def.kind == Kind::Thing && !def.fixed && def.bulk < SMALLEST_PERCH;
        if is_tiny && matches!(family, Prep::On | Prep::In | Prep::Under | Prep::Against) {
            return Err(PlacementError::TooSmall);
        }
        Ok(())
    }
}
