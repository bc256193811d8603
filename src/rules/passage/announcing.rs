//! Telling a room of departures and arrivals, and showing it to whoever has come.

use crate::context::{Context, FollowUp, Stimulus, Witness};
use crate::world::definition::Notice;
use crate::world::event::{Event, FOOTSTEPS, Part};
use crate::world::{Id, Pace, World};

/// Footsteps are just heard across a quiet room.
pub(super) const FOOTSTEPS_SONS: f32 = 4.0;

/// The predicate may name `{exit}`.
pub fn depart(context: &mut Context, traveller: Id, predicate: &str, exit: Option<Id>) {
    announce(
        context,
        traveller,
        format!("{{actor}} {predicate}."),
        exit,
        "You hear someone leave.",
    );
}

/// As [`depart`]. A player is shown the room, unless they are only passing, and whatever saw them come may react.
pub fn arrive(context: &mut Context, traveller: Id, predicate: &str, exit: Option<Id>, pace: Pace) {
    let witnesses = announce(
        context,
        traveller,
        format!("{{a actor}} {predicate}."),
        exit,
        "You hear someone arrive.",
    );
    if !context.world.is_player(traveller) {
        return;
    }
    if pace == Pace::OneStep {
        show_room(context, traveller);
    }
    let watchers = witnesses
        .iter()
        .filter(|witness| witness.saw_actor)
        .map(|witness| witness.id);
    for this in watchers.chain([context.world[traveller].node()]) {
        note_arrival(context, this, traveller);
    }
}

/// Lets something react to a player who has come.
pub(super) fn note_arrival(context: &mut Context, this: Id, traveller: Id) {
    if context.world.is_player(traveller) && !context.world[this].def.extra.reactions.is_empty() {
        context.queue(FollowUp::React {
            this,
            actor: Some(traveller),
            stimulus: Stimulus::Arrival,
        });
    }
}

pub fn show_room(context: &mut Context, me: Id) {
    let view = context.view(me);
    let text = view.describe_arrival(context.world.profile(me).brief);
    let climate = view.climate().clone();
    context.tell(me, text);
    if let Some(session) = context.sessions.get_mut(me) {
        session.climate = climate;
    }
}

/// Shows all who are in a vehicle where it has come to.
pub(super) fn show_passengers(context: &mut Context, vehicle: Id) {
    let world = &context.world;
    let Some(inside) = world.far_end(vehicle) else {
        return;
    };
    for passenger in world.room(world[inside].node()).people.clone() {
        context.inform(&[passenger], &context.view(passenger).outlook());
    }
}

fn announce(
    context: &mut Context,
    traveller: Id,
    seen: String,
    exit: Option<Id>,
    heard: &str,
) -> Vec<Witness> {
    let world = &context.world;
    let mut part = Part::seen(Notice::Dramatic, seen);
    if world[traveller].is_alive() {
        part = part.or(Part::heard(FOOTSTEPS_SONS, heard).of_timbre(FOOTSTEPS));
    }
    let event = passing(world, traveller, part, exit);
    context.emit(&event)
}

/// One half of a move, for all but the traveller.
pub(super) fn passing<'a>(
    world: &World,
    traveller: Id,
    part: Part<'a>,
    exit: Option<Id>,
) -> Event<'a> {
    let mut event = Event::new(traveller, part)
        .with("actor", traveller)
        .except(traveller)
        .moving();
    if let Some(exit) = exit {
        event = event.with("exit", exit);
    }
    // Those on the other side are told of the other half of the move.
    let far_ends = exit
        .into_iter()
        .chain([traveller])
        .filter_map(|end| world.far_end(end));
    event.spared = far_ends.map(|end| world[end].node()).collect();
    event
}
