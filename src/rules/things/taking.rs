//! Picking things up.

use super::handling::{check_portable, is_held, with_things};
use crate::context::Context;
use crate::grammar::{Amount, Prep};
use crate::narration::in_pocket;
use crate::resolve::{Outcome, Refusal};
use crate::rules::consent;
use crate::rules::place::{check_hands_on, reach};
use crate::rules::refusals::cannot_bear;
use crate::world::definition::{Kind, Notice};
use crate::world::event::Event;
use crate::world::{
    Action, Actor, CheckedMove, Consent, Goal, Id, Interaction, PlacementError, Prox, Stowage,
    WearError, World,
};

/// Why one thing cannot be taken.
enum Obstruction {
    Refused(Refusal),
    /// This player is on it, or in it.
    Rider(Id, Refusal),
}

/// Takes all of a count or none of it, and as much of `all` as there is room for.
pub fn take(context: &mut Context, actor: Actor, things: &[Id], amount: Amount) -> Outcome {
    let me = actor.id();
    let world = &context.world;
    let &first = things
        .first()
        .ok_or("There is nothing within reach to take.")?;
    check_portable(context, me, first)?;
    if is_held(world, me, first) {
        return context.refuse(me, first, "You are already holding {it}.");
    }
    let is_worn = world.is_worn(first);
    match world.keeper(first) {
        // A slip of the fingers must not take off a mask.
        Some(keeper) if is_worn && keeper == me => context.refuse(
            me,
            first,
            "You are wearing {it}. 'remove' takes {it.them} off.",
        ),
        Some(keeper) if is_worn => consent::pursue(
            context,
            actor,
            keeper,
            Goal::Do(Interaction::Undress { garment: first }),
        ),
        Some(keeper) if things.len() == 1 && keeper != me => consent::pursue(
            context,
            actor,
            keeper,
            Goal::Do(Interaction::Take { thing: first }),
        ),
        _ => take_unasked(context, actor, things, amount),
    }
}

fn take_unasked(context: &mut Context, actor: Actor, things: &[Id], amount: Amount) -> Outcome {
    let world = &context.world;
    let mut stowage = Stowage::new(world, actor.id(), &[]);
    let mut moves = Vec::new();
    let mut first_refusal = None;
    for &thing in things {
        match plan(context, actor, &mut stowage, thing) {
            Ok(checked) => moves.push(checked),
            Err(Obstruction::Rider(rider, _)) if amount != Amount::All => {
                return consent::ask_to_unseat(
                    context,
                    actor,
                    rider,
                    Action::Take {
                        things: things.to_vec(),
                        amount,
                    },
                );
            }
            Err(Obstruction::Refused(refusal)) if amount != Amount::All => return Err(refusal),
            Err(Obstruction::Refused(refusal) | Obstruction::Rider(_, refusal)) => {
                first_refusal.get_or_insert(refusal);
                if stowage.is_full() {
                    break;
                }
            }
        }
    }
    // What goes from one place to one place is told in one line.
    moves.sort_by_key(|checked| world[checked.child()].parent());
    let ends = |checked: &CheckedMove| (world[checked.child()].prox(), checked.prox());
    let batches: Vec<Vec<CheckedMove>> = moves
        .chunk_by(|a, b| ends(a) == ends(b))
        .map(<[_]>::to_vec)
        .collect();
    for batch in batches {
        take_batch(context, actor, &batch);
    }
    first_refusal.map_or(Ok(()), Err)
}

fn plan(
    context: &Context,
    actor: Actor,
    stowage: &mut Stowage,
    thing: Id,
) -> Result<CheckedMove, Obstruction> {
    let me = actor.id();
    let world = &context.world;
    let consent = Consent::of(actor);
    check_portable(context, me, thing).map_err(Obstruction::Refused)?;
    check_hands_on(context, me, consent, thing).map_err(Obstruction::Refused)?;
    let obstructed = |error: WearError| {
        let refusal = cannot_bear(context, me, me, thing, error);
        match error {
            WearError::Placement(_, _, PlacementError::Occupied(rider)) => {
                Obstruction::Rider(rider, refusal)
            }
            _ => Obstruction::Refused(refusal),
        }
    };
    let prox = match stowage.place_for(thing) {
        Some(prox) if prox.prep == Prep::HeldBy || world[thing].parent() != Some(prox.parent) => {
            prox
        }
        _ => return Err(obstructed(WearError::NoPlaceFor(thing))),
    };
    let checked = world
        .check_bearing(thing, prox, consent)
        .map_err(obstructed)?;
    stowage.bear(thing).map_err(obstructed)?;
    Ok(checked)
}

fn take_batch(context: &mut Context, actor: Actor, batch: &[CheckedMove]) {
    let me = actor.id();
    let things: Vec<Id> = batch.iter().map(CheckedMove::child).collect();
    reach(context, actor, things[0]);
    let world = &context.world;
    let pocket = batch[0].prox().parent;
    let them = if things.len() > 1 {
        "them"
    } else {
        world.pronouns(things[0]).them()
    };
    let stowing = if pocket == me {
        String::new()
    } else if world.is_covered(pocket) {
        format!(" and [tuck] {them} away")
    } else {
        format!(" and [put] {them} {}", in_pocket(world, pocket))
    };
    if let Some(event) = lifting(world, me, &things, &stowing) {
        context.emit(&event.with("pocket", pocket));
    }
    for &checked in batch {
        context.world.make_move(checked);
    }
}

/// The sight of things being taken from where the first of them is. `and_then` is the rest of the sentence.
pub(super) fn lifting(
    world: &World,
    me: Id,
    things: &[Id],
    and_then: &str,
) -> Option<Event<'static>> {
    let from = world[*things.first()?].prox()?;
    // Whoever is at the thing itself is a band farther off than it is, and must not miss its going.
    let is_anyone_at = |thing: &Id| {
        let mut children = world[*thing].children().iter();
        children.any(|&child| child != me && world[child].is_alive())
    };
    let notice = if things.iter().any(is_anyone_at) {
        Notice::Significant
    } else {
        Notice::Normal
    };
    let template = format!("{{actor}} {}{and_then}.", taking_from(world, from));
    let event = Event::act(me, notice, template)
        .with("source", from.parent)
        .fill("prep", world.prep_text(from));
    Some(with_things(event, world, things))
}

fn taking_from(world: &World, from: Prox) -> &'static str {
    if !matches!(world[from.parent].kind(), Kind::Thing | Kind::Detail) {
        return "[pick] up {a thing}";
    } else if world.is_covered(from.parent) {
        return "[produce] {a thing}";
    }
    match from.prep.family() {
        Prep::In | Prep::On | Prep::AttachedTo => "[take] {a thing} from {source}",
        Prep::Under | Prep::Behind => "[take] {a thing} from {prep} {source}",
        _ => "[pick] up {a thing}",
    }
}
