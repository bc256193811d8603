//! Taking a character who is not in the world out of memory, with all that they carry.
//!
//! They become one record of the archive. Each authored thing that they have leaves a token among the live records,
//! which keeps it from its home and follows its renames.

use std::sync::Arc;

use super::absences::Shares;
use super::format::{Foothold, Saved, SavedAbsentee, SavedProfile, Token};
use super::keys::{MADE_PREFIX, absentee_key};
use crate::archive::{ArchiveChange, Archived};
use crate::grammar::Prep;
use crate::world::definition::Key;
use crate::world::{Id, Profile, World};

impl World {
    /// Comes before each commit, with which the changes that it returns must be saved.
    pub(crate) fn put_away_absent(&mut self) -> Vec<ArchiveChange> {
        let mut changes = Vec::new();
        let absent = self.entities.all_absent();
        if absent.is_empty() && self.absences.brought_back.is_empty() {
            return changes;
        }
        self.release_displaced();
        for id in absent {
            let character = self[id].key.clone();
            if self.cast.get(&character).is_none() {
                self.discard(id);
                continue;
            }
            let json = self.put_away(id);
            if self.absences.brought_back.remove(&character).as_ref() != Some(&json) {
                let key = absentee_key(&character);
                changes.push(ArchiveChange::Put(Archived { key, json }));
            }
        }
        for character in std::mem::take(&mut self.absences.brought_back).into_keys() {
            changes.push(ArchiveChange::Remove(absentee_key(&character)));
        }
        changes
    }

    /// For one who has left the cast, with what little they still have.
    fn discard(&mut self, id: Id) {
        let room = self[id].node();
        let character = self[id].key.clone();
        self.ledger.stage_profile(&character, &Profile::default());
        if let Some(prox) = self[id].prox() {
            self.orphan_children(id, prox);
        }
        for part in self.load(id).into_iter().rev() {
            self.discard_pages(part);
            self.ledger.stage(self[part].key.clone(), None::<&()>);
            self.ledger.displaced.remove(&part);
            self.remove(part);
        }
        self.close_cell_if_empty(room);
    }

    fn put_away(&mut self, id: Id) -> Arc<str> {
        let character = self[id].key.clone();
        let room = self[id].node();
        if let Some(prox) = self[id].prox() {
            self.orphan_children(id, prox);
        }
        let load = self.load(id);
        let things = &load[1..];
        let mut shares = Shares::new();
        for &thing in things {
            self.state_mut(thing).moved = true;
            if let Some(maker) = &self[thing].state().maker
                && *maker != character
            {
                *shares.entry(maker.clone()).or_default() += 1;
            }
        }
        let json = serde_json::to_string(&self.as_absentee(id, things))
            .expect("saved state has only string keys");
        for &part in load.iter().rev() {
            let key = self[part].key.clone();
            let is_authored = part != id && !key.starts_with(MADE_PREFIX);
            let token = is_authored.then(|| Saved {
                gone: true,
                away: Some(Token {
                    with: character.clone(),
                    archived_as: key.clone(),
                }),
                ..Saved::default()
            });
            self.ledger.stage(key, token.as_ref());
            self.ledger.displaced.remove(&part);
            self.remove(part);
        }
        let ledger = &mut self.ledger;
        ledger.stage_profile(&character, &Profile::default());
        self.absences.hold_shares(&character, &shares, ledger);
        self.absences.reserve_numbers(self.last_made, ledger);
        self.close_cell_if_empty(room);
        json.into()
    }

    fn as_absentee(&self, id: Id, things: &[Id]) -> SavedAbsentee<'_> {
        let above = self.place_of(id).map(|place| place.above);
        let foothold = |key: &Key| match self.find(key) {
            Some(support) => Foothold {
                prep: self[support].prox().map_or(Prep::Near, |prox| prox.prep),
                was_moved: self[support].state().moved,
            },
            None => Foothold {
                prep: Prep::Near,
                was_moved: false,
            },
        };
        let record = |&thing: &Id| (self[thing].key.clone(), self.saved_form(thing));
        SavedAbsentee {
            character: self.saved_form(id),
            profile: SavedProfile::from(self.profile(id)),
            things: things.iter().map(record).collect(),
            footholds: above.iter().flatten().map(foothold).collect(),
            rounds: self.absences.rounds.len(),
            pages_as_if_away: self.person(id).pages_as_if_away.to_vec(),
        }
    }
}
