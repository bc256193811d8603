//! What follows from a command once it is done: whatever depended on how things stood is looked at again.

use std::mem;

use super::feeds;
use crate::context::{Context, Unfinished};
use crate::narration::paragraph;
use crate::reactions;
use crate::rules::{consent, scenes, senses, things};
use crate::world::{Id, Shift, World};

/// The rooms that one round of moves has touched.
#[derive(Default)]
struct Touched {
    /// Something moved in them, into them or out of them.
    stirred: Vec<Id>,
    /// Something left them, or left the world.
    vacated: Vec<Id>,
    /// Something was left lying about in them.
    littered: Vec<Id>,
}

/// Ends every command and every timer.
pub(super) fn finish(context: &mut Context) {
    for (reader, alert) in mem::take(&mut context.unfinished.alerts) {
        if !context.archive.is_waiting() {
            context.inform(&[reader], &alert);
        }
    }
    for id in existing(
        &context.world,
        mem::take(&mut context.sessions.newly_connected),
    ) {
        context.world.unpause(id);
    }
    let mut vacated = Vec::new();
    loop {
        reactions::run_follow_ups(context);
        let shifts = context.world.take_shifts();
        if shifts.is_empty() {
            break;
        }
        let mut touched = Touched::default();
        for shift in shifts {
            after_leaving(context, shift, &mut touched);
            if context.world.exists(shift.id) {
                after_arriving(context, shift, &mut touched);
            }
        }
        for room in existing(&context.world, touched.vacated) {
            end_lost_attention(context, room);
            vacated.push(room);
        }
        for room in existing(&context.world, touched.stirred) {
            reactions::end_parted_events(context, room);
        }
        for room in existing(&context.world, touched.littered) {
            things::tidy_excess(context, room);
        }
    }
    for id in context.world.take_spenders() {
        if context.world.exists(id) && context.world[id].is_alive() {
            consent::recheck_requests(context, id);
        }
    }
    reactions::share_across_exits(context);
    context.world.typed = None;
    let Unfinished {
        changed_climates,
        changed_requests,
        ..
    } = mem::take(&mut context.unfinished);
    for room in existing(&context.world, changed_climates) {
        for id in context.world.room(room).people.clone() {
            notice_climate(context, id);
        }
    }
    for id in existing(&context.world, changed_requests) {
        feeds::feed_requests(context, id);
    }
    reactions::report_on_scripts(context);
    for room in vacated {
        context.world.close_cell_if_empty(room);
    }
}

/// Each once.
fn existing(world: &World, mut ids: Vec<Id>) -> Vec<Id> {
    ids.sort_unstable();
    ids.dedup();
    ids.retain(|&id| world.exists(id));
    ids
}

fn after_leaving(
    context: &mut Context,
    Shift {
        id,
        from,
        from_room,
    }: Shift,
    touched: &mut Touched,
) {
    let world = &context.world;
    let has_left = !world.exists(id) || world[id].node() != from_room || !world[id].is_present();
    let may_be_a_person = !world.exists(id) || world[id].is_alive();
    if let Some(from) = from
        && world.exists(from.parent)
        && let Some(keeper) = world.keeper_at(from)
    {
        consent::recheck_requests(context, keeper);
    }
    touched.stirred.push(from_room);
    if has_left {
        touched.vacated.push(from_room);
    }
    if has_left && may_be_a_person && context.world.exists(from_room) {
        consent::end_approaches_to(context, id, from_room);
    }
}

fn after_arriving(
    context: &mut Context,
    Shift {
        id,
        from,
        from_room,
    }: Shift,
    touched: &mut Touched,
) {
    let world = &context.world;
    let room = world[id].node();
    let load = world.load(id);
    let bears_on_climate = |&part: &Id| {
        world[part].is_lit()
            || !world[part].def.extra.emits.is_empty()
            || world[part].def.exit.is_some()
    };
    if load.iter().any(bears_on_climate) {
        context.note_climate_change(id);
        if context.world.exists(from_room) {
            context.note_climate_change(from_room);
        }
    }
    if context.world[id].is_alive() {
        if from.map(|from| from.parent) != context.world[id].parent() {
            context.world.forget_companion_above(id);
        }
        after_person_moved(context, id);
    } else if let Some(keeper) = context.world.keeper(id) {
        // It may have gone into something that is on offer.
        consent::recheck_requests(context, keeper);
    }
    // What a creature had on offer is gone if the request has ended, and so is what a waking thing destroys.
    for part in load {
        if !context.world.exists(part) {
            continue;
        }
        if things::note_moved(context, part) {
            touched.littered.push(room);
        }
        if room != from_room
            && reactions::keeps_time(&context.world, part)
            && context.world.is_awake(part)
        {
            reactions::wake(context, part);
        }
    }
    if room != from_room {
        touched.stirred.push(room);
        feeds::feed_room(context, id);
    }
}

fn after_person_moved(context: &mut Context, id: Id) {
    scenes::look_around(context, id);
    consent::recheck_requests(context, id);
    notice_climate(context, id);
    senses::note_companions(context, id);
    if !context.world[id].is_present() || has_lost_attention(&context.world, id) {
        senses::stop_attending(context, id);
    }
}

/// Attention ends when either leaves the room.
fn has_lost_attention(world: &World, id: Id) -> bool {
    let is_gone = |other: Id| world[other].node() != world[id].node() || !world[other].is_present();
    world.body(id).attention.is_some() && world.attention(id).is_none_or(is_gone)
}

fn end_lost_attention(context: &mut Context, room: Id) {
    let world = &context.world;
    for id in world
        .room(room)
        .people
        .iter()
        .copied()
        .filter(|&id| has_lost_attention(world, id))
        .collect::<Vec<_>>()
    {
        senses::stop_attending(context, id);
    }
}

/// Tells a player of the states that have set in around them, or lifted.
fn notice_climate(context: &mut Context, id: Id) {
    let world = &context.world;
    let Some(session) = context.sessions.get_mut(id) else {
        return;
    };
    let now = context.cache.climate_at(world, id);
    if now == session.climate {
        return;
    }
    let before = mem::replace(&mut session.climate, now.clone());
    let mut sentences = Vec::new();
    for ((_, old), (_, new)) in before.states(world).zip(now.states(world)) {
        if old.id != new.id {
            sentences.push(if new.begins.is_empty() {
                &old.ends
            } else {
                &new.begins
            });
        }
    }
    context.inform_for_log(&[id], &paragraph(sentences));
    senses::note_companions(context, id);
}
