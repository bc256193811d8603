//! Making and destroying things in play, within the world's bounds.

use crate::context::Context;
use crate::english::cardinal;
use crate::world::{Id, Origin, Prox, Timer, millis};

/// Makes a prototype for a reaction, as close to `prox` as it may go. It counts against the share of the player who
/// set the reaction off, whose oldest litter makes way for it.
pub fn make(context: &mut Context, prototype: &str, prox: Prox, cause: Option<Id>) -> Option<Id> {
    let maker = cause.filter(|&id| context.world.is_player(id));
    if let Some(maker) = maker
        && (context.world.has_used_share(maker) || !context.world.has_room_to_make())
    {
        let Some(litter) = context.world.oldest_litter_of(maker) else {
            context.inform(&[maker], &no_more_for(context, maker));
            return None;
        };
        destroy(context, litter);
    }
    let world = &mut context.world;
    if !world.exists(prox.parent) || !world.has_room_to_make() || !world.is_uncrowded(prox) {
        return None;
    }
    let made = world.make(Origin::Prototype(prototype.to_owned()), prox)?;
    if let Some(maker) = maker {
        world.note_maker(made, maker);
    }
    Some(made)
}

fn no_more_for(context: &Context, maker: Id) -> String {
    if !context.world.has_used_share(maker) {
        return "Nothing comes of it: the world holds as many things as it can. An admin can clear some away.".to_owned();
    }
    let share = cardinal(context.world.limits.made_things_per_player);
    format!(
        "Nothing comes of it: {share} things have been made for you, which is the most. Use some up, or drop them."
    )
}

pub fn destroy(context: &mut Context, id: Id) {
    if context.world.can_destroy(id) {
        context.note_climate_change(id);
        plan_restock(context, id);
        context.world.destroy(id);
    }
}

/// Has the place of a thing looked at again in a while, in case the thing is gone from it.
pub(super) fn plan_restock(context: &mut Context, id: Id) {
    let world = &mut context.world;
    let (Some(seconds), Some(key)) = (world[id].def.extra.restocks, world.home_key(id)) else {
        return;
    };
    let Some(room) = world
        .block_of(key)
        .and_then(|block| world.find(&block.entries[0].key))
    else {
        return;
    };
    let timer = Timer::Restock(key.clone());
    if world.due(room, &timer).is_none() {
        world.set_timer(room, timer, millis(seconds));
    }
}
