//! Speaking aloud, and what follows from the words in any expression.

use super::overhearing::pass_on;
use super::tongues::{tell_of_mistakes, warn_if_not_understood};
use super::voices::{loudness, worded_part, wordings_for};
use crate::context::{Context, FollowUp, Stimulus, Witness};
use crate::english::duration;
use crate::narration::paragraph;
use crate::perception::{record_speech, understood_words};
use crate::resolve::Outcome;
use crate::sessions::PoseForm;
use crate::world::definition::{Band, Notice};
use crate::world::event::{CastRole, Event, Genre, ORDINARY_SPEECH, Part, Quotes, When};
use crate::world::{Actor, Hint, Id, Speech, Voice, World};

/// Refuses someone whom an admin has muted.
pub fn check_voice(context: &Context, me: Id) -> Outcome {
    let until = context.world.standing(me).muted_until;
    if until > context.world.now {
        return Err(format!(
            "An admin has muted you. That ends in {}.",
            duration(until - context.world.now)
        )
        .into());
    }
    Ok(())
}

pub fn say(context: &mut Context, actor: Actor, speech: &Speech) -> Outcome {
    let loudness = loudness(speech.voice, speech.adverb.as_deref());
    let mut event = speech_event(actor.id(), speech);
    event.genre = Genre::Pose;
    express(context, event, loudness);
    context.note_form_of_pose(actor.id(), || PoseForm::Spoken(speech.clone()));
    Ok(())
}

pub(super) fn speech_event(speaker: Id, speech: &Speech) -> Event<'_> {
    let loudness = loudness(speech.voice, speech.adverb.as_deref());
    let wordings = wordings_for(speech.voice, &speech.words);
    let mut only_seen = Part::seen(Notice::Normal, wordings.unheard);
    only_seen.wordings[0].when = When::Wordless;
    let mut event = Event::by(speaker, worded_part(wordings, loudness).or(only_seen));
    if let Some(adverb) = &speech.adverb {
        event = event.fill("how", adverb);
    }
    if let Some(listener) = speech.listener {
        event = event.aimed_at(listener).fill("to", "to");
    }
    event.quotes = Quotes::spoken(&speech.words, speech.tongue.as_ref());
    event
}

/// An event as someone's own expression, which in a scene is played to the room.
pub(super) fn as_expression<'a>(world: &World, mut event: Event<'a>, level: i32) -> Event<'a> {
    let speaker = event.source;
    event.personal = true;
    if plays_to_room(world, speaker) && level >= ORDINARY_SPEECH {
        event.farthest = Band::Nearby;
    }
    if world.is_player(speaker) && event.quotes.iter().any(|quote| quote.text.contains('\n')) {
        event = event.with(CastRole::Author, speaker);
    }
    event
}

/// Emits someone's own expression, with all that follows from any words in it.
pub(super) fn express(context: &mut Context, event: Event, level: i32) {
    let speaker = event.source;
    let is_player = context.world.is_player(speaker);
    let event = as_expression(&context.world, event, level);
    let witnesses = context.emit(&event);
    if let Some(target) = event.target
        && is_player
        && context.world[target].is_alive()
    {
        warn_if_missed(context, &event, target, level);
    }
    follow_speech(context, &event, level, witnesses);
}

/// A scene's members do, and so does a creature that one of them is playing there.
pub(super) fn plays_to_room(world: &World, id: Id) -> bool {
    let player = world.voicer(id).unwrap_or(id);
    world.scene_of(player).is_some() && world[player].node() == world[id].node()
}

/// What comes of any words in an event that has been emitted: a din, a wait for the answer, and reactions.
pub(super) fn follow_speech(
    context: &mut Context,
    event: &Event,
    level: i32,
    witnesses: Vec<Witness>,
) {
    if event.quotes.is_empty() {
        return;
    }
    tell_of_mistakes(context, event);
    let speaker = event.source;
    let world = &mut context.world;
    record_speech(world, speaker, level);
    let last_addressed = event.quotes.iter().rev().find_map(|quote| quote.listener());
    if let Some(listener) = event.target.or(last_addressed)
        && listener != speaker
        && world.is_player(speaker)
        && world[listener].is_alive()
    {
        world.await_answer(speaker, listener);
    }
    pass_on(context, event, level, &witnesses);
    let_listeners_react(context, event, witnesses);
}

fn let_listeners_react(context: &mut Context, event: &Event, mut listeners: Vec<Witness>) {
    let speaker = event.source;
    // A room that listens hears all that is said in it.
    let room = context.world[speaker].node();
    if !context.world[room].def.extra.reactions.is_empty() {
        let quotes = event.quotes.iter();
        let words = quotes.flat_map(|quote| understood_words(&context.world, room, quote));
        listeners.push(Witness {
            id: room,
            saw_actor: true,
            words: Some(paragraph(words.map(|word| word.unwrap_or("...")))),
        });
    }
    for listener in listeners {
        if let Some(heard) = listener.words
            && listener.id != speaker
        {
            let stimulus = Stimulus::Speech {
                heard,
                is_addressed: event.addresses(listener.id),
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
    if made_out < event.word_count() {
        warn_of_lost_words(context, me, target, made_out, level);
    }
    if made_out > 0 {
        warn_if_not_understood(context, event, target);
    }
}

/// Tells a speaker that their listener made out only so many words, and how to do better.
pub(super) fn warn_of_lost_words(
    context: &mut Context,
    me: Id,
    target: Id,
    made_out: usize,
    level: i32,
) {
    if context.view(target).is_deaf() {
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
