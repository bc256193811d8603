//! Whether a way can be taken.

use crate::context::Context;
use crate::english::or_list;
use crate::narration::barrier_text;
use crate::resolve::{Outcome, Refusal};
use crate::world::definition::{Cell, Obstacle};
use crate::world::{Id, StepError, Way, World};

/// "You can go north or down."
pub fn ways_from(world: &World, room: Id) -> String {
    let mut ways = Vec::new();
    for &id in &world.room(room).exits {
        if let Some(exit) = &world[id].def.exit
            && exit.passable
            && !exit.direction.is_empty()
        {
            ways.push(exit.direction.as_str());
        }
    }
    if world.cell_of(room).is_some() {
        ways.push("by any point of the compass");
    }
    if ways.is_empty() {
        "There is no way out of here.".to_owned()
    } else {
        format!("You can go {}.", or_list(&ways))
    }
}

pub fn no_way(world: &World, room: Id) -> Refusal {
    format!("You cannot go that way. {}", ways_from(world, room)).into()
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
        && world.carrier(exit).is_none();
    if !is_here {
        return Err(no_way(world, world[me].node()));
    }
    let Some(far_end) = world.far_end(exit) else {
        return Err(no_way(world, world[me].node()));
    };
    if world[exit]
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
