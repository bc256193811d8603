//! The ids that are declared for the whole world, gathered first so that each mention is checked as it is read.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashSet;

use super::faults::Faults;
use super::node::Node;
use crate::world::definition::Almanac;
use crate::world::definition::{FunctionName, Scripts};

/// A kind of thing that is declared for the whole world.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Catalogue {
    Sense,
    Effect,
    Material,
    Mark,
    Stat,
    Language,
    Prototype,
}

/// What has been declared, in every file.
#[derive(Default)]
pub(super) struct Known {
    ids: [FxHashSet<String>; 7],
    /// The ids of each effect's states.
    pub states: BTreeMap<String, Vec<String>>,
    /// The least and the most of each stat.
    pub stat_ranges: BTreeMap<String, (i32, i32)>,
    /// The world's calendar. `None` if it could not be read.
    pub calendar: Option<Almanac>,
    /// The effects that have no thresholds.
    pub unmeasured: FxHashSet<String>,
    /// The prototypes that cannot be made in play, each with the reason.
    pub unmakeable: BTreeMap<String, &'static str>,
    /// What the scripts give and say.
    pub scripts: Arc<ScriptFacts>,
    /// Some area declares money.
    pub has_currency: bool,
    /// Everything in quotes in the files that could not be read. Any of it may be an id that they declare.
    unread: FxHashSet<String>,
    /// The functions that have been named, by the index of the file that names them.
    calls: Mutex<BTreeMap<usize, BTreeSet<String>>>,
}

/// What the areas need to know of a world's scripts.
#[derive(Default)]
pub(super) struct ScriptFacts {
    /// The functions that each script gives. `None` if it has a fault.
    pub functions: BTreeMap<String, Option<Vec<String>>>,
    /// Every word in them, in lower case.
    words: FxHashSet<String>,
}

impl ScriptFacts {
    pub fn note_words(&mut self, text: &str) {
        self.words.extend(words_in(text).map(str::to_lowercase));
    }
}

impl Known {
    /// As much as [`Self::keep_for`] kept.
    pub fn of(scripts: &Scripts) -> Self {
        let mut known = Self::default();
        for (ids, kept) in known.ids.iter_mut().zip(&scripts.declared) {
            ids.extend(kept.iter().cloned());
        }
        known
    }

    /// Keeps the ids that scripts may name in play.
    pub fn keep_for(&self, scripts: &mut Scripts) {
        let sorted = |ids: &FxHashSet<String>| ids.iter().cloned().collect();
        scripts.declared = self.ids.iter().map(sorted).collect();
        scripts.declared[Catalogue::Prototype as usize]
            .retain(|id| !self.unmakeable.contains_key(id));
    }

    pub fn check_function(&self, faults: &Faults, at: Node, written: &str) {
        let FunctionName { script, function } = written.to_owned().into();
        match self.scripts.functions.get(&script) {
            _ if script.is_empty() => {
                let help = "write \"file.function\", for a function that file.luau returns";
                faults.error(at, "this does not name a script", help);
            }
            None if self.scripts.functions.is_empty() => {
                let help = format!("put it in the world's folder, named `{script}.luau`");
                faults.error(at, format!("unknown script `{script}`"), help);
            }
            None => faults.unknown(at, "script", &script, self.scripts.functions.keys()),
            Some(Some(functions)) if functions.is_empty() => {
                let help = format!("end {script}.luau with `return {{ {function} = {function} }}`");
                faults.error(at, format!("`{script}` returns no functions"), help);
            }
            Some(Some(functions)) if !functions.contains(&function) => {
                faults.unknown(at, "function", &function, functions)
            }
            Some(_) => {
                let mut calls = self.calls.lock().unwrap_or_else(PoisonError::into_inner);
                calls.entry(at.file).or_default().insert(written.to_owned());
            }
        }
    }

    /// The functions that a file has been found to name.
    pub fn calls_in(&self, file: usize) -> Arc<[String]> {
        let calls = self.calls.lock().unwrap_or_else(PoisonError::into_inner);
        calls.get(&file).into_iter().flatten().cloned().collect()
    }

    pub fn declare(&mut self, catalogue: Catalogue, id: String) {
        self.ids[catalogue as usize].insert(id);
    }

    pub fn has(&self, catalogue: Catalogue, id: &str) -> bool {
        self.ids[catalogue as usize].contains(id)
    }

    pub fn note_unread(&mut self, text: &str) {
        self.unread.extend(
            text.split(['"', '“', '”', '\''])
                .map(|quoted| quoted.trim().to_lowercase()),
        );
    }

    pub fn has_unread(&self) -> bool {
        !self.unread.is_empty()
    }

    pub fn has_scripts(&self) -> bool {
        !self.scripts.words.is_empty()
    }

    /// Whether a script may set or read something by this name.
    pub fn is_in_scripts(&self, name: &str) -> bool {
        self.has_scripts() && words_in(name).all(|word| self.scripts.words.contains(word))
    }

    pub fn may_be_unread(&self, id: &str) -> bool {
        self.unread.contains(id)
    }

    pub fn check(&self, faults: &Faults, at: Node, catalogue: Catalogue, id: &str) {
        let ids = &self.ids[catalogue as usize];
        if self.may_be_unread(id) {
            return;
        }
        if !ids.contains(id) {
            faults.unknown(at, &format!("{catalogue:?}").to_lowercase(), id, ids);
        } else if let (Catalogue::Prototype, Some(reason)) = (catalogue, self.unmakeable.get(id)) {
            faults.error(at, format!("`{id}` cannot be made in play"), *reason);
        }
    }

    /// An unknown effect is passed over, since its mention has been reported.
    pub fn check_state(&self, faults: &Faults, at: Node, effect: &str, state: &str) {
        if let Some(states) = self.states.get(effect)
            && !states.iter().any(|known| known == state)
            && !self.may_be_unread(state)
        {
            faults.unknown(at, &format!("{effect} state"), state, states);
        }
    }
}

/// Only runs of letters, since a script may join `"card"` to a number.
fn words_in(text: &str) -> impl Iterator<Item = &str> {
    let runs = text.split(|c: char| !c.is_alphabetic());
    runs.filter(|word| !word.is_empty())
}
