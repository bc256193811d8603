//! Events that last: their beginnings and their ends.

use crate::context::Context;
use crate::narration::{authored_event, fill_event};
use crate::perception::Occasion;
use crate::perception::band;
use crate::world::definition::{Band, Moment, TimedDef};
use crate::world::event::{Event, Part, When, Wording};
use crate::world::{Id, Running, Timer, millis};

/// Why a timed event stops.
#[derive(Debug, Clone, Copy)]
pub enum EventEnd {
    Ordinary,
    /// It was left by the one that it depends on.
    Parted,
}

pub(super) fn start_event(context: &mut Context, this: Id, event: &str, actor: Option<Id>) {
    let world = &mut context.world;
    let extra = world[this].def.extra.clone();
    let Some(timed) = extra.events.iter().find(|timed| timed.id == event) else {
        return;
    };
    let was_running = world[this].running().any(|running| running.id == event);
    let starter = actor.map(|actor| world[actor].key.clone());
    world
        .state_mut(this)
        .events
        .insert(timed.id.clone(), Running::Yes(starter));
    if let Some(seconds) = timed.seconds {
        world.set_timer(this, Timer::EventEnds(timed.id.clone()), millis(seconds));
    }
    if let Some(moment) = &timed.begins
        && !was_running
    {
        tell_perceivers(context, this, actor, timed, moment);
    }
}

pub fn stop_event(context: &mut Context, this: Id, event: &str, end: EventEnd) {
    let world = &mut context.world;
    world.cancel_timer(this, &Timer::EventEnds(event.to_owned()));
    let Some(timed) = world[this]
        .running()
        .find(|running| running.id == event)
        .cloned()
    else {
        return;
    };
    let moment = match end {
        EventEnd::Ordinary => &timed.ends,
        EventEnd::Parted => &timed.parted,
    };
    if let Some(moment) = moment {
        let starter = world.starter(this, event);
        tell_perceivers(context, this, starter, &timed, moment);
    }
    let events = &mut context.world.state_mut(this).events;
    if timed.running {
        events.insert(timed.id, Running::No);
    } else {
        events.remove(event);
    }
}

/// Stops the events in a room that depend on someone who is no longer nearby.
pub fn end_parted_events(context: &mut Context, room: Id) {
    let world = &context.world;
    let mut parted = Vec::new();
    for &id in &world.room(room).notable {
        for timed in world[id].running().filter(|timed| timed.parted.is_some()) {
            if let Some(starter) = world.starter(id, &timed.id)
                && (!world[starter].is_present() || band(world, id, starter) > Band::Nearby)
            {
                parted.push((id, timed.id.clone()));
            }
        }
    }
    for (id, event) in parted {
        stop_event(context, id, &event, EventEnd::Parted);
    }
}

/// Shows a beginning or an end to just those who perceive any part of a timed event.
fn tell_perceivers(
    context: &mut Context,
    this: Id,
    actor: Option<Id>,
    timed: &TimedDef,
    moment: &Moment,
) {
    let text = match moment {
        Moment::Text(text) => text.as_str(),
        Moment::Event(own) => {
            let mut event = authored_event(&context.world, Occasion::new(this, actor), own);
            event.scope = timed.during.scope;
            event.provided = Some(Box::new(Part::authored(&timed.during)));
            context.emit(&event);
            return;
        }
    };
    let mut event = Event::authored(this, actor, &timed.during);
    let mut sensed = Vec::new();
    let mut waiting = vec![event.part];
    while let Some(mut part) = waiting.pop() {
        waiting.extend(std::mem::take(&mut part.parts).into_iter().rev());
        if part.sense.is_some() {
            let wordings = vec![Wording {
                when: When::Always,
                template: text.into(),
            }];
            sensed.push(Part {
                wordings,
                is_fallback: true,
                ..part
            });
        }
    }
    event.part = Part {
        wordings: Vec::new(),
        ..Part::all("", sensed)
    };
    fill_event(&context.world, Occasion::new(this, actor), &mut event);
    context.emit(&event);
}
