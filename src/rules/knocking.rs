//! Knocking, which is heard on both sides of a door.

use super::place::handle;
use crate::context::Context;
use crate::resolve::Outcome;
use crate::world::definition::Notice;
use crate::world::event::{DOOR, Event, Part};
use crate::world::{Actor, Id, Millis};

/// It carries across a room with some noise in it, and not into the next.
const KNOCK_SONS: f32 = 12.0;

/// Nobody knocks more often than this in that time, since those inside cannot see whom to walk away from.
const MOST_KNOCKS: usize = 3;
const PATIENCE_MS: Millis = 30_000;

pub(super) fn knock(context: &mut Context, actor: Actor, thing: Id) -> Outcome {
    let me = actor.id();
    let entity = &context.world[thing];
    if entity.is_alive() || entity.kind().is_node() {
        return Err("Knock on what? Try 'knock on door'.".into());
    }
    let is_a_gap = entity.kind().is_detail()
        && entity
            .def
            .exit
            .as_ref()
            .is_some_and(|exit| exit.door.is_none() && exit.passable);
    if is_a_gap {
        return context.refuse(me, thing, "{it} [have] no door to knock on.");
    }
    handle(context, actor, thing)?;
    let far_end = context.world.far_end(thing);
    if far_end.is_some() {
        count_knock(context, me)?;
    }
    let heard = || Part::heard(KNOCK_SONS, "Someone knocks on {thing}.").of_timbre(DOOR);
    let seen = Part::seen(Notice::Dramatic, "{actor} [knock] on {thing}.");
    let mut near = Event::by(me, seen.or(heard())).with("thing", thing);
    near.personal = true;
    near.spared
        .extend(far_end.map(|end| context.world[end].node()));
    context.emit(&near);
    if let Some(far_end) = far_end {
        let mut far = Event::new(far_end, heard())
            .with("actor", me)
            .with("thing", far_end);
        far.personal = true;
        far.spared.push(context.world[thing].node());
        context.emit(&far);
    }
    Ok(())
}

fn count_knock(context: &mut Context, me: Id) -> Outcome {
    let now = context.world.now;
    let knocks = &mut context.world.person_mut(me).knocks;
    knocks.retain(|&at| now - at < PATIENCE_MS);
    if knocks.len() >= MOST_KNOCKS {
        return Err("You have knocked enough for now. Give them time to answer.".into());
    }
    knocks.push(now);
    Ok(())
}
