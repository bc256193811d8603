//! The other way about: the words that name just one thing or person.

use rustc_hash::FxHashMap;

use super::choosing::{ANY, choose_alike, full_name, rank};
use super::fit::{Fit, appearance, fit};
use super::reading::{candidates, contents};
use crate::english::{fold, ordinal};
use crate::grammar::Words;
use crate::perception::View;
use crate::world::{Acquaintance, Id};

/// Finds words for many things in one view, at the cost of about one search of the room for them all.
pub struct Designator<'v, 'w> {
    view: &'v View<'w>,
    everything: Vec<Id>,
    /// Only what ends in the same word, or has it for its noun, can contend for a name that something has exactly.
    by_last_word: FxHashMap<String, Vec<Id>>,
    /// What each name has been found to mean, in the order in which numbers pick them.
    meanings: FxHashMap<String, Vec<Id>>,
}

fn last_word(name: &str) -> String {
    fold(name.rsplit(' ').next().unwrap_or_default())
}

impl<'v, 'w> Designator<'v, 'w> {
    pub fn new(view: &'v View<'w>) -> Self {
        let world = view.world();
        let everything = contents(view);
        let mut by_last_word: FxHashMap<String, Vec<Id>> = FxHashMap::default();
        for &id in &everything {
            let mut list_under = |name: &str| {
                let listed = by_last_word.entry(last_word(name)).or_default();
                if listed.last() != Some(&id) {
                    listed.push(id);
                }
            };
            if let Some(look) = appearance(view, id) {
                list_under(look.head());
            }
            if !world.is_player(id) {
                list_under(world[id].def.name.head());
                list_under(view.noun(id).text());
            } else if let Some(look) = view.recognises(id).appearance(world, id) {
                list_under(look.text());
            } else {
                list_under(&full_name(view, id));
            }
            if world.is_player(id) {
                for nickname in view
                    .acquaintance(id)
                    .into_iter()
                    .flat_map(Acquaintance::nicknames)
                {
                    list_under(nickname.noun().text());
                }
            }
        }
        Self {
            view,
            everything,
            by_last_word,
            meanings: FxHashMap::default(),
        }
    }

    /// "Ann", "oak stool" or "second masked figure". `None` if no words would tell it from another.
    pub fn words_for(&mut self, id: Id) -> Option<String> {
        let view = self.view;
        if id == view.me {
            return Some("me".to_owned());
        }
        let name = full_name(view, id).into_owned();
        let alike = self.meaning_of(&name, id);
        let at = alike.iter().position(|&other| other == id)?;
        if alike.len() == 1 {
            return Some(name);
        }
        // As when a number is read: figures go by the one that they are shown with, and the rest by their order.
        let number = match rank(view, alike[0]) {
            Some(_) => rank(view, id)?,
            None => at + 1,
        };
        // Those in a dark corner are numbered apart, and the first who has a number takes it.
        let is_taken = at > 0
            && number != at + 1
            && alike[..at]
                .iter()
                .any(|&other| rank(view, other) == Some(number));
        (!is_taken).then(|| format!("{} {name}", ordinal(number)))
    }

    fn meaning_of(&mut self, name: &str, bearer: Id) -> &[Id] {
        let view = self.view;
        self.meanings.entry(name.to_owned()).or_insert_with(|| {
            let words = Words::new(name);
            let words = words.list();
            let pool = match self.by_last_word.get(&last_word(name)) {
                Some(few)
                    if few.contains(&bearer)
                        && view.sees(bearer)
                        && fit(view, bearer, &words) == Some(Fit::Exactly) =>
                {
                    few
                }
                _ => &self.everything,
            };
            choose_alike(view, &words, &|words| candidates(view, words, pool), ANY)
                .unwrap_or_default()
        })
    }
}
