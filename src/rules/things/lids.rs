//! Doors and lids.

use crate::context::Context;
use crate::grammar::Prep;
use crate::resolve::Outcome;
use crate::rules::eavesdropping::end_at_door;
use crate::rules::ways_out::warn_the_shut_in;
use crate::world::Id;
use crate::world::definition::{Kind, Lid, Notice};
use crate::world::event::{DOOR, Event, Part};

/// A door is heard across a quiet room.
const DOOR_SONS: f32 = 4.0;

fn verb(lid: Lid) -> &'static str {
    match lid {
        Lid::Open => "open",
        Lid::Closed | Lid::Locked => "close",
    }
}

/// A door, for those who do not notice who moves it.
fn door_moving<'a>(lid: Lid) -> Part<'a> {
    let seen = Part::seen(Notice::Dramatic, format!("{{thing}} [{}].", verb(lid)));
    let heard = Part::heard(DOOR_SONS, format!("You hear {{thing}} {}.", verb(lid)));
    seen.or(heard.of_timbre(DOOR))
}

/// A lock, for those who do not notice who works it.
pub(super) fn lock_turning<'a>(to: Lid) -> Part<'a> {
    let template = match to {
        Lid::Locked => "You hear {thing} being locked.",
        Lid::Open | Lid::Closed => "You hear {thing} being unlocked.",
    };
    Part::heard(DOOR_SONS, template).of_timbre(DOOR)
}

pub(super) fn check_lid_moves(context: &Context, me: Id, thing: Id, lid: Lid) -> Outcome {
    let world = &context.world;
    match (world[thing].lid(), lid) {
        (None, _) => return context.refuse(me, thing, "{it} [don't] open or close."),
        (Some(Lid::Open), Lid::Open) => {
            return context.refuse(me, thing, "{it} [be] already open.");
        }
        (Some(Lid::Closed | Lid::Locked), Lid::Closed) => {
            return context.refuse(me, thing, "{it} [be] already closed.");
        }
        _ => {}
    }
    if lid == Lid::Closed && world[thing].def.container.is_some() {
        let mut inside = world
            .children_by(thing, Prep::In)
            .flat_map(|child| world.subtree(child));
        if let Some(person) = inside.find(|&id| world[id].is_alive()) {
            return context.refuse(me, person, "{it} [be] in it, and must come out first.");
        }
    }
    if lid == Lid::Closed
        && let Some(person) = objector_inside(context, me, thing)
    {
        return context.refuse(me, person, "{it} [hold] it open from inside.");
    }
    Ok(())
}

pub(super) fn move_lid(context: &mut Context, me: Id, thing: Id, lid: Lid) {
    let mut part = Part::seen(
        Notice::Normal,
        format!("{{actor}} [{}] {{thing}}.", verb(lid)),
    );
    if context.world[thing].def.exit.is_some() {
        part = part.or(door_moving(lid));
    }
    let event = Event::by(me, part).with("thing", thing);
    // Whoever is on the other side should see it open, and see it before it has closed.
    if lid == Lid::Open {
        set_lid(context, thing, lid);
        context.emit(&event);
    } else {
        context.emit(&event);
        set_lid(context, thing, lid);
    }
}

/// Someone who can be seen inside an enterable thing, and who will have nothing to do with `me`.
fn objector_inside(context: &Context, me: Id, thing: Id) -> Option<Id> {
    let world = &context.world;
    if world[thing].kind() != Kind::Thing {
        return None;
    }
    let inside = world[world.far_end(thing)?].node();
    let mut people = world.room(inside).people.iter().copied();
    people.find(|&person| {
        world.is_player(person) && world.avoids(person, me) && context.view(me).sees(person)
    })
}

/// Opens, closes, locks or unlocks something, and tells those on the far side of a door.
pub fn set_lid(context: &mut Context, id: Id, lid: Lid) {
    set_lid_by(context, id, lid, false);
}

/// As [`set_lid`]. A door that a player locks is noted as such.
pub(super) fn set_lid_by(context: &mut Context, id: Id, lid: Lid, is_by_player: bool) {
    if context.world[id].lid().is_none_or(|now| now == lid) {
        return;
    }
    let only_the_lock_moves = context.world[id].is_closed() && lid != Lid::Open;
    context.world.set_lid(id, lid);
    context.note_climate_change(id);
    let Some(far_end) = context.world.far_end(id) else {
        return;
    };
    context.note_climate_change(far_end);
    let world = &context.world;
    let is_a_rooms =
        |end: Id| world[end].kind() == Kind::Detail && world.host(world[end].node()).is_none();
    if is_a_rooms(id) && is_a_rooms(far_end) {
        let part = if only_the_lock_moves {
            lock_turning(lid)
        } else {
            door_moving(lid)
        };
        let mut event = Event::new(far_end, part).with("thing", far_end);
        event.spared.push(world[id].node());
        context.emit(&event);
    }
    for end in [id, far_end] {
        match lid {
            Lid::Open => end_at_door(context, end),
            Lid::Locked => {
                context.world.state_mut(end).is_locked_by_player = is_by_player;
                warn_the_shut_in(context, end);
            }
            Lid::Closed => {}
        }
    }
}
