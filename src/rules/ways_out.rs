//! Whom an exit lets through, and what is told to someone who has no way out.

use crate::context::Context;
use crate::perception::Occasion;
use crate::resolve::Refusal;
use crate::world::{Id, Means};

/// Whoever can reach so many rooms is not shut in.
const ROOM_ENOUGH: usize = 32;

const WAY_HOME: &str = "If you are shut in, 'home' will always get you out.";

/// Whether a builder's conditions on an exit hold for a player.
pub(super) fn admits(context: &Context, exit: Id, player: Id) -> bool {
    let world = &context.world;
    if world.is_private_to(exit, player) {
        return false;
    }
    let admission = world[exit]
        .def
        .exit
        .as_ref()
        .and_then(|exit| exit.admission.as_ref());
    admission.is_none_or(|admission| {
        Occasion::new(exit, Some(player)).all_hold(world, &context.cache, &admission.when)
    })
}

/// Refuses the way into a leased room to all but its tenant and their guests.
pub(super) fn check_not_private(context: &Context, me: Id, exit: Id) -> Result<(), Refusal> {
    let world = &context.world;
    if !world.is_private_to(exit, me) {
        return Ok(());
    }
    let template = match world
        .leased_room_beyond(exit)
        .and_then(|room| world.tenancy(room))
    {
        Some(_) => "{it} [lead] to a private room, and you are not expected. You could 'knock'.",
        None => "{it} [lead] to a room that is to let. 'rent' gives the terms.",
    };
    context.refuse(me, exit, template)
}

/// Whether neither a lock nor a condition stops a player at an exit.
pub(super) fn can_pass(context: &Context, exit: Id, player: Id) -> bool {
    let world = &context.world;
    let opens = !world[exit].is_locked()
        || world.means_to_unlock(player, exit).is_some()
        || world.is_bolt_abandoned(exit);
    opens && admits(context, exit, player)
}

/// How someone could undo a lock. One that a player has turned gives way to anyone whom it shuts in.
pub(super) fn means_to_open(context: &Context, me: Id, lock: Id) -> Option<Means> {
    let own = context.world.means_to_unlock(me, lock);
    own.or_else(|| is_only_way_out(context, me, lock).then_some(Means::Catch))
}

/// Whether a door that a player has locked stands between someone who is shut in and their freedom. A door that leads
/// only farther in does not.
fn is_only_way_out(context: &Context, me: Id, door: Id) -> bool {
    let world = &context.world;
    let gives_way = |exit: Id| world[exit].state().is_locked_by_player && admits(context, exit, me);
    let Some(far_end) = world.far_end(door) else {
        return false;
    };
    world.is_player(me)
        && gives_way(door)
        && is_shut_in(context, me)
        && leads_out(context, me, world[far_end].node(), |exit| {
            exit != far_end && (gives_way(exit) || can_pass(context, exit, me))
        })
}

fn is_shut_in(context: &Context, me: Id) -> bool {
    let room = context.world[me].node();
    !leads_out(context, me, room, |exit| can_pass(context, exit, me))
}

/// Whether the ways that a player knows, of those that are open, lead from a room to the start or to open country.
fn leads_out(context: &Context, me: Id, from: Id, is_open: impl Fn(Id) -> bool) -> bool {
    let world = &context.world;
    let mut rooms = vec![from];
    let mut next = 0;
    while let Some(&room) = rooms.get(next) {
        next += 1;
        if room == world.home_room(me) || world.cell_of(room).is_some() || rooms.len() > ROOM_ENOUGH
        {
            return true;
        }
        for exit in world.ways_known_to(me, room) {
            if let Some(end) = world.far_end(exit)
                && !rooms.contains(&world[end].node())
                && is_open(exit)
            {
                rooms.push(world[end].node());
            }
        }
    }
    false
}

/// Whether a lock or a condition keeps a player from a room: no way that they can pass leads into it from where they
/// are, from the start or from open country.
pub fn is_locked_away(context: &Context, me: Id, destination: Id) -> bool {
    let world = &context.world;
    let open_ground = [world[me].node(), world.home_room(me)];
    let mut rooms = vec![destination];
    let mut is_barred = false;
    let mut next = 0;
    while let Some(&room) = rooms.get(next) {
        next += 1;
        if open_ground.contains(&room) || world.cell_of(room).is_some() || rooms.len() > ROOM_ENOUGH
        {
            return false;
        }
        for way_in in world
            .room(room)
            .exits
            .iter()
            .filter_map(|&exit| world.far_end(exit))
        {
            let outside = world[way_in].node();
            // A window is no way in.
            if world[way_in]
                .def
                .exit
                .as_ref()
                .is_some_and(|exit| !exit.passable)
                || world.is_arrival_only(way_in)
            {
                continue;
            } else if !can_pass(context, way_in, me) {
                is_barred = true;
            } else if !rooms.contains(&outside) {
                rooms.push(outside);
            }
        }
    }
    is_barred
}

/// The refusal of a way, with the one way that always works if there is no other.
pub(super) fn turn_back(context: &Context, me: Id, refusal: String) -> Refusal {
    if context.world.is_player(me) && is_shut_in(context, me) {
        format!("{refusal} {WAY_HOME}").into()
    } else {
        refusal.into()
    }
}

/// Tells those for whom a door that has just been locked was the last way out.
pub(super) fn warn_the_shut_in(context: &mut Context, door: Id) {
    let world = &context.world;
    let mut people = world.room(world[door].node()).people.clone();
    people.retain(|&id| {
        world.is_player(id)
            && !world.is_hidden_from(door, id)
            && !can_pass(context, door, id)
            && is_shut_in(context, id)
    });
    for id in people {
        let warning = if is_only_way_out(context, id, door) {
            "You are locked in, but only for as long as you choose: you can open it from this side."
        } else {
            "You are locked in. You can 'knock', and 'home' will always get you out."
        };
        context.inform(&[id], warning);
    }
}
