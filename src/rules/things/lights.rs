//! Candles, lamps and their fuel.

use crate::context::Context;
use crate::resolve::Outcome;
use crate::rules::place::handle;
use crate::world::definition::Notice;
use crate::world::event::{Event, Part};
use crate::world::{Actor, Id, Timer, millis};

const NO_LIGHT: &str = "{it} [give] no light.";

pub fn light(context: &mut Context, actor: Actor, thing: Id) -> Outcome {
    let me = actor.id();
    let entity = &context.world[thing];
    if !entity.can_be_lit() {
        return context.refuse(me, thing, NO_LIGHT);
    } else if entity.is_lit() {
        return context.refuse(me, thing, "{it} [be] already lit.");
    } else if entity.state().fuel_ms == Some(0) {
        return context.refuse(me, thing, "{it} [have] burned out.");
    }
    handle(context, actor, thing)?;
    // It is told while there is light to see it by.
    set_lit(context, thing, true);
    context.emit(&Event::act(me, Notice::Normal, "{actor} [light] {thing}.").with("thing", thing));
    Ok(())
}

pub fn extinguish(context: &mut Context, actor: Actor, thing: Id) -> Outcome {
    let me = actor.id();
    let entity = &context.world[thing];
    if !entity.can_be_lit() {
        return context.refuse(me, thing, NO_LIGHT);
    } else if !entity.is_lit() {
        return context.refuse(me, thing, "{it} [be] not lit.");
    }
    handle(context, actor, thing)?;
    context
        .emit(&Event::act(me, Notice::Normal, "{actor} [put] out {thing}.").with("thing", thing));
    set_lit(context, thing, false);
    Ok(())
}

pub fn set_lit(context: &mut Context, id: Id, lit: bool) {
    let world = &mut context.world;
    let entity = &world[id];
    let fuel = entity
        .state()
        .fuel_ms
        .or(entity.def.extra.burns.map(millis));
    if !entity.can_be_lit() || entity.is_lit() == lit || (lit && fuel == Some(0)) {
        return;
    }
    world.state_mut(id).lit = Some(lit);
    if lit && let Some(fuel) = fuel {
        world.set_timer(id, Timer::BurnOut, fuel);
    } else if let Some(due) = world.cancel_timer(id, &Timer::BurnOut) {
        world.state_mut(id).fuel_ms = Some(due.saturating_sub(world.now));
    }
    context.note_climate_change(id);
}

pub fn burn_out(context: &mut Context, id: Id) {
    let part = Part::seen(Notice::Significant, "{this} [gutter] and [go] out.");
    context.emit(&Event::new(id, part).with("this", id));
    set_lit(context, id, false);
    context.world.state_mut(id).fuel_ms = Some(0);
}
