//! Going from one room to another.

use super::approaching::approach_to;
use super::country::steer;
use crate::commands::stowing::read_stowing;
use crate::commands::verb::{Command, Handler, Reading, Verb};
use crate::context::Context;
use crate::grammar::{Direction, Prep};
use crate::resolve::{self, ANY, excerpt};
use crate::rules::passage::{no_way, ways_from};
use crate::world::{Action, Id, Pace, Prox, Way, World};

pub(in crate::commands) const GOING: &[Verb] = &[
    Verb {
        names: &["go", "walk"],
        usage: "go DIRECTION\nDIRECTION",
        help: "Takes an exit, opening its door if need be, and unlocking it if you have the key, or walks across open country. The direction alone will do, \
               and so will n, se, u and the like.",
        handler: Handler::Read(go),
    },
    Verb {
        names: &["back"],
        usage: "back\ngo back",
        help: "Takes the exit that you came in by.",
        handler: Handler::Read(back),
    },
    Verb {
        names: &["enter", "board"],
        usage: "enter THING",
        help: "Gets into something that has room inside, such as a wardrobe or a carriage. 'out' gets you out again.",
        handler: Handler::Read(enter),
    },
    Verb {
        names: &["hide"],
        usage: "hide in|under|behind THING\nhide THING in|under|behind THING",
        help: "Takes you into something, under it or behind it, or puts a thing there. How well it hides depends on the place.",
        handler: Handler::Read(hide),
    },
    Verb {
        names: &["exit"],
        usage: "exit",
        help: "Gets out of what you are in, as 'out' does. To leave the game, use 'quit'.",
        handler: Handler::Read(|context, command| match command.words().list()[..] {
            ["game" | "mud" | "mush"] => Err("To leave the game, type 'quit'.".into()),
            _ => read_direction(context, command.me(), "out"),
        }),
    },
    Verb {
        names: &["home"],
        usage: "home",
        help: "If you are lost or stranded, takes you back to where everyone starts. It takes half a minute, and any move of yours ends it.",
        handler: Handler::Read(|_, _| Ok(Action::GoHome)),
    },
];

fn is_exit(world: &World, id: Id) -> bool {
    world[id].def.exit.is_some()
}

pub(in crate::commands) fn is_direction(world: &World, me: Id, word: &str) -> bool {
    Direction::is_common(word) || world.exit_toward(me, world[me].node(), word).is_some()
}

/// In a vehicle, a direction that is no way out of it steers.
pub(in crate::commands) fn read_direction(context: &Context, me: Id, word: &str) -> Reading {
    let world = &context.world;
    match world.way_toward(me, me, word) {
        Some(way) => Ok(Action::Go {
            way,
            pace: Pace::OneStep,
        }),
        None if world.vehicle_of(me).is_some() => steer(world, me, word),
        None => Err(no_way(context, me)),
    }
}

pub(in crate::commands) fn go(context: &Context, command: &Command) -> Reading {
    let me = command.me();
    let world = &context.world;
    let whole = command.rest.to_lowercase();
    if is_direction(world, me, &whole) {
        return read_direction(context, me, &whole);
    }
    let view = context.view(me);
    match &command.words().list()[..] {
        [] => Err(format!("Go which way? {}", ways_from(context, me)).into()),
        ["to", direction] | [direction] if is_direction(world, me, direction) => {
            read_direction(context, me, direction)
        }
        ["back"] => retrace(context, me),
        ["to", name @ ..] => {
            approach_to(world, me, resolve::person_or_thing(&view, name, ANY)?, None)
        }
        ["through" | "into" | "in", name @ ..] | name => {
            match resolve::anything(&view, name, &is_exit) {
                Ok(id) => go_into(context, me, id),
                Err(question) if question.is_question() => Err(question),
                Err(_) => Err(format!(
                    "There is no way called \"{}\". {}",
                    excerpt(&name.join(" ")),
                    ways_from(context, me)
                )
                .into()),
            }
        }
    }
}

/// On other games it is also how one ends `afk`, and nobody who means that should be walked out of the room.
fn back(context: &Context, command: &Command) -> Reading {
    if context
        .sessions
        .get(command.me())
        .is_some_and(|session| session.away.is_some())
    {
        return Err("You are marked as away. 'afk off' ends that, and 'go back' takes the way that you came by.".into());
    }
    retrace(context, command.me())
}

fn retrace(context: &Context, me: Id) -> Reading {
    let world = &context.world;
    let room = world[me].node();
    let came_by = world
        .body(me)
        .came_by
        .as_ref()
        .and_then(|key| world.find(key));
    match came_by {
        Some(exit) if world[exit].node() == room => Ok(Action::Go {
            way: Way::Exit(exit),
            pace: Pace::OneStep,
        }),
        _ => Err(format!(
            "You did not come here by an exit. {}",
            ways_from(context, me)
        )
        .into()),
    }
}

fn enter(context: &Context, command: &Command) -> Reading {
    let me = command.me();
    if command.rest.is_empty() {
        return read_direction(context, me, "in");
    }
    go_into(
        context,
        me,
        resolve::anything(&context.view(me), &command.words().list(), &is_exit)?,
    )
}

fn hide(context: &Context, command: &Command) -> Reading {
    let me = command.me();
    if command.rest.is_empty() {
        return Err("Hide where? Try 'hide in', 'hide under' or 'hide behind' something.".into());
    }
    let view = context.view(me);
    let words = command.words();
    let words = words.list();
    if Prep::leading(&words).is_none()
        && let Some(putting) = read_stowing(&view, "hide", &words)
    {
        return putting;
    }
    match resolve::place(&view, words.strip_prefix(&["myself"]).unwrap_or(&words))? {
        (Some(prep), id) if prep.family() != Prep::In => {
            approach_to(&context.world, me, id, Some(prep))
        }
        (_, id) => go_into(context, me, id),
    }
}

fn go_into(context: &Context, me: Id, id: Id) -> Reading {
    if is_exit(&context.world, id) {
        Ok(Action::Go {
            way: Way::Exit(id),
            pace: Pace::OneStep,
        })
    } else if context.world[id].is_alive() {
        context.refuse(me, id, "Try 'approach' to go to {it}.")
    } else {
        Ok(Action::TakePlace {
            prox: Prox::new(Prep::In, id),
            stance: None,
        })
    }
}
