//! What commands ask: one thing, several, a person, a place or a landmark.

use rustc_hash::FxHashSet;

use super::choosing::{
    ANY, Preference, choose_alike, choose_one, nothing_called, too_few, unfound,
};
use super::fit::{fit, noun_fit};
use super::reading::{candidates, contents};
use super::refusal::Refusal;
use crate::english::{Noun, capitalise, is_same_word};
use crate::grammar::{Amount, Prep, items};
use crate::perception::View;
use crate::world::definition::Cell;
use crate::world::{Id, World};

/// The most names in one list.
const MOST_ITEMS: usize = 10;

/// The one in `pool` that the words name.
pub fn one(view: &View, words: &[&str], pool: &[Id], prefer: Preference) -> Result<Id, Refusal> {
    choose_one(view, words, &|words| candidates(view, words, pool), prefer)
}

/// As [`one`], among everything in the room, and last of all the room itself.
pub fn anything(view: &View, words: &[&str], prefer: Preference) -> Result<Id, Refusal> {
    match one(view, words, &contents(view), prefer) {
        Err(miss) if !miss.is_question() && names_the_room(view, words) => Ok(view.room),
        found => found,
    }
}

fn names_the_room(view: &View, words: &[&str]) -> bool {
    matches!(words, ["here" | "room" | "around" | "floor" | "ground"])
        || (view.sees(view.room) && fit(view, view.room, words).is_some())
}

/// As [`one`], among the people in the room.
pub fn person(view: &View, words: &[&str]) -> Result<Id, Refusal> {
    let people = &view.world().room(view.room).people;
    one(view, words, people, &|_, id| id != view.me).map_err(|miss| match miss.unfound {
        Some(name) => unfound("nobody", name),
        None => miss,
    })
}

/// As [`anything`], for a verb that is as likely to want a person: the word for a mask names its wearer.
pub fn person_or_thing(view: &View, words: &[&str], prefer: Preference) -> Result<Id, Refusal> {
    let is_garment = |id: &Id| !view.world()[*id].def.wear.is_empty();
    let found = anything(view, words, prefer);
    let names_only_garments = match &found {
        Ok(id) => is_garment(id),
        Err(refusal) => refusal.is_question() && refusal.choices.iter().all(is_garment),
    };
    if !names_only_garments {
        return found;
    }
    match person(view, words) {
        Ok(wearer) if wearer != view.me => Ok(wearer),
        Err(question) if question.is_question() => Err(question),
        _ => found,
    }
}

/// For a verb that suits a mask as well as its wearer: "heron" is whoever wears the heron mask, and "heron mask" is the mask.
pub fn wearer_or_thing(view: &View, name: &[&str]) -> Result<Id, Refusal> {
    let id = anything(view, name, ANY)?;
    let def = &view.world()[id].def;
    if def.wear.is_empty() || name.iter().any(|word| is_same_word(word, def.name.head())) {
        return Ok(id);
    }
    person_or_thing(view, name, ANY)
}

/// Someone other than the viewer. If the words name a thing, the refusal says so.
pub fn other_person(view: &View, words: &[&str]) -> Result<Id, Refusal> {
    match person(view, words) {
        Ok(id) if id == view.me => Err("That needs someone other than yourself.".into()),
        Ok(id) => Ok(id),
        Err(question) if question.is_question() => Err(question),
        Err(miss) => match anything(view, words, ANY) {
            Ok(thing) => Err(view
                .about(thing, "That needs a person, and {it} [be] not one.")
                .into()),
            Err(_) => Err(miss),
        },
    }
}

/// As [`one`], but the words may give a count, `all`, a plural, or a list of such names. `all` takes only what is
/// preferred.
pub fn several(
    view: &View,
    words: &[&str],
    pool: &[Id],
    prefer: Preference,
) -> Result<(Vec<Id>, Amount), Refusal> {
    let whole = counted(view, words, pool, prefer);
    if whole.is_ok() {
        return whole;
    }
    if let Some(at) = words
        .iter()
        .position(|word| matches!(*word, "but" | "except"))
        && let Ok((mut things, Amount::All)) = counted(view, &words[..at], pool, prefer)
    {
        let spared = words[at + 1..]
            .strip_prefix(&["for"])
            .unwrap_or(&words[at + 1..]);
        // "All but the mug" spares every mug, so no question arises of which.
        for item in items(spared) {
            let named = candidates(view, &spared[item.clone()], pool);
            if named.is_empty() {
                return Err(nothing_called(view, &spared[item]));
            }
            things.retain(|&id| named.iter().all(|one| one.id != id));
        }
        if things.is_empty() {
            return Err("That leaves nothing.".into());
        }
        return Ok((things, Amount::All));
    }
    let items = items(words);
    if items.len() < 2 {
        return whole;
    } else if items.len() > MOST_ITEMS {
        return Err(format!("A list can name up to {MOST_ITEMS} things.").into());
    }
    let mut things = Vec::new();
    let mut rest = &items[..];
    while let Some((item, after)) = rest.split_first() {
        // One name may have an "and" of its own: "cup and ball".
        let with_next = after
            .first()
            .and_then(|next| counted(view, &words[item.start..next.end], pool, prefer).ok());
        rest = &after[usize::from(with_next.is_some())..];
        let (found, _) = match with_next {
            Some(found) => found,
            None => counted(view, &words[item.clone()], pool, prefer)?,
        };
        things.extend(found);
    }
    let mut met = FxHashSet::default();
    things.retain(|&id| met.insert(id));
    let amount = Amount::Exactly(things.len());
    Ok((things, amount))
}

