//! Journeys across open country, on foot or in a vehicle.

use super::announcing::{show_passengers, show_room};
use super::driving::{Readiness, ask_passengers};
use crate::context::{Context, FollowUp, NextStep};
use crate::english::and_list;
use crate::grammar::heading;
use crate::resolve::Outcome;
use crate::rules::consent::party_of;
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
    for follower in walkers(context, me).split_off(1) {
        let view = context.view(follower);
        let goal = if view.sees(landmark) {
            format!(", towards {}", view.landmark_name(landmark, way))
        } else {
            String::new()
        };
        let template = "{it} [set] off {way}{goal}, and you go with {it.them}.";
        let line = view.phrase(
            template,
            &[("it", me)],
            &[("way", heading(way).name), ("goal", &goal)],
        );
        context.inform(&[follower], &line);
    }
    wait_for_next_step(context, actor, Journey { landmark, route });
    Ok(())
}

/// The one who leads a journey, and all who walk with them.
fn walkers(context: &Context, me: Id) -> Vec<Id> {
    match context.world.vehicle_of(me) {
        Some(_) => vec![me],
        None => party_of(context, me),
    }
}

/// Tells a party that its leader has broken off a journey.
pub fn halt(context: &mut Context, me: Id) {
    for follower in walkers(context, me).split_off(1) {
        let line = context
            .view(follower)
            .about(me, "{it} [come] to a halt, and so do you.");
        context.inform(&[follower], &line);
    }
}

/// A party goes at the pace of whoever carries most.
fn wait_for_next_step(context: &mut Context, actor: Actor, journey: Journey) {
    let loads = walkers(context, actor.id())
        .into_iter()
        .map(|id| context.world.encumbrance(id));
    let wait = STEP_MS * (1.0 + 2.0 * loads.fold(0.0, f32::max));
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
        let party = walkers(context, me);
        for &walker in &party {
            let onlooker = if walker == me { traveller } else { walker };
            let news = news_of_the_road(context, onlooker, &party, &journey, from);
            context.inform(&[walker], &news);
        }
        wait_for_next_step(context, actor, journey);
    }
    Ok(())
}

fn end_journey(context: &mut Context, me: Id) {
    let party = walkers(context, me);
    context.inform(&party, "You have arrived.");
    match context.world.vehicle_of(me) {
        Some(vehicle) => show_passengers(context, vehicle),
        None => {
            for walker in party {
                show_room(context, walker);
            }
        }
    }
}

/// Whom one passes, a change of ground, or now and then the landmark.
fn news_of_the_road(
    context: &Context,
    traveller: Id,
    party: &[Id],
    journey: &Journey,
    from: Id,
) -> String {
    let world = &context.world;
    let view = context.view(traveller);
    let is_travelling = |id: Id| matches!(world.person(id).task(), Some(Task::Travel(_)));
    let passed: Vec<Id> = view
        .people()
        .filter(|&id| !is_travelling(id) && !party.contains(&id))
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
