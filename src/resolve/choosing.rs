//! Choosing among all that some words could name.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::fit::{Fit, appearance, fit, known_as, people_beyond, ranked_appearance};
use super::refusal::{Refusal, excerpt};
use crate::english::{cardinal, or_list, parse_ordinal};
use crate::grammar::{COMMA, Words};
use crate::perception::View;
use crate::text::plain;
use crate::world::{Id, KnownAs, World};

/// The most that one question offers.
const MOST_CHOICES: usize = 10;

/// Which of several matches a verb would rather have.
pub type Preference<'a> = &'a dyn Fn(&World, Id) -> bool;

/// No preference.
pub const ANY: Preference = &|_, _| true;

/// One thing that some words could name.
#[derive(Debug, Clone, Copy)]
pub(super) struct Candidate {
    /// The thing.
    pub(super) id: Id,
    /// How well they name it.
    pub(super) fit: Fit,
}

/// A way of finding all that some words could name.
pub(super) type Search<'a> = &'a dyn Fn(&[&str]) -> Vec<Candidate>;

/// The one thing that words name, which may be picked by a number: "second mug", "mug 2".
pub(super) fn choose_one(
    view: &View,
    words: &[&str],
    search: Search,
    prefer: Preference,
) -> Result<Id, Refusal> {
    let found = best_matches(view, words, search, prefer);
    if let Some(place) = own_place(view, &found) {
        return Ok(place);
    }
    let miss = match if_alike(view, words, found) {
        Ok(found) => return Ok(found[0]),
        Err(question) if question.is_question() => return Err(question),
        Err(miss) => miss,
    };
    let Some((number, name)) = numbered(words) else {
        return Err(miss);
    };
    let found = choose_alike(view, &name, search, prefer)?;
    // A figure keeps the number that it is shown with, even when the viewer is one of them.
    let picked = match rank(view, found[0]) {
        Some(_) => found.iter().find(|&&id| rank(view, id) == Some(number)),
        None => found.get(number - 1),
    };
    picked.copied().ok_or_else(|| too_few(&found))
}

/// Of several things, the one that the viewer is at: "the table" is one's own.
fn own_place(view: &View, found: &[Candidate]) -> Option<Id> {
    let world = view.world();
    if found.len() < 2 || found.iter().any(|one| world[one.id].is_alive()) {
        return None;
    }
    world
        .ancestors(view.me)
        .find(|&above| found.iter().any(|one| one.id == above))
}

/// The number in a name, from one, and the name without it.
fn numbered<'w>(words: &[&'w str]) -> Option<(usize, Vec<&'w str>)> {
    let (number, name) = match words {
        ["my", first, name @ ..] if parse_ordinal(first).is_some() => {
            (parse_ordinal(first)?, [&["my"], name].concat())
        }
        [first, name @ ..] if parse_ordinal(first).is_some() => {
            (parse_ordinal(first)?, name.to_vec())
        }
        ["other", name @ ..] => (2, name.to_vec()),
        [first, rest @ ..] if joined_number(first).is_some() => {
            let (number, word) = joined_number(first)?;
            (number, [&[word], rest].concat())
        }
        [name @ .., last] => (last.parse().ok()?, name.to_vec()),
        [] => return None,
    };
    (number > 0 && !name.is_empty()).then_some((number, name))
}

/// "2.knife", as on a Diku, or "knife-2" and "2-knife", as in Evennia.
fn joined_number(word: &str) -> Option<(usize, &str)> {
    if let Some((number, name)) = word.split_once(['.', '-'])
        && let Ok(number) = number.parse()
    {
        return Some((number, name));
    }
    let (name, number) = word.rsplit_once('-')?;
    Some((number.parse().ok()?, name))
}

/// The like things that words name, of which there is at least one. Those that nobody is using come first.
pub(super) fn choose_alike(
    view: &View,
    words: &[&str],
    search: Search,
    prefer: Preference,
) -> Result<Vec<Id>, Refusal> {
    if_alike(view, words, best_matches(view, words, search, prefer))
}

fn has_a_players_name(world: &World, found: &[Candidate]) -> bool {
    found
        .iter()
        .any(|one| one.fit == Fit::Exactly && world.is_player(one.id))
}

fn best_matches(view: &View, words: &[&str], search: Search, prefer: Preference) -> Vec<Candidate> {
    let world = view.world();
    let mut found = search(words);
    // A player called Table does not take the word from the table.
    let is_a_name = has_a_players_name(world, &found);
    let is_rival = |id: Id| {
        is_a_name
            && view.acquaintance(id).is_none()
            && words == [appearance(view, id).unwrap_or(&world[id].def.name).head()]
    };
    narrow(&mut found, |one| {
        world.person(view.me).chosen.contains(&one.id)
    });
    // No preference lets a player's word for a thing take that word from what it truly names.
    narrow(&mut found, |one| {
        one.fit > Fit::Barely || world.handiwork(one.id).name.is_none()
    });
    narrow(&mut found, |one| prefer(world, one.id));
    narrow(&mut found, |one| one.fit > Fit::Barely);
    narrow(&mut found, |one| {
        one.fit == Fit::Exactly || is_rival(one.id)
    });
    found
}

