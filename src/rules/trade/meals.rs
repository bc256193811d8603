//! Eating, drinking, and filling what has been emptied.

use crate::context::Context;
use crate::resolve::Outcome;
use crate::rules::place::{check_hands_on, handle};
use crate::rules::senses::authored_impression;
use crate::rules::things::{destroy, make};
use crate::world::definition::{Fare, Money, Notice, Nourishment, Sense};
use crate::world::event::Event;
use crate::world::{Actor, Consent, Id, Mouthful, Prox};

pub fn partake(context: &mut Context, actor: Actor, thing: Id, mouthful: Mouthful) -> Outcome {
    let me = actor.id();
    let def = context.world[thing].def.clone();
    let wanted = match mouthful {
        Mouthful::Eat => Nourishment::Food,
        Mouthful::Drink | Mouthful::Sip => Nourishment::Drink,
    };
    if wanted == Nourishment::Drink
        && let Some(drink) = &def.extra.pours
    {
        return drink_at(context, actor, thing, drink);
    }
    check_hands_on(context, me, Consent::of(actor), thing)?;
    let fare = match (&def.extra.fare, wanted) {
        (Some(fare), _) if fare.kind == wanted => fare,
        (Some(_), Nourishment::Food) => {
            return context.refuse(me, thing, "{it} [be] for drinking.");
        }
        (Some(_), Nourishment::Drink) => return context.refuse(me, thing, "{it} [be] for eating."),
        (None, Nourishment::Food) => return context.refuse(me, thing, "You cannot eat {it}."),
        (None, Nourishment::Drink) => {
            return context.refuse(me, thing, "There is nothing to drink in {it}.");
        }
    };
    check_at_hand(context, actor, thing)?;
    let world = &context.world;
    let size = if mouthful == Mouthful::Sip {
        1
    } else {
        Fare::SERVING
    };
    let is_first = world[thing].state().holdings.sips_gone == 0;
    let is_last = world.sips_left(thing) <= Some(size);
    let template = match (mouthful, is_first, is_last) {
        (Mouthful::Eat, true, true) => "{actor} [eat] {thing}.",
        (Mouthful::Eat, _, true) => "{actor} [eat] the last of {thing}.",
        (Mouthful::Eat, ..) => "{actor} [eat] some of {thing}.",
        (_, _, true) => "{actor} [drain] {thing}.",
        (Mouthful::Drink, ..) => "{actor} [drink] from {thing}.",
        (Mouthful::Sip, ..) => "{actor} [sip] from {thing}.",
    };
    context.emit(&Event::act(me, Notice::Normal, template).with("thing", thing));
    if is_first {
        context.tell(
            me,
            authored_impression(&context.world, thing, &Sense::Taste),
        );
    }
    match (&fare.leaves, is_last) {
        (_, false) => context.world.state_mut(thing).holdings.sips_gone += size,
        (None, true) => destroy(context, thing),
        (Some(remains), true) => replace(context, actor, thing, remains),
    }
    Ok(())
}

fn check_at_hand(context: &mut Context, actor: Actor, thing: Id) -> Outcome {
    handle(context, actor, thing)?;
    if context.world[thing].is_closed() {
        return context.refuse(actor.id(), thing, "{it} [be] closed. Open {it.them} first.");
    }
    Ok(())
}

fn drink_at(context: &mut Context, actor: Actor, source: Id, drink: &str) -> Outcome {
    let me = actor.id();
    check_at_hand(context, actor, source)?;
    let event = Event::act(me, Notice::Normal, "{actor} [drink] from {thing}.");
    context.emit(&event.with("thing", source));
    let drink = context.world.library().prototypes.get(drink);
    let taste = drink.and_then(|drink| drink.extra.senses.get(&Sense::Taste));
    context.tell(me, taste.cloned().unwrap_or_default());
    Ok(())
}

pub fn fill(context: &mut Context, actor: Actor, vessel: Id, source: Id) -> Outcome {
    let me = actor.id();
    let world = &context.world;
    let Some(drink) = world[source].def.extra.pours.clone() else {
        return context.refuse(me, source, "Nothing can be filled from {it}.");
    };
    if world.carrier(vessel) != Some(me) {
        return context.refuse(me, vessel, "You do not have {it}.");
    }
    let def = world.library().prototypes.get(&drink);
    let fitting = def.and_then(|def| def.extra.fare.as_ref()?.leaves.as_ref());
    let is_topped_up = world.is_like(vessel, &drink);
    if is_topped_up && world[vessel].state().holdings.sips_gone == 0 {
        return context.refuse(me, vessel, "{it} [be] full already.");
    } else if !is_topped_up && !fitting.is_some_and(|id| world.is_empty_vessel(vessel, id)) {
        let template = match world[vessel].def.extra.fare {
            Some(_) => "You would have to finish {it} first.",
            None => "{it} will not do for that.",
        };
        return context.refuse(me, vessel, template);
    }
    check_at_hand(context, actor, source)?;
    let event = Event::act(me, Notice::Normal, "{actor} [fill] {thing} from {source}.");
    context.emit(&event.with("thing", vessel).with("source", source));
    if is_topped_up {
        context.world.state_mut(vessel).holdings.sips_gone = 0;
    } else {
        replace(context, actor, vessel, &drink);
    }
    Ok(())
}

/// Puts a new thing where an old one was. It came free, so no shop buys it.
fn replace(context: &mut Context, actor: Actor, old: Id, prototype: &str) {
    let me = actor.id();
    let Some(prox) = context.world[old].prox() else {
        return;
    };
    destroy(context, old);
    let beside = Prox::near(context.world.footing(me).1.parent);
    let Some(new) = make(context, prototype, beside, Some(me)) else {
        return;
    };
    let world = &mut context.world;
    world.state_mut(new).holdings.cost = Some(Money::NONE);
    world.note_mention(me, new);
    let consent = Consent::of(actor);
    let checked = if prox.parent == me && world.carries(prox) {
        world.plan_taking(me, new, &[], consent).ok()
    } else {
        world.check_move(new, prox, consent).ok()
    };
    if let Some(checked) = checked {
        world.make_move(checked);
    }
}
