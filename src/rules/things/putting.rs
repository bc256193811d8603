//! Putting things down.

use super::handling::{check_loose, check_portable, with_things};
use super::taking::lifting;
use crate::context::Context;
use crate::grammar::Prep;
use crate::resolve::{Outcome, Refusal};
use crate::rules::consent;
use crate::rules::place::{check_hands_on, is_in_reach, reach};
use crate::rules::refusals::cannot_place;
use crate::world::definition::Notice;
use crate::world::event::Event;
use crate::world::{
    Action, Actor, CheckedMove, Consent, Goal, Id, Interaction, PlacementError, Prox, World,
};

/// A move that cannot be made: of what, to where, and why.
struct Misfit(Id, Prox, PlacementError);

/// `drop`: what is put down stays close to whoever dropped it.
pub fn put_down(context: &mut Context, actor: Actor, things: &[Id]) -> Outcome {
    let me = actor.id();
    for &thing in things {
        check_loose(context, actor, thing)?;
    }
    let moves = plan(&context.world, actor, things, Prox::new(Prep::CloseTo, me))
        .map_err(|why| refusal(context, me, why))?;
    let event = Event::act(me, Notice::Normal, "{actor} [put] down {a thing}.");
    context.emit(&with_things(event, &context.world, things));
    for checked in moves {
        context.world.make_move(checked);
    }
    Ok(())
}

pub fn put(
    context: &mut Context,
    actor: Actor,
    things: &[Id],
    prox: Prox,
    verb: String,
) -> Outcome {
    let me = actor.id();
    let world = &context.world;
    let &first = things
        .first()
        .ok_or("You have nothing else to put there.")?;
    if matches!(prox.prep, Prep::HeldBy | Prep::WornBy) {
        return Err("Try 'give', 'wear' or 'dress' for that.".into());
    }
    for &thing in things {
        check_portable(context, me, thing)?;
        if world.carrier(thing) == Some(me) {
            check_loose(context, actor, thing)?;
        } else {
            check_hands_on(context, me, Consent::of(actor), thing)?;
        }
    }
    let prox = if prox.prep.family() == Prep::With {
        place_beside(world, me, first, prox.parent)
    } else {
        prox
    };
    let person_there = if world[prox.parent].is_alive() {
        Some(prox.parent)
    } else {
        world.keeper_at(prox)
    };
    match person_there {
        Some(other) if other != me => put_on_another(context, actor, things, prox, other),
        _ => put_unasked(context, actor, things, prox, verb),
    }
}

/// Where `thing` goes to be with `other`.
fn place_beside(world: &World, me: Id, thing: Id, other: Id) -> Prox {
    let Some(its) = world[other].prox() else {
        return Prox::near(other);
    };
    let is_my_pocket = world.keeper_at(its) == Some(me) && world.carries(its) && its.parent != me;
    if is_my_pocket {
        its
    } else {
        world.inheritance(thing, its)
    }
}

fn put_on_another(
    context: &mut Context,
    actor: Actor,
    things: &[Id],
    prox: Prox,
    other: Id,
) -> Outcome {
    let me = actor.id();
    let &[thing] = things else {
        return context.refuse(
            me,
            other,
            "That takes you to {it} for each thing. Put them one at a time.",
        );
    };
    check_loose(context, actor, thing)?;
    // Whether there is room is found out only once they agree, since it would tell what is in their bag.
    context
        .world
        .check_shape_only(thing, prox)
        .map_err(|error| cannot_place(context, me, thing, prox, error))?;
    consent::pursue(
        context,
        actor,
        other,
        Goal::Do(Interaction::Put { thing, prox }),
    )
}

/// Places all of the things or none.
fn put_unasked(
    context: &mut Context,
    actor: Actor,
    things: &[Id],
    wanted: Prox,
    verb: String,
) -> Outcome {
    let me = actor.id();
    let world = &context.world;
    let moves = match plan(world, actor, things, wanted) {
        Ok(moves) => moves,
        Err(Misfit(_, _, PlacementError::Occupied(rider))) => {
            return consent::ask_to_unseat(
                context,
                actor,
                rider,
                Action::Put {
                    things: things.to_vec(),
                    prox: wanted,
                    verb,
                },
            );
        }
        Err(misfit) => return Err(refusal(context, me, misfit)),
    };
    let prox = moves[0].prox();
    if let Some(shut) = world.enclosure(prox.parent)
        && prox.parent != me
    {
        return context.refuse(me, shut, "{it} [be] closed. Open {it.them} first.");
    }
    if things
        .iter()
        .all(|&thing| world[thing].prox() == Some(prox))
    {
        let view = context.view(me);
        let place = view.place_of(things[0]);
        return Err(view
            .phrase(
                "{it} [be] already {place}.",
                &[("it", things[0])],
                &[("place", &place)],
            )
            .into());
    }
    reach(context, actor, things[0]);
    if !is_in_reach(&context.world, me, prox.parent) {
        show_carrying_off(context, me, things);
    }
    reach(context, actor, prox.parent);
    let plainly = format!("{{actor}} [{verb}] {{a thing}} {{prep}} {{place}}.");
    let template = if context.world.is_covered(prox.parent) {
        "{actor} [tuck] {a thing} away."
    } else if prox.prep == Prep::AttachedTo {
        "{actor} [attach] {a thing} to {place}."
    } else {
        &plainly
    };
    let event = Event::act(me, Notice::Normal, template)
        .with("place", prox.parent)
        .fill("prep", context.world.prep_text(prox));
    context.emit(&with_things(event, &context.world, things));
    if let [only] = moves[..] {
        context.world.make_move_or_flip(only, Consent::of(actor));
        return Ok(());
    }
    for checked in moves {
        context.world.make_move(checked);
    }
    Ok(())
}

/// Those at the place where things lay see them taken, though they will not see them put down.
fn show_carrying_off(context: &mut Context, me: Id, things: &[Id]) {
    let world = &context.world;
    let mut lying = things.to_vec();
    lying.retain(|&thing| world.carrier(thing) != Some(me));
    let events: Vec<Event> = lying
        .chunk_by(|&a, &b| world[a].prox() == world[b].prox())
        .filter_map(|together| lifting(world, me, together, ""))
        .collect();
    for event in events {
        context.emit(&event);
    }
}

fn plan(
    world: &World,
    actor: Actor,
    things: &[Id],
    prox: Prox,
) -> Result<Vec<CheckedMove>, Misfit> {
    let lifted = Prox::new(Prep::HeldBy, actor.id());
    let mut moves = Vec::with_capacity(things.len());
    for &thing in things {
        let checked = world.check_move(thing, prox, Consent::of(actor));
        // What is too heavy to lift is refused before anyone is asked to get off it.
        if matches!(checked, Ok(_) | Err(PlacementError::Occupied(_)))
            && world.carrier(thing) != Some(actor.id())
        {
            world
                .check_room_for(&[thing], lifted)
                .map_err(|error| Misfit(thing, lifted, error))?;
        }
        moves.push(checked.map_err(|error| Misfit(thing, prox, error))?);
    }
    if let Some(first) = moves.first() {
        world
            .check_room_for(things, first.prox())
            .map_err(|error| Misfit(first.child(), first.prox(), error))?;
    }
    Ok(moves)
}

fn refusal(context: &Context, me: Id, Misfit(thing, prox, error): Misfit) -> Refusal {
    cannot_place(context, me, thing, prox, error)
}
