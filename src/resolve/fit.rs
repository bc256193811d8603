//! How well some words fit one thing or person.

use crate::english::{Noun, is_same_word};
use crate::grammar::{COMMA, Direction, Words, is_filler};
use crate::perception::View;
use crate::world::definition::Kind;
use crate::world::{Id, KnownAs};

/// How well words name something.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// A figure, by what it wears.
    Barely,
    Partly,
    Exactly,
}

pub(super) fn noun_fit(noun: &Noun, words: &[&str]) -> Option<Fit> {
    let has_all = words.iter().all(|word| {
        noun.has_word(word) || noun.has_plural_word(word) || matches!(*word, "some" | COMMA)
    });
    if !has_all || words.iter().all(|word| is_filler(word)) {
        return None;
    }
    let is_whole = words.len() > noun.adjectives() && Words::new(noun.text()).list() == words;
    Some(if is_whole { Fit::Exactly } else { Fit::Partly })
}

/// How well words fit something, whether or not it can be named from here.
pub fn fit(view: &View, id: Id, words: &[&str]) -> Option<Fit> {
    let world = view.world();
    let entity = &world[id];
    // One who is only felt is "someone", or whoever they were seen to be before the light went.
    if entity.is_alive()
        && id != view.me
        && world.link_between(view.me, id).is_some()
        && !view.sees(id)
    {
        if words == ["someone"] {
            return Some(Fit::Exactly);
        } else if !world.remembers_companion(view.me, id) {
            return None;
        }
    }
    if let Some(look) = appearance(view, id) {
        let fit = noun_fit(look, words)?;
        let mut own_words = look.text().split(' ').take(look.adjectives() + 1);
        let names_the_figure =
            own_words.any(|own| words.iter().any(|word| is_same_word(word, own)));
        return Some(if names_the_figure { fit } else { Fit::Barely });
    }
    match (entity.kind(), words) {
        (Kind::Player, [word]) if world.is_called(id, word) => Some(Fit::Exactly),
        (Kind::Player, _) | (_, []) => None,
        (Kind::Middle | Kind::Edge, [first, rest @ ..]) => {
            let is_the_room = |word: &&str| {
                matches!(*word, "of" | "room") || world[view.room].def.name.has_word(word)
            };
            (entity.def.name.has_word(first) && rest.iter().all(is_the_room)).then_some(Fit::Partly)
        }
        (_, [word])
            if entity.def.exit.as_ref().is_some_and(|exit| {
                !exit.is_arrival_only && is_direction(word, &exit.direction)
            }) =>
        {
            Some(Fit::Exactly)
        }
        _ => noun_fit(&entity.def.name, words),
    }
}

fn is_direction(word: &str, direction: &str) -> bool {
    is_same_word(word, direction)
        || Direction::parse(word).is_some_and(|known| known.name == direction)
}

/// What someone is called by this viewer, if not by their name.
pub fn appearance<'w>(view: &View<'w>, id: Id) -> Option<&'w Noun> {
    view.world()[id].person()?.guise()?;
    view.recognises(id).appearance(view.world(), id)
}

/// How the viewer knows someone at this moment.
pub fn known_as(view: &View, id: Id) -> KnownAs {
    if !view.sees(id) && !view.world().remembers_companion(view.me, id) {
        KnownAs::Unseen
    } else if appearance(view, id).is_some() {
        KnownAs::Figure
    } else {
        KnownAs::Name
    }
}

/// Those who might be seen from here: in the next room or cell, in a carriage, or outside one.
pub fn people_beyond(view: &View) -> Vec<Id> {
    let world = view.world();
    let mut rooms: Vec<Id> = world
        .neighbours(view.room)
        .filter(|&room| room != view.room)
        .collect();
    rooms.sort_unstable();
    rooms.dedup();
    rooms
        .into_iter()
        .flat_map(|room| &world.room(room).people)
        .copied()
        .collect()
}
