//! Sealing a letter, and breaking the seal.

use super::pages::{deed, writable};
use super::pins::check_unreserved;
use crate::context::Context;
use crate::resolve::Outcome;
use crate::rules::place::handle;
use crate::rules::things::check_loose;
use crate::world::definition::WritingForm;
use crate::world::{Actor, Id, Seal};

pub(super) fn seal(context: &mut Context, actor: Actor, thing: Id, stamp: Option<Id>) -> Outcome {
    let me = actor.id();
    let world = &context.world;
    if writable(context, me, thing)?.form == WritingForm::Board || world[thing].def.fixed {
        return context.refuse(me, thing, "{it} cannot be sealed.");
    } else if world.is_sealed(thing) {
        return context.refuse(me, thing, "{it} [be] sealed already.");
    }
    check_loose(context, actor, thing)?;
    let mut event = deed(me, thing, "{actor} [seal] {thing}.");
    if let Some(stamp) = stamp {
        if stamp == thing || world.carrier(stamp) != Some(me) {
            return Err("You need something else of your own to press into the wax.".into());
        }
        event = deed(me, thing, "{actor} [seal] {thing} with {a stamp}.").with("stamp", stamp);
    }
    let seal = Seal::Whole {
        // Its builder's name, or anyone could name a ring after another's.
        stamp: stamp.map(|stamp| world[stamp].def.name.indefinite().to_owned()),
        is_renewed: world.seal(thing).is_some(),
    };
    context.emit(&event);
    context.world.handiwork_mut(thing).seal = Some(seal);
    Ok(())
}

pub(super) fn unseal(context: &mut Context, actor: Actor, thing: Id) -> Outcome {
    let me = actor.id();
    if !context.world.is_sealed(thing) {
        return context.refuse(me, thing, "{it} [be] not sealed.");
    }
    check_unreserved(context, me, thing)?;
    handle(context, actor, thing)?;
    context.emit(&deed(me, thing, "{actor} [break] the seal on {thing}."));
    context.world.handiwork_mut(thing).seal = Some(Seal::Broken);
    Ok(())
}
