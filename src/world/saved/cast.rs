//! Changing the cast, each entry of which is a record of its own.

use std::sync::Arc;

use serde::de::Error;

use super::format::{SavedCharacter, SavedStanding};
use super::keys::{
    CAST_PREFIX, LAST_CHARACTER_KEY, PLAYER_PREFIX, STANDING_PREFIX, cast_key, standing_key,
};
use super::records::Record;
use crate::world::definition::Key;
use crate::world::{
    AccountId, AccountStanding, Approval, Cast, Character, CharacterName, Id, KnownAs, Listed,
    Millis, World, check_name,
};

/// How many of a character's earlier names are remembered.
const MOST_FORMER_NAMES: usize = 8;

impl Cast {
    /// The cast of a saved game, for when no game is running.
    pub fn from_records(records: &[Record]) -> Result<Self, String> {
        let mut cast = Self::default();
        for Record { key, value } in records {
            if let Some(json) = value
                && key.starts_with(CAST_PREFIX)
            {
                let restored = cast.restore(key, json);
                restored.map_err(|_| format!("the saved record {key:?} cannot be read"))?;
            }
        }
        Ok(cast)
    }

    pub(super) fn restore(&mut self, key: &str, json: &str) -> serde_json::Result<()> {
        if key == LAST_CHARACTER_KEY {
            self.last_number = serde_json::from_str(json)?;
        } else if let Some(number) = key.strip_prefix(STANDING_PREFIX) {
            let account = AccountId(number.parse().map_err(serde_json::Error::custom)?);
            let saved: SavedStanding = serde_json::from_str(json)?;
            let standing = AccountStanding::from(saved);
            if standing.concerns_others() {
                self.standings.insert(account, standing);
            }
        } else {
            let saved: SavedCharacter = serde_json::from_str(json)?;
            self.put(Arc::new(saved.with_key(key[CAST_PREFIX.len()..].into())));
        }
        Ok(())
    }

    /// Brings an entry that was made by name up to date with a rename. Returns whether it is about anyone any more.
    pub(in crate::world) fn update_listed(&self, listed: &mut Listed) -> bool {
        let Some(character) = self.get(&listed.who) else {
            // Were a figure's entry to go when a character did, it would tell who the figure was.
            return listed.is_figure() || !listed.who.starts_with(PLAYER_PREFIX);
        };
        let mut former = character.former_names.iter();
        if listed.known_as == KnownAs::Name && former.any(|name| name.text() == listed.label) {
            character.name.text().clone_into(&mut listed.label);
        }
        true
    }
}

impl Character {
    /// `at` is given if their own player has done it.
    pub(super) fn renamed(&self, name: CharacterName, at: Option<Millis>) -> Self {
        let mut renamed = self.clone();
        renamed
            .former_names
            .push(std::mem::replace(&mut renamed.name, name));
        if renamed.former_names.len() > MOST_FORMER_NAMES {
            renamed.former_names.remove(0);
        }
        renamed.renamed_at = at;
        renamed
    }
}

impl World {
    /// The name as it will be shown, if a character could be given it now. `owner` is one who is being renamed.
    pub fn free_name(&self, typed: &str, owner: Option<&str>) -> Result<CharacterName, String> {
        let name = check_name(typed, &self.definition.creature_names)?;
        self.cast.check_free(&name, owner, Some(self.now))?;
        Ok(name)
    }

    /// Adds someone to the cast, and makes their body.
    pub(crate) fn add_character(&mut self, account: AccountId, name: CharacterName) -> Id {
        self.cast.last_number += 1;
        let number = self.cast.last_number;
        self.ledger.stage(LAST_CHARACTER_KEY.into(), Some(&number));
        let key: Key = format!("{PLAYER_PREFIX}{number}").into();
        self.put_character(Character {
            key: key.clone(),
            name,
            account,
            former_names: Vec::new(),
            renamed_at: None,
            approval: match self.definition.waiting_room {
                Some(_) => Approval::NotAsked,
                None => Approval::Given,
            },
        });
        self.make_player(key)
    }

