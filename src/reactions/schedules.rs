//! What the world's clock sets off. Each thing that it concerns has one timer, for the next time that does.

use super::contexts;
use crate::context::{Context, FollowUp, Stimulus};
use crate::world::definition::{
    Almanac, EffectChange, Kind, LIGHT, MINUTES_AN_HOUR, Minute, Notice, Scope, TimeOfDay, Trigger,
};
use crate::world::event::{Event, Part};
use crate::world::{Id, Timer, World};

/// The most times that a sleeping schedule makes up for, besides one for each time of day that it has.
const MOST_MISSED: usize = 24;

/// Whether a trigger is set off at a time of day.
pub(super) fn is_due(calendar: &Almanac, trigger: &Trigger, time: TimeOfDay) -> bool {
    match trigger {
        Trigger::At(name) => calendar.time_named(name) == Some(time),
        Trigger::Hourly => time.past_the_hour() == 0,
        _ => false,
    }
}

/// The times of day at which something has anything to do, in order.
pub(super) fn times_of(world: &World, id: Id) -> Vec<TimeOfDay> {
    let calendar = &world.library().calendar;
    let mut times = Vec::new();
    for reaction in &world[id].def.extra.reactions {
        match &reaction.on {
            Trigger::At(name) => times.extend(calendar.time_named(name)),
            Trigger::Hourly => times.extend(
                (0..calendar.hours).map(|hour| TimeOfDay(Minute::from(hour) * MINUTES_AN_HOUR)),
            ),
            _ => {}
        }
    }
    if world[id].kind() == Kind::World {
        let parts = calendar.parts.iter();
        let told = parts.filter(|part| calendar.has_daylight() || !part.begins.is_empty());
        times.extend(told.map(|part| part.from));
    }
    times.sort_unstable();
    times.dedup();
    times
}

/// Sets a thing's timer for its next time, and returns those that have come since it last looked, earliest first.
/// One that has never looked goes through the past day, so that a shop first met at noon has been opened.
pub(super) fn advance(world: &mut World, id: Id) -> Vec<Minute> {
    let times = times_of(world, id);
    let old = world
        .timers_of(id)
        .iter()
        .find_map(|(timer, due)| match timer {
            Timer::Schedule(minute) => Some((*minute, *due)),
            _ => None,
        });
    if times.is_empty() && old.is_none() {
        return Vec::new();
    }
    let calendar = &world.library().calendar;
    let now = world.minute();
    let day = calendar.day_length();
    let done = match old {
        Some((done, _)) if done <= now => done,
        _ => now - day,
    };
    let mut missed = Vec::new();
    for days_ago in 1..=MOST_MISSED as Minute {
        let minutes = times
            .iter()
            .map(|&time| calendar.next(now, time) - days_ago * day);
        missed.extend(minutes.filter(|&minute| minute > done));
    }
    missed.sort_unstable();
    missed.drain(..missed.len().saturating_sub(MOST_MISSED + times.len()));
    let next = times.iter().map(|&time| calendar.next(now, time)).min();
    let due = next.map(|minute| world.clock.time_of(minute));
    if missed.is_empty() && old.map(|(_, due)| due) == due {
        return missed;
    }
    if let Some((done, _)) = old {
        world.cancel_timer(id, &Timer::Schedule(done));
    }
    if let Some(due) = due {
        world.set_timer(
            id,
            Timer::Schedule(now),
            due.saturating_sub(world.now).max(1),
        );
    }
    missed
}

/// A schedule's timer has come due. It waits if nobody is near.
pub fn run_schedule(context: &mut Context, id: Id, timer: &Timer) {
    let world = &mut context.world;
    if !world.is_in_play(id) || !world.is_awake(id) {
        return world.park(id, timer);
    }
    for minute in advance(world, id) {
        strike(context, id, minute);
    }
}

/// Does what is to be done at one minute.
pub(super) fn strike(context: &mut Context, id: Id, minute: Minute) {
    if context.world.exists(id) && context.world[id].kind() == Kind::World {
        turn_the_day(context, id, minute);
    }
    context.queue(FollowUp::React {
        this: id,
        actor: None,
        stimulus: Stimulus::Clock(minute),
    });
}

/// If a part of the day begins at that minute, tells of it and sets the light.
fn turn_the_day(context: &mut Context, world_node: Id, minute: Minute) {
    let library = context.world.definition.library.clone();
    let date = library.calendar.date_at(minute);
    let Some(part) = date.part.filter(|part| part.from == date.time) else {
        return;
    };
    if !part.begins.is_empty() && !context.unfinished.is_muffled {
        let mut seen = Part::seen(Notice::Dramatic, "{sky}");
        seen.glows = true;
        let mut event = Event::new(world_node, seen).fill("sky", part.begins.as_str());
        event.scope = Scope::Outdoors;
        context.emit(&event);
    }
    match &part.light {
        Some(state) => {
            let change = EffectChange {
                effect: LIGHT.to_owned(),
                state: state.clone(),
                volume: None,
                seconds: None,
            };
            contexts::change_effect(context, world_node, &change);
        }
        None if library.calendar.has_daylight() => {
            context.world.set_context(world_node, LIGHT, None);
            context.note_climate_change(world_node);
        }
        None => {}
    }
}
