//! Whether a way can be taken.

use crate::context::Context;
use crate::english::or_list;
use crate::narration::barrier_text;
use crate::perception::Occasion;
use crate::resolve::{Outcome, Refusal};
use crate::rules::deeds::going;
use crate::rules::watchers::refuses_passenger;
use crate::rules::ways_out::{admits, check_not_private, turn_back};
use crate::world::definition::{Cell, Obstacle};
use crate::world::{Id, StepError, Way, World};

const NOT_EVERYONE: &str = "Not everyone aboard may go that way.";

/// "You can go north or down."
pub fn ways_from(context: &Context, me: Id) -> String {
    let world = &context.world;
    let room = world[me].node();
    let known = world.ways_known_to(me, room);
    let mut ways: Vec<&str> = known.map(|id| world.direction_of(id)).collect();
    if world.cell_of(room).is_some() {
        ways.push("by any point of the compass");
    }
    if ways.is_empty() {
        turn_back(context, me, "There is no way out of here.".to_owned()).text
    } else {
        format!("You can go {}.", or_list(&ways))
    }
}

pub fn no_way(context: &Context, me: Id) -> Refusal {
    format!("You cannot go that way. {}", ways_from(context, me)).into()
}

/// Refuses an exit whose conditions do not hold for the traveller, or for any player whom it carries.
pub(super) fn check_admission(context: &Context, me: Id, traveller: Id, exit: Id) -> Outcome {
    let world = &context.world;
    check_not_private(context, me, exit)?;
    let admission = world[exit]
        .def
        .exit
        .as_ref()
        .and_then(|exit| exit.admission.as_ref());
    if admission.is_none() && world.leased_room_beyond(exit).is_none() {
        return Ok(());
    }
    let is_refused = |id: Id| world.is_player(id) && !admits(context, exit, id);
    if is_refused(me) {
        let template = admission
            .and_then(|admission| admission.refusal.as_deref())
            .unwrap_or("You may not go that way.");
        let refusal = context
            .view(me)
            .recite(template, Occasion::new(exit, Some(me)));
        Err(turn_back(context, me, refusal))
    } else if world.players_aboard(traveller).into_iter().any(is_refused) {
        Err(NOT_EVERYONE.into())
    } else {
        Ok(())
    }
}

/// Refuses a driver the way that a `Before` would refuse to one of their passengers.
pub(super) fn check_passengers(context: &Context, driver: Id, vehicle: Id, way: Way) -> Outcome {
    if !context.world.definition.watches_deeds {
        return Ok(());
    }
    let deeds = going(&context.world, way);
    for passenger in context.world.players_aboard(vehicle) {
        if passenger != driver
            && deeds
                .iter()
                .any(|&deed| refuses_passenger(context, passenger, deed))
        {
            return Err(NOT_EVERYONE.into());
        }
    }
    Ok(())
}

/// Refuses, in words for `me`, a way that `traveller` cannot take.
pub fn check_way(context: &Context, me: Id, traveller: Id, way: Way) -> Outcome {
    let world = &context.world;
    let exit = match way {
        Way::Exit(exit) => exit,
        Way::Across(step) => return cell_across(world, traveller, step).map(drop),
    };
    let is_here = world.exists(exit)
        && world[exit].node() == world[traveller].node()
        && world.carrier(exit).is_none()
        && !world.bars_as_unknown(exit, me);
    if !is_here {
        return Err(no_way(context, me));
    }
    let Some(far_end) = world.far_end(exit) else {
        return Err(no_way(context, me));
    };
    check_admission(context, me, traveller, exit)?;
    if world.is_arrival_only(exit) {
        let refusal = context.view(me).about(exit, "There is no way out by {it}.");
        Err(format!("{refusal} {}", ways_from(context, me)).into())
    } else if world[exit]
        .def
        .exit
        .as_ref()
        .is_some_and(|exit| !exit.passable)
    {
        context.refuse(
            me,
            exit,
            "There is no getting through {it}, though you can look at {it.them}.",
        )
    } else if world[exit].is_closed() {
        context.refuse(me, exit, "{it} [be] closed. Open {it.them} first.")
    } else {
        check_room_beyond(world, traveller, world[far_end].node())
    }
}

/// The field and the cell that one step leads to.
pub(super) fn cell_across(world: &World, traveller: Id, step: Cell) -> Result<(Id, Cell), Refusal> {
    let (field, here) = world
        .cell_of(world[traveller].node())
        .ok_or("You cannot go that way.")?;
    match world.step_across(field, here, step, world[traveller].def.extra.floats) {
        Ok(cell) => Ok((field, cell)),
        Err(error) => Err(cannot_step(world, error)),
    }
}

fn check_room_beyond(world: &World, traveller: Id, room: Id) -> Outcome {
    let is_indoors = !world.node_def(room).outdoors || world.host(room).is_some();
    if is_indoors && !world[traveller].is_alive() {
        return Err("It will not go in there. Get out and walk.".into());
    }
    let from = world.cell_of(world[traveller].node());
    let floats = world[traveller].def.extra.floats;
    match world.cell_of(room) {
        Some(to) if from.is_some() || !floats => world
            .check_water(from, to, floats)
            .map_err(|error| cannot_step(world, error)),
        _ => Ok(()),
    }
}

fn cannot_step(world: &World, error: StepError) -> Refusal {
    match error {
        StepError::Ground(Obstacle::Boundary) => "You can go no farther that way.".into(),
        StepError::Ground(Obstacle::Steep) => {
            "The ground is too steep that way. Look for another.".into()
        }
        StepError::Ground(Obstacle::Terrain(refusal)) => refusal.into(),
        StepError::DeepWater => {
            "That way is deep water. It would take a boat, or 'home' if you are stranded.".into()
        }
        StepError::DryLand => "It will go no farther over dry land.".into(),
        StepError::Barrier(wall) => barrier_text(world, wall).into(),
    }
}
