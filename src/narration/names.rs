//! What to call someone, something or somewhere, for one reader.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use slotmap::Key as _;

use super::land::distance_words;
use crate::english::{Pronouns, ordinal};
use crate::grammar::{Direction, Prep};
use crate::perception::{Bearing, PerceptionCache, Recognition, View};
use crate::text::Style;
use crate::text::template::{self, Party, Slot};
use crate::world::definition::Kind;
use crate::world::{Id, Prox, World};

/// The one place where an entity becomes words. It is given only what the reader knows of it.
pub(super) fn party<'w>(
    world: &'w World,
    cache: &PerceptionCache,
    id: Id,
    known: Recognition,
) -> Party<'w> {
    let entity = &world[id];
    let name = &entity.def.name;
    let same = |text: Cow<'w, str>| (text, None);
    let mut pronouns = world.pronouns(id);
    let mut plural = false;
    let (definite, indefinite) = match (known, known.appearance(world, id), entity.kind()) {
        (Recognition::Me, ..) => {
            (pronouns, plural) = (Pronouns::YOU, true);
            same("you".into())
        }
        (Recognition::Unseen, ..) => {
            pronouns = if entity.is_alive() {
                Pronouns::THEY
            } else {
                Pronouns::IT
            };
            same(
                if entity.is_alive() {
                    "someone"
                } else {
                    "something"
                }
                .into(),
            )
        }
        (_, Some(look), _) => {
            pronouns = Pronouns::THEY;
            match cache.rank_among_like(world, id, known) {
                Some(rank) => same(
                    Style::Person
                        .paint(&format!("the {} {}", ordinal(rank), look.text()))
                        .into(),
                ),
                None => (
                    Style::Person.paint(look.definite()).into(),
                    Some(Style::Person.paint(look.indefinite()).into()),
                ),
            }
        }
        (.., Kind::Player) => same(Style::Person.paint(world.true_name(id)).into()),
        (.., Kind::Middle | Kind::Edge) => same(
            [
                "the ",
                name.text(),
                " of ",
                room_name(world, cache, entity.node()),
            ]
            .concat()
            .into(),
        ),
        (.., Kind::Room) => same(room_name(world, cache, id).into()),
        _ => {
            plural = name.is_plural();
            (name.definite().into(), Some(name.indefinite().into()))
        }
    };
    Party {
        identity: id.data().as_ffi(),
        definite,
        indefinite,
        pronouns,
        plural,
    }
}

pub(super) fn someone() -> Party<'static> {
    Party {
        identity: 0,
        definite: "someone".into(),
        indefinite: None,
        pronouns: Pronouns::THEY,
        plural: false,
    }
}

fn room_name<'w>(world: &'w World, cache: &PerceptionCache, room: Id) -> &'w str {
    if cache.of(world, room).climate.dark {
        "this place"
    } else {
        world[room].def.name.definite()
    }
}

/// For builders, admins and the audit log.
pub fn true_name(world: &World, id: Id) -> &str {
    world.true_name(id)
}

/// Like things together, the most distinctive first, each kind with one of them and how many there are.
pub(super) fn clusters(world: &World, things: impl IntoIterator<Item = Id>) -> Vec<(Id, usize)> {
    let mut kinds: Vec<(f32, Id, usize)> = Vec::new();
    let mut index: FxHashMap<&str, usize> = FxHashMap::default();
    for id in things {
        let def = &world[id].def;
        let at = *index.entry(def.name.text()).or_insert_with(|| {
            kinds.push((def.distinctiveness(), id, 0));
            kinds.len() - 1
        });
        kinds[at].2 += 1;
    }
    kinds.sort_by(|a, b| {
        b.0.total_cmp(&a.0)
            .then_with(|| world[a.1].def.name.text().cmp(world[b.1].def.name.text()))
    });
    kinds
        .into_iter()
        .map(|(_, id, count)| (id, count))
        .collect()
}

