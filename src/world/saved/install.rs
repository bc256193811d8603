//! Laying world files over live state. The first start, a restart and a reload are all this.
//!
//! What nobody has moved follows the files, and what was moved stays where it is. That the files lack something is
//! never a reason to overwrite what was saved: it comes back as it was, unless play has since moved it.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::census::Census;
use super::format::SavedCensus;
use super::identity::identity;
use super::installation::{Installation, Installed};
use super::keys::{CENSUS_KEY, IDENTITY_KEY};
use crate::world::definition::{Definition, Key, Kind, Renames, block_key};
use crate::world::{Id, World};

impl World {
    /// `changed` are the keys of the blocks that differ from those installed now.
    pub(crate) fn install(&mut self, definition: Arc<Definition>, changed: &[Key]) -> Installed {
        let waiting_timers = self.undefined_timers();
        let old = std::mem::replace(&mut self.definition, definition.clone());
        let is_start = old.blocks.is_empty();
        let mut is_same_library = Arc::ptr_eq(&old.library, &definition.library);
        let mut work = Installation::default();
        work.summary.scripts = definition.scripts.differences_from(&old.scripts);
        if changed.is_empty() && is_same_library && old.renames == definition.renames {
            self.ledger
                .stage(IDENTITY_KEY.into(), Some(&identity(&definition)));
            return work.summary;
        }
        let mut blocks = Vec::new();
        let mut retouches = Vec::new();
        for key in changed {
            match self.retouches(&old, key) {
                Some(some) => retouches.extend(some),
                None => blocks.push(key.clone()),
            }
        }
        let old_entries = blocks
            .iter()
            .filter_map(|key| old.blocks.get(key))
            .flat_map(|block| &block.entries);
        let in_changed_blocks: Vec<Id> = old_entries
            .filter_map(|entry| self.find(&entry.key))
            .collect();
        let mut fields = in_changed_blocks.clone();
        fields.retain(|&id| self[id].kind() == Kind::Field);

        let renames = self.take_census(&mut work);
        self.key_lexicons(&renames);
        self.regulate_clock();
        self.absences
            .note_renames(&definition.renames, &renames, &mut self.ledger);
        if renames
            .iter()
            .any(|(id, new)| old.renames.get(id) != Some(new))
        {
            blocks.extend(self.follow_renames(&renames, &in_changed_blocks, &mut work));
            is_same_library = false;
        }
        if !is_start {
            blocks.extend(self.blocks_of_dormant());
        }
        blocks.sort_unstable();
        blocks.dedup();
        work.leaving = self.not_among(in_changed_blocks, &blocks);
        for block in blocks.iter().filter_map(|key| definition.blocks.get(key)) {
            self.install_block(block, &mut work);
        }
        for (id, def) in retouches {
            self.redefine(id, def, &mut work);
        }
        if !is_start {
            self.redraw_fields(&fields, &blocks, &mut work);
            let made = if is_same_library {
                &self.copies
            } else {
                &self.made
            };
            self.redefine_made(made.iter().copied().collect(), &mut work);
        }
        self.finish(&mut work);

        self.review_timers(&waiting_timers, &mut work);
        let old_marks = &old.library.marks;
        if is_start
            || old_marks
                .keys()
                .any(|mark| !definition.library.marks.contains_key(mark))
        {
            self.note_lost_marks(|mark| is_start || old_marks.contains_key(mark), &mut work);
        }
        if !is_start && *old_marks != definition.library.marks {
            self.settle_marked();
        }
        self.epoch += 1;
        work.summary.added.retain(|&id| self.exists(id));
        work.summary.changed.retain(|&id| self.exists(id));
        work.summary
    }

    /// Records which world this is and which ids it has. Returns all that has been renamed.
    fn take_census(&mut self, work: &mut Installation) -> Renames {
        let definition = &self.definition;
        self.ledger
            .stage(IDENTITY_KEY.into(), Some(&identity(definition)));
        let Some(today) = Census::of(definition) else {
            self.ledger.stage(CENSUS_KEY.into(), None::<&()>);
            return definition.renames.clone();
        };
        let last = Census::from(
            self.ledger
                .get::<SavedCensus>(CENSUS_KEY)
                .unwrap_or_default(),
        );
        let renames = last.renames(&today, definition);
        let next = last.followed_by(today, &renames, definition);
        if next != last {
            self.ledger
                .stage(CENSUS_KEY.into(), Some(&SavedCensus::from(next)));
        }
        work.summary.inferred = renames.clone();
        work.summary
            .inferred
            .retain(|id, _| !definition.renames.contains_key(id));
        renames
    }

    /// The blocks of the authored things that wait out of play for their places to return.
    pub(super) fn blocks_of_dormant(&self) -> Vec<Key> {
        let mut keys = self.dormant_keys();
        keys.retain(|key| {
            self.authored(key).is_some()
                && self
                    .ledger
                    .saved(key)
                    .is_some_and(|saved| saved.place.is_some())
        });
        keys.iter().map(|key| block_key(key).into()).collect()
    }

    /// Those of `ids` that none of these blocks has an entry for.
    fn not_among(&self, mut ids: Vec<Id>, blocks: &[Key]) -> Vec<Id> {
        if !ids.is_empty() {
            let blocks = blocks
                .iter()
                .filter_map(|key| self.definition.blocks.get(key));
            let staying: FxHashSet<&Key> = blocks
                .flat_map(|block| &block.entries)
                .map(|entry| &entry.key)
                .collect();
            ids.retain(|&id| !staying.contains(&self[id].key));
        }
        ids
    }

    /// Once the blocks are in, finds a place for everything that can have one, and takes the rest out of play.
    pub(super) fn finish(&mut self, work: &mut Installation) {
        self.revive_dormant(work);
        self.loosen_displaced(work);
        self.finish_placing(work);
    }

    /// The same, for only what is loose already.
    pub(super) fn finish_placing(&mut self, work: &mut Installation) {
        self.place_all(work);
        self.remove_leaving(work);
        self.remove_homeless(work);
        work.to_settle.sort_unstable();
        work.to_settle.dedup();
        for person in std::mem::take(&mut work.to_settle) {
            if !self.exists(person) || !self[person].is_alive() {
                continue;
            }
            self.settle_outfit(person);
            // Something may have come back to where it lay, beside someone who has since left.
            if !self[person].is_present()
                && let Some(prox) = self[person].prox()
            {
                self.orphan_children(person, prox);
            }
        }
    }

    /// A mark that comes or goes can change how its bearer looks, and what they can hold.
    fn settle_marked(&mut self) {
        let is_marked = |id: &Id| {
            self[*id]
                .person()
                .is_some_and(|person| !person.body.marks.is_empty())
        };
        for id in self.everything().filter(is_marked).collect::<Vec<_>>() {
            self.settle_outfit(id);
        }
    }
}
