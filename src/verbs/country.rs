//! Crossing open country, on foot or in a vehicle.

use super::look::landmark_named;
use super::{Command, Outcome, Stage, Verb, moving};
use crate::english::or_list;
use crate::grammar::{COMPASS, Words, heading};
use crate::narration::{self, barrier_text};
use crate::world::definition::{Cell, Notice, Obstacle};
use crate::world::event::Event;
use crate::world::{Id, Millis, Task, Way, World};

pub const VERBS: &[Verb] = &[
    Verb {
        names: &["travel"],
        usage: "travel to LANDMARK",
        help: "In open country, walks or steers towards something that you can see from afar. 'stop', or any move of your own, ends it.",
        run: travel,
    },
    Verb {
        names: &["drive", "steer", "row"],
        usage: "drive DIRECTION",
        help: "Moves the carriage or boat that you are in, with everyone in it. The direction alone will do.",
        run: |stage, command| steer(stage, command.me, &command.rest.to_lowercase()),
    },
    Verb {
        names: &["map"],
        usage: "map",
        help: "Draws the country around you. For a screen reader it is in words.",
        run: map,
    },
];

/// How long a traveller takes over each cell.
const TRAVEL_STEP_MS: Millis = 1000;

/// A route is found this many cells ahead at a time, and the search for each leg gives up after so many cells.
const LEG_CELLS: i32 = 48;
const MOST_SEARCHED: usize = 4000;

/// The cell that one step leads to, or why it does not.
pub(super) fn step_from(world: &World, traveller: Id, step: Cell) -> Result<(Id, Cell), String> {
    let (field, here) = world
        .cell_of(world[traveller].node())
        .ok_or("You cannot go that way.")?;
    step_between(world, traveller, field, here, step).map(|cell| (field, cell))
}

fn step_between(
    world: &World,
    traveller: Id,
    field: Id,
    from: Cell,
    step: Cell,
) -> Result<Cell, String> {
    let cell = world
        .field(field)
        .step(from, step)
        .map_err(|obstacle| match obstacle {
            Obstacle::Boundary => "You can go no farther that way.",
            Obstacle::Steep => "The ground is too steep that way. Look for another.",
            Obstacle::Terrain(refusal) => refusal,
        })?;
    check_ground(world, traveller, Some((field, from)), (field, cell))?;
    world
        .cell(field, cell)
        .and_then(|room| world.barrier_in(room))
        .map_or(Ok(cell), |wall| Err(barrier_text(world, wall)))
}

fn check_ground(
    world: &World,
    traveller: Id,
    from: Option<(Id, Cell)>,
    to: (Id, Cell),
) -> Result<(), String> {
    let is_water =
        |(field, cell): (Id, Cell)| world.field(field).ground(cell[0], cell[1]).terrain.water;
    match (world[traveller].def.extra.floats, is_water(to)) {
        // Edited world files can leave someone in the water, and they must be able to get out.
        (false, true) if !from.is_some_and(is_water) => Err(
            "That way is deep water. It would take a boat, or 'home' if you are stranded."
                .to_owned(),
        ),
        (true, false) if !from.is_some_and(is_water) => {
            Err("It will go no farther over dry land.".to_owned())
        }
        _ => Ok(()),
    }
}

/// Refuses a room beyond an exit that the traveller cannot be in.
pub(super) fn check_footing(world: &World, traveller: Id, room: Id) -> Result<(), String> {
    if !world[traveller].is_alive()
        && (!world.node_def(room).outdoors || world.host(room).is_some())
    {
        return Err("It will not go in there. Get out and walk.".to_owned());
    }
    let from = world.cell_of(world[traveller].node());
    match world.cell_of(room) {
        Some(to) if from.is_some() || !world[traveller].def.extra.floats => {
            check_ground(world, traveller, from, to)
        }
        _ => Ok(()),
    }
}

pub(super) fn vehicle_of(world: &World, me: Id) -> Option<Id> {
    world
        .host(world[me].node())
        .filter(|&host| world[host].def.extra.vehicle)
}

pub(super) fn steer(stage: &mut Stage, me: Id, word: &str) -> Outcome {
    let vehicle = vehicle_of(&stage.world, me)
        .ok_or("You are not in anything that can be steered. 'enter' something first.")?;
    let way = moving::way_toward(&stage.world, vehicle, word)
        .ok_or("There is no way for it to go in that direction.")?;
    moving::check_way(stage, me, vehicle, way)?;
    stage.end_task(me);
    let direction = match way {
        Way::Across(step) => heading(step).name.to_owned(),
        Way::Exit(exit) => stage.world[exit]
            .def
            .exit
            .as_ref()
            .map_or_else(String::new, |exit| exit.direction.clone()),
    };
    let event = Event::act(me, Notice::Dramatic, "{actor} [steer] {thing} {way}.")
        .with("thing", vehicle)
        .fill("way", direction);
    stage.emit(&Event {
        spared: vec![stage.world[vehicle].node()],
        ..event
    });
    stage.drive(vehicle, way);
    Ok(())
}

impl Stage {
    /// Moves a vehicle or a creature, and shows any passengers where they have come to.
    pub(super) fn drive(&mut self, id: Id, way: Way) {
        moving::pass(self, id, way, false);
        self.show_passengers(id);
    }

    fn show_passengers(&mut self, vehicle: Id) {
        let Some(inside) = self
            .world
            .exists(vehicle)
            .then(|| self.world.far_end(vehicle))
            .flatten()
        else {
            return;
        };
        for passenger in self.world.room(self.world[inside].node()).people.clone() {
            self.inform(&[passenger], &self.view(passenger).outlook(), None);
        }
    }
}

