//! Journeys across open country, on foot or in a vehicle.

use super::announcing::{show_passengers, show_room};
use super::driving::{Readiness, ask_passengers};
use crate::context::{Context, FollowUp, NextStep};
use crate::english::and_list;
use crate::grammar::heading;
use crate::resolve::Outcome;
use crate::rules::tasks;
use crate::world::{Action, Actor, Id, Journey, Millis, Pace, Task, Way, World};

/// How long a traveller takes over each cell.
const STEP_MS: f32 = 1000.0;
/// The landmark is sighted afresh after so many steps.
const STEPS_BETWEEN_SIGHTINGS: usize = 10;
const MOST_PASSED: usize = 6;
const LANDMARK_GONE: &str = "What you were making for is no longer there, and you stop.";

fn traveller_for(world: &World, me: Id) -> Id {
    world.vehicle_of(me).unwrap_or(me)
}

pub fn travel(context: &mut Context, actor: Actor, landmark: Id) -> Outcome {
    let me = actor.id();
    let world = &context.world;
    let traveller = traveller_for(world, me);
    let (Some(way), Some(route)) = (
        world.way(world[traveller].node(), world[landmark].node()),
        world.route(&mut context.routes, traveller, landmark),
    ) else {
        return Err("You can see no way to get there from here.".into());
    };
    if traveller != me
        && ask_passengers(context, actor, traveller, &Action::Travel { landmark })?
            == Readiness::Asked
    {
        return Ok(());
    }
    let name = context.view(traveller).landmark_name(landmark, way);
    context.tell(
        me,
        format!("You set off {}, towards {name}.", heading(way).name),
    );
    wait_for_next_step(context, actor, Journey { landmark, route });
    Ok(())
}

fn wait_for_next_step(context: &mut Context, actor: Actor, journey: Journey) {
    let wait = STEP_MS * (1.0 + 2.0 * context.world.encumbrance(actor.id()));
    tasks::begin(context, actor, Task::Travel(journey), wait as Millis);
}

/// The time of a step has passed. The step is an action like any other.
pub fn take_journeys_step(context: &mut Context, actor: Actor, mut journey: Journey) -> Outcome {
    let me = actor.id();
    let traveller = traveller_for(&context.world, me);
    if !context.world.exists(journey.landmark) {
        return Err(LANDMARK_GONE.into());
    }
    let Some(step) = journey.route.pop() else {
        end_journey(context, me);
        return Ok(());
    };
    let way = Way::Across(step);
    let pace = Pace::Journey;
    let action = if traveller == me {
        Action::Go { way, pace }
    } else {
        Action::Drive { way, pace }
    };
    let from = context.world[traveller].node();
    context.queue(FollowUp::Rule(NextStep::Act { actor, action }));
    context.queue(FollowUp::Rule(NextStep::TravelOn {
        actor,
        journey,
        from,
    }));
    Ok(())
}

/// Follows each step. If that was refused, the traveller has been told why, and the journey is over.
pub fn travel_on(context: &mut Context, actor: Actor, mut journey: Journey, from: Id) -> Outcome {
    let me = actor.id();
    let world = &context.world;
    let traveller = traveller_for(world, me);
    if world[traveller].node() == from {
        return Ok(());
    } else if !world.exists(journey.landmark) {
        return Err(LANDMARK_GONE.into());
    }
    if journey.route.is_empty() {
        let next_leg = world.route(&mut context.routes, traveller, journey.landmark);
        journey.route = next_leg.ok_or("You can find no way on from here, and stop.")?;
    }
    if journey.route.is_empty() {
        end_journey(context, me);
    } else {
        context.inform(&[me], &news_of_the_road(context, traveller, &journey, from));
        wait_for_next_step(context, actor, journey);
    }
    Ok(())
}

fn end_journey(context: &mut Context, me: Id) {
    context.inform(&[me], "You have arrived.");
    match context.world.vehicle_of(me) {
        Some(vehicle) => show_passengers(context, vehicle),
        None => show_room(context, me),
    }
}

/// Whom one passes, a change of ground, or now and then the landmark.
fn news_of_the_road(context: &Context, traveller: Id, journey: &Journey, from: Id) -> String {
    let world = &context.world;
    let view = context.view(traveller);
    let is_travelling = |id: Id| matches!(world.person(id).task(), Some(Task::Travel(_)));
    let passed: Vec<Id> = view
        .people()
        .filter(|&id| !is_travelling(id))
        .take(MOST_PASSED)
        .collect();
    if !passed.is_empty() {
        return format!("You pass {}.", and_list(&view.names_of(&passed)));
    }
    if world[view.room].def.name != world[from].def.name {
        return format!("You come to {}.", view.the(view.room));
    }
    if journey.route.len().is_multiple_of(STEPS_BETWEEN_SIGHTINGS)
        && view.sees(journey.landmark)
        && let Some(way) = world.way(view.room, world[journey.landmark].node())
    {
        return view.sighting(journey.landmark, way);
    }
    String::new()
}
