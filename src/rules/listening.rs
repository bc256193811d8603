//! `listen` alone: what there is to hear.

use super::senses::authored_impression;
use crate::context::Context;
use crate::english::and_list;
use crate::narration::{direction_words, paragraph};
use crate::perception::{View, din_of_crowd};
use crate::resolve::Outcome;
use crate::world::definition::Sense;
use crate::world::event::{Event, Part, decibels};
use crate::world::{Actor, Id};

const MOST_SOUNDS: usize = 6;

pub(super) fn listen(context: &mut Context, actor: Actor) -> Outcome {
    if context.view(actor.id()).is_deaf() {
        context.tell(actor.id(), "You can hear nothing at all.");
        return Ok(());
    }
    let view = context.view(actor.id());
    let noise = match view.noise() {
        _ if view.is_deaf() => "You can hear nothing at all.",
        81.. => "You would have to raise your voice to be heard even at someone's elbow.",
        61.. => "It is loud enough that words get lost across a table.",
        41.. => "There is enough noise to blur what is said a few paces off.",
        _ => "It is quiet enough for a voice to carry.",
    };
    let mut sentences = vec![authored_impression(
        &context.world,
        view.room,
        &Sense::Sound,
    )];
    sentences.extend(view.ongoing(Some(&Sense::Sound), None));
    let steady = steady_sounds(context, &view);
    if !steady.is_empty() {
        sentences.push(format!("You can hear {}.", and_list(&steady)));
    }
    sentences.push(noise.to_owned());
    context.tell(actor.id(), paragraph(sentences));
    Ok(())
}

/// The noisy things that have no words of their own, the crowd, and the noise of the rooms next door.
fn steady_sounds(context: &Context, view: &View) -> Vec<String> {
    let world = &context.world;
    let mut sounds = Vec::new();
    for &id in &world.room(view.room).notable {
        let ambient = world[id].def.ambient;
        let is_wordless = ambient > 0.0 && world[id].running().next().is_none();
        if is_wordless
            && sounds.len() < MOST_SOUNDS
            && heard_from(context, view, id, decibels(ambient)).is_some()
        {
            sounds.push(view.the(id).into_owned());
        }
    }
    if din_of_crowd(world, view.room).is_some() && !view.is_deaf() {
        sounds.push(view.sound_of_crowd());
    }
    for room in world.neighbours(view.room) {
        let mut sources = world.room(room).notable.iter().copied().chain([room]);
        if room == view.room
            || world.host(room).is_some()
            || sources.any(|id| !view.ongoing(Some(&Sense::Sound), Some(id)).is_empty())
        {
            continue;
        }
        let middle = world.room(room).middle;
        let noise = context.view(middle).noise();
        if noise > view.noise()
            && let Some(direction) = heard_from(context, view, middle, noise)
        {
            sounds.push(format!("a din {direction}"));
        }
    }
    sounds.dedup();
    sounds
}

/// The direction of a sound, if it is heard.
fn heard_from(context: &Context, view: &View, source: Id, level: i32) -> Option<String> {
    let event = Event::new(source, Part::new(Sense::Sound, level, "."));
    let percept = view.perceive(&event)?;
    Some(direction_words(&context.world, percept.bearing).into_owned())
}
