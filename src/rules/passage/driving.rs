//! Steering a vehicle, which all who were aboard first must agree to.

use super::crossing::queue_crossing;
use super::ways::{check_passengers, check_way};
use crate::context::{Context, RoomChange};
use crate::grammar::heading;
use crate::resolve::{Outcome, Refusal};
use crate::rules::builders::check_climate;
use crate::rules::{consent, tasks};
use crate::world::definition::Notice;
use crate::world::event::Event;
use crate::world::{Action, Actor, Consent, Id, Interaction, Pace, Way};

/// Whether a vehicle can set off now.
#[derive(PartialEq)]
pub(super) enum Readiness {
    Ready,
    /// Passengers have been asked, and the action will be tried again when the last has agreed.
    Asked,
}

pub fn drive(context: &mut Context, actor: Actor, way: Way, pace: Pace) -> Outcome {
    let me = actor.id();
    let vehicle = context
        .world
        .vehicle_of(me)
        .ok_or("You are not in anything that can be steered. 'enter' something first.")?;
    check_climate(context, vehicle, "go")?;
    check_way(context, me, vehicle, way)?;
    check_passengers(context, me, vehicle, way)?;
    if pace == Pace::OneStep {
        if ask_passengers(context, actor, vehicle, &Action::Drive { way, pace })?
            == Readiness::Asked
        {
            return Ok(());
        }
        tasks::end(context, me);
        let direction = match way {
            Way::Across(step) => heading(step).name.to_owned(),
            Way::Exit(exit) => context.world.direction_of(exit).to_owned(),
        };
        let mut event = Event::act(me, Notice::Dramatic, "{actor} [steer] {thing} {way}.")
            .with("thing", vehicle)
            .fill("way", direction);
        event.spared.push(context.world[vehicle].node());
        context.emit(&event.moving());
    }
    queue_crossing(
        context,
        RoomChange {
            actor,
            traveller: vehicle,
            way,
            pace,
        },
    )
}

pub(super) fn ask_passengers(
    context: &mut Context,
    actor: Actor,
    vehicle: Id,
    action: &Action,
) -> Result<Readiness, Refusal> {
    let world = &context.world;
    let rider = world
        .objecting_riders(&world.subtree(vehicle), Consent::of(actor))
        .next();
    if let Some(rider) = rider {
        consent::ask_to_unseat(context, actor, rider, action.clone())?;
        return Ok(Readiness::Asked);
    }
    let passengers = world.objecting_passengers(vehicle, Consent::of(actor));
    if passengers.is_empty() {
        return Ok(Readiness::Ready);
    }
    if passengers
        .iter()
        .any(|&passenger| world[passenger].node() != world[actor.id()].node())
    {
        return Err(
            "Someone is shut away aboard, and you cannot set off until they come out.".into(),
        );
    }
    let mut outcome = Ok(Readiness::Asked);
    for passenger in passengers {
        let interaction = Interaction::Drive {
            vehicle,
            then: Box::new(action.clone()),
        };
        if let Err(refusal) = consent::ask(context, actor, passenger, interaction) {
            outcome = Err(refusal);
        }
    }
    outcome
}
