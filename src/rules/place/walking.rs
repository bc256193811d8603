//! Moving within a room, and coming within reach of things.

use crate::context::{Context, FollowUp, Stimulus};
use crate::perception::band;
use crate::resolve::Outcome;
use crate::rules::tasks;
use crate::world::definition::{Band, Notice, Stance};
use crate::world::event::Event;
use crate::world::{Actor, CheckedMove, Consent, Id, Posture, World};

/// What follows when someone moves of their own accord: their task and pose end, and they may go back to those
/// whom they were close to.
pub fn leave_place(context: &mut Context, me: Id, posture: impl Into<Posture>) {
    tasks::end(context, me);
    let world = &mut context.world;
    world.lift_ear(me);
    for other in world.companions(me).collect::<Vec<_>>() {
        if let Some((_, prox)) = world.link_between(me, other)
            && prox.prep.is_intimate()
        {
            world.grant_grace(me, other, prox.prep);
        }
    }
    let body = world.body_mut(me);
    body.set_posture(posture);
    body.pose.clear();
}

/// Moves a person without a word.
pub fn move_to(context: &mut Context, checked: CheckedMove, posture: impl Into<Posture>) {
    leave_place(context, checked.child(), posture);
    context.world.make_move(checked);
}

/// Moves a person in view of those at both ends. The template has `prep`, `place` and `how`.
pub fn walk(
    context: &mut Context,
    checked: CheckedMove,
    posture: impl Into<Posture>,
    template: &str,
) {
    let me = checked.child();
    let prox = checked.prox();
    let posture = posture.into();
    let mut event = Event::act(me, Notice::Significant, template)
        .with("place", prox.parent)
        .fill("prep", context.world.prep_text(prox));
    if let Some(adverb) = &posture.adverb {
        event = event.fill("how", adverb.clone());
    }
    context.emit_around(&event, |context| move_to(context, checked, posture));
    note_approach(context, me, prox.parent);
}

/// Lets a place react to a player who has come to it.
pub fn note_approach(context: &mut Context, me: Id, place: Id) {
    if context.world.is_player(me) {
        context.queue(FollowUp::React {
            this: place,
            actor: Some(me),
            stimulus: Stimulus::Approach,
        });
    }
}

/// The verb for taking a stance, of someone who was in another, with the slot `how`.
pub fn settling(stance: Stance, was: Stance) -> String {
    let down = if matches!(stance, Stance::Sitting | Stance::Lying) && stance != was {
        " down"
    } else {
        ""
    };
    format!("[{}]{down} {{how}}", stance.verb())
}

/// Whether someone could lay a hand on something without a step.
pub fn is_in_reach(world: &World, me: Id, id: Id) -> bool {
    world[id].kind().is_node() || world.is_under(id, me) || band(world, me, id) <= Band::Nearby
}

/// Walks someone to within reach of something, if they are not.
pub fn reach(context: &mut Context, actor: Actor, id: Id) {
    let me = actor.id();
    let world = &context.world;
    if is_in_reach(world, me, id) {
        return;
    }
    let anchor = if world[id].def.fixed {
        id
    } else {
        world.anchor(id).unwrap_or(id)
    };
    // What another has dropped is no place to stand.
    let place = world
        .keeper(anchor)
        .map_or(anchor, |keeper| world.footing(keeper).1.parent);
    let place = world.clear_of_secrets(place);
    if let Ok(checked) = world.check_move_toward(me, world.beside(place), Consent::of(actor))
        && Some(checked.prox()) != world[me].prox()
    {
        walk(
            context,
            checked,
            Stance::Standing,
            "{actor} [go] over to {place}.",
        );
    }
}

/// Refuses what someone may not lay a hand on.
pub fn check_hands_on(context: &Context, me: Id, consent: Consent, id: Id) -> Outcome {
    let world = &context.world;
    if let Some(keeper) = world.objecting_keeper(id, consent) {
        return context.refuse(
            me,
            keeper,
            "That is in {it's} keeping. 'get' would ask {it.them} for it.",
        );
    }
    match world.enclosure(id) {
        Some(shut) if !world.is_under(me, shut) => {
            context.refuse(me, shut, "{it} [be] closed. Open {it.them} first.")
        }
        _ => Ok(()),
    }
}

/// Brings something within reach, unless it may not be handled.
pub fn handle(context: &mut Context, actor: Actor, id: Id) -> Outcome {
    check_hands_on(context, actor.id(), Consent::of(actor), id)?;
    reach(context, actor, id);
    Ok(())
}
