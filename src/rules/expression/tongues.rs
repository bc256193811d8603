//! Which language someone's words come out in, and what they are told of how that went.

use crate::context::Context;
use crate::english::and_list;
use crate::narration::without_article;
use crate::perception::understood_words;
use crate::resolve::{Outcome, excerpt, known_as};
use crate::world::definition::Fluency;
use crate::world::event::Event;
use crate::world::{Action, Id, Introduction, KnownAs, Tongue, bare_word};

/// How many of the words that a speaker lacks they are told of.
const MOST_LISTED: usize = 5;

/// Puts all speech for which no language was named into the speaker's usual one.
pub fn settle_tongues(context: &mut Context, me: Id, action: &mut Action) -> Outcome {
    match action {
        Action::Say(speech) | Action::Introduce(Introduction { speech, .. }) => {
            settle(context, me, &speech.words, &mut speech.tongue)
        }
        Action::Emote(emote) => {
            for quote in &mut emote.quotes {
                settle(context, me, &quote.words, &mut quote.tongue)?;
            }
            Ok(())
        }
        Action::Gesture { gesture, .. } => match &gesture.words {
            Some(words) => settle(context, me, words, &mut gesture.tongue),
            None => Ok(()),
        },
        _ => Ok(()),
    }
}

fn settle(context: &mut Context, me: Id, words: &str, tongue: &mut Option<Tongue>) -> Outcome {
    let world = &mut context.world;
    if tongue.is_none() {
        let usual = world.usual_language(me);
        *tongue = usual.map(|language| world.tongue(me, language, words));
        let is_lost = tongue.as_ref().is_none_or(|own| own.skill == Fluency::NONE);
        // What was meant for a few must not go out in the language of all.
        if is_lost && world.is_player(me) && world.body(me).languages.speaking.is_some() {
            world.body_mut(me).languages.speaking = None;
            return Err("You can no longer speak the language that you had chosen, so you keep that to yourself. \
                        From now on you speak the common one."
                .into());
        }
    }
    match tongue {
        Some(tongue) if tongue.skill == Fluency::NONE => Err(format!(
            "You know no {}, so you keep that to yourself. 'languages' shows what you can speak.",
            without_article(&tongue.language.name)
        )
        .into()),
        _ => Ok(()),
    }
}

/// Tells a speaker which of their words they did not know.
pub(super) fn tell_of_mistakes(context: &mut Context, event: &Event) {
    let mut lacking: Vec<String> = Vec::new();
    for quote in event.quotes.iter() {
        let Some(tongue) = quote.tongue.filter(|tongue| tongue.skill < Fluency::FULL) else {
            continue;
        };
        let lexicon = context.world.lexicon(&tongue.language);
        for word in quote
            .text
            .split_ascii_whitespace()
            .take(event.words_before_name(quote))
        {
            if lacking.len() <= MOST_LISTED && !lexicon.knows(word, tongue.skill) {
                let quoted = format!("\"{}\"", excerpt(bare_word(word)));
                if !lacking.contains(&quoted) {
                    lacking.push(quoted);
                }
            }
        }
    }
    if let Some(last) = lacking.get_mut(MOST_LISTED) {
        "some others".clone_into(last);
    }
    let text = match &lacking[..] {
        [] => return,
        [only] => format!("You do not know the word for {only}, and it comes out wrong."),
        several => format!(
            "You do not know the words for {}, and they come out wrong.",
            and_list(several)
        ),
    };
    context.tell(event.source, text);
}

/// Tells a speaker that someone whom they addressed, and who heard, did not follow. That shows only in a face, and
/// so cannot be used to find out who is behind a mask.
pub(super) fn warn_if_not_understood(context: &mut Context, event: &Event, listener: Id) {
    let me = event.source;
    let world = &context.world;
    for quote in event.quotes.iter() {
        let is_theirs = event.target == Some(listener) || quote.listener() == Some(listener);
        let Some(tongue) = quote.tongue else { continue };
        let skill = world.fluency(listener, &tongue.language);
        if !is_theirs
            || skill >= tongue.skill
            || understood_words(world, listener, quote) == understood_words(world, me, quote)
        {
            continue;
        }
        let view = context.view(me);
        if !matches!(known_as(&view, listener), KnownAs::Name | KnownAs::Face) {
            return;
        }
        let template = if skill == Fluency::NONE {
            "{it} [don't] seem to understand any {language}."
        } else {
            "{it} [don't] seem to follow all of your {language}."
        };
        let name = without_article(&tongue.language.name);
        let warning = view.phrase(template, &[("it", listener)], &[("language", name)]);
        return context.tell(me, warning);
    }
}
