//! Builders' actions that move, make and offer things. Each passes the same gate as a player's.

use crate::context::Context;
use crate::grammar::Prep;
use crate::perception::{Occasion, band, has_words};
use crate::rules::{self, consent, things};
use crate::world::definition::{Band, Kind, Notice};
use crate::world::event::Event;
use crate::world::{
    Action, Actor, Consent, Goal, Id, Interaction, Origin, Pace, Prox, Timer, World,
};

/// Whoever set the reaction off, if that is someone else who is still in the room.
pub(super) fn actor_at_hand(world: &World, Occasion { this, actor, .. }: Occasion) -> Option<Id> {
    actor.filter(|&actor| {
        actor != this && world[actor].node() == world[this].node() && world[actor].is_present()
    })
}

pub(super) fn move_this(
    context: &mut Context,
    occasion: Occasion,
    user: Option<Actor>,
    prep: Prep,
    to: &str,
) {
    let world = &mut context.world;
    if matches!(world[occasion.this].kind(), Kind::Thing | Kind::Creature)
        && let Some(prox) = destination(world, occasion, prep, to)
    {
        convey(world, occasion.this, prox, user);
    }
}

/// A creature or an enterable thing takes an exit.
pub(super) fn go(context: &mut Context, this: Id, direction: &str) {
    let world = &context.world;
    let is_enterable = world[this].kind() == Kind::Thing && world[this].def.exit.is_some();
    if (world[this].is_alive() || is_enterable)
        && let Some(actor) = world.puppet(this)
        && let Some(way) = world.way_toward(this, this, direction)
    {
        _ = rules::perform(
            context,
            actor,
            Action::Go {
                way,
                pace: Pace::OneStep,
            },
        );
    }
}

pub(super) fn make(
    context: &mut Context,
    occasion: Occasion,
    user: Option<Actor>,
    prototype: &str,
    prep: Prep,
    at: &str,
) {
    if let Some(prox) = destination(&context.world, occasion, prep, at)
        && let Some(made) = things::make(context, prototype, prox, occasion.actor)
    {
        convey(&mut context.world, made, prox, user);
    }
}

pub(super) fn consume(context: &mut Context, this: Id, words: &str) {
    let world = &context.world;
    if let Some(held) = world
        .load(this)
        .into_iter()
        .skip(1)
        .find(|&id| has_words(world, id, words))
    {
        things::destroy(context, held);
    }
}

fn destination(world: &World, occasion: Occasion, prep: Prep, name: &str) -> Option<Prox> {
    let parent = occasion.resolve(world, name)?;
    if world[world[parent].node()].kind() != Kind::Room || !world.is_in_play(parent) {
        return None;
    }
    match world[parent].prox() {
        Some(its) if prep.family() == Prep::With => Some(its),
        _ => Some(Prox::new(prep, parent)),
    }
}

/// Moves something to a prox if all whom it concerns agree, and otherwise as near to it as it may go.
fn convey(world: &mut World, id: Id, prox: Prox, user: Option<Actor>) {
    // One enterable thing never goes inside another.
    if world.far_end(id).is_some() && world.host(world[prox.parent].node()).is_some() {
        return;
    }
    // To use a verb on a thing is to agree to be handed something, but not to be embraced.
    let consent = Consent::of_builder(if world[id].is_alive() { None } else { user });
    let is_handed_over =
        matches!(prox.prep, Prep::HeldBy | Prep::WornBy) && world[prox.parent].is_alive();
    let exact = if is_handed_over && !world[id].is_alive() {
        world.plan_taking(prox.parent, id, &[], consent).ok()
    } else {
        world.check_move(id, prox, consent).ok()
    };
    if let Some(checked) = exact.or_else(|| world.check_move_toward(id, prox, consent).ok()) {
        world.make_move(checked);
    }
}

/// A creature makes something, and goes to offer it to whoever set the reaction off.
pub(super) fn offer(context: &mut Context, occasion: Occasion, prototype: &str) {
    let world = &context.world;
    let this = occasion.this;
    let (Some(creature), Some(to)) = (world.puppet(this), actor_at_hand(world, occasion)) else {
        return;
    };
    if !world[this].is_alive() || !world[to].is_alive() {
        return;
    } else if context.unfinished.payers.contains(&to) {
        return serve(context, this, to, prototype);
    }
    // Whoever has just given an order may be changing an earlier one.
    if context.unfinished.doers.iter().any(|doer| doer.id() == to) {
        consent::make_way_for_order(context, this, to);
    } else if context.world.person(this).asked.contains(&to) {
        return;
    }
    clear_stale_offers(&mut context.world, this);
    let Some(thing) = things::make(context, prototype, Prox::near(this), Some(to)) else {
        return;
    };
    let world = &mut context.world;
    let Ok(checked) = world.plan_taking(this, thing, &[], Consent::of(creature)) else {
        return world.destroy(thing);
    };
    world.make_move(checked);
    if band(world, this, to) > Band::Nearby {
        let timers = world.timers;
        world.set_timer(
            this,
            Timer::GoHome,
            timers.join_ms + timers.near_ms + timers.consent_ms,
        );
    }
    let action = Action::Pursue {
        target: to,
        goal: Goal::Do(Interaction::Give { thing }),
    };
    if rules::perform(context, creature, action).is_err() && context.world.exists(thing) {
        context.world.destroy(thing);
    }
}

/// What is paid for is handed over or set down at once, since an offer could be refused or lapse.
fn serve(context: &mut Context, creature: Id, customer: Id, prototype: &str) {
    let Some(thing) = things::make(context, prototype, Prox::near(creature), Some(customer)) else {
        return;
    };
    let mut doers = context.unfinished.doers.iter().copied();
    let buyer = doers.find(|doer| doer.id() == customer);
    let hand = Prox::new(Prep::HeldBy, customer);
    convey(&mut context.world, thing, hand, buyer);
    let template = if context.world.carrier(thing) == Some(customer) {
        "{actor} [give] {target} {a thing}."
    } else {
        "{actor} [set] down {a thing} for {target}."
    };
    let event = Event::act(creature, Notice::Normal, template);
    context.emit(&event.aimed_at(customer).with("thing", thing));
}

/// What was made for someone who then walked off is cleared away.
fn clear_stale_offers(world: &mut World, creature: Id) {
    let mut on_offer = Vec::new();
    for &other in &world.person(creature).asked {
        if let Some(request) = consent::request_from(world, creature, other) {
            on_offer.extend(request.interaction.things());
        }
    }
    for held in world
        .children_by(creature, Prep::HeldBy)
        .collect::<Vec<_>>()
    {
        if matches!(world[held].state().origin, Origin::Prototype(_)) && !on_offer.contains(&held) {
            world.destroy(held);
        }
    }
}