fn travel(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    let traveller = vehicle_of(&stage.world, me).unwrap_or(me);
    if stage.world.cell_of(stage.world[traveller].node()).is_none() {
        return Err("You can travel only in open country. Here, take an exit.".into());
    }
    let (words, view) = (Words::new(rest), stage.view(traveller));
    let words = words.list();
    let (["to" | "toward" | "towards", name @ ..] | name) = &words[..];
    let Some((landmark, way)) = landmark_named(&view, name) else {
        let names: Vec<String> = view
            .landmarks()
            .into_iter()
            .take(8)
            .map(|(id, way)| view.landmark_name(id, way))
            .collect();
        return Err(if names.is_empty() {
            "You can see nothing from here to make for.".to_owned()
        } else {
            format!("You could travel to {}.", or_list(&names))
        }
        .into());
    };
    let text = format!(
        "You set off {}, towards {}.",
        heading(way).name,
        view.landmark_name(landmark, way)
    );
    let route = find_route(&stage.world, traveller, landmark)
        .ok_or("You can see no way to get there from here.")?;
    stage.tell(me, text);
    go_on(stage, me, landmark, route);
    Ok(())
}

fn go_on(stage: &mut Stage, me: Id, landmark: Id, route: Vec<Cell>) {
    let wait = TRAVEL_STEP_MS as f32 * (1.0 + 2.0 * stage.world.encumbrance(me));
    stage.begin_task(me, Task::Travel { landmark, route }, wait as Millis);
}

/// The steps of the next leg, last first. It is empty at the landmark, or as near to it as anyone can get.
fn find_route(world: &World, traveller: Id, landmark: Id) -> Option<Vec<Cell>> {
    let (field, start) = world.cell_of(world[traveller].node())?;
    let (_, goal) = world
        .cell_of(world[landmark].node())
        .filter(|(other, _)| *other == field)?;
    let apart = |a: Cell, b: Cell| [0, 1].map(|axis| i64::from(a[axis].abs_diff(b[axis])));
    let cost = |a: Cell, b: Cell| {
        let [east, north] = apart(a, b);
        10 * east.max(north) + 4 * east.min(north)
    };
    let can_enter = |from: Cell| {
        step_between(
            world,
            traveller,
            field,
            from,
            [goal[0] - from[0], goal[1] - from[1], 0],
        )
        .is_ok()
    };
    let mut searched = 0;
    let successors = |&cell: &Cell| {
        searched += 1;
        let steps = COMPASS
            .into_iter()
            .filter(|direction| direction.is_level() && searched <= MOST_SEARCHED);
        let next = steps.filter_map(|direction| {
            step_between(world, traveller, field, cell, direction.step).ok()
        });
        next.map(|next| (next, cost(cell, next)))
            .collect::<Vec<_>>()
    };
    let is_end = |&cell: &Cell| {
        let beside = apart(cell, goal).into_iter().max() == Some(1) && !can_enter(cell);
        cost(cell, goal) == 0
            || beside
            || cost(start, goal) - cost(cell, goal) >= 10 * i64::from(LEG_CELLS)
    };
    let (cells, _) =
        pathfinding::prelude::astar(&start, successors, |&cell| cost(cell, goal), is_end)?;
    Some(
        cells
            .windows(2)
            .rev()
            .map(|pair| [pair[1][0] - pair[0][0], pair[1][1] - pair[0][1], 0])
            .collect(),
    )
}

/// The time of a traveller's step has passed.
pub(super) fn travel_on(stage: &mut Stage, me: Id, landmark: Id, mut route: Vec<Cell>) -> Outcome {
    let traveller = vehicle_of(&stage.world, me).unwrap_or(me);
    let name_of = |stage: &Stage| stage.world[stage.world[traveller].node()].def.name.clone();
    let before = name_of(stage);
    if let Some(step) = route.pop() {
        moving::check_way(stage, me, traveller, Way::Across(step))?;
        moving::pass(stage, traveller, Way::Across(step), false);
    }
    if route.is_empty() {
        let found = stage
            .world
            .exists(landmark)
            .then(|| find_route(&stage.world, traveller, landmark))
            .flatten();
        route = found.ok_or("You can find no way on from here, and stop.")?;
    }
    if route.is_empty() {
        stage.inform(&[me], "You have arrived.", None);
        if traveller == me {
            stage.show_room(me)
        } else {
            stage.show_passengers(traveller)
        }
        return Ok(());
    }
    let (view, room) = (stage.view(traveller), stage.world[traveller].node());
    let is_travelling = |id: Id| {
        matches!(
            stage.world.person(id).task.as_deref(),
            Some(Task::Travel { .. })
        )
    };
    let company: Vec<Id> = view
        .people()
        .filter(|&id| !is_travelling(id))
        .take(6)
        .collect();
    let news = match name_of(stage) != before {
        _ if !company.is_empty() => format!(
            "You pass {}.",
            crate::english::and_list(&view.names_of(&company))
        ),
        true => format!("You come to {}.", view.the(room)),
        false if route.len().is_multiple_of(10) => stage
            .world
            .way(room, stage.world[landmark].node())
            .filter(|_| view.sees(landmark))
            .map_or_else(String::new, |way| view.sighting(landmark, way)),
        false => String::new(),
    };
    stage.inform(&[me], &news, None);
    go_on(stage, me, landmark, route);
    Ok(())
}

fn map(stage: &mut Stage, &Command { me, .. }: &Command) -> Outcome {
    let view = stage.view(vehicle_of(&stage.world, me).unwrap_or(me));
    let text = narration::map(&view, stage.uses_screen_reader(me))
        .ok_or("There is a map only of open country. Here, 'look' shows the ways out.")?;
    stage.tell(me, text);
    Ok(())
}