/// "three mugs", "a lit torch": at most so many kinds, and then how many other things there are.
pub fn clustered(world: &World, things: impl IntoIterator<Item = Id>, most: usize) -> Vec<String> {
    let kinds = clusters(world, things);
    // "And one other thing" takes as long as naming it.
    let (named, rest) = kinds.split_at(if kinds.len() > most + 1 {
        most
    } else {
        kinds.len()
    });
    let mut names: Vec<String> = named
        .iter()
        .map(|&(id, count)| world[id].def.name.counted(count))
        .collect();
    let others: usize = rest.iter().map(|(_, count)| count).sum();
    names
        .extend((others > 0).then(|| format!("{} other things", crate::english::cardinal(others))));
    names
}

/// "to the north", "overhead", "outside".
pub fn direction_words(world: &World, bearing: Bearing) -> Cow<'static, str> {
    let exit = match bearing {
        Bearing::Here => return "".into(),
        Bearing::Away(way) => return distance_words(way).into(),
        Bearing::Beyond(exit) => &world[exit].def,
    };
    match exit
        .exit
        .as_ref()
        .map_or("", |exit| exit.direction.as_str())
    {
        "" => format!("inside {}", exit.name.definite()).into(),
        "up" => "up above".into(),
        "down" => "down below".into(),
        "in" => "inside".into(),
        "out" => "outside".into(),
        word if Direction::parse(word).is_some() => format!("to the {word}").into(),
        _ => format!("beyond {}", exit.name.definite()).into(),
    }
}

impl<'w> View<'w> {
    pub fn party(&self, id: Id) -> Party<'w> {
        party(self.world, self.cache, id, self.knows(id))
    }

    pub fn the(&self, id: Id) -> Cow<'w, str> {
        self.party(id).definite
    }

    pub fn a(&self, id: Id) -> Cow<'w, str> {
        let party = self.party(id);
        party.indefinite.unwrap_or(party.definite)
    }

    /// A template about one entity, whose role is `it` or `this`.
    pub fn about(&self, id: Id, template: &str) -> String {
        self.phrase(template, &[("it", id), ("this", id)], &[])
    }

    pub fn phrase(&self, template: &str, cast: &[(&str, Id)], fills: &[(&str, &str)]) -> String {
        template::render(template, |slot| {
            let role = cast.iter().find(|(role, _)| *role == slot);
            let fill = || {
                fills
                    .iter()
                    .find(|(name, _)| *name == slot)
                    .map(|(_, text)| Slot::Text((*text).into()))
            };
            role.map(|(_, id)| Slot::Party(self.party(*id)))
                .or_else(fill)
        })
    }

    /// The word for the prox of `id`: of the synonyms that it and its siblings have, the one with priority.
    pub fn prep_word(&self, id: Id) -> &'static str {
        let world = self.world;
        let Some(Prox { prep, parent }) = world[id].prox() else {
            return "";
        };
        let siblings = world[parent]
            .children()
            .iter()
            .filter_map(|&sibling| world[sibling].prox());
        let synonyms = siblings
            .map(|prox| prox.prep)
            .filter(|other| other.family() == prep.family());
        let best = if prep == prep.family() {
            prep
        } else {
            synonyms.min().unwrap_or(prep)
        };
        match world[parent].def.container {
            Some(container) if best.family() == Prep::In && container.lid.is_some() => {
                if world[parent].is_closed() {
                    "enclosed in"
                } else {
                    "inside"
                }
            }
            _ if world[parent].kind() == Kind::Room => world.node_def(parent).prep.text(),
            _ => best.text(),
        }
    }

    /// "at the round table".
    pub fn place_of(&self, id: Id) -> String {
        let world = self.world;
        match world[id].parent() {
            // Open country has no middle to speak of.
            Some(middle)
                if world[middle].kind() == Kind::Middle
                    && world.node_def(world[id].node()).cell.is_some() =>
            {
                self.place_of(middle)
            }
            Some(parent) => [self.prep_word(id), " ", &self.the(parent)].concat(),
            None => String::new(),
        }
    }
}
