//! The list of all characters. It is all that is kept in memory of one who is away.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::accounts::AccountStanding;
use super::name::CharacterName;
use crate::world::definition::Key;
use crate::world::{AccountId, Millis};

/// One character, as they are known out of character.
#[derive(Debug, Clone, PartialEq)]
pub struct Character {
    /// Their id, and the key of their body's record. No rename changes it, and nobody else will ever have it.
    pub key: Key,
    /// What they are called now.
    pub name: CharacterName,
    /// Whose they are. No player may learn this of another's character.
    pub account: AccountId,
    /// What they were called before, latest last.
    pub former_names: Vec<CharacterName>,
    /// When their player last renamed them.
    pub renamed_at: Option<Millis>,
    /// It counts only while the world has a waiting room.
    pub approval: Approval,
}

/// How far a character has come with the staff.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Approval {
    /// Or made when nobody needed it.
    #[default]
    Given,
    NotAsked,
    Asked,
}

impl Character {
    /// Characters are numbered as they are made. Those of the first release have their first name for a number.
    fn seniority(&self) -> u64 {
        let number = self.key.rsplit('/').next().unwrap_or_default();
        number.parse().unwrap_or(0)
    }
}

/// A few characters, which is most often one.
pub(super) type Several = SmallVec<[Arc<Character>; 1]>;

/// Every character, and what holds for their accounts.
#[derive(Debug, Default)]
pub struct Cast {
    by_key: FxHashMap<Key, Arc<Character>>,
    /// By each word of their names.
    pub(super) by_word: FxHashMap<Box<str>, Several>,
    /// Oldest first.
    by_account: FxHashMap<AccountId, Several>,
    /// Only for the accounts that have a character in memory, a block or a mute. The rest are left as records.
    pub(in crate::world) standings: FxHashMap<AccountId, AccountStanding>,
    /// The number in the newest character's key.
    pub(in crate::world) last_number: u64,
}

impl Cast {
    pub fn get(&self, key: &str) -> Option<&Arc<Character>> {
        self.by_key.get(key)
    }

    /// In no order.
    pub fn all(&self) -> impl Iterator<Item = &Arc<Character>> {
        self.by_key.values()
    }

    /// Oldest first.
    pub fn of_account(&self, account: AccountId) -> &[Arc<Character>] {
        self.by_account.get(&account).map_or(&[], |all| all)
    }

    /// The names of an account's characters, oldest first, for staff and for its owner.
    pub fn names_of(&self, account: AccountId) -> Vec<&str> {
        let characters = self.of_account(account).iter();
        characters.map(|character| character.name.text()).collect()
    }

    /// What holds for a character's account. Nothing does for one who is no character.
    pub fn standing_of(&self, character: Option<&Character>) -> &AccountStanding {
        static CLEAN: LazyLock<AccountStanding> = LazyLock::new(AccountStanding::default);
        let standing = character.and_then(|character| self.standings.get(&character.account));
        standing.unwrap_or(&CLEAN)
    }

    /// Adds a character, or replaces the one with that key.
    pub(in crate::world) fn put(&mut self, character: Arc<Character>) {
        self.remove(&character.key);
        for word in character.name.telling_words() {
            let bearers = self.by_word.entry(word.into()).or_default();
            bearers.push(character.clone());
        }
        let fellows = self.by_account.entry(character.account).or_default();
        fellows.push(character.clone());
        fellows.sort_by_key(|fellow| fellow.seniority());
        self.by_key.insert(character.key.clone(), character);
    }

    pub(in crate::world) fn remove(&mut self, key: &str) {
        let Some(character) = self.by_key.remove(key) else {
            return;
        };
        for word in character.name.telling_words() {
            if let Some(bearers) = self.by_word.get_mut(word) {
                bearers.retain(|bearer| *bearer.key != *key);
                if bearers.is_empty() {
                    self.by_word.remove(word);
                }
            }
        }
        if let Some(fellows) = self.by_account.get_mut(&character.account) {
            fellows.retain(|fellow| *fellow.key != *key);
        }
    }
}
