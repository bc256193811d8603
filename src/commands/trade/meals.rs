//! Eating and drinking.

use crate::commands::builders_verbs::{sole_taker, takes};
use crate::commands::verb::{Command, Handler, Reading, Verb};
use crate::context::Context;
use crate::english::capitalise;
use crate::grammar::split_at_word;
use crate::resolve;
use crate::world::definition::Nourishment;
use crate::world::{Action, Deal, Id, Mouthful, World};

pub(in crate::commands) const MEALS: &[Verb] = &[
    Verb {
        names: &["eat"],
        usage: "eat [THING]",
        help: "Eats some of it, or the last of it. 'look' shows how much is left. Nobody goes hungry.",
        handler: Handler::Read(|context, command| partake(context, command, Mouthful::Eat)),
    },
    Verb {
        names: &["drink"],
        usage: "drink [from] [THING]",
        help: "Drinks from what you hold, or from something within reach. 'look' shows how much is left.",
        handler: Handler::Read(|context, command| partake(context, command, Mouthful::Drink)),
    },
    Verb {
        names: &["sip"],
        usage: "sip [THING]",
        help: "As 'drink', but it lasts three times as long.",
        handler: Handler::Read(|context, command| partake(context, command, Mouthful::Sip)),
    },
    Verb {
        names: &["fill", "refill"],
        usage: "fill THING [from THING]",
        help: "Fills an empty mug or the like from a pump, a cask or a pot. At a shop, 'buy' with the empty in your hand.",
        handler: Handler::Read(fill),
    },
];

fn suits(world: &World, id: Id, mouthful: Mouthful) -> bool {
    let extra = &world[id].def.extra;
    let kind = extra.fare.as_ref().map(|fare| fare.kind);
    let is_drink = kind == Some(Nourishment::Drink) || extra.pours.is_some();
    match mouthful {
        Mouthful::Eat => kind == Some(Nourishment::Food) || takes(world, id, &["eat"]),
        Mouthful::Drink => is_drink || takes(world, id, &["drink"]),
        Mouthful::Sip => is_drink || takes(world, id, &["sip", "drink"]),
    }
}

/// The first thing in the room that pours.
fn source_here(context: &Context, me: Id) -> Option<Id> {
    let world = &context.world;
    let view = context.view(me);
    let notable = world.room(view.room).notable.iter().copied();
    notable
        .filter(|&id| world[id].def.extra.pours.is_some() && view.can_name(id))
        .min_by_key(|&id| &world[id].key)
}

fn partake(context: &Context, command: &Command, mouthful: Mouthful) -> Reading {
    let me = command.me();
    let world = &context.world;
    let words = command.words();
    let words = words.list();
    let (["some", "of", name @ ..] | ["from" | "of" | "at" | "up", name @ ..] | name) = &words[..];
    let thing = if name.is_empty() {
        let as_drinking = Command {
            verb: if mouthful == Mouthful::Eat {
                "eat"
            } else {
                "drink"
            },
            ..*command
        };
        let held = world
            .in_hands(me)
            .chain(world.load(me))
            .find(|&id| suits(world, id, mouthful));
        let source = source_here(context, me).filter(|&id| suits(world, id, mouthful));
        let meant = held
            .or_else(|| sole_taker(context, command))
            .or_else(|| sole_taker(context, &as_drinking))
            .or(source);
        let verb = capitalise(command.verb);
        meant.ok_or_else(|| {
            format!("{verb} what? You have nothing of the kind, but nobody goes hungry or thirsty.")
        })?
    } else {
        let view = context.view(me);
        let is_fit = |world: &World, id: Id| suits(world, id, mouthful);
        let mut own = world.load(me);
        own.retain(|&id| is_fit(world, id));
        resolve::one(&view, name, &own, &is_fit)
            .or_else(|_| resolve::anything(&view, name, &is_fit))?
    };
    Ok(Action::Deal(Deal::Partake { thing, mouthful }))
}

fn fill(context: &Context, command: &Command) -> Reading {
    let me = command.me();
    let view = context.view(me);
    let words = command.words();
    let words = words.list();
    if words.is_empty() {
        let thing = sole_taker(context, command).ok_or("Fill what? Try 'fill mug from pump'.")?;
        let verb = command.verb.to_owned();
        return Ok(Action::Use { thing, verb });
    }
    let pours = |world: &World, id: Id| world[id].def.extra.pours.is_some();
    let (name, source) = match split_at_word(&words, &["from", "at", "with"]) {
        Some((name, source)) => (name, Some(resolve::anything(&view, source, &pours)?)),
        None => (&words[..], source_here(context, me)),
    };
    let is_ready = |world: &World, id: Id| {
        let is_full =
            world[id].def.extra.fare.is_some() && world[id].state().holdings.sips_gone == 0;
        world.carrier(id) == Some(me) && !is_full
    };
    let vessel = resolve::anything(&view, name, &is_ready)?;
    let source = source.ok_or("There is nothing here to fill it from.")?;
    Ok(Action::Deal(Deal::Fill { vessel, source }))
}
