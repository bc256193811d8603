//! Locking and unlocking, and opening what may be locked.

use super::lids::{check_lid_moves, lock_turning, move_lid, set_lid_by};
use crate::context::Context;
use crate::resolve::{Outcome, Refusal};
use crate::rules::place::{check_hands_on, handle};
use crate::rules::ways_out::{check_not_private, means_to_open, turn_back};
use crate::world::definition::{Lid, Notice};
use crate::world::event::{Event, Part, When};
use crate::world::{Actor, Consent, Id, KeyTurn, Means};

pub fn open_or_close(context: &mut Context, actor: Actor, thing: Id, lid: Lid) -> Outcome {
    check_lid_moves(context, actor.id(), thing, lid)?;
    handle(context, actor, thing)?;
    if lid == Lid::Open {
        unlock_first(context, actor.id(), thing)?;
    }
    move_lid(context, actor.id(), thing, lid);
    Ok(())
}

/// Opens a door that someone is about to go through. Their going tells of the walk to it.
pub fn open_in_passing(context: &mut Context, actor: Actor, exit: Id) -> Outcome {
    check_lid_moves(context, actor.id(), exit, Lid::Open)?;
    check_hands_on(context, actor.id(), Consent::of(actor), exit)?;
    unlock_first(context, actor.id(), exit)?;
    move_lid(context, actor.id(), exit, Lid::Open);
    Ok(())
}

fn unlock_first(context: &mut Context, me: Id, thing: Id) -> Outcome {
    check_not_private(context, me, thing)?;
    let world = &context.world;
    if !world[thing].is_locked() || world.is_bolt_abandoned(thing) {
        return Ok(());
    }
    let Some(means) = means_to_open(context, me, thing) else {
        return Err(locked_against(context, me, thing, "{it} [be] locked."));
    };
    work_lock(context, me, thing, KeyTurn::Unlock, means);
    Ok(())
}

fn locked_against(context: &Context, me: Id, thing: Id, template: &str) -> Refusal {
    let refusal = context.view(me).about(thing, template);
    if context.world[thing].def.exit.is_some() {
        turn_back(context, me, refusal)
    } else {
        refusal.into()
    }
}

pub fn turn_lock(
    context: &mut Context,
    actor: Actor,
    thing: Id,
    turn: KeyTurn,
    key: Option<Id>,
) -> Outcome {
    let me = actor.id();
    let world = &context.world;
    let has_lock = world.has_keyhole(thing) || world.has_bolt(thing) || world[thing].is_locked();
    if !has_lock || world[thing].lid().is_none() {
        let is_a_door = world[thing].def.exit.is_some() && world[thing].lid().is_some();
        let template = if is_a_door {
            "{it} [have] no lock on this side."
        } else {
            "{it} [have] no lock."
        };
        return context.refuse(me, thing, template);
    }
    handle(context, actor, thing)?;
    match (turn, context.world[thing].is_locked()) {
        (KeyTurn::Lock, true) => return context.refuse(me, thing, "{it} [be] already locked."),
        (KeyTurn::Unlock, false) => return context.refuse(me, thing, "{it} [be] not locked."),
        _ => {}
    }
    let means = choose_means(context, me, thing, turn, key)?;
    if !context.world[thing].is_closed() {
        check_lid_moves(context, me, thing, Lid::Closed)?;
        move_lid(context, me, thing, Lid::Closed);
    }
    work_lock(context, me, thing, turn, means);
    Ok(())
}

fn choose_means(
    context: &Context,
    me: Id,
    thing: Id,
    turn: KeyTurn,
    key: Option<Id>,
) -> Result<Means, Refusal> {
    let world = &context.world;
    let means = match (key, turn) {
        (Some(key), _) if world.fits_lock(key, thing) => Some(Means::Key(key)),
        (Some(key), _) => {
            let cast = [("key", key), ("it", thing)];
            return Err(context
                .view(me)
                .phrase("{key} [don't] fit {it}.", &cast, &[])
                .into());
        }
        (None, KeyTurn::Lock) => world.means_to_lock(me, thing),
        (None, KeyTurn::Unlock) => means_to_open(context, me, thing),
    };
    let template = if world.has_keyhole(thing) {
        "You have no key that fits {it}."
    } else {
        "{it} [have] no keyhole or bolt on this side."
    };
    means.ok_or_else(|| locked_against(context, me, thing, template))
}

fn work_lock(context: &mut Context, me: Id, thing: Id, turn: KeyTurn, means: Means) {
    let lid = match turn {
        KeyTurn::Lock => Lid::Locked,
        KeyTurn::Unlock => Lid::Closed,
    };
    let deed = match (means, turn) {
        (Means::Key(_), _) => format!("{{actor}} [{}] {{thing}}", turn.verb()),
        (Means::Bolt, KeyTurn::Lock) => "{actor} [bolt] {thing}".to_owned(),
        (Means::Bolt, KeyTurn::Unlock) => "{actor} [unbolt] {thing}".to_owned(),
        (Means::Catch, _) => "{actor} [slip] the catch of {thing}".to_owned(),
    };
    let heard = lock_turning(lid).but(When::Unseen, "You hear the click of a lock.");
    let part = Part::seen(Notice::Normal, format!("{deed}.")).or(heard);
    let mut event = Event::by(me, part).with("thing", thing);
    let world = &context.world;
    // The next room hears it from its own end of the door.
    if world.is_closed_between_rooms(thing) {
        event
            .spared
            .extend(world.far_end(thing).map(|end| world[end].node()));
    }
    // Only its owner is told which key it was, since it may never have left their pocket.
    if let Means::Key(key) = means {
        let name = context.world[key].def.name.definite();
        let cast = [("actor", me), ("thing", thing)];
        let line =
            context
                .view(me)
                .phrase(&format!("{deed} with {{key}}."), &cast, &[("key", name)]);
        context.inform(&[me], &line);
        event = event.except(me);
    }
    context.emit(&event);
    let is_by_player = context.world.is_player(me);
    set_lid_by(context, thing, lid, is_by_player);
    if means == Means::Bolt && turn == KeyTurn::Lock {
        context.world.state_mut(thing).is_bolted = true;
    }
}
