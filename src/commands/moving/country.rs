//! Crossing open country, on foot or in a vehicle.

use crate::commands::verb::{Command, Handler, Reading, Verb};
use crate::context::Context;
use crate::english::or_list;
use crate::narration;
use crate::resolve::{self, Outcome};
use crate::world::{Action, Id, Pace, World};

pub(in crate::commands) const COUNTRY: &[Verb] = &[
    Verb {
        names: &["travel"],
        usage: "travel to LANDMARK",
        help: "In open country, walks or steers towards something that you can see from afar. 'stop', or any move of your own, ends it.",
        handler: Handler::Read(travel),
    },
    Verb {
        names: &["drive", "steer", "row"],
        usage: "drive DIRECTION",
        help: "Moves the carriage or boat that you are in, with everyone in it. The direction alone will do. Anyone who \
               was aboard before you is asked first.",
        handler: Handler::Read(|context, command| {
            steer(&context.world, command.me(), &command.rest.to_lowercase())
        }),
    },
    Verb {
        names: &["map"],
        usage: "map",
        help: "Draws the country around you. For a screen reader it is in words.",
        handler: Handler::Run(map),
    },
];

const MOST_SUGGESTED: usize = 8;

pub(super) fn steer(world: &World, me: Id, word: &str) -> Reading {
    let vehicle = world
        .vehicle_of(me)
        .ok_or("You are not in anything that can be steered. 'enter' something first.")?;
    let way = world
        .way_toward(me, vehicle, word)
        .ok_or("There is no way for it to go in that direction.")?;
    Ok(Action::Drive {
        way,
        pace: Pace::OneStep,
    })
}

fn travel(context: &Context, command: &Command) -> Reading {
    let world = &context.world;
    let view = context.view(world.vehicle_of(command.me()).unwrap_or(command.me()));
    if world.cell_of(view.room).is_none() {
        return Err("You can travel only in open country. Here, take an exit.".into());
    }
    let words = command.words();
    let words = words.list();
    let (["to" | "toward" | "towards", name @ ..] | name) = &words[..];
    if let Some((landmark, _)) = resolve::landmark(&view, name) {
        return Ok(Action::Travel { landmark });
    }
    let in_sight = view.landmarks().into_iter().take(MOST_SUGGESTED);
    let names: Vec<String> = in_sight
        .map(|(id, way)| view.landmark_name(id, way))
        .collect();
    if names.is_empty() {
        return Err("You can see nothing from here to make for.".into());
    }
    Err(format!("You could travel to {}.", or_list(&names)).into())
}

fn map(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let client_says = context
        .sessions
        .get(me)
        .is_some_and(|session| session.screen_reader);
    let as_prose = context
        .world
        .profile(me)
        .display
        .screen_reader
        .unwrap_or(client_says);
    let view = context.view(context.world.vehicle_of(me).unwrap_or(me));
    let text = narration::map(&view, as_prose)
        .ok_or("There is a map only of open country. Here, 'look' shows the ways out.")?;
    context.tell(me, text);
    Ok(())
}
