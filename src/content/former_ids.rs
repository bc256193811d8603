//! Gathers every `was`, and refuses those that could not be followed safely.

use super::entry::Entry;
use super::node::Node;
use super::reader::Reader;
use super::rules::{ID_ADVICE, Rule, is_valid_id};
use crate::world::definition::{Definition, FullId, IdSort, Key, Renames, area_of};

/// One `was`.
pub(super) struct FormerId<'a> {
    old: FullId,
    new: Key,
    at: Node<'a>,
}

impl<'a> FormerId<'a> {
    /// That of a declaration, signal or timed event which is written at `node`.
    pub fn declared(sort: IdSort, scope: &str, new: &str, node: Node<'a>) -> Option<Self> {
        let at = node.get("was")?.without_some();
        Some(Self {
            old: FullId::within(sort, scope, &at.word()?),
            new: new.into(),
            at,
        })
    }

    /// That of an area.
    pub fn of_area(reader: &Reader, entry: &Entry<'a>, key: &Key) -> Option<Self> {
        let old: String = entry.value(reader, "was", Rule::Id)?;
        Some(Self::of_key(&old, key, entry))
    }

    /// That of a room or a field: an id in the same area, or `area/id`.
    pub fn of_site(reader: &Reader, entry: &Entry<'a>, key: &Key) -> Option<Self> {
        let written = read_path(reader, entry)?;
        let old = match written.matches('/').count() {
            0 => format!("{}/{written}", area_of(key)),
            1 => written,
            _ => {
                reader.expected(
                    entry.at("was"),
                    "the id of a room",
                    "write `\"id\"` or `\"area/id\"`",
                );
                return None;
            }
        };
        Some(Self::of_key(&old, key, entry))
    }

    /// That of something in a room: an id beside its own, `room/id`, or a whole key.
    /// `siblings` is how the keys of those beside it begin.
    pub fn of_item(reader: &Reader, entry: &Entry<'a>, key: &Key, siblings: &str) -> Option<Self> {
        let written = read_path(reader, entry)?;
        let old = match written.matches('/').count() {
            0 => format!("{siblings}{written}"),
            1 => format!("{}/{written}", area_of(key)),
            _ => written,
        };
        Some(Self::of_key(&old, key, entry))
    }

    /// That of one end of an exit which had no id, and so was known by its direction.
    pub fn of_end(reader: &Reader, end: &Entry<'a>, key: &Key, room: &str) -> Option<Self> {
        let direction: String = end.value(reader, "was", Rule::Direction)?;
        Some(Self::of_key(&format!("{room}/:{direction}"), key, end))
    }

    /// The same, as if it were written elsewhere.
    pub fn at<'b>(&self, at: Node<'b>) -> FormerId<'b> {
        FormerId {
            old: self.old.clone(),
            new: self.new.clone(),
            at,
        }
    }

    fn of_key(old: &str, new: &Key, entry: &Entry<'a>) -> Self {
        Self {
            old: FullId::global(IdSort::Entry, old),
            new: new.clone(),
            at: entry.at("was"),
        }
    }
}

fn read_path(reader: &Reader, entry: &Entry) -> Option<String> {
    let path: String = entry.value(reader, "was", Rule::Words)?;
    if !path.split(['/', '@']).all(is_valid_id) {
        reader.faults.error(
            entry.at("was"),
            format!("`{path}` cannot have been an id"),
            ID_ADVICE,
        );
        return None;
    }
    Some(path)
}

/// An old id must be out of use, which rules out swaps and chains, and only one thing may take it over.
pub(super) fn check(reader: &Reader, former_ids: &[&FormerId], definition: &Definition) -> Renames {
    let mut renames = Renames::new();
    for FormerId { old, new, at } in former_ids {
        if is_in_use(old, definition) {
            let help = "what was saved under it would have two owners; to swap or pass on ids, \
                        rename one at a time, reloading and taking the `was` out in between";
            reader
                .faults
                .error(*at, format!("`{}` is still in use", old.id), help);
        } else if let Some(other) = renames.get(old).filter(|other| *other != new) {
            let message = format!("`{other}` has taken over from `{}` already", old.id);
            reader.faults.error(*at, message, "keep one `was`");
        } else {
            renames.insert(old.clone(), new.clone());
        }
    }
    renames
}

fn is_in_use(old: &FullId, definition: &Definition) -> bool {
    let library = &definition.library;
    let id = &*old.id;
    let effect = |id: &str| library.effects.iter().find(|effect| effect.id == id);
    let owner = || match old.scope.strip_prefix(':') {
        Some(prototype) => library.prototypes.get(prototype),
        None => definition.authored(&old.scope).map(|entry| &entry.def),
    };
    match old.sort {
        IdSort::Entry => definition.authored(id).is_some(),
        IdSort::Prototype => library.prototypes.contains_key(id),
        IdSort::Mark => library.marks.contains_key(id),
        IdSort::Stat => library.stat(id).is_some(),
        IdSort::Language => library.languages.get(id).is_some(),
        IdSort::Sense => library.senses.iter().any(|sense| sense.id == id),
        IdSort::Effect => effect(id).is_some(),
        IdSort::EffectState => effect(&old.scope)
            .is_some_and(|effect| effect.states.iter().any(|state| state.id == id)),
        IdSort::Signal => owner().is_some_and(|def| {
            def.extra
                .reactions
                .iter()
                .any(|reaction| reaction.signal() == Some(id))
        }),
        IdSort::TimedEvent => {
            owner().is_some_and(|def| def.extra.events.iter().any(|timed| timed.id == id))
        }
    }
}
