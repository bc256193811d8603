//! The move from one room to another itself, once it has been allowed.

use super::announcing::{arrive, depart, note_arrival, show_passengers, show_room};
use super::parties::{
    MoveHalf, announce_party, gather, pair_again, pairings, pause_approaches, resume_approaches,
    tell_members,
};
use super::ways::{cell_across, check_way};
use crate::context::{Context, FollowUp, NextStep, RoomChange, TravellingParty};
use crate::grammar::{Direction, heading};
use crate::resolve::{Outcome, Refusal};
use crate::rules::deeds::{driving, going};
use crate::rules::place::leave_place;
use crate::rules::refusals::cannot_place;
use crate::rules::secrets::{reveal, show_use};
use crate::rules::watchers::{VerbMatch, is_watched, note_done};
use crate::world::definition::Stance;
use crate::world::{Actor, CheckedMove, Consent, Id, Pace, Prox, Way, World};

/// Has the crossing follow as soon as what sleeps on the far side has woken.
pub(super) fn queue_crossing(context: &mut Context, crossing: RoomChange) -> Outcome {
    let traveller = crossing.traveller;
    check_way(context, crossing.actor.id(), traveller, crossing.way)?;
    if context.world.is_player(traveller) || context.world.far_end(traveller).is_some() {
        let arrival = place_beyond(&mut context.world, traveller, crossing.way)?;
        context.queue(FollowUp::WakeAround(context.world[arrival].node()));
    }
    context.queue(FollowUp::Rule(NextStep::Cross(crossing)));
    Ok(())
}

/// The far end of an exit, or the next cell, which is made if need be.
fn place_beyond(world: &mut World, traveller: Id, way: Way) -> Result<Id, Refusal> {
    match way {
        Way::Exit(exit) => world
            .far_end(exit)
            .ok_or_else(|| "You cannot go that way.".into()),
        Way::Across(step) => {
            let (field, cell) = cell_across(world, traveller, step)?;
            Ok(world.open_cell(field, cell))
        }
    }
}

pub fn cross(context: &mut Context, crossing: RoomChange) -> Outcome {
    let RoomChange {
        actor,
        traveller,
        way,
        ..
    } = crossing;
    if !context.world.exists(traveller) {
        return Ok(());
    }
    // What has just woken may have shut the door.
    check_way(context, actor.id(), traveller, way)?;
    if context.world[traveller].is_alive() && gather(context, crossing) {
        return Ok(());
    }
    cross_alone(context, crossing)
}

fn cross_alone(context: &mut Context, crossing: RoomChange) -> Outcome {
    let RoomChange {
        actor,
        traveller,
        way,
        pace,
    } = crossing;
    let arrival = place_beyond(&mut context.world, traveller, way)?;
    let checked = check_arrival(context, actor, traveller, arrival)?;
    let (exit, far_end) = ends_of(way, arrival);
    let (leaves, comes) = wording(&context.world, way, arrival);

    note_crossing(context, actor, traveller, way);
    show_ends(context, &[traveller], exit);
    depart(context, traveller, &leaves, exit);
    if context.world[traveller].is_alive() {
        walk_through(context, actor, checked, far_end);
    } else {
        if actor.id() != traveller {
            context.world.leave_absent_behind(traveller);
        }
        context.world.make_move(checked);
    }
    show_ends(context, &[traveller], far_end);
    arrive(context, traveller, &comes, far_end, pace);
    if pace == Pace::OneStep {
        show_passengers(context, traveller);
    }
    Ok(())
}

/// Moves the party that has just gathered. If its leader can no longer go, nobody does.
pub fn cross_together(context: &mut Context) {
    let Some(mut party) = context.unfinished.parties.pop() else {
        return;
    };
    let leader = party.members[0];
    // A reaction to one follower's step may have moved anyone, or shut the door.
    let world = &context.world;
    party.members.retain(|member| {
        let id = member.id();
        world.exists(id) && world[id].is_present() && world[id].node() == party.from
    });
    if party.members.first() == Some(&leader)
        && let Err(refusal) = move_party(context, &party)
    {
        context.inform(&[leader.id()], &refusal.text);
    }
}

fn move_party(context: &mut Context, party: &TravellingParty) -> Outcome {
    let &TravellingParty {
        way,
        pace,
        ref members,
        ..
    } = party;
    let actor = members[0];
    let traveller = actor.id();
    check_way(context, traveller, traveller, way)?;
    if members.len() == 1 {
        return cross_alone(
            context,
            RoomChange {
                actor,
                traveller,
                way,
                pace,
            },
        );
    }
    let arrival = place_beyond(&mut context.world, traveller, way)?;
    let mut moves = Vec::new();
    for &member in members {
        moves.push(check_arrival(context, member, member.id(), arrival)?);
    }
    let ids: Vec<Id> = members.iter().map(|member| member.id()).collect();
    let (exit, far_end) = ends_of(way, arrival);
    let (leaves, comes) = wording(&context.world, way, arrival);

    for &member in members {
        note_crossing(context, member, member.id(), way);
    }
    show_ends(context, &ids, exit);
    announce_party(context, &ids, MoveHalf::Departure, &leaves, exit);
    if pace == Pace::OneStep {
        tell_members(context, &ids, &leaves, exit);
    }
    let pairings = pairings(&context.world, members);
    let approaches = pause_approaches(&context.world, members);
    for (&member, checked) in members.iter().zip(moves) {
        walk_through(context, member, checked, far_end);
    }
    pair_again(&mut context.world, pairings);
    resume_approaches(context, approaches);
    show_ends(context, &ids, far_end);
    announce_party(context, &ids, MoveHalf::Arrival, &comes, far_end);
    for id in ids {
        if pace == Pace::OneStep && context.world.is_player(id) {
            show_room(context, id);
        }
        note_arrival(context, context.world[id].node(), id);
    }
    Ok(())
}

