//! Opening and closing, lighting and putting out.

use super::doors::door_or_thing;
use crate::commands::verb::{Command, Handler, Reading, Verb};
use crate::context::Context;
use crate::resolve::{self, Refusal};
use crate::world::definition::Lid;
use crate::world::{Action, Id, PenAct, Penwork, World};

pub(in crate::commands) const LIDS_AND_LIGHTS: &[Verb] = &[
    Verb {
        names: &["open"],
        usage: "open THING",
        help: "Opens a door or a container, unlocking it first if you have the key.",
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
    let would_move = |world: &World, id: Id| {
        (world[id].lid().is_some() && world[id].is_closed() == (lid == Lid::Open))
            || (lid == Lid::Open && world.is_sealed(id))
    };
    let thing = door_or_thing(
        &context.view(command.me()),
        &command.words().list(),
        &would_move,
    )?;
    if lid == Lid::Open && context.world.is_sealed(thing) {
        let act = PenAct::Unseal;
        return Ok(Action::Penwork(Box::new(Penwork { thing, act })));
    }
    Ok(Action::SetLid { thing, lid })
}

/// Of several, one that is now lit, or now unlit.
fn light_named(context: &Context, command: &Command, is_lit: bool) -> Result<Id, Refusal> {
    let view = context.view(command.me());
    resolve::anything(&view, &command.words().list(), &|world, id| {
        world[id].can_be_lit() && world[id].is_lit() == is_lit
    })
}
