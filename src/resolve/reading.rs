//! The ways to read a name: as it stands, with an owner before it, or with a place after it.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::choosing::{Candidate, choose_one};
use super::fit::{Fit, answers_only_to_name, fit, noun_fit};
use crate::english::{Noun, Pronouns};
use crate::grammar::prepositional_splits;
use crate::perception::View;
use crate::world::Id;

/// Each owner or place, as in "Ann's bag's clasp", costs a search of the room.
const MOST_QUALIFIERS: usize = 3;

/// Everything in the room, the room aside.
pub(super) fn contents(view: &View) -> Vec<Id> {
    let mut all = view.world().subtree(view.room);
    all.remove(0);
    all
}

/// All in `pool` that the words name, by the first reading of them that names anything.
pub(super) fn candidates(view: &View, mut words: &[&str], pool: &[Id]) -> Vec<Candidate> {
    let world = view.world();
    let mut pool = Cow::Borrowed(pool);
    for _ in 0..=MOST_QUALIFIERS {
        let found = as_they_stand(view, words, &pool);
        if !found.is_empty() || words.len() < 2 {
            return found;
        }
        if let Some((owner, rest)) = owner_in(view, words) {
            pool.to_mut().retain(|&id| world.belongs_with(id, owner));
            words = rest;
        } else if let Some((thing, _, place)) = prepositional_splits(words).next() {
            // "The mug on the bar". The place is a plain name, so that the readings do not multiply.
            let places: FxHashSet<Id> = by_name(view, place, &contents(view))
                .iter()
                .map(|one| one.id)
                .collect();
            pool.to_mut().retain(|&id| {
                world[id]
                    .parent()
                    .is_some_and(|parent| places.contains(&parent))
            });
            words = thing;
        } else {
            break;
        }
    }
    Vec::new()
}

fn as_they_stand(view: &View, words: &[&str], pool: &[Id]) -> Vec<Candidate> {
    let meant = match words {
        [] => None,
        ["me" | "myself" | "self"] => Some(view.me),
        [pronoun @ ("it" | "him" | "her" | "them")] => referent(view, pronoun),
        _ => {
            let found = by_name(view, words, pool);
            return if found.is_empty() {
                by_cloud(view, words, pool)
            } else {
                found
            };
        }
    };
    match meant {
        Some(id) if pool.contains(&id) => vec![Candidate {
            id,
            fit: Fit::Exactly,
        }],
        _ => Vec::new(),
    }
}

fn by_name(view: &View, words: &[&str], pool: &[Id]) -> Vec<Candidate> {
    let mut found = Vec::new();
    // The cast's index spares reading each name in a crowd.
    let namesakes = view.world().might_be_called(words);
    for &id in pool {
        if answers_only_to_name(view, id) && !namesakes.contains(&id) {
            debug_assert_eq!(fit(view, id, words), None);
        } else if let Some(fit) = fit(view, id, words)
            && view.can_name(id)
        {
            found.push(Candidate { id, fit });
        }
    }
    found
}

/// A patch of fog stands for the detail that it hangs around.
fn by_cloud(view: &View, words: &[&str], pool: &[Id]) -> Vec<Candidate> {
    let mut found = Vec::new();
    for (id, state) in view.clouds() {
        if let Some(cloud) = &state.cloud
            && let Some(fit) = noun_fit(&Noun::new(cloud), words)
            && pool.contains(&id)
        {
            found.push(Candidate { id, fit });
        }
    }
    found
}

/// The owner in "my hat", "her hat" or "the tall figure's hat", and the words that are left.
pub fn owner_in<'a, 'w>(view: &View, words: &'a [&'w str]) -> Option<(Id, &'a [&'w str])> {
    let (first, rest) = words.split_first()?;
    let pronoun = match *first {
        "my" => return Some((view.me, rest)),
        "his" => "him",
        "her" => "her",
        "their" => "them",
        "its" => "it",
        _ => {
            let at = words.iter().position(|word| word.ends_with("'s"))?;
            let mut name = words[..=at].to_vec();
            name[at] = name[at].trim_end_matches("'s");
            let pool = contents(view);
            let search = |name: &[&str]| as_they_stand(view, name, &pool);
            let owner = choose_one(view, &name, &search, &|world, id| world[id].is_alive()).ok()?;
            return Some((owner, &words[at + 1..]));
        }
    };
    Some((referent(view, pronoun)?, rest))
}

/// The latest mentioned that a pronoun fits. Nobody is followed into a mask or out of one, nor is what they carry.
fn referent(view: &View, pronoun: &str) -> Option<Id> {
    let world = view.world();
    for &glimpse in world.person(view.me).mentioned.iter().rev() {
        let Some(id) = world.still(glimpse).filter(|&id| view.can_name(id)) else {
            continue;
        };
        let pronouns = view.party(id).pronouns;
        let is_their_own = ![Pronouns::HE, Pronouns::SHE, Pronouns::IT].contains(&pronouns);
        if pronouns.them() == pronoun
            || (pronoun == "them" && is_their_own)
            || (pronoun == "it" && !world[id].is_alive())
        {
            return Some(id);
        }
    }
    None
}
