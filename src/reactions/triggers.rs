//! Which of a thing's reactions something sets off.

use super::schedules::is_due;
use crate::context::{Context, Stimulus};
use crate::english::contains_phrase;
use crate::grammar::is_same_verb;
use crate::perception::{Occasion, has_words};
use crate::world::definition::Trigger;
use crate::world::{Id, World, millis};

/// Whether a thing listens to speech, and so can be spoken to.
pub fn is_addressable(world: &World, id: Id) -> bool {
    let mut reactions = world[id].def.extra.reactions.iter();
    reactions.any(|reaction| matches!(reaction.on, Trigger::Told(_) | Trigger::Heard(_)))
}

/// The occasion that something gives a thing to react.
pub(super) fn occasion_of(
    world: &World,
    this: Id,
    actor: Option<Id>,
    stimulus: &Stimulus,
) -> Occasion {
    let mut occasion = Occasion::new(this, actor.filter(|&actor| world.exists(actor)));
    match *stimulus {
        Stimulus::Done { parties, .. } => occasion.deed = Some(parties),
        Stimulus::Clock(minute) => occasion.due = Some(minute),
        _ => {}
    }
    occasion
}

/// The number of the first reaction that fits, and whose conditions hold.
pub(super) fn choose(context: &Context, occasion: Occasion, stimulus: &Stimulus) -> Option<usize> {
    let world = &context.world;
    let this = occasion.this;
    if !world.exists(this) || !world.is_in_play(this) {
        return None;
    }
    let mut reactions = world[this].def.extra.reactions.iter();
    reactions.position(|reaction| {
        fits(world, &reaction.on, stimulus)
            && occasion.all_hold(world, &context.cache, &reaction.when)
    })
}

fn fits(world: &World, trigger: &Trigger, stimulus: &Stimulus) -> bool {
    match (trigger, stimulus) {
        (Trigger::Arrival, Stimulus::Arrival) | (Trigger::Approach, Stimulus::Approach) => true,
        (Trigger::Heard(phrase), Stimulus::Speech { heard, .. }) => contains_phrase(heard, phrase),
        (
            Trigger::Told(phrase),
            Stimulus::Speech {
                heard,
                is_addressed,
            },
        ) => *is_addressed && contains_phrase(heard, phrase),
        (Trigger::Given(words), Stimulus::Given(thing)) => {
            world.exists(*thing) && has_words(world, *thing, words)
        }
        (Trigger::Paid(least), Stimulus::Paid(sum)) => sum >= least,
        (Trigger::Signal(awaited), Stimulus::Signal(name)) => awaited == name,
        (Trigger::Every(seconds), Stimulus::Repeat(period)) => millis(*seconds) == *period,
        (Trigger::After(awaited), Stimulus::Done { verb, .. }) => is_same_verb(awaited, verb),
        (_, Stimulus::Clock(minute)) => {
            let calendar = &world.library().calendar;
            is_due(calendar, trigger, calendar.date_at(*minute).time)
        }
        _ => false,
    }
}
