//! What an id names from where it is written, and how a key is written from there.

use super::ids::{beneath, id_of, outer_of};
use super::locating::site_key;
use crate::content::format::IdTarget;
use crate::content::{OTHER_IDS, scopes};
use crate::grammar::{Direction, Words};
use crate::world::definition::{Authored, Definition, Key, Kind, block_key};

/// The entry in which an id is written.
#[derive(Clone, Default)]
pub(super) struct Viewpoint {
    /// The area whose file it is in.
    pub area: String,
    /// Empty in a prototype, which may be anywhere.
    pub key: String,
    /// It is a room, or larger. Otherwise it is in one.
    pub is_node: bool,
}

impl Viewpoint {
    pub fn of(definition: &Definition, area: &str, key: &str) -> Self {
        let entry = definition.authored(key);
        Self {
            area: area.to_owned(),
            key: key.to_owned(),
            is_node: entry.map_or(block_key(key) == key, |entry| entry.def.kind.is_node()),
        }
    }

    /// The node in which its ids are sought first.
    pub fn home(&self) -> &str {
        if self.is_node {
            &self.key
        } else {
            outer_of(&self.key)
        }
    }
}

/// The world's keys, once some of them have changed.
#[derive(Clone, Copy)]
pub(super) struct KeyMap<'w> {
    /// The world before.
    pub definition: &'w Definition,
    /// Each old key with its new one. All that lies within it follows.
    pub moves: &'w [(String, String)],
}

impl<'w> KeyMap<'w> {
    pub fn unchanged(definition: &'w Definition) -> Self {
        Self {
            definition,
            moves: &[],
        }
    }

    pub fn after(&self, key: &str) -> String {
        let mut moves = self.moves.iter();
        let moved = moves.find_map(|(old, new)| Some(format!("{new}{}", beneath(key, old)?)));
        moved.unwrap_or_else(|| key.to_owned())
    }

    pub fn viewpoint_after(&self, before: &Viewpoint) -> Viewpoint {
        Viewpoint {
            area: self.after(&before.area),
            key: self.after(&before.key),
            is_node: before.is_node,
        }
    }

    fn has(&self, key: &str) -> bool {
        let mut moves = self.moves.iter();
        let before = moves.find_map(|(old, new)| Some(format!("{old}{}", beneath(key, new)?)));
        let before = before.as_deref().unwrap_or(key);
        self.definition.authored(before).is_some() && self.after(before) == key
    }

    /// The key that an id names, as the checker would have it. `None` if it names no one entry.
    pub fn named(&self, referent: IdTarget, written: &str, from: &Viewpoint) -> Option<String> {
        let home = from.home();
        let candidates = match referent {
            IdTarget::Site => vec![site_key(&from.area, written)],
            IdTarget::Model if self.definition.library.prototypes.contains_key(written) => {
                return None;
            }
            IdTarget::Entity | IdTarget::Model if !OTHER_IDS[..5].contains(&written) => {
                let home = format!("{home}/");
                scopes(&home)
                    .map(|scope| format!("{scope}{written}"))
                    .collect()
            }
            IdTarget::Neighbour => {
                let sibling = id_of(&from.key).rsplit_once('.');
                let sibling = sibling.map(|(parent, _)| format!("{home}/{parent}.{written}"));
                let direction = Direction::parse(written).map_or(written, |known| known.name);
                let toward = self.entries_of(home).find(|entry| {
                    let exit = entry.def.exit.as_ref();
                    outer_of(&entry.key) == home
                        && exit.is_some_and(|exit| exit.direction == direction)
                });
                let own = [
                    Some(format!("{home}/{written}")),
                    toward.map(|exit| exit.key.to_string()),
                ];
                let candidates = [sibling].into_iter().chain(own).flatten();
                candidates.chain([format!("{home}/:{direction}")]).collect()
            }
            _ => return None,
        };
        candidates.into_iter().find(|key| self.has(key))
    }

    /// The shortest id that names a key from there, and has at least so many slashes.
    pub fn spelling(
        &self,
        referent: IdTarget,
        key: &str,
        from: &Viewpoint,
        slashes: usize,
    ) -> Option<String> {
        let endings = key.rmatch_indices('/').map(|(at, _)| &key[at + 1..]);
        let endings = endings.chain([key]).skip(slashes);
        endings
            .map(|ending| ending.trim_start_matches(':'))
            .find(|ending| self.named(referent, ending, from).as_deref() == Some(key))
            .map(String::from)
    }

    fn entries_of(&self, node: &str) -> impl Iterator<Item = &'w Authored> + use<'w> {
        let block = self.definition.blocks.get(block_key(node));
        block.into_iter().flat_map(|block| &block.entries)
    }
}

fn fits(entry: &Authored, typed: &str, words: &[&str]) -> bool {
    id_of(&entry.key) == typed
        || (!words.is_empty() && words.iter().all(|word| entry.def.name.has_word(word)))
}

/// What was authored in a room that has that id or those words in its name. An id wins.
pub fn entries_called(definition: &Definition, room: &str, typed: &str) -> Vec<Key> {
    let entries = KeyMap::unchanged(definition).entries_of(room);
    called_among(entries.filter(|entry| outer_of(&entry.key) == room), typed)
}

/// The same among all that an area has: its rooms and fields, or else what is in them.
pub fn called_in_area(
    definition: &Definition,
    area: &str,
    typed: &str,
    wants_site: bool,
) -> Vec<Key> {
    let entries = definition.blocks.entries_in(area);
    let is_site = |entry: &Authored| {
        matches!(entry.def.kind, Kind::Room | Kind::Field) && outer_of(&entry.key) == area
    };
    called_among(entries.filter(|entry| is_site(entry) == wants_site), typed)
}

fn called_among<'w>(entries: impl Iterator<Item = &'w Authored>, typed: &str) -> Vec<Key> {
    let typed = typed.to_lowercase();
    let words = Words::new(&typed);
    let words = words.list();
    let fitting = entries.filter(|entry| fits(entry, &typed, &words));
    let mut keys: Vec<Key> = fitting.map(|entry| entry.key.clone()).collect();
    if keys.iter().any(|key| id_of(key) == typed) {
        keys.retain(|key| id_of(key) == typed);
    }
    keys
}