fn if_alike(view: &View, words: &[&str], found: Vec<Candidate>) -> Result<Vec<Id>, Refusal> {
    let is_a_name = has_a_players_name(view.world(), &found);
    let mut found: Vec<Id> = found.into_iter().map(|one| one.id).collect();
    match found[..] {
        [] => return Err(nothing_called(view, words)),
        [_] => return Ok(found),
        _ => {}
    }
    let first = full_name(view, found[0]);
    for &id in &found {
        let name = full_name(view, id);
        if name != first && (is_a_name || Words::new(&name).list() != Words::new(&first).list()) {
            return Err(which_of(view, found));
        }
    }
    sort_handiest_first(view, &mut found);
    Ok(found)
}

/// Keeps those that pass a test, unless none does.
fn narrow(found: &mut Vec<Candidate>, passes: impl Fn(&Candidate) -> bool) {
    if found.len() > 1 && found.iter().any(&passes) {
        found.retain(passes);
    }
}

fn sort_handiest_first(view: &View, things: &mut [Id]) {
    let world = view.world();
    // Things that share a parent share a band.
    let mut bands = FxHashMap::default();
    things.sort_by_cached_key(|&id| {
        let distance = match world[id].parent() {
            Some(parent) if parent == view.me => 0,
            parent => 1 + *bands.entry(parent).or_insert_with(|| view.band(id)) as usize,
        };
        match rank(view, id) {
            Some(rank) if known_as(view, id) == KnownAs::Face => {
                (false, distance, rank, Id::default())
            }
            Some(rank) => (false, 0, rank, Id::default()),
            None => (is_in_use(view, id), distance, 0, id),
        }
    });
}

fn is_in_use(view: &View, id: Id) -> bool {
    let world = view.world();
    let others_seated = world
        .sitters(id)
        .filter(|&sitter| sitter != view.me)
        .count();
    world.keeper(id).is_some_and(|keeper| keeper != view.me)
        || world.placement(id).is_some()
        || others_seated >= usize::from(world[id].def.seats.max(1))
}

/// Things with the same one are alike.
pub(super) fn full_name<'w>(view: &View<'w>, id: Id) -> Cow<'w, str> {
    let entity = &view.world()[id];
    if entity.is_alive() && id != view.me && !view.sees(id) {
        "someone".into()
    } else if let Some(look) = appearance(view, id) {
        look.text().into()
    } else if view.world().is_player(id) {
        plain(&view.the(id)).into()
    } else {
        view.noun(id).text().into()
    }
}

/// Which of several like figures or strangers this is.
pub(super) fn rank(view: &View, id: Id) -> Option<usize> {
    ranked_appearance(view, id)?.1
}

pub(super) fn nothing_called(view: &View, words: &[&str]) -> Refusal {
    match words {
        [] => return "You must say what you mean. 'help' with the verb shows how.".into(),
        [pronoun @ ("it" | "him" | "her" | "them")] => {
            return format!(
                "It is not clear what you mean by \"{}\". Use a name.",
                excerpt(pronoun)
            )
            .into();
        }
        _ if !view.sees(view.room) => {
            let name = excerpt(&as_typed(words));
            return format!("You cannot find \"{name}\" without being able to see.").into();
        }
        _ => {}
    }
    match people_beyond(view)
        .into_iter()
        .find(|&id| fit(view, id, words).is_some() && view.sees(id))
    {
        Some(id) => view
            .about(
                id,
                "{it} [be] too far off for that. You could go to {it.them}, or shout.",
            )
            .into(),
        None => unfound("nothing", as_typed(words)),
    }
}

/// `what` is "nothing" or "nobody".
pub(super) fn unfound(what: &str, name: String) -> Refusal {
    Refusal {
        text: format!("You see {what} here called \"{}\".", excerpt(&name)),
        choices: Vec::new(),
        unfound: Some(name),
    }
}

fn as_typed(words: &[&str]) -> String {
    let words: Vec<&str> = words
        .iter()
        .copied()
        .filter(|word| *word != COMMA)
        .collect();
    words.join(" ")
}

fn which_of(view: &View, found: Vec<Id>) -> Refusal {
    let mut names_met = FxHashSet::default();
    let mut unlike = Vec::new();
    for id in found {
        let name = full_name(view, id);
        if names_met.insert(name.clone()) {
            unlike.push((name, id));
        }
    }
    // By name and not by id, which would give away who was made first, and so who is behind a mask.
    unlike.sort_unstable();
    let choices: Vec<Id> = unlike
        .iter()
        .take(MOST_CHOICES)
        .map(|(_, id)| *id)
        .collect();
    let mut names: Vec<Cow<str>> = choices.iter().map(|&id| view.the(id)).collect();
    if unlike.len() > MOST_CHOICES {
        names.push("another".into());
    }
    Refusal {
        text: format!("Which do you mean: {}?", or_list(&names)),
        choices,
        unfound: None,
    }
}

pub(super) fn too_few(found: &[Id]) -> Refusal {
    format!("You can find only {} of those.", cardinal(found.len())).into()
}
