//! Opening and closing, lighting and putting out.

use crate::commands::verb::{Command, Handler, Reading, Verb};
use crate::context::Context;
use crate::resolve::{self, Refusal};
use crate::world::definition::{Kind, Lid};
use crate::world::{Action, Id, World};

pub(in crate::commands) const LIDS_AND_LIGHTS: &[Verb] = &[
    Verb {
        names: &["open"],
        usage: "open THING",
        help: "Opens a door or a container.",
        handler: Handler::Read(|context, command| set_lid(context, command, Lid::Open)),
    },
    Verb {
        names: &["close", "shut"],
        usage: "close THING",
        help: "Closes a door or a container. A closed door keeps most sound in.",
        handler: Handler::Read(|context, command| set_lid(context, command, Lid::Closed)),
    },
    Verb {
        names: &["light"],
        usage: "light THING",
        help: "Lights a candle, a lamp or a torch.",
        handler: Handler::Read(|context, command| {
            Ok(Action::Light {
                thing: light_named(context, command, false)?,
            })
        }),
    },
    Verb {
        names: &["extinguish", "douse"],
        usage: "extinguish THING",
        help: "Puts out a light.",
        handler: Handler::Read(|context, command| {
            Ok(Action::Extinguish {
                thing: light_named(context, command, true)?,
            })
        }),
    },
];

fn set_lid(context: &Context, command: &Command, lid: Lid) -> Reading {
    let view = context.view(command.me());
    let words = command.words();
    let words = words.list();
    let thing = match resolve::anything(&view, &words, &|world, id| {
        world[id].lid().is_some_and(|now| now != lid)
    }) {
        Ok(thing) => thing,
        // Whatever its name, the one door of a room is "the door".
        Err(miss) if words == ["door"] => only_door(&context.world, view.room).ok_or(miss)?,
        Err(miss) => return Err(miss),
    };
    Ok(Action::SetLid { thing, lid })
}

fn only_door(world: &World, room: Id) -> Option<Id> {
    let mut doors = world
        .room(room)
        .exits
        .iter()
        .filter(|&&id| world[id].lid().is_some() && world[id].kind() == Kind::Detail);
    match (doors.next(), doors.next()) {
        (Some(&door), None) => Some(door),
        _ => None,
    }
}

/// Of several, one that is now lit, or now unlit.
fn light_named(context: &Context, command: &Command, is_lit: bool) -> Result<Id, Refusal> {
    let view = context.view(command.me());
    resolve::anything(&view, &command.words().list(), &|world, id| {
        world[id].can_be_lit() && world[id].is_lit() == is_lit
    })
}
