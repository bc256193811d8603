//! A reaction's taking a player somewhere, as a trapdoor does.

use super::crossing::{appear_in, check_arrival};
use crate::context::{Context, FollowUp, NextStep};
use crate::resolve::Outcome;
use crate::world::definition::{Kind, Sending};
use crate::world::{Actor, Id, World};

/// Has a player taken to a place, if it is their own act that is being played out and they have not been sent already.
pub fn send(context: &mut Context, player: Id, place: Id, sending: &Sending) {
    let world = &context.world;
    let unfinished = &context.unfinished;
    let Some(&actor) = unfinished.doers.iter().find(|doer| doer.id() == player) else {
        return;
    };
    let awaits_approval =
        world.definition.waiting_room.as_ref() == Some(&world[world.home_room(player)].key);
    if unfinished.is_muffled
        || unfinished.sent.contains(&player)
        || awaits_approval
        || !can_be_reached(world, place)
    {
        return;
    }
    let room = world[place].node();
    context.unfinished.sent.push(player);
    context.queue(FollowUp::WakeAround(room));
    context.queue(FollowUp::Rule(NextStep::BeSent {
        actor,
        place,
        sending: Box::new(sending.clone()),
    }));
}

fn can_be_reached(world: &World, place: Id) -> bool {
    world.exists(place)
        && world.is_in_play(place)
        && world[world[place].node()].kind() == Kind::Room
}

pub fn be_sent(context: &mut Context, actor: Actor, place: Id, sending: &Sending) -> Outcome {
    // What has just woken there may have destroyed it.
    if !can_be_reached(&context.world, place) {
        return Ok(());
    }
    let me = actor.id();
    // They are told that they go only if they will.
    _ = check_arrival(context, actor, me, place)?;
    let own_line = context.view(me).phrase(
        &format!("{{actor}} {}.", sending.leaves),
        &[("actor", me)],
        &[],
    );
    context.inform(&[me], &own_line);
    appear_in(context, actor, place, &sending.leaves, &sending.arrives)
}
