//! Going to a thing or a person, and going along with one.

use crate::commands::verb::{Command, Handler, Reading, Verb};
use crate::context::Context;
use crate::grammar::Prep;
use crate::resolve;
use crate::rules::consent::has_joined;
use crate::world::{Action, Goal, Id, Interaction, Prox, World};

pub(in crate::commands) const APPROACHING: &[Verb] = &[
    Verb {
        names: &["join"],
        usage: "join NAME",
        help: "Takes you to where someone is, such as their table. It takes a moment, and needs nobody's leave.",
        handler: Handler::Read(join),
    },
    Verb {
        names: &["approach"],
        usage: "approach THING\napproach NAME\napproach PREPOSITION NAME",
        help: "Takes you to a thing at once, or one step towards a person: first to where they are, then near them, and then \
               close, if they agree. With a preposition it takes every step that is needed: 'approach close to ann', 'approach behind bob'.",
        handler: Handler::Read(approach),
    },
    Verb {
        names: &["follow"],
        usage: "follow NAME",
        help: "Asks to go with someone. If they agree, you go as one party by each way that you see them take, until you 'stop', \
           they 'deny' you, or either of you leaves the game.",
        handler: Handler::Read(follow),
    },
];

fn join(context: &Context, command: &Command) -> Reading {
    if command.rest.is_empty() {
        return Err("Join whom? Try 'join NAME'.".into());
    }
    let world = &context.world;
    let target = resolve::anything(
        &context.view(command.me()),
        &command.words().list(),
        &|world, id| world[id].is_alive(),
    )?;
    approach_to(
        world,
        command.me(),
        target,
        world[target].is_alive().then_some(Prep::With),
    )
}

fn approach(context: &Context, command: &Command) -> Reading {
    let me = command.me();
    let (prep, target) = match &command.words().list()[..] {
        [] => (
            None,
            context
                .world
                .companions(me)
                .next()
                .ok_or("Approach whom, or what? Try 'approach NAME'.")?,
        ),
        words => {
            let view = context.view(me);
            match resolve::herd(&view, words).next() {
                Some(beast) => (None, beast),
                None => resolve::place(&view, words)?,
            }
        }
    };
    approach_to(&context.world, me, target, prep)
}

/// Without a preposition, going to a person is the next of the three steps.
pub(super) fn approach_to(world: &World, me: Id, named: Id, prep: Option<Prep>) -> Reading {
    let target = match world.carrier(named) {
        Some(carrier) if carrier != me => carrier,
        _ => named,
    };
    if target == me {
        return Err("You are as close to yourself as you will ever be.".into());
    } else if !world[target].is_alive() {
        let prox = prep.map_or(world.beside(target), |prep| Prox::new(prep, target));
        return Ok(Action::TakePlace { prox, stance: None });
    }
    let prep = match prep {
        Some(prep) => prep,
        None if world.link_between(me, target).is_some() => Prep::CloseTo,
        None if has_joined(world, me, target) => Prep::Near,
        None => Prep::With,
    };
    let goal = match prep.family() {
        Prep::With => Goal::Join(None),
        _ => Goal::Do(Interaction::Approach { prep, stance: None }),
    };
    Ok(Action::Pursue { target, goal })
}

fn follow(context: &Context, command: &Command) -> Reading {
    if command.rest.is_empty() {
        return Err("Follow whom? Try 'follow NAME'.".into());
    }
    let target = resolve::other_person(&context.view(command.me()), &command.words().list())?;
    Ok(Action::Pursue {
        target,
        goal: Goal::Do(Interaction::Follow),
    })
}
