//! The little that the world keeps in memory for the sake of those who are away.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::format::{SavedRenameHistory, SavedRenames};
use super::keys::{LAST_MADE_KEY, RENAMES_KEY, shares_key};
use super::records::SavedRecords;
use crate::world::definition::{Key, Renames};

/// How many things one character has away that were made for each other player.
pub(super) type Shares = BTreeMap<Key, usize>;

/// What must be known without reading the archive.
#[derive(Default)]
pub(in crate::world) struct Absences {
    /// The renames that the files declared at the last start or reload.
    renames_in_force: Renames,
    /// Those that were new, each time that any were. An archived record goes through the rounds that it has missed.
    pub(super) rounds: Vec<Renames>,
    /// How many things that were made for each player are away with others.
    made_for: FxHashMap<Key, usize>,
    /// No made thing that is away has a higher number.
    pub(super) last_made: u64,
    /// Those whom the command in progress has brought back, each with the record that they came from.
    pub(super) brought_back: BTreeMap<Key, Arc<str>>,
}

impl Absences {
    pub(super) fn restore(&mut self, key: &str, json: &str) -> serde_json::Result<()> {
        match key {
            LAST_MADE_KEY => self.last_made = serde_json::from_str(json)?,
            RENAMES_KEY => {
                let history: SavedRenameHistory = serde_json::from_str(json)?;
                self.renames_in_force = history.in_force.into();
                self.rounds = history.rounds.into_iter().map(Renames::from).collect();
            }
            _ => self.count(&serde_json::from_str(json)?),
        }
        Ok(())
    }

    /// `renames` are those that the files declare, and those that were told without a `was`.
    pub(super) fn note_renames(
        &mut self,
        declared: &Renames,
        renames: &Renames,
        ledger: &mut SavedRecords,
    ) {
        let mut fresh = renames.clone();
        fresh.retain(|old, new| self.renames_in_force.get(old) != Some(new));
        if !fresh.is_empty() {
            self.rounds.push(fresh);
        } else if *declared == self.renames_in_force {
            return;
        }
        self.renames_in_force = declared.clone();
        let history = SavedRenameHistory {
            in_force: declared.into(),
            rounds: self.rounds.iter().map(SavedRenames::from).collect(),
        };
        ledger.stage(RENAMES_KEY.into(), Some(&history));
    }

    /// Keeps the numbers so far from being given to other things.
    pub(super) fn reserve_numbers(&mut self, last_made: u64, ledger: &mut SavedRecords) {
        if last_made > self.last_made {
            self.last_made = last_made;
            ledger.stage(LAST_MADE_KEY.into(), Some(&last_made));
        }
    }

    pub(in crate::world) fn made_for(&self, maker: &str) -> usize {
        self.made_for.get(maker).copied().unwrap_or(0)
    }

    /// Or a player could have any number of things made, by sending them away with other characters.
    pub(super) fn hold_shares(
        &mut self,
        character: &str,
        shares: &Shares,
        ledger: &mut SavedRecords,
    ) {
        self.count(shares);
        ledger.stage(shares_key(character), Some(shares));
    }

    pub(super) fn release_shares(&mut self, character: &str, ledger: &mut SavedRecords) {
        let key = shares_key(character);
        for (maker, share) in ledger.get::<Shares>(&key).unwrap_or_default() {
            let left = self.made_for(&maker).saturating_sub(share);
            if left == 0 {
                self.made_for.remove(&maker);
            } else {
                self.made_for.insert(maker, left);
            }
        }
        ledger.stage(key, None::<&()>);
    }

    fn count(&mut self, shares: &Shares) {
        for (maker, share) in shares {
            *self.made_for.entry(maker.clone()).or_default() += share;
        }
    }
}
