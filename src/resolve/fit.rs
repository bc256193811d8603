//! How well some words fit one thing or person.

use crate::english::{Noun, is_same_word};
use crate::grammar::{COMMA, Direction, Words, is_filler};
use crate::perception::{Label, View};
use crate::world::definition::Kind;
use crate::world::{CharacterName, Id, KnownAs, STRANGER};

/// How well words name something.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// A figure, by what it wears.
    Barely,
    Partly,
    Exactly,
}

pub fn noun_fit(noun: &Noun, words: &[&str]) -> Option<Fit> {
    let has_all = words.iter().all(|word| {
        noun.has_word(word) || noun.has_plural_word(word) || matches!(*word, "some" | COMMA)
    });
    if !has_all || words.iter().all(|word| is_filler(word)) {
        return None;
    }
    let is_whole = words.len() > noun.adjectives() && Words::new(noun.text()).list() == words;
    Some(if is_whole { Fit::Exactly } else { Fit::Partly })
}

fn look_fit(look: &Noun, words: &[&str]) -> Option<Fit> {
    let fit = noun_fit(look, words)?;
    let mut own_words = look.text().split(' ').take(look.adjectives() + 1);
    let names_the_person = own_words.any(|own| words.iter().any(|word| is_same_word(word, own)));
    Some(if names_the_person { fit } else { Fit::Barely })
}

/// By a name that the viewer has heard or made up.
fn nickname_fit(view: &View, id: Id, words: &[&str]) -> Option<Fit> {
    let known = view.acquaintance(id)?;
    let mut best = None;
    for nickname in known.nicknames() {
        let noun = nickname.noun();
        best = best.max(name_fit(&CharacterName::new(noun.text()), words));
        // A false name answers to just the words that a true one would, or trying some would tell which it is.
        let passes_for_true =
            known.label.as_ref() != Some(nickname) && noun.definite() == noun.text();
        if !passes_for_true {
            best = best.max(noun_fit(noun, words));
        }
    }
    best
}

/// By the appearance of a bare face, in a world of strangers. Those who have a name give way to those who have none.
fn face_fit(view: &View, id: Id, words: &[&str]) -> Option<Fit> {
    let world = view.world();
    let look = view.look_of(id);
    let fit = look_fit(look, words);
    if fit.is_none() && words != [STRANGER] {
        return None;
    } else if view.acquaintance(id).is_some() {
        let is_described = words.contains(&look.head()) && look.head() != STRANGER;
        return is_described.then_some(Fit::Barely);
    }
    // What is meant for Bob, who has left, must not go to a bob-haired woman.
    if let [word] = words
        && *word != look.head()
        && world.is_acquainted_with(view.knower, word)
    {
        return None;
    }
    fit.or(Some(Fit::Partly))
}

fn name_fit(name: &CharacterName, words: &[&str]) -> Option<Fit> {
    if !name.has(words) || !name.can_end_with(words.last()?) {
        return None;
    }
    Some(if name.is(words) {
        Fit::Exactly
    } else {
        Fit::Partly
    })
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
    if entity
        .person()
        .is_some_and(|person| person.guise().is_some())
        && let Some(look) = view.recognises(id).appearance(world, id)
    {
        return nickname_fit(view, id, words).or_else(|| look_fit(look, words));
    }
    if entity.kind() == Kind::Player && world.has_strangers() && id != view.me {
        let fit = nickname_fit(view, id, words).or_else(|| face_fit(view, id, words));
        if fit.is_some() || !world.knows_true_name(view.knower, id) {
            return fit;
        }
    }
    match (entity.kind(), words) {
        (_, []) => None,
        (Kind::Player, _) => name_fit(world.name_matcher(id)?, words),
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
        _ => match world.players_name_for(view.knower, id) {
            Some(name) => renamed_fit(name, &entity.def.name, words),
            None => noun_fit(&entity.def.name, words),
        },
    }
}

/// Whether [`fit`] goes by nothing but the name that someone has in the cast.
pub(super) fn answers_only_to_name(view: &View, id: Id) -> bool {
    let world = view.world();
    world.is_player(id)
        && !world.has_strangers()
        && world.person(id).guise().is_none()
        && world.link_between(view.me, id).is_none()
}

/// A player's words for a thing give way to anything else that they name, unless its noun is among them.
fn renamed_fit(name: &Noun, builders: &Noun, words: &[&str]) -> Option<Fit> {
    let has_noun = words
        .iter()
        .any(|word| builders.has_word(word) || builders.has_plural_word(word));
    match noun_fit(name, words) {
        Some(fit) if has_noun => Some(fit),
        Some(_) => Some(Fit::Barely),
        None => noun_fit(builders, words).map(|fit| fit.min(Fit::Partly)),
    }
}

fn is_direction(word: &str, direction: &str) -> bool {
    is_same_word(word, direction)
        || Direction::parse(word).is_some_and(|known| known.name == direction)
}

/// What someone is called by this viewer, if not by their name.
pub fn appearance<'w>(view: &View<'w>, id: Id) -> Option<&'w Noun> {
    Some(ranked_appearance(view, id)?.0)
}

/// The same, with which of several like figures or strangers they are.
pub(super) fn ranked_appearance<'w>(view: &View<'w>, id: Id) -> Option<(&'w Noun, Option<usize>)> {
    let world = view.world();
    if world[id].person()?.guise().is_none() && !world.has_strangers() {
        return None;
    }
    match view.identify_unseen(id).label {
        Label::Figure(look, rank) | Label::Stranger(look, rank) => Some((look, rank)),
        _ => None,
    }
}

/// How the viewer knows someone at this moment.
pub fn known_as(view: &View, id: Id) -> KnownAs {
    if !view.sees(id) && !view.world().remembers_companion(view.me, id) {
        KnownAs::Unseen
    } else if view.recognises(id).appearance(view.world(), id).is_some() {
        KnownAs::Figure
    } else if view.world().knows_true_name(view.knower, id) {
        KnownAs::Name
    } else {
        KnownAs::Face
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