fn counted(
    view: &View,
    words: &[&str],
    pool: &[Id],
    prefer: Preference,
) -> Result<(Vec<Id>, Amount), Refusal> {
    let world = view.world();
    let (amount, name) = match (one(view, words, pool, prefer), Amount::leading(words)) {
        (Ok(id), _) if is_plural_of(world, id, words) => (Amount::All, words),
        (Ok(id), _) => return Ok((vec![id], Amount::Exactly(1))),
        (Err(miss), Some(counted)) if !miss.is_question() => counted,
        (Err(miss), _) => return Err(miss),
    };
    if let Amount::Exactly(count) = amount {
        let mut found = choose_alike(view, name, &|words| candidates(view, words, pool), prefer)?;
        if count > found.len() {
            return Err(too_few(&found));
        }
        found.truncate(count);
        return Ok((found, amount));
    }
    let found: Vec<Id> = if name.is_empty() {
        pool.iter()
            .copied()
            .filter(|&id| prefer(world, id) && view.can_name(id))
            .collect()
    } else {
        let named = candidates(view, name, pool);
        if named.is_empty() {
            return Err(nothing_called(view, name));
        }
        named
            .into_iter()
            .map(|one| one.id)
            .filter(|&id| prefer(world, id))
            .collect()
    };
    if found.is_empty() {
        return Err("There is nothing here that you can do that with.".into());
    }
    Ok((found, amount))
}

/// As [`several`], among everything in the room.
pub fn several_here(
    view: &View,
    words: &[&str],
    prefer: Preference,
) -> Result<(Vec<Id>, Amount), Refusal> {
    several(view, words, &contents(view), prefer)
}

fn is_plural_of(world: &World, id: Id, words: &[&str]) -> bool {
    let name = &world[id].def.name;
    !world[id].is_alive()
        && words
            .iter()
            .any(|word| name.has_plural_word(word) && !name.has_word(word))
}

/// A place with its preposition, if it was given one: "under the table".
pub fn place(view: &View, words: &[&str]) -> Result<(Option<Prep>, Id), Refusal> {
    let Some((prep, length)) = Prep::leading(words) else {
        let name = words.strip_prefix(&["to"]).unwrap_or(words);
        return Ok((None, person_or_thing(view, name, ANY)?));
    };
    let miss = if length < words.len() {
        match person_or_thing(view, &words[length..], &|world, id| {
            prep != Prep::At || !world[id].is_alive()
        }) {
            Ok(id) => return Ok((Some(prep), id)),
            Err(question) if question.is_question() => return Err(question),
            Err(miss) => miss,
        }
    } else {
        format!(
            "{} what? 'look' shows what there is.",
            capitalise(prep.text())
        )
        .into()
    };
    // The name may itself begin with a preposition.
    match anything(view, words, ANY) {
        Ok(id) => Ok((None, id)),
        Err(_) => Err(miss),
    }
}

/// The creatures in sight whose word for many of their kind this is.
pub fn herd(view: &View, words: &[&str]) -> impl Iterator<Item = Id> {
    view.people().filter(move |&id| {
        let creature = view.world()[id].def.creature.as_ref();
        creature.is_some_and(|def| {
            def.collective
                .as_deref()
                .is_some_and(|word| words == [word])
        })
    })
}

/// The barrier of a next cell that lies along a side of this one, and answers to the words.
pub fn barrier_alongside(view: &View, words: &[&str]) -> Option<Id> {
    let mut barriers = view.barriers_alongside().into_iter();
    barriers.find(|&id| noun_fit(&view.world()[id].def.name, words).is_some())
}

/// The nearest landmark that answers to the words, by its name or by what it seems to be from here.
pub fn landmark(view: &View, words: &[&str]) -> Option<(Id, Cell)> {
    view.landmarks().into_iter().find(|&(id, way)| {
        noun_fit(&view.world()[id].def.name, words).is_some()
            || noun_fit(&Noun::new(&view.landmark_name(id, way)), words).is_some()
    })
}
