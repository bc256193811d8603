//! Reading a social: its adverb, its target, what it is done with, and what is said.

use std::ops::Bound;
use std::sync::Arc;

use super::emotes::in_lines;
use super::language_names::{read_bracketed_language, trailing_language};
use crate::commands::stowing::read_stowing;
use crate::commands::verb::{Command, Reading};
use crate::context::Context;
use crate::english::{is_same_word, or_list};
use crate::grammar::{
    Class, Prep, Words, before_quote, is_filler, quoted_name, split_at_word, unquote,
};
use crate::perception::View;
use crate::resolve::{self, ANY, Refusal};
use crate::rules::expression::{clause, is_aimed_at_part};
use crate::world::definition::Social;
use crate::world::{Action, Gesture, Id, Prox, World, is_name_letter};

const MOST_SUGGESTED: usize = 8;
/// Only the first few words are tried as the start of an adverb, since each try searches the room.
const MOST_TRIED: usize = 6;

pub(in crate::commands) fn read_social(
    context: &Context,
    command: &Command,
    social: &Arc<Social>,
) -> Reading {
    let view = context.view(command.me());
    let (mut phrase, quoted) = split_off_speech(&view, social, command.rest);
    let mut gesture = Gesture::plain(social.clone());
    gesture.adverb = command.adverb.map(str::to_owned);
    let world = &context.world;
    let mut spoken = unquote(quoted);
    let mut language = None;
    if let Some((marked, rest)) = read_bracketed_language(world, spoken)? {
        language = Some(marked);
        spoken = rest;
    } else if let Some((before, named)) = trailing_language(world, phrase) {
        language = Some(named);
        phrase = before;
    } else if let Some((before, named)) = trailing_language(world, quoted)
        && before.ends_with(['"', '”'])
    {
        language = Some(named);
        spoken = unquote(before);
    }
    if !spoken.is_empty() {
        let words = in_lines(spoken)?.into_owned();
        gesture.tongue = language.map(|language| world.tongue(command.me(), language, &words));
        gesture.words = Some(words);
    }
    let words = Words::new(phrase);
    let words = words.list();
    if social.puts
        && let Some(putting) = read_stowing(&view, &social.verb, &words)
    {
        return putting;
    }
    match read_objects(&view, &words, gesture.clone()) {
        Err(miss) if gesture.adverb.is_none() && !miss.is_question() => {
            read_with_adverb(&view, &words, &gesture).unwrap_or(Err(miss))
        }
        reading => reading,
    }
}

/// What is done, and what is said with it. In `wave to "Mary Ann"` the quotes hold a name, and nothing is said.
fn split_off_speech<'t>(view: &View, social: &Social, text: &'t str) -> (&'t str, &'t str) {
    let Some((phrase, quoted)) = before_quote(text) else {
        return (text, "");
    };
    let Some((name, after)) = quoted_name(quoted) else {
        return (phrase, quoted);
    };
    let is_a_name = match phrase.rsplit(' ').next().unwrap_or_default() {
        "to" | "at" => true,
        "" if social.needs_target => true,
        "" => {
            name.contains(' ')
                && name.ends_with(is_name_letter)
                && view.world().is_name_to(view.me, name)
        }
        _ => false,
    };
    if !is_a_name {
        return (phrase, quoted);
    }
    match before_quote(after) {
        Some((_, speech)) => (text.trim_end().strip_suffix(speech).unwrap_or(text), speech),
        None => (text, ""),
    }
}

/// Reads the words with one of them as an adverb, whole or begun. `None` if no such reading names anything.
fn read_with_adverb(view: &View, words: &[&str], gesture: &Gesture) -> Option<Reading> {
    let adverbs = &view.world().library().adverbs;
    let with_adverb = |at: usize, adverb: &str| {
        let others = [&words[..at], &words[at + 1..]].concat();
        read_objects(
            view,
            &others,
            Gesture {
                adverb: Some(adverb.to_owned()),
                ..gesture.clone()
            },
        )
    };
    if let Some(at) = words.iter().position(|word| adverbs.contains_key(*word)) {
        return Some(with_adverb(at, words[at]));
    }
    // Typed words have lost their accents.
    for adverb in adverbs.keys().filter(|adverb| !adverb.is_ascii()) {
        if let Some(at) = words.iter().position(|word| is_same_word(word, adverb)) {
            return Some(with_adverb(at, adverb));
        }
    }
    for (at, &start) in words.iter().enumerate().take(MOST_TRIED) {
        // A name that is not here must not be taken for the start of an adverb.
        let is_a_word = start.len() < 3
            || is_body_part(view.world(), &[start])
            || is_filler(start)
            || matches!(
                start,
                "her" | "him" | "his" | "them" | "self" | "all" | "off" | "out"
            );
        let must_be_the_target = gesture.social.needs_target && words.len() == 1;
        if is_a_word || must_be_the_target || view.world().is_name_to(view.me, start) {
            continue;
        }
        let following = adverbs
            .range::<str, _>((Bound::Included(start), Bound::Unbounded))
            .map(|(adverb, _)| adverb.as_str());
        let begun: Vec<&str> = following
            .take_while(|adverb| adverb.starts_with(start))
            .take(MOST_SUGGESTED)
            .collect();
        if let Some(first) = begun.first()
            && let Ok(action) = with_adverb(at, first)
        {
            return Some(if begun.len() == 1 {
                Ok(action)
            } else {
                Err(format!("Do you mean {}?", or_list(&begun)).into())
            });
        }
    }
    None
}

