//! What runs by itself sleeps while no player is near, and makes up for lost time when one comes.

use super::schedules;
use super::steps::Work;
use crate::context::{Context, FollowUp, Stimulus};
use crate::world::definition::Trigger;
use crate::world::{Id, Millis, Timer, World, millis};

/// The most repeats that a sleeping reaction makes up for when it wakes.
const MOST_MISSED: Millis = 24;

/// The timers that something should have while it is awake, each with its length. What was authored as already
/// burning or running starts its count when it is first met.
fn own_timers(world: &World, id: Id) -> Vec<(Timer, Millis)> {
    let entity = &world[id];
    let mut timers = Vec::new();
    for reaction in &entity.def.extra.reactions {
        if let Trigger::Every(seconds) = reaction.on {
            timers.push((Timer::Every(millis(seconds)), millis(seconds)));
        }
    }
    for timed in entity.running() {
        if let Some(seconds) = timed.seconds {
            timers.push((Timer::EventEnds(timed.id.clone()), millis(seconds)));
        }
    }
    if let Some(seconds) = entity.def.extra.burns
        && entity.is_lit()
    {
        timers.push((Timer::BurnOut, millis(seconds)));
    }
    timers
}

/// Whether waking it could make any difference.
pub fn keeps_time(world: &World, id: Id) -> bool {
    !world.timers_of(id).is_empty()
        || !own_timers(world, id).is_empty()
        || !schedules::times_of(world, id).is_empty()
}

pub(super) fn wake_around(world: &World, room: Id, next: &mut Vec<Work>) {
    let mut sleepers = Vec::new();
    for near in [room].into_iter().chain(world.neighbours(room)) {
        sleepers.extend(&world.room(near).notable);
        sleepers.push(near);
    }
    if world.occupied_count() == 0 {
        sleepers.extend(world.far_reaching());
    }
    next.extend(
        sleepers
            .into_iter()
            .filter(|&id| keeps_time(world, id))
            .map(Work::Wake),
    );
}

pub(super) fn wake(world: &mut World, id: Id, next: &mut Vec<Work>) {
    if !world.exists(id) || !world.is_in_play(id) {
        return;
    }
    for (timer, length) in own_timers(world, id) {
        if world.due(id, &timer).is_none() {
            world.set_timer(id, timer, length);
        }
    }
    let missed = schedules::advance(world, id);
    next.extend(missed.into_iter().map(|minute| Work::Missed(id, minute)));
    for (timer, due) in world.timers_of(id).to_vec() {
        let was_parked = world.unpark(id, &timer);
        if !was_parked || due > world.now {
            continue;
        }
        let missed = match timer {
            Timer::Every(period) => (1 + (world.now - due) / period.max(1)).min(MOST_MISSED),
            _ => 1,
        };
        next.extend((0..missed).map(|_| Work::CatchUp(id, timer.clone())));
    }
    next.push(Work::Unpark(id));
}

pub(super) fn unpark_all(world: &mut World, id: Id) {
    for (timer, _) in world.timers_of(id).to_vec() {
        world.unpark(id, &timer);
    }
}

/// A timer of a reaction has come due. It waits if nobody is near, or if its owner has been taken out of the world.
pub fn run_timer(context: &mut Context, id: Id, timer: &Timer) {
    let world = &mut context.world;
    if !world.is_in_play(id) || (matches!(timer, Timer::Every(_)) && !world.is_awake(id)) {
        world.park(id, timer);
    } else {
        set_off(context, id, timer);
    }
}

pub(super) fn set_off(context: &mut Context, id: Id, timer: &Timer) {
    let world = &mut context.world;
    if !world.exists(id) {
        return;
    }
    world.cancel_timer(id, timer);
    match timer {
        Timer::Every(period) if own_timers(world, id).iter().any(|(own, _)| own == timer) => {
            world.set_timer(id, timer.clone(), *period);
            context.queue(FollowUp::React {
                this: id,
                actor: None,
                stimulus: Stimulus::Repeat(*period),
            });
        }
        Timer::Signal(name) => {
            let actor = world[id]
                .state()
                .actor
                .as_ref()
                .and_then(|key| world.find(key));
            let actor = actor.filter(|&actor| world[actor].is_present());
            context.queue(FollowUp::React {
                this: id,
                actor,
                stimulus: Stimulus::Signal(name.clone()),
            });
        }
        // A repeat that has left the world files ends here, and no other timer is ever parked.
        _ => {}
    }
}
