//! The values that reactions set. An exit has one set of them for both its ends.

use std::mem;

use rustc_hash::FxHashSet;

use crate::context::Context;
use crate::perception::Occasion;
use crate::world::definition::Value;
use crate::world::{Id, World};

pub(super) fn set(context: &mut Context, occasion: Occasion, name: &str, value: Value) {
    let this = occasion.this;
    let world = &mut context.world;
    world.state_mut(this).values.insert(name.to_owned(), value);
    if world.end_sharing_state(this).is_some() && !is_done_by_both_ends(world, occasion) {
        context
            .unfinished
            .set_on_exits
            .push((this, name.to_owned()));
    }
}

/// Sets a value for a builder, or with `None` clears it.
pub fn set_by_hand(context: &mut Context, this: Id, name: &str, value: Option<Value>) {
    match value {
        Some(value) => set(context, Occasion::new(this, Some(this)), name, value),
        None => clear(&mut context.world, this, name),
    }
}

/// Leaves it with whatever the world's files give it.
pub(super) fn clear(world: &mut World, this: Id, name: &str) {
    for end in [this].into_iter().chain(world.end_sharing_state(this)) {
        world.state_mut(end).values.remove(name);
    }
}

/// Whether it comes of an exit's own `Every`, which the other end runs for itself at some other moment.
fn is_done_by_both_ends(world: &World, occasion: Occasion) -> bool {
    let mut reactions = world[occasion.this].def.extra.reactions.iter();
    occasion.actor.is_none()
        && occasion.owner == occasion.this
        && reactions.any(|reaction| reaction.on.is_timed())
}

/// Gives the other end of each exit what has been set on one.
///
/// It waits until the command is over, and passes over an end that was set too or whose own timer is about to run. So a
/// world that keeps the two ends in step by hand neither counts nor toggles anything twice.
pub fn share_across_exits(context: &mut Context) {
    let written = mem::take(&mut context.unfinished.set_on_exits);
    let world = &mut context.world;
    let by_hand: FxHashSet<(Id, &str)> = written
        .iter()
        .map(|(end, name)| (*end, name.as_str()))
        .collect();
    for (end, name) in &written {
        if let Some(far_end) = world.end_sharing_state(*end)
            && !by_hand.contains(&(far_end, name.as_str()))
            && world
                .timers_of(far_end)
                .iter()
                .all(|(_, due)| *due > world.now)
            && let Some(value) = world[*end].value(name).cloned()
        {
            world.state_mut(far_end).values.insert(name.clone(), value);
        }
    }
}