/// Queues the `After` reactions to a crossing that is now certain, while the room that it leaves is still known.
fn note_crossing(context: &mut Context, actor: Actor, traveller: Id, way: Way) {
    let world = &context.world;
    if is_watched(world, actor.id()) {
        let deeds = if traveller == actor.id() {
            going(world, way)
        } else {
            driving(world, actor.id(), way)
        };
        note_done(
            context,
            actor,
            world[actor.id()].node(),
            &deeds,
            VerbMatch::OrAnyVerb,
        );
    }
}

/// A hidden way is found by those who take it, and by all who see them do so.
fn show_ends(context: &mut Context, travellers: &[Id], end: Option<Id>) {
    let Some(end) = end else { return };
    let secrets: Vec<Id> = context.world.secrets_over(end).collect();
    if secrets.is_empty() {
        return;
    }
    for &traveller in travellers {
        let world = &context.world;
        let mut takers = match world.far_end(traveller) {
            Some(inside) => world.room(world[inside].node()).people.clone(),
            None => vec![traveller],
        };
        takers.retain(|&id| world.is_player(id));
        for taker in takers {
            for &secret in &secrets {
                reveal(context, secret, Some(taker));
            }
        }
    }
    for &traveller in travellers {
        show_use(context, traveller, end);
    }
}

/// The two ends of the exit that is taken, if it is one.
fn ends_of(way: Way, arrival: Id) -> (Option<Id>, Option<Id>) {
    match way {
        Way::Exit(exit) => (Some(exit), Some(arrival)),
        Way::Across(_) => (None, None),
    }
}

fn walk_through(context: &mut Context, actor: Actor, checked: CheckedMove, far_end: Option<Id>) {
    carry_person(context, actor, checked);
    context.world.body_mut(actor.id()).came_by = far_end.map(|end| context.world[end].key.clone());
}

/// Takes someone to a room by no way at all. What sleeps there must already have been woken.
pub fn appear_in(
    context: &mut Context,
    actor: Actor,
    room: Id,
    leaves: &str,
    comes: &str,
) -> Outcome {
    let me = actor.id();
    let checked = check_arrival(context, actor, me, room)?;
    depart(context, me, leaves, None);
    carry_person(context, actor, checked);
    arrive(context, me, comes, None, Pace::OneStep);
    Ok(())
}

/// For someone who is coming into the world, and whom nobody has yet seen. Returns whether they are there.
pub fn begin_in(context: &mut Context, actor: Actor, room: Id) -> bool {
    let arrival = check_arrival(context, actor, actor.id(), room);
    arrival
        .map(|checked| carry_person(context, actor, checked))
        .is_ok()
}

pub(super) fn check_arrival(
    context: &Context,
    actor: Actor,
    traveller: Id,
    place: Id,
) -> Result<CheckedMove, Refusal> {
    let prox = Prox::near(context.world.clear_of_secrets(place));
    let checked = context
        .world
        .check_move_toward(traveller, prox, Consent::of(actor));
    checked.map_err(|error| cannot_place(context, actor.id(), traveller, prox, error))
}

fn carry_person(context: &mut Context, actor: Actor, checked: CheckedMove) {
    leave_place(context, actor.id(), Stance::Standing);
    let world = &mut context.world;
    world.make_move(checked);
    if world.host(world[actor.id()].node()).is_some() {
        world.note_boarding(actor);
    }
}

/// The predicates of the departure and of the arrival.
fn wording(world: &World, way: Way, arrival: Id) -> (String, String) {
    let step = match way {
        Way::Exit(exit) => return (leaving_by(world, exit), coming_by(world, arrival)),
        Way::Across(step) => step,
    };
    let to = heading(step);
    let comes = if to.is_level() {
        format!("[come] from the {}", heading(step.map(|part| -part)).name)
    } else {
        format!("[come] {}", to.name)
    };
    (format!("[go] {}", to.name), comes)
}

fn leaving_by(world: &World, exit: Id) -> String {
    match world.direction_of(exit) {
        "" => "[get] into {exit}".to_owned(),
        "out" if world.host(world[exit].node()).is_some() => "[get] out".to_owned(),
        word if Direction::is_common(word) => format!("[go] {word} by {{exit}}"),
        _ => "[leave] by {exit}".to_owned(),
    }
}

fn coming_by(world: &World, exit: Id) -> String {
    match world.direction_of(exit) {
        "" => "[get] out of {exit}".to_owned(),
        "out" if world.host(world[exit].node()).is_some() => "[get] in".to_owned(),
        "up" => "[come] down by {exit}".to_owned(),
        "down" => "[come] up by {exit}".to_owned(),
        word if Direction::parse(word).is_some() => {
            format!("[arrive] from the {word}, by {{exit}}")
        }
        _ => "[arrive] by {exit}".to_owned(),
    }
}
