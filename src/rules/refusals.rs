//! Why something cannot go somewhere, and what to do instead.

use crate::context::Context;
use crate::grammar::Prep;
use crate::resolve::Refusal;
use crate::world::{Id, PlacementError, Prox, WearError};

pub(super) fn cannot_place(
    context: &Context,
    me: Id,
    child: Id,
    prox: Prox,
    error: PlacementError,
) -> Refusal {
    use PlacementError::*;
    let world = &context.world;
    let other = match error {
        Stowed(id) | TooHeavy(id) | NeedsConsent(id) | Avoided(id) | Occupied(id) => id,
        _ => prox.parent,
    };
    let template = match error {
        Circle if child == prox.parent => "{it} cannot go {prep} {it.themself}.",
        Circle if child == me => "You would have to put {place} down first.",
        Circle => {
            "{it} [be] carrying {place}, and so cannot go {prep} {place.them}. Separate them first."
        }
        Forbidden if world[child].is_alive() => {
            "You cannot get {prep} {place}. Try somewhere else."
        }
        Forbidden if prox.prep.family() == Prep::In && world[prox.parent].is_alive() => {
            "Nothing can go in {place}. 'give' would offer {it}."
        }
        Forbidden if prox.prep.family() == Prep::In => {
            "{place} cannot hold anything. Try 'on' or 'near'."
        }
        Forbidden => "Nothing can go {prep} {place}. Try somewhere else.",
        TooDeep => "Too much depends on {place} already, one thing on another. Try somewhere else.",
        Stowed(_) if world[other].is_alive() => {
            "{other} [have] {place}, which must be put down first."
        }
        Stowed(_) => "{place} [be] in {other}, and must be taken out first.",
        Closed => "{place} [be] closed. Open {place.them} first.",
        TooLong => "{it} will not fit into {place}.",
        TooSmall => "{place} [be] too small for that. Try 'approach' instead.",
        TooHeavy(_) if world[other].is_alive() => "That is more than {other} can carry.",
        TooHeavy(_) => "{other} would not bear the weight.",
        TooMany => "There is no room for anything more {prep} {place}.",
        SeatsTaken => "{place} [have] no room left. You could stand beside {place.them}.",
        NeedsConsent(_) => {
            "That would bring you too close to {other}. Approach {other.them} first."
        }
        Avoided(_) => "{other} [keep] {other.their} distance.",
        Occupied(_) => "You cannot move {it} without moving {other} too.",
    };
    let cast = [("it", child), ("place", prox.parent), ("other", other)];
    context
        .view(me)
        .phrase(template, &cast, &[("prep", prox.prep.text())])
        .into()
}

/// `bearer` is the person who was to wear or hold the thing.
pub(super) fn cannot_bear(
    context: &Context,
    me: Id,
    bearer: Id,
    thing: Id,
    error: WearError,
) -> Refusal {
    let (other, template) = match error {
        WearError::Placement(thing, prox, error) => {
            return cannot_place(context, me, thing, prox, error);
        }
        WearError::NotThere => (thing, "{it} cannot be worn there."),
        WearError::Wounded => (thing, "{bearer} cannot wear {it} over such an injury."),
        WearError::Covered(outer) => (outer, "{other} [be] in the way, and must come off first."),
        WearError::NoPlaceFor(other) if bearer == me => (
            other,
            "Your hands are full, and nothing that you wear has room for {other}. Put something down first.",
        ),
        WearError::NoPlaceFor(other) => (other, "{bearer} [have] no hand free for {other}."),
    };
    context
        .view(me)
        .phrase(
            template,
            &[("it", thing), ("other", other), ("bearer", bearer)],
            &[],
        )
        .into()
}