fn read_objects(view: &View, words: &[&str], mut gesture: Gesture) -> Reading {
    let social = gesture.social.clone();
    if let Some((thing, place)) = read_pastime(view, &social, words) {
        gesture.thing = Some(thing);
        gesture.place = Some(place);
        return Ok(Action::Gesture {
            target: None,
            gesture: Box::new(gesture),
        });
    }
    if let Some(place) = read_place(view, &social, words)? {
        if social.aims {
            gesture.prep = Some(place.prep.text().to_owned());
            return Ok(Action::Gesture {
                target: Some(place.parent),
                gesture: Box::new(gesture),
            });
        }
        // "Pray before" has its own wording, of which the place is the target.
        gesture.prep = social
            .preps
            .iter()
            .find(|prep| *prep == place.prep.text())
            .cloned();
        gesture.place = Some(place);
        return Ok(Action::Gesture {
            target: gesture.prep.as_ref().map(|_| place.parent),
            gesture: Box::new(gesture),
        });
    }
    let mut words = words.strip_prefix(&["hands", "with"]).unwrap_or(words);
    // "Introduce me to Bob".
    if let ["me" | "myself" | "self", prep, _, ..] = words
        && is_prep_of(&social, prep)
    {
        words = &words[1..];
    }
    if let Some((thing, rest)) = read_thing(view, &social, words) {
        gesture.thing = Some(thing);
        words = rest;
    }
    if let [first, name @ ..] = words
        && is_prep_of(&social, first)
    {
        gesture.prep = social.preps.iter().find(|prep| prep == first).cloned();
        if !name.is_empty() {
            words = name;
        }
    }
    if words.is_empty() {
        return Ok(Action::Gesture {
            target: None,
            gesture: Box::new(gesture),
        });
    }
    let (target, part) = read_target(view, words)?;
    // "Shake Ann's hand" names the part that the social has already.
    gesture.part =
        part.filter(|part| !clause(&gesture, true).contains(&format!("{{target's}} {part}")));
    if (gesture.part.is_some() || !view.world()[target].is_alive()) && is_aimed_at_part(&gesture) {
        return Err(format!(
            "That is done to a person as a whole: '{} NAME'.",
            social.verb
        )
        .into());
    }
    Ok(Action::Gesture {
        target: Some(target),
        gesture: Box::new(gesture),
    })
}

/// The place in "pray before altar" or "dance on table". There is none in "point at door" or "weep over letter".
fn read_place(view: &View, social: &Social, words: &[&str]) -> Result<Option<Prox>, Refusal> {
    let Some((prep, length)) = Prep::leading(words) else {
        return Ok(None);
    };
    let is_a_place = if social.preps.iter().any(|own| own == prep.text()) {
        matches!(
            prep.family(),
            Prep::InFrontOf | Prep::Behind | Prep::Beside | Prep::Near
        )
    } else {
        let is_aimed = prep == Prep::At && social.preps.is_empty() && social.pose.is_none();
        !social.needs_target && !is_aimed && prep.family() != Prep::With
    };
    if !is_a_place || length == words.len() {
        return Ok(None);
    }
    let world = view.world();
    match resolve::anything(view, &words[length..], ANY) {
        Ok(id) if !world[id].is_alive() && world.keeper(id).is_none() => {
            Ok(Some(Prox::new(prep, id)))
        }
        Ok(id) if social.aims && world[id].is_alive() => Ok(Some(Prox::new(prep, id))),
        Ok(id) if !is_prep_of(social, prep.text()) => {
            let template = if world[id].is_alive() {
                "Take your place first, with 'approach {prep} NAME', and then '{verb}'."
            } else {
                "{it} would have to be put down first."
            };
            let fills = [("prep", prep.text()), ("verb", social.verb.as_str())];
            Err(view.phrase(template, &[("it", id)], &fills).into())
        }
        Err(miss) if miss.is_question() || prep != Prep::At => Err(miss),
        _ => Ok(None),
    }
}

