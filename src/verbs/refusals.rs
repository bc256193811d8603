//! Why something cannot be done, and what to do instead.

use super::Stage;
use crate::grammar::Prep;
use crate::world::{Id, PlacementError, Prox, WearError};

#[derive(Debug)]
pub struct Refusal {
    pub text: String,
    /// What a name might have meant, if it was ambiguous.
    pub(super) choices: Vec<Id>,
}

impl From<String> for Refusal {
    fn from(text: String) -> Self {
        Self {
            text,
            choices: Vec::new(),
        }
    }
}

impl From<&str> for Refusal {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

/// Typed words, cut short enough to be quoted back in one line.
pub(super) fn excerpt(typed: &str) -> String {
    const LONGEST: usize = 28;
    match typed.char_indices().nth(LONGEST) {
        Some((at, _)) => format!("{}...", &typed[..at]),
        None => typed.to_owned(),
    }
}

/// Refuses text that is longer than a limit, in characters.
pub(super) fn at_most(longest: usize, what: &str, text: &str) -> Result<(), Refusal> {
    match text.chars().count() {
        length if length > longest => Err(format!(
            "{what} can be up to {longest} characters long, and that is {length}."
        )
        .into()),
        _ => Ok(()),
    }
}

impl Stage {
    pub(super) fn refuse<T>(&self, me: Id, id: Id, template: &str) -> Result<T, Refusal> {
        Err(self.about(me, id, template).into())
    }

    pub(super) fn unfit(&self, me: Id, child: Id, prox: Prox, unfit: PlacementError) -> Refusal {
        let world = &self.world;
        let other = match unfit {
            PlacementError::Stowed(id)
            | PlacementError::TooHeavy(id)
            | PlacementError::NeedsConsent(id)
            | PlacementError::Avoided(id) => id,
            _ => prox.parent,
        };
        let template = match unfit {
            PlacementError::Circle if child == prox.parent => {
                "{it} cannot go {prep} {it.themself}."
            }
            PlacementError::Circle => {
                "{it} [be] carrying {place}, and so cannot go {prep} {place.them}. Separate them first."
            }
            PlacementError::Forbidden if world[child].is_alive() => {
                "You cannot get {prep} {place}. Try another preposition."
            }
            PlacementError::Forbidden if prox.prep.family() == Prep::In => {
                "{place} cannot hold anything. Try 'on' or 'near'."
            }
            PlacementError::Forbidden => "Nothing can go {prep} {place}. Try somewhere else.",
            PlacementError::TooDeep => {
                "Too much depends on {place} already, one thing on another. Try somewhere else."
            }
            PlacementError::Stowed(_) if world[other].is_alive() => {
                "{other} [have] {place}, which must be put down first."
            }
            PlacementError::Stowed(_) => "{place} [be] in {other}, and must be taken out first.",
            PlacementError::Closed => "{place} [be] closed. Open {place.them} first.",
            PlacementError::TooLong => "{it} will not fit into {place}.",
            PlacementError::TooSmall => "{place} [be] too small for that. Try 'approach' instead.",
            PlacementError::TooHeavy(_) if world[other].is_alive() => {
                "That is more than {other} can carry."
            }
            PlacementError::TooHeavy(_) => "{other} would not bear the weight.",
            PlacementError::TooMany => "There is no room for anything more {prep} {place}.",
            PlacementError::SeatsTaken => {
                "{place} [have] no room left. You could stand beside {place.them}."
            }
            PlacementError::NeedsConsent(_) => {
                "That would bring you too close to {other}. Approach {other.them} first."
            }
            PlacementError::Avoided(_) => "{other} [keep] {other.their} distance.",
        };
        let cast = [("it", child), ("place", prox.parent), ("other", other)];
        self.view(me)
            .phrase(template, &cast, &[("prep", prox.prep.text())])
            .into()
    }

    /// `bearer` is the person who was to wear or hold the thing.
    pub(super) fn hindered(&self, me: Id, bearer: Id, thing: Id, hindrance: WearError) -> Refusal {
        let (other, template) = match hindrance {
            WearError::Placement(thing, prox, unfit) => return self.unfit(me, thing, prox, unfit),
            WearError::NotThere => (thing, "{it} cannot be worn there."),
            WearError::Wounded => (thing, "{bearer} cannot wear {it} over such an injury."),
            WearError::Covered(outer) => {
                (outer, "{other} [be] in the way, and must come off first.")
            }
            WearError::NoPlaceFor(other) if bearer == me => (
                other,
                "Your hands are full, and nothing that you wear has room for {other}. Put something down first.",
            ),
            WearError::NoPlaceFor(other) => (other, "{bearer} [have] no hand free for {other}."),
        };
        self.view(me)
            .phrase(
                template,
                &[("it", thing), ("other", other), ("bearer", bearer)],
                &[],
            )
            .into()
    }
}
