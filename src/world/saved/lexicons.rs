//! The secret from which each language's words are made. It is saved, so that they outlast a restart and a rename.

use super::format::SavedLexicons;
use super::keys::LEXICONS_KEY;
use crate::world::World;
use crate::world::definition::{IdSort, Renames};
use crate::world::people::keyed_hash;

impl World {
    /// Sees that every language has a key. None is ever thrown away, since its language may come back.
    pub(super) fn key_lexicons(&mut self, renames: &Renames) {
        let saved: SavedLexicons = self.ledger.get(LEXICONS_KEY).unwrap_or_default();
        let mut keys = saved.0;
        for (old, new) in renames {
            if old.sort == IdSort::Language
                && let Some(&key) = keys.get(&*old.id)
            {
                keys.entry(new.to_string()).or_insert(key);
            }
        }
        // The dice are read and not rolled, so that declaring a language changes nobody's luck.
        let secret = self.dice.borrow().get_seed();
        for language in &self.library().languages.all {
            keys.entry(language.id.clone())
                .or_insert_with(|| keyed_hash(secret, 0, &language.id));
        }
        if !keys.is_empty() {
            self.ledger
                .stage(LEXICONS_KEY.into(), Some(&SavedLexicons(keys.clone())));
        }
        self.lexicon_keys = keys;
    }
}
