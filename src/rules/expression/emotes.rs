//! A player's own prose, with names that each reader sees in their own terms and speech that travels as sound.

use super::speech::express;
use super::voices::{loudness, spoken_part};
use crate::context::Context;
use crate::resolve::Outcome;
use crate::world::definition::Notice;
use crate::world::event::{Event, Part};
use crate::world::{Actor, Emote, Voice};

pub fn emote(context: &mut Context, actor: Actor, emote: &Emote) -> Outcome {
    let me = actor.id();
    let template = emote.template.as_str();
    let level = loudness(Voice::Say, None);
    let mut part = Part::seen(Notice::Normal, template);
    if !emote.quotes.is_empty() {
        part = Part::all(template, vec![part, spoken_part(Voice::Say, level)]);
    }
    let mut event = Event::by(me, part).with("name", me);
    for (number, &id) in emote.cast.iter().enumerate() {
        event = event.with(format!("r{number}"), id);
    }
    event.target = emote
        .cast
        .iter()
        .copied()
        .find(|&id| context.world[id].is_alive());
    event.quotes = emote.quotes.iter().map(String::as_str).collect();
    express(context, event, level);
    Ok(())
}
