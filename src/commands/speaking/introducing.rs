//! Introducing oneself, or someone else.

use std::sync::Arc;

use super::addressing::find_listener;
use super::language_names::language_called;
use crate::commands::verb::{Command, Handler, Reading, Verb};
use crate::context::Context;
use crate::english::fold;
use crate::grammar::{Words, first_word, unquote};
use crate::perception::View;
use crate::resolve::{self, Refusal, excerpt};
use crate::world::definition::LanguageDef;
use crate::world::{Action, GivenName, Id, Introduction, Speech, Voice, World, check_name};

pub(in crate::commands) const INTRODUCING: &[Verb] = &[Verb {
    names: &["introduce", "intro"],
    usage: "introduce me [to NAME] [as FALSE NAME]\nintroduce NAME [to NAME] [as NAME]\n\
            quietly|loudly introduce ...\nintroduce ... in a whisper|in LANGUAGE",
    help: "Gives your name aloud, or that of someone whom you know. It is speech: whoever makes out the name and sees who \
           is meant will know them by it, eavesdroppers too. A false name cannot be another character's. A name given from \
           behind a mask goes with the mask. See 'help strangers'.",
    handler: Handler::Read(introduce),
}];

/// What has been typed after the verb, cut into its clauses.
#[derive(Default)]
struct Clauses<'t> {
    subject: Vec<&'t str>,
    listener: Option<Vec<&'t str>>,
    name: Option<Vec<&'t str>>,
}

impl<'t> Clauses<'t> {
    fn of(words: &[&'t str]) -> Self {
        let mut clauses = Self::default();
        let mut current = Vec::new();
        // From the right, so that each keyword closes the clause that follows it.
        let mut is_quoted = false;
        for &word in words.iter().rev() {
            if word.matches(['"', '“', '”']).count() % 2 == 1 {
                is_quoted = !is_quoted;
            }
            if is_quoted {
                current.insert(0, word);
            } else if word.eq_ignore_ascii_case("to") && clauses.listener.is_none() {
                clauses.listener = Some(std::mem::take(&mut current));
            } else if word.eq_ignore_ascii_case("as") && clauses.name.is_none() {
                clauses.name = Some(std::mem::take(&mut current));
            } else {
                current.insert(0, word);
            }
        }
        clauses.subject = current;
        clauses
    }
}

/// The most words in the command, three names and a manner included.
const MOST_WORDS: usize = 40;

fn introduce(context: &Context, command: &Command) -> Reading {
    let me = command.me();
    let view = context.view(me);
    let mut words: Vec<&str> = command.rest.split(' ').take(MOST_WORDS).collect();
    words.retain(|word| !word.is_empty());
    let voice = if take_phrase(&mut words, &["in", "a", "whisper"])
        || take_phrase(&mut words, &["whispering"])
    {
        Voice::Whisper
    } else {
        Voice::Say
    };
    let mut adverb = command.adverb.map(str::to_owned);
    let adverbs = &context.world.library().adverbs;
    if let Some(at) = words.iter().position(|word| adverbs.contains_key(*word)) {
        let manner = words.remove(at);
        if adverb.as_deref() != Some("quietly") {
            adverb = Some(manner.to_owned());
        }
    }
    let language = take_language(&context.world, &mut words);
    let clauses = Clauses::of(&words);
    let subject = match clauses.subject.join(" ") {
        none if none.is_empty() || context.world.is_called(me, &none) => me,
        typed => resolve::person(&view, &Words::new(&typed).list())?,
    };
    let listener = match clauses.listener {
        Some(typed) => listener_named(&view, voice, &typed.join(" "))?,
        None => None,
    };
    if listener == Some(subject) {
        return Err("Nobody needs introducing to themself.".into());
    }
    let name = name_to_give(&view, subject, clauses.name.map(|name| name.join(" ")))?;
    let opening = if subject == me {
        "My name is"
    } else {
        "This is"
    };
    let words = format!("{opening} {}.", name.text);
    let speech = Speech {
        tongue: language.map(|language| context.world.tongue(me, language, &words)),
        voice,
        adverb,
        listener,
        words,
    };
    Ok(Action::Introduce(Introduction {
        speech,
        subject,
        name,
    }))
}

/// Takes a phrase out of some words, if they have it.
fn take_phrase(words: &mut Vec<&str>, phrase: &[&str]) -> bool {
    let is_phrase = |run: &[&str]| {
        let mut pairs = run.iter().zip(phrase);
        pairs.all(|(typed, word)| {
            typed
                .trim_matches([',', '.', '(', ')'])
                .eq_ignore_ascii_case(word)
        })
    };
    let Some(at) = words.windows(phrase.len()).position(is_phrase) else {
        return false;
    };
    words.drain(at..at + phrase.len());
    true
}

/// Takes "in" and the name of a language from the end of some words.
fn take_language<'w>(world: &'w World, words: &mut Vec<&str>) -> Option<&'w Arc<LanguageDef>> {
    let at = words
        .iter()
        .rposition(|word| word.eq_ignore_ascii_case("in"))?;
    let language = language_called(world, &words[at + 1..].join(" "))?;
    words.truncate(at);
    Some(language)
}

