//! Giving a name aloud, and what those who catch it learn.

use std::collections::BTreeMap;
use std::mem;

use super::speech::{express, speech_event};
use super::voices::loudness;
use crate::context::Context;
use crate::resolve::Outcome;
use crate::text::Style;
use crate::world::event::{NameGiven, When};
use crate::world::{Actor, Id, Introduction, Learning, NameSource};

pub fn introduce(context: &mut Context, actor: Actor, introduction: &Introduction) -> Outcome {
    let me = actor.id();
    let Introduction {
        speech,
        subject,
        name,
    } = introduction;
    let mut event = speech_event(me, speech);
    event.name_given = Some(NameGiven {
        of: *subject,
        words: name.text.split(' ').count(),
    });
    if *subject != me {
        event = event.with("subject", *subject);
        let wordings = event
            .part
            .parts
            .iter_mut()
            .flat_map(|part| &mut part.wordings);
        for wording in wordings.filter(|wording| matches!(wording.when, When::Always)) {
            wording.template = format!("Indicating {{subject}}, {}", wording.template).into();
        }
    }
    express(
        context,
        event,
        loudness(speech.voice, speech.adverb.as_deref()),
    );
    let mut readers_of: BTreeMap<String, Vec<Id>> = BTreeMap::new();
    for listener in mem::take(&mut context.unfinished.name_catchers) {
        if listener != me
            && listener != *subject
            && let Some(text) = take_in(context, listener, me, introduction)
        {
            readers_of.entry(text).or_default().push(listener);
        }
    }
    for (text, readers) in readers_of {
        context.inform(&readers, &text);
    }
    Ok(())
}

/// Has a listener learn the name. Returns what they are to be told, if it is news.
fn take_in(
    context: &mut Context,
    listener: Id,
    speaker: Id,
    introduction: &Introduction,
) -> Option<String> {
    let subject = introduction.subject;
    let view = context.view(listener);
    let semblance = view.semblance(subject)?;
    let before = view.the(subject).into_owned();
    let seen_as = view.look_of(subject).indefinite().to_owned();
    let source = if speaker != subject {
        NameSource::Hearsay
    } else if introduction.speech.listener == Some(listener) {
        NameSource::Confided
    } else {
        NameSource::Overheard
    };
    let name = &introduction.name;
    let text = match context
        .world
        .learn_name(listener, &semblance, &seen_as, name, source)
    {
        Learning::Nothing => return None,
        Learning::Learnt => {
            format!(
                "You will know {before} as {}.",
                context.view(listener).the(subject)
            )
        }
        Learning::Disputed => {
            let view = context.view(listener);
            let advice = Style::Aside.paint("'remember' would change that.");
            let them = view.party(subject).pronouns.them();
            format!("You still think of {them} as {before}. {advice}")
        }
    };
    Some(text)
}
