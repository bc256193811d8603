//! From the ids of older world files to those of today's.

use crate::world::definition::{Definition, FullId, IdSort, Key, Renames, prototype_key};

/// An area, a room in it and a thing in that may all have been renamed at once.
const MOST_RENAMES_OF_A_KEY: usize = 24;

/// Looks ids up in a set of renames. Each answer is `None` if the id stands.
#[derive(Clone, Copy)]
pub(super) struct Translation<'a> {
    /// What has been renamed.
    pub renames: &'a Renames,
    /// The files that made these renames, unless those are past. No key that they have is ever renamed.
    pub definition: Option<&'a Definition>,
}

impl Translation<'_> {
    pub(super) fn id(&self, sort: IdSort, scope: &str, id: &str) -> Option<&Key> {
        self.renames.get(&FullId::within(sort, scope, id))
    }

    /// A key changes with whatever it lies in.
    pub(super) fn key(&self, key: &str) -> Option<Key> {
        let mut renamed: Option<Key> = None;
        for _ in 0..MOST_RENAMES_OF_A_KEY {
            let current = renamed.as_deref().unwrap_or(key);
            match self.step(current) {
                Some(next) if !self.is_authored(current) => renamed = Some(next),
                _ => break,
            }
        }
        renamed
    }

    fn is_authored(&self, key: &str) -> bool {
        self.definition
            .is_some_and(|definition| definition.authored(key).is_some())
    }

    /// Replaces the longest beginning of a key that has been renamed.
    fn step(&self, key: &str) -> Option<Key> {
        let cuts = key.rmatch_indices(['/', '@', '.']).map(|(at, _)| at);
        for end in std::iter::once(key.len()).chain(cuts) {
            let (old, rest) = key.split_at(end);
            // A full stop joins a thing to the entry that it is written in, but is a mere letter in a room's id.
            if rest.starts_with('.') && old.matches('/').count() < 2 {
                continue;
            }
            let Some(new) = self.id(IdSort::Entry, "", old) else {
                continue;
            };
            let is_done = new.len() > old.len() && key.starts_with(&format!("{new}."));
            if !is_done {
                return Some(format!("{new}{rest}").into());
            }
        }
        None
    }

    /// The same id as today's files have it, whether or not it has changed.
    pub(super) fn full_id(&self, old: &FullId) -> FullId {
        let scope = match old.scope.strip_prefix(':') {
            Some(prototype) => self
                .id(IdSort::Prototype, "", prototype)
                .map(|id| prototype_key(id)),
            None => self.key(&old.scope),
        };
        let scope = scope.unwrap_or_else(|| old.scope.clone());
        let id = match old.sort {
            IdSort::Entry => self.key(&old.id),
            sort => self.id(sort, &scope, &old.id).cloned(),
        };
        FullId {
            sort: old.sort,
            id: id.unwrap_or_else(|| old.id.clone()),
            scope,
        }
    }
}
