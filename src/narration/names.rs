//! What to call someone, something or somewhere, for one reader.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::english::{Noun, Pronouns, ordinal};
use crate::grammar::Prep;
use crate::perception::{Identity, Label, View};
use crate::text::Style;
use crate::text::template::{self, Party, Slot};
use crate::world::definition::Kind;
use crate::world::{Id, Prox, World};

/// Whoever is behind an event that has nobody in its cast to be so.
pub(super) const NOBODY_KNOWN: Identity = Identity {
    token: 0,
    label: Label::Someone,
    pronouns: Pronouns::THEY,
};

/// The one place where an entity becomes words. It is given only what the reader knows of it.
pub(super) fn party(identity: Identity<'_>) -> Party<'_> {
    let person = |name: &str| Cow::from(Style::Person.paint(name));
    let (definite, indefinite) = match identity.label {
        Label::You => ("you".into(), None),
        Label::OwnName(name) => (Style::Alert.paint(name).into(), None),
        Label::Someone => ("someone".into(), None),
        Label::Something => ("something".into(), None),
        Label::Player(name) => (person(name), None),
        Label::Figure(look, None) | Label::Stranger(look, None) => {
            (person(look.definite()), Some(person(look.indefinite())))
        }
        Label::Figure(look, Some(rank)) | Label::Stranger(look, Some(rank)) => (
            person(&format!("the {} {}", ordinal(rank), look.text())),
            None,
        ),
        Label::Room(room) => (room_name(room).into(), None),
        Label::PartOfRoom(part, room) => (
            ["the ", part.text(), " of ", room_name(room)]
                .concat()
                .into(),
            None,
        ),
        Label::Named(name) => (name.definite().into(), Some(name.indefinite().into())),
    };
    let is_reader = matches!(identity.label, Label::You);
    Party {
        identity: identity.token,
        definite,
        indefinite,
        pronouns: identity.pronouns,
        plural: is_reader || matches!(identity.label, Label::Named(name) if name.is_plural()),
        is_reader,
    }
}

fn room_name(room: Option<&Noun>) -> &str {
    room.map_or("this place", Noun::definite)
}

/// Like things together, the most distinctive first, each kind with one of them and how many there are.
pub(super) fn clusters(world: &World, things: impl IntoIterator<Item = Id>) -> Vec<(Id, usize)> {
    clusters_by(world, things, |id| &world[id].def.name)
}

fn clusters_by<'w>(
    world: &'w World,
    things: impl IntoIterator<Item = Id>,
    name: impl Fn(Id) -> &'w Noun,
) -> Vec<(Id, usize)> {
    let mut kinds: Vec<(f32, Id, usize)> = Vec::new();
    let mut index: FxHashMap<&str, usize> = FxHashMap::default();
    for id in things {
        let def = &world[id].def;
        let at = *index.entry(name(id).text()).or_insert_with(|| {
            kinds.push((def.distinctiveness(), id, 0));
            kinds.len() - 1
        });
        kinds[at].2 += 1;
    }
    kinds.sort_by(|a, b| {
        b.0.total_cmp(&a.0)
            .then_with(|| name(a.1).text().cmp(name(b.1).text()))
    });
    kinds
        .into_iter()
        .map(|(_, id, count)| (id, count))
        .collect()
}

/// "three mugs", "a lit torch": at most so many kinds, and then how many other things there are.
/// It is for any reader, and so has only builders' names.
pub fn clustered(world: &World, things: impl IntoIterator<Item = Id>, most: usize) -> Vec<String> {
    clustered_by(world, things, most, |id| &world[id].def.name)
}

fn clustered_by<'w>(
    world: &'w World,
    things: impl IntoIterator<Item = Id>,
    most: usize,
    name: impl Fn(Id) -> &'w Noun,
) -> Vec<String> {
    let kinds = clusters_by(world, things, &name);
    let (named, rest) = kinds.split_at(named_of(kinds.len(), most).unwrap_or(kinds.len()));
    let mut names: Vec<String> = named
        .iter()
        .map(|&(id, count)| name(id).counted(count))
        .collect();
    let others: usize = rest.iter().map(|(_, count)| count).sum();
    names
        .extend((others > 0).then(|| format!("{} other things", crate::english::cardinal(others))));
    names
}

/// Whether [`clustered`] would leave some of these unnamed.
pub(super) fn is_cut_short(world: &World, things: &[Id], most: usize) -> bool {
    named_of(clusters(world, things.iter().copied()).len(), most).is_some()
}

/// How many of so many kinds are named, if not all. "And one other thing" takes as long as naming it.
fn named_of(kinds: usize, most: usize) -> Option<usize> {
    (kinds > most + 1).then_some(most)
}

impl<'w> View<'w> {
    /// The name of a thing, which may be one that a player gave it.
    pub fn noun(&self, id: Id) -> &'w Noun {
        self.world().name_for(self.knower, id)
    }

    /// As [`clustered`], by the names that this reader has.
    pub(super) fn clustered(
        &self,
        things: impl IntoIterator<Item = Id>,
        most: usize,
    ) -> Vec<String> {
        clustered_by(self.world(), things, most, |id| self.noun(id))
    }

    pub fn party(&self, id: Id) -> Party<'w> {
        party(self.identify(id))
    }

    pub fn the(&self, id: Id) -> Cow<'w, str> {
        self.party(id).definite
    }

    /// As [`Self::the`], but one's own name or appearance stands in place of "you".
    pub fn author_name(&self, id: Id) -> Cow<'w, str> {
        party(self.identify_author(id)).definite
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
        let world = self.world();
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
            _ => world.prep_text(Prox::new(best, parent)),
        }
    }

    /// Whether it is the mask of "a figure in a mask".
    pub(super) fn names_its_wearer(&self, id: Id) -> bool {
        let world = self.world();
        world.is_namesake_of_wearer(id) && world[id].parent() != Some(self.me)
    }

    /// "at the round table".
    pub fn place_of(&self, id: Id) -> String {
        let world = self.world();
        match world[id].parent() {
            // Open country has no middle to speak of.
            Some(middle)
                if world[middle].kind() == Kind::Middle
                    && world.node_def(world[id].node()).cell.is_some() =>
            {
                self.place_of(middle)
            }
            Some(_) if self.names_its_wearer(id) => "worn by someone".to_owned(),
            Some(parent) => [self.prep_word(id), " ", &self.the(parent)].concat(),
            None => String::new(),
        }
    }
}