    /// Saves a character's entry, which is new or changed.
    pub(crate) fn put_character(&mut self, character: Character) {
        self.ledger.stage(
            cast_key(&character.key),
            Some(&SavedCharacter::from(&character)),
        );
        let character = Arc::new(character);
        if let Some(id) = self.find(&character.key) {
            self.person_mut(id).character = Some(character.clone());
            self.invalidate(self[id].node());
        }
        self.cast.put(character);
    }

    /// Takes someone who is in memory, but not in the world, off the cast. Their body goes when the command ends.
    pub(crate) fn remove_character(&mut self, character: &Character) {
        self.ledger.stage(cast_key(&character.key), None::<&()>);
        self.cast.remove(&character.key);
    }

    /// Keeps all else. `at` is given if their own player has done it.
    pub(crate) fn rename_character(
        &mut self,
        character: &Character,
        name: CharacterName,
        at: Option<Millis>,
    ) {
        self.put_character(character.renamed(name, at));
    }

    /// Brings a player's lists up to date with who has been renamed or deleted.
    pub(crate) fn update_lists(&mut self, id: Id) {
        let mut rules = self.profile(id).consent.clone();
        rules.retain_mut(|rule| {
            rule.to
                .as_mut()
                .is_none_or(|to| self.cast.update_listed(to))
        });
        if rules != self.profile(id).consent {
            self.profile_mut(id).consent = rules;
        }
        let mut blocks = self.standing(id).blocks.clone();
        blocks.retain_mut(|block| {
            // Deleting a character is no way out of a block.
            let lives_on = |account: AccountId| {
                account.is_a_guests() || !self.cast.of_account(account).is_empty()
            };
            self.cast.update_listed(&mut block.listed) || block.account.is_some_and(lives_on)
        });
        if blocks != self.standing(id).blocks {
            self.change_own_standing(id, |standing| standing.blocks = blocks);
        }
    }

    /// Changes what holds for the account of a player. A creature has none.
    pub(crate) fn change_own_standing(
        &mut self,
        id: Id,
        change: impl FnOnce(&mut AccountStanding),
    ) {
        if let Some(character) = self.character_of(id) {
            self.change_standing(character.account, change);
        }
    }

    pub(crate) fn change_standing(
        &mut self,
        account: AccountId,
        change: impl FnOnce(&mut AccountStanding),
    ) {
        self.recall_standing(account);
        let mut standing = self.cast.standings.remove(&account).unwrap_or_default();
        change(&mut standing);
        self.ledger
            .stage(standing_key(account), Some(&SavedStanding::from(&standing)));
        if standing != AccountStanding::default() {
            self.cast.standings.insert(account, standing);
        }
        for id in self.bodies_of(account).collect::<Vec<_>>() {
            self.invalidate(self[id].node());
        }
    }

    /// Reads an account's standing from its record, if it is not in memory.
    pub(super) fn recall_standing(&mut self, account: AccountId) {
        if !self.cast.standings.contains_key(&account)
            && let Some(saved) = self.ledger.get::<SavedStanding>(&standing_key(account))
        {
            self.cast.standings.insert(account, saved.into());
        }
    }

    /// Leaves an account's standing to its record, if nothing will ask about it.
    pub(super) fn shelve_standing(&mut self, account: AccountId) {
        let is_needed = self
            .cast
            .standings
            .get(&account)
            .is_some_and(AccountStanding::concerns_others);
        if !is_needed && self.bodies_of(account).next().is_none() {
            self.cast.standings.remove(&account);
        }
    }

    /// Those of an account's characters that are in memory.
    pub(crate) fn bodies_of(&self, account: AccountId) -> impl Iterator<Item = Id> {
        let characters = self.cast.of_account(account).iter();
        characters.filter_map(|character| self.find(&character.key))
    }
}
