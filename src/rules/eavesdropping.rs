//! Putting an ear to a closed door, and taking it away.

use super::place::{move_to, note_approach};
use super::refusals::cannot_place;
use crate::context::Context;
use crate::resolve::Outcome;
use crate::world::definition::{Notice, Stance};
use crate::world::event::Event;
use crate::world::{Actor, Consent, Id, Prox};

pub(super) fn listen_at(context: &mut Context, actor: Actor, door: Id) -> Outcome {
    let me = actor.id();
    let world = &context.world;
    if world.door_at_ear(me) == Some(door) {
        return context.refuse(me, door, "You already have an ear to {it}.");
    }
    let is_there = world[me].parent() == Some(door);
    let prox = Prox::near(door);
    let checked = world
        .check_move(me, prox, Consent::of(actor))
        .map_err(|error| cannot_place(context, me, me, prox, error))?;
    let pose = format!(
        "with an ear to {}",
        context.view(me).party(door).pronouns.them()
    );
    let event =
        Event::act(me, Notice::Dramatic, "{actor} [put] an ear to {thing}.").with("thing", door);
    context.emit_around(&event, |context| {
        move_to(context, checked, Stance::Standing)
    });
    context.world.attend(me, door);
    let body = context.world.senses_mut(me);
    body.is_eavesdropping = true;
    body.pose = pose;
    if !is_there {
        note_approach(context, me, door);
    }
    Ok(())
}

/// A door has opened on whoever was listening at it.
pub(super) fn end_at_door(context: &mut Context, door: Id) {
    for id in context.world[door].children().to_vec() {
        if context.world[id].is_alive() && context.world.lift_ear(id) {
            context.tell_about(id, door, "You take your ear from {it}.");
        }
    }
}
