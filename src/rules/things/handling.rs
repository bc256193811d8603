//! What taking, putting, throwing and giving have in common.

use crate::context::Context;
use crate::english::and_list;
use crate::narration::clustered;
use crate::resolve::Outcome;
use crate::rules::place::check_hands_on;
use crate::world::definition::Kind;
use crate::world::event::Event;
use crate::world::{Actor, Consent, Id, World};

/// The most kinds of thing that one message names.
const MOST_KINDS: usize = 12;

pub fn is_portable(world: &World, id: Id) -> bool {
    world[id].kind() == Kind::Thing && !world[id].def.fixed && world[id].def.exit.is_none()
}

pub fn is_held(world: &World, me: Id, id: Id) -> bool {
    world[id].parent() == Some(me) && world.hands_filled_by(id) > 0
}

/// Carried, and free to be put elsewhere.
pub fn is_loose_on(world: &World, me: Id, id: Id) -> bool {
    world.carrier(id) == Some(me) && !world.is_worn(id)
}

pub fn check_portable(context: &Context, me: Id, id: Id) -> Outcome {
    if is_portable(&context.world, id) {
        Ok(())
    } else if id == me {
        Err("You cannot pick yourself up. Try 'stand', 'sit' or 'approach'.".into())
    } else if context.world[id].is_alive() {
        context.refuse(
            me,
            id,
            "You cannot carry {it} about. Try 'approach' instead.",
        )
    } else {
        context.refuse(me, id, "{it} cannot be moved.")
    }
}

/// Refuses what someone does not have ready to hand over or put down.
pub fn check_loose(context: &Context, actor: Actor, id: Id) -> Outcome {
    let me = actor.id();
    if context.world.carrier(id) != Some(me) {
        context.refuse(me, id, "You do not have {it}.")
    } else if context.world.is_worn(id) {
        context.refuse(me, id, "You are wearing {it}. 'remove' {it.them} first.")
    } else {
        check_hands_on(context, me, Consent::of(actor), id)
    }
}

/// Gives an event the things that are handled in it, as `{a thing}`.
pub fn with_things<'a>(event: Event<'a>, world: &World, things: &[Id]) -> Event<'a> {
    match things {
        [thing] => event.with("thing", *thing),
        _ => event.fill(
            "thing",
            and_list(&clustered(world, things.iter().copied(), MOST_KINDS)),
        ),
    }
}
