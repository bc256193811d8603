//! Speaking aloud.

use super::addressing::{Address, read_address};
use crate::commands::verb::{Command, Handler, Reading, Verb};
use crate::context::Context;
use crate::grammar::{before_quote, first_word, unquote};
use crate::world::{Action, Speech, Voice, World};

pub(in crate::commands) const SPEECH: &[Verb] = &[
    Verb {
        names: &["say"],
        usage: "say [to NAME] TEXT\nsay [ADVERB] [to NAME] \"TEXT\"\nADVERB say [to NAME] TEXT\n'TEXT",
        help: "Speaks. In a quiet room it is clear in your part of the room, and only a voice across it. Whoever you speak \
               to hears you better than others do. 'quietly' and 'loudly' change how far it carries, and any other adverb \
               only how it sounds.",
        handler: Handler::Read(|context, command| speak(context, command, Voice::Say)),
    },
    Verb {
        names: &["whisper"],
        usage: "whisper [to NAME] TEXT\nwhisper NAME=TEXT",
        help: "Speaks so that only someone beside you makes out all of it. The rest of your table catches half, unless you \
               whisper quietly.",
        handler: Handler::Read(|context, command| speak(context, command, Voice::Whisper)),
    },
    Verb {
        names: &["shout", "yell"],
        usage: "shout [to NAME] TEXT",
        help: "Speaks for the whole room. Next door catches some of it.",
        handler: Handler::Read(|context, command| speak(context, command, Voice::Shout)),
    },
    Verb {
        names: &["scream"],
        usage: "scream [to NAME] TEXT",
        help: "Is heard clearly next door, unless the door is shut.",
        handler: Handler::Read(|context, command| speak(context, command, Voice::Scream)),
    },
];

pub(in crate::commands) fn is_speech(word: &str) -> bool {
    SPEECH.iter().any(|verb| verb.names.contains(&word))
}

fn speak(context: &Context, command: &Command, voice: Voice) -> Reading {
    let world = &context.world;
    let mut adverb = command.adverb.map(str::to_owned);
    let mut text = command.rest;
    if adverb.is_none()
        && let Some((found, rest)) = adverb_after_verb(world, text)
    {
        adverb = Some(found);
        text = rest;
    }
    let (listener, mut words) = match read_address(context, command.me(), voice, text) {
        Address::To { listener, words } => (Some(listener), words),
        Address::Ambiguous(question) => return Err(question),
        // A mistyped name must not turn a private word into a public one.
        Address::Unknown if voice == Voice::Whisper => {
            return Err("You see nobody here by that name, so you keep it to yourself.".into());
        }
        Address::Unknown | Address::Everyone => (None, text),
    };
    if adverb.is_none()
        && listener.is_some()
        && let Some((lead, quoted)) = before_quote(words)
        && let Some(found) = as_adverb(world, lead)
    {
        adverb = Some(found);
        words = quoted;
    }
    match unquote(words) {
        "" => Err(format!("What do you want to {0}? Try '{0} hello'.", command.verb).into()),
        words => Ok(Action::Say(Speech {
            voice,
            adverb,
            listener,
            words: words.to_owned(),
        })),
    }
}

fn as_adverb(world: &World, word: &str) -> Option<String> {
    let word = word.to_lowercase();
    world.library().adverbs.contains_key(&word).then_some(word)
}

/// An adverb after the verb counts only before quoted text, so that "say slowly does it" is left alone.
fn adverb_after_verb<'t>(world: &World, text: &'t str) -> Option<(String, &'t str)> {
    let (first, rest) = first_word(text);
    let (lead, quoted) = before_quote(rest)?;
    let leads_to_quote = lead.is_empty() || first_word(lead).0.eq_ignore_ascii_case("to");
    if !leads_to_quote || unquote(quoted) == quoted {
        return None;
    }
    Some((as_adverb(world, first)?, rest))
}
