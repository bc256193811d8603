//! Who owns each of the world's files, and the numbering of their edits.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::keys::{LAST_EDIT_KEY, OWNERS_PREFIX};
use crate::english::or_list;
use crate::world::definition::{FileName, Key};
use crate::world::{AccountId, Character, World};

impl World {
    /// In the order in which they came to own it.
    pub(crate) fn owners_of(&self, file: &FileName) -> Vec<&Arc<Character>> {
        let keys = self.community.owners.get(file).into_iter().flatten();
        keys.filter_map(|key| self.cast.get(key)).collect()
    }

    /// True even if they have all been deleted, since what they wrote is still there.
    pub(crate) fn has_owners(&self, file: &FileName) -> bool {
        self.community.owners.contains_key(file)
    }

    /// "Ann, Bob or an admin".
    pub(crate) fn whom_to_ask(&self, file: &FileName) -> String {
        let owners = self.owners_of(file);
        let mut names: Vec<&str> = owners.iter().map(|owner| owner.name.text()).collect();
        names.push("an admin");
        or_list(&names)
    }

    /// A file is owned by a character, and may be edited by any of their account.
    pub(crate) fn files_owned_by(&self, account: AccountId) -> BTreeSet<FileName> {
        let characters = self.cast.of_account(account);
        let mut files = BTreeSet::new();
        for (file, owners) in &self.community.owners {
            if characters.iter().any(|own| owners.contains(&own.key)) {
                files.insert(file.clone());
            }
        }
        files
    }

    pub(crate) fn set_owners(&mut self, file: &FileName, owners: Vec<Key>) {
        let key = format!("{OWNERS_PREFIX}{file}").into();
        if owners.is_empty() {
            self.ledger.stage(key, None::<&()>);
            self.community.owners.remove(file);
        } else {
            self.ledger.stage(key, Some(&owners));
            self.community.owners.insert(file.clone(), owners);
        }
    }

    pub(crate) fn last_edit(&self) -> u64 {
        self.community.last_edit
    }

    pub(crate) fn number_an_edit(&mut self) -> u64 {
        let number = self.community.last_edit + 1;
        self.ledger.stage(LAST_EDIT_KEY.into(), Some(&number));
        self.community.last_edit = number;
        number
    }
}
