//! Which of a thing's reactions something sets off.

use crate::context::{Context, Stimulus};
use crate::perception::{Occasion, has_words};
use crate::world::definition::Trigger;
use crate::world::{Id, World, millis};

/// Whether a thing listens to speech, and so can be spoken to.
pub fn is_addressable(world: &World, id: Id) -> bool {
    let mut reactions = world[id].def.extra.reactions.iter();
    reactions.any(|reaction| matches!(reaction.on, Trigger::Told(_) | Trigger::Heard(_)))
}

/// The number of the first reaction that fits, and whose conditions hold.
pub(super) fn choose(
    context: &Context,
    this: Id,
    actor: Option<Id>,
    stimulus: &Stimulus,
) -> Option<usize> {
    let world = &context.world;
    if !world.exists(this) || !world.is_in_play(this) {
        return None;
    }
    let occasion = Occasion::new(this, actor.filter(|&actor| world.exists(actor)));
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
        (Trigger::Signal(awaited), Stimulus::Signal(name)) => awaited == name,
        (Trigger::Every(seconds), Stimulus::Repeat(period)) => millis(*seconds) == *period,
        _ => false,
    }
}

/// Whether a phrase was made out whole.
fn contains_phrase(heard: &str, phrase: &str) -> bool {
    let phrase = bare_words(phrase);
    phrase.is_empty()
        || bare_words(heard)
            .windows(phrase.len())
            .any(|run| run == phrase)
}

/// In lower case and without punctuation. The mark for lost words stays, as a word that matches none.
fn bare_words(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    for word in text.split_whitespace() {
        let bare = if word == "..." {
            "…"
        } else {
            word.trim_matches(|c: char| !c.is_alphanumeric())
        };
        if !bare.is_empty() {
            words.push(bare.to_lowercase());
        }
    }
    words
}
