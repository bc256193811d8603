//! What the world does about things that are out of their places: it brings them back, restocks them, or tidies
//! them away.

use super::making::{destroy, plan_restock};
use crate::context::Context;
use crate::world::definition::{Key, Notice};
use crate::world::event::{Event, Part};
use crate::world::{Id, Origin, Prox, Timer, World, millis};

/// Starts or stops the timers that depend on where a thing is. Returns whether it is now lying about.
pub fn note_moved(context: &mut Context, id: Id) -> bool {
    plan_restock(context, id);
    let world = &mut context.world;
    if let Some(seconds) = world[id].def.extra.returns {
        if world.is_home(id) || world.is_carried_by_player(id) {
            world.cancel_timer(id, &Timer::GoHome);
        } else {
            world.set_timer(id, Timer::GoHome, millis(seconds));
        }
    }
    if world.handiwork(id).pinned.is_some() && world.board_of(id).is_none() {
        world.handiwork_mut(id).pinned = None;
    }
    if !world.is_made(id) {
        return false;
    }
    time_litter(world, id);
    world.is_lying_about(id)
}

/// Starts its time as litter afresh, if it is that.
pub fn time_litter(world: &mut World, id: Id) {
    if world.is_litter(id) {
        world.set_timer(id, Timer::Litter, world.litter_ms(id));
    } else {
        world.cancel_timer(id, &Timer::Litter);
    }
}

/// Its time as litter is up. Anything that is in use, or has something in it, is given as long again.
pub fn tidy_away(context: &mut Context, id: Id) {
    let world = &mut context.world;
    if !world.is_litter(id) {
        return;
    }
    if world.keeper(id).is_some() || world.all_children(id).next().is_some() {
        return world.set_timer(id, Timer::Litter, world.litter_ms(id));
    }
    happens(context, id, "{this} [be] tidied away.");
    destroy(context, id);
}

/// Keeps what lies about in a room within its limit.
pub fn tidy_excess(context: &mut Context, room: Id) {
    let excess = context.world.excess_litter(room);
    if let Some(&first) = excess.first() {
        happens(
            context,
            first,
            "So much is lying about that some of it is tidied away.",
        );
    }
    for id in excess {
        destroy(context, id);
    }
}

/// Puts a copy of an authored thing in its place, if that is empty.
pub fn restock(context: &mut Context, key: &Key) {
    let world = &mut context.world;
    let Some(home) = world.home(key) else { return };
    if is_stocked(world, key) || !world.has_room_to_make() {
        return;
    }
    let Some(id) = world.make(Origin::CopyOf(key.clone()), home) else {
        return;
    };
    if put_home(world, id, key) {
        tell_of_restocking(context, id, home);
    } else {
        // Or else its place would never be stocked, and copies would pile up beside it.
        world.destroy(id);
    }
}

fn tell_of_restocking(context: &mut Context, id: Id, home: Prox) {
    let name = &context.world[id].def.name;
    let another = if name.indefinite() == name.definite() {
        name.definite().to_owned()
    } else if name.indefinite().starts_with("some ") {
        format!("more {}", name.text())
    } else {
        format!("another {}", name.text())
    };
    let part = Part::seen(Notice::Normal, "You notice {another} {prep} {place}.");
    let event = Event::new(id, part)
        .with("place", home.parent)
        .fill("another", another)
        .fill("prep", context.world.prep_text(home));
    context.emit(&event);
}

/// Something that `returns` has been elsewhere for long enough.
pub fn go_back(context: &mut Context, id: Id) {
    let world = &mut context.world;
    if world.is_home(id) {
        return;
    }
    if is_in_use(world, id) {
        let wait = world[id]
            .def
            .extra
            .returns
            .map_or(world.timers.consent_ms, millis);
        return world.set_timer(id, Timer::GoHome, wait);
    }
    let is_alive = world[id].is_alive();
    let key = world.home_key(id).cloned();
    if key.is_none() && (is_alive || !world.can_destroy(id)) {
        return;
    }
    happens(
        context,
        id,
        if is_alive {
            "{this} [go] back to {this.their} place."
        } else {
            "{this} [be] tidied away."
        },
    );
    let world = &mut context.world;
    // What was made from a prototype has no place to go back to, and nor has a thing that was replaced.
    let Some(key) = key.filter(|key| !(is_stocked(world, key) && world.can_destroy(id))) else {
        return destroy(context, id);
    };
    // What goes back on the rail is as its builder made it, though a book keeps what was written in it.
    if world[id].state().handiwork.is_some() {
        let handiwork = world.handiwork_mut(id);
        handiwork.name = None;
        handiwork.description = None;
    }
    if put_home(world, id, &key)
        && let Some(creature) = world[id].def.creature.clone()
    {
        let body = world.body_mut(id);
        body.set_posture(creature.stance);
        body.pose = creature.pose;
    }
}

fn is_in_use(world: &World, id: Id) -> bool {
    let has_passengers = world
        .far_end(id)
        .is_some_and(|inside| world.room(world[inside].node()).players > 0);
    let is_asking = world[id]
        .person()
        .is_some_and(|person| !person.asked.is_empty());
    has_passengers || is_asking || world.keeper(id).is_some() || world.sitters(id).next().is_some()
}

/// Whether the thing that was authored under a key, or a copy of it, is in its place.
fn is_stocked(world: &World, key: &Key) -> bool {
    let Some(home) = world.home(key) else {
        return false;
    };
    world[home.parent]
        .children()
        .iter()
        .any(|&id| world.home_key(id) == Some(key))
}

/// Returns whether it could go there.
fn put_home(world: &mut World, id: Id, key: &Key) -> bool {
    let Some(home) = world.home(key) else {
        return false;
    };
    let is_carried = world.carrier(home.parent).is_some()
        || (world[home.parent].is_alive() && world.carries(home));
    match world.check_homecoming(id, home) {
        Ok(checked) if !is_carried => {
            world.make_move(checked);
            true
        }
        _ => false,
    }
}

fn happens(context: &mut Context, id: Id, template: &str) {
    context.emit(&Event::new(id, Part::seen(Notice::Normal, template)).with("this", id));
}
