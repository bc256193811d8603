//! Speaking aloud, and what follows from the words in any expression.

use super::voices::{loudness, spoken_part, wordings};
use crate::context::{Context, FollowUp, Stimulus, Witness};
use crate::english::duration;
use crate::perception::record_speech;
use crate::resolve::Outcome;
use crate::world::definition::{Band, Notice, Sense};
use crate::world::event::{Event, Part};
use crate::world::{Actor, Hint, Id, Speech, Voice};

/// Hearing this many decibels below the ordinary is past being shouted at.
const DEAF: i32 = -60;

/// Refuses someone whom an admin has muted.
pub fn check_voice(context: &Context, me: Id) -> Outcome {
    let until = context.world.profile(me).muted_until;
    if until > context.world.now {
        return Err(format!(
            "An admin has muted you, for another {}.",
            duration(until - context.world.now)
        )
        .into());
    }
    Ok(())
}

pub fn say(context: &mut Context, actor: Actor, speech: &Speech) -> Outcome {
    let loudness = loudness(speech.voice, speech.adverb.as_deref());
    let only_seen = Part::seen(Notice::Normal, wordings(speech.voice).unheard);
    let mut event = Event::by(
        actor.id(),
        spoken_part(speech.voice, loudness).or(only_seen),
    );
    if let Some(adverb) = &speech.adverb {
        event = event.fill("how", adverb);
    }
    if let Some(listener) = speech.listener {
        event = event.aimed_at(listener).fill("to", "to");
    }
    event.quotes = [speech.words.as_str()].into_iter().collect();
    express(context, event, loudness);
    Ok(())
}

/// Emits someone's own expression, with all that follows from any words in it.
pub(super) fn express(context: &mut Context, mut event: Event, level: i32) {
    let speaker = event.source;
    let is_player = context.world.is_player(speaker);
    event.personal = true;
    if is_player && context.world.profile(speaker).projects && level >= loudness(Voice::Say, None) {
        event.farthest = Band::Nearby;
    }
    let witnesses = context.emit(&event);
    if let Some(target) = event.target
        && is_player
        && context.world[target].is_alive()
    {
        warn_if_missed(context, &event, target, level);
    }
    if !event.quotes.is_empty() {
        record_speech(&mut context.world, speaker, level);
        let_listeners_react(context, &event, witnesses);
    }
}

fn let_listeners_react(context: &mut Context, event: &Event, mut listeners: Vec<Witness>) {
    let speaker = event.source;
    // A room that listens hears all that is said in it.
    let room = context.world[speaker].node();
    if !context.world[room].def.extra.reactions.is_empty() {
        listeners.push(Witness {
            id: room,
            saw_actor: true,
            words: Some(event.quotes.join(" ")),
        });
    }
    for listener in listeners {
        if let Some(heard) = listener.words
            && listener.id != speaker
        {
            let stimulus = Stimulus::Speech {
                heard,
                is_addressed: event.target == Some(listener.id),
            };
            context.queue(FollowUp::React {
                this: listener.id,
                actor: Some(speaker),
                stimulus,
            });
        }
    }
}

/// It is reckoned as if there were no block, so that it cannot reveal one.
fn warn_if_missed(context: &mut Context, event: &Event, target: Id, level: i32) {
    let me = event.source;
    let percept = context.view(target).perceive(event);
    if percept.is_none() && event.quotes.is_empty() {
        return context.tell_about(
            me,
            target,
            "{it} [don't] seem to notice. You could 'join' {it.them}, or speak.",
        );
    }
    let made_out = percept.map_or(0, |percept| percept.words);
    if made_out >= event.word_count() {
        return;
    }
    if context.world.acuity(target, &Sense::Sound) <= DEAF {
        return context.tell_about(
            me,
            target,
            "{it} [give] no sign of hearing anything. Try a gesture.",
        );
    }
    let trouble = if made_out == 0 {
        "{it} [don't] seem to make out a word."
    } else {
        "{it} [seem] to catch only part of that."
    };
    let remedy = match context.view(me).band(target) {
        Band::Adjacent | Band::Nearby if level >= loudness(Voice::Shout, None) => {
            "Try somewhere quieter."
        }
        Band::Adjacent => "Speak louder, or find somewhere quieter.",
        Band::Nearby => "Speak louder, or 'approach' {it.them}.",
        _ => "Speak louder, or 'join' {it.them}.",
    };
    context.tell_about(me, target, &format!("{trouble} {remedy}"));
    context.hint(me, Hint::Unheard);
}