/// What is carried, and where it is taken, in "read book in chair".
fn read_pastime(view: &View, social: &Social, words: &[&str]) -> Option<(Id, Prox)> {
    if social.with.is_none() || social.pose.is_none() || !social.preps.is_empty() {
        return None;
    }
    let at = (1..words.len()).find(|&at| Prep::leading(&words[at..]).is_some())?;
    let world = view.world();
    let thing = resolve::one(view, &words[..at], &world.load(view.me)[1..], ANY).ok()?;
    Some((thing, read_place(view, social, &words[at..]).ok()??))
}

/// Whether a word that is also a command is meant as its social: "read in the chair", but not "read on the sign".
pub(in crate::commands) fn is_done_somewhere(
    context: &Context,
    command: &Command,
    social: &Social,
) -> bool {
    let view = context.view(command.me());
    let words = command.words();
    let words = words.list();
    let place = match read_pastime(&view, social, &words) {
        Some((_, place)) => Ok(Some(place)),
        None => read_place(&view, social, &words),
    };
    match place {
        Ok(Some(place)) => {
            let def = &context.world[place.parent].def;
            let is_beside =
                place.prep.class() == Class::Near && (place.prep != Prep::At || def.surface);
            def.seats > 0 || is_beside
        }
        _ => false,
    }
}

fn is_prep_of(social: &Social, word: &str) -> bool {
    matches!(word, "to" | "at") || social.preps.iter().any(|prep| prep == word)
}

/// What is carried in "poke bob with fan" or "wave hat at bob", and the words that are left.
fn read_thing<'a, 'w>(
    view: &View,
    social: &Social,
    words: &'a [&'w str],
) -> Option<(Id, &'a [&'w str])> {
    social.with.as_ref()?;
    let carried =
        |name: &[&str]| resolve::one(view, name, &view.world().load(view.me)[1..], ANY).ok();
    if let Some((before, after)) = split_at_word(words, &["with"])
        && let Some(thing) = carried(after)
    {
        return Some((thing, before));
    }
    if social.preps.is_empty() {
        return None;
    }
    let end = words
        .iter()
        .position(|word| is_prep_of(social, word))
        .unwrap_or(words.len());
    Some((carried(&words[..end])?, &words[end..]))
}

/// Whom or what it is aimed at, and which part of them.
fn read_target(view: &View, words: &[&str]) -> Result<(Id, Option<String>), Refusal> {
    let world = view.world();
    let owned = resolve::owner_in(view, words).or_else(|| {
        let (name, part) = split_at_word(words, &["on"])?;
        Some((resolve::person(view, name).ok()?, part))
    });
    if let Some((owner, part)) = owned
        && world[owner].is_alive()
        && is_body_part(world, part)
    {
        return Ok((owner, Some(part.join(" "))));
    }
    let id = resolve::anything(view, words, &|world, id| world[id].is_alive())?;
    // What someone else has about them is as much theirs to allow as their hand is.
    match world.keeper(id) {
        Some(keeper) if keeper != view.me => {
            Ok((keeper, Some(world[id].def.name.text().to_owned())))
        }
        _ => Ok((id, None)),
    }
}

fn is_body_part(world: &World, words: &[&str]) -> bool {
    let ([part] | ["left" | "right", part]) = words else {
        return false;
    };
    world
        .library()
        .body_parts
        .iter()
        .any(|known| is_same_word(known, part))
}

/// The social that "take Ann's hand" means, if there is one.
pub(in crate::commands) fn taking_of_part(view: &View, words: &[&str]) -> Option<Action> {
    let (person, [part]) = resolve::owner_in(view, words)? else {
        return None;
    };
    if !view.world()[person].is_alive() || person == view.me {
        return None;
    }
    let asked = format!("take {{target's}} {part}");
    let social = view
        .world()
        .library()
        .socials
        .values()
        .find(|social| social.asks.as_ref() == Some(&asked))?;
    Some(Action::Gesture {
        target: Some(person),
        gesture: Box::new(Gesture::plain(social.clone())),
    })
}