/// `None` for the company at large.
fn listener_named(view: &View, voice: Voice, typed: &str) -> Result<Option<Id>, Refusal> {
    if let ["all" | "everyone" | "everybody" | "room"] = Words::new(typed).list()[..] {
        return Ok(None);
    } else if first_word(typed).0.is_empty() {
        return Err("To whom? Try 'introduce me to NAME'.".into());
    }
    match find_listener(view, voice, typed)? {
        Some(found) if found.words.is_empty() => Ok(Some(found.listener)),
        _ => resolve::other_person(view, &Words::new(typed).list()).map(Some),
    }
}

/// The name that was typed, or else the one that the speaker has for the subject as they now look.
fn name_to_give(view: &View, subject: Id, typed: Option<String>) -> Result<GivenName, Refusal> {
    let world = view.world();
    let semblance = if subject == view.me {
        world.face_of(subject)
    } else if !view.sees(subject) {
        return Err("You cannot point out someone whom you cannot see.".into());
    } else {
        let for_all = "Everyone can tell who {it} [be].";
        view.semblance(subject)
            .ok_or_else(|| view.about(subject, for_all))?
    };
    let heard = world.name_heard(view.me, &semblance);
    let known = world.acquaintance(view.me, &semblance);
    let label = known.and_then(|known| known.label.as_ref());
    let wanted = match (&typed, &heard, label) {
        (Some(typed), ..) => unquote(typed.trim_end_matches([',', '.'])),
        (None, Some(heard), _) => &heard.text,
        (None, None, Some(label)) => label.text(),
        (None, None, None) => {
            return Err(view.about(subject, "You have no name for {it}.").into());
        }
    };
    if let Some(heard) = &heard
        && fold(&heard.text) == fold(wanted)
    {
        return Ok(heard.clone());
    }
    // A right guess is refused as a wrong one is, or trying names would tell which is theirs.
    let is_known = heard.as_ref().is_some_and(|heard| heard.is_true);
    let owner = is_known.then_some(&*world[subject].key);
    let (article, bare) = match first_word(wanted) {
        (first, rest) if first.eq_ignore_ascii_case("the") => ("the ", rest),
        _ => ("", wanted),
    };
    let refusal = |why: &str| format!("You cannot give the name \"{}\". {why}", excerpt(wanted));
    let name = check_name(bare, &world.definition.creature_names).map_err(|why| refusal(&why))?;
    if world
        .cast()
        .check_free(&name, owner, Some(world.now))
        .is_err()
    {
        return Err(refusal("It could be taken for another character's.").into());
    }
    Ok(GivenName {
        text: format!("{article}{}", name.text()),
        is_true: false,
    })
}
