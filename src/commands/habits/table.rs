//! The habits as data, and finding those that a line matches.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::pattern::{Wildcard, captures, could_match, key_of};
use crate::grammar::{Line, fill_in};

/// The most letters before the wildcard of a `kindred` pattern.
const LONGEST_BEGINNING: usize = 8;

/// When a habit is tried. `habits.ron` explains each.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::commands) enum HabitStage {
    Building,
    Prefixed,
    Misread,
    Unknown,
    Refused,
    Unaimed,
    Kindred,
    Unfound,
    Unbuilt,
}

/// What to make of a line, if each wildcard matched what it stands for.
pub(in crate::commands) struct Advice {
    /// With its blanks filled.
    pub(in crate::commands) remedy: Remedy,
    /// Each wildcard, with the text that it matched.
    pub(in crate::commands) matched: Vec<(Wildcard, String)>,
}

impl Advice {
    pub(in crate::commands) fn pointer(self) -> Option<String> {
        match self.remedy {
            Remedy::Point(pointer) => Some(pointer),
            Remedy::Do(_) => None,
        }
    }
}

/// What an entry says to do.
#[derive(Clone, Deserialize)]
pub(in crate::commands) enum Remedy {
    /// Another line, to be run in its place.
    Do(String),
    /// How that is done here, or that it is not.
    Point(String),
}

/// Each has some patterns, and what is made of them all.
type HabitEntries = Vec<(Vec<String>, Remedy)>;

/// The whole of `habits.ron`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct HabitFile {
    building: HabitEntries,
    prefixed: HabitEntries,
    misread: HabitEntries,
    unknown: HabitEntries,
    refused: HabitEntries,
    unaimed: HabitEntries,
    kindred: HabitEntries,
    unfound: HabitEntries,
    unbuilt: HabitEntries,
}

/// One pattern of an entry.
struct Habit {
    stage: HabitStage,
    pattern: String,
    remedy: Remedy,
}

static BY_KEY: LazyLock<FxHashMap<String, Vec<Habit>>> = LazyLock::new(|| {
    let file: HabitFile =
        ron::from_str(include_str!("habits.ron")).expect("the tests read habits.ron");
    let mut by_key: FxHashMap<String, Vec<Habit>> = FxHashMap::default();
    for (stage, entries) in [
        (HabitStage::Building, file.building),
        (HabitStage::Prefixed, file.prefixed),
        (HabitStage::Misread, file.misread),
        (HabitStage::Unknown, file.unknown),
        (HabitStage::Refused, file.refused),
        (HabitStage::Unaimed, file.unaimed),
        (HabitStage::Kindred, file.kindred),
        (HabitStage::Unfound, file.unfound),
        (HabitStage::Unbuilt, file.unbuilt),
    ] {
        for (patterns, remedy) in entries {
            for pattern in patterns {
                let habits = by_key.entry(key_of(&pattern).to_owned()).or_default();
                habits.push(Habit {
                    stage,
                    pattern,
                    remedy: remedy.clone(),
                });
            }
        }
    }
    by_key
});

/// Reads the habits now, and not in the middle of the first command that needs one.
pub fn load_habits() {
    LazyLock::force(&BY_KEY);
}

/// All the advice for a line, best first.
pub(in crate::commands) fn advice(stage: HabitStage, line: &Line) -> Vec<Advice> {
    let verb = line.verb.as_str();
    let word = line.word();
    let unswitched = word.split('/').next().unwrap_or(word);
    let mark = verb
        .get(..1)
        .filter(|mark| mark.starts_with(|c: char| c.is_ascii_punctuation()));
    // Each key, with the verb as its patterns have it.
    let mut keys = match stage {
        HabitStage::Building => vec![(verb, verb)],
        HabitStage::Prefixed => {
            let bare = verb.split('/').next().unwrap_or(verb);
            vec![(verb, verb), (bare, bare)]
        }
        HabitStage::Misread
        | HabitStage::Refused
        | HabitStage::Unaimed
        | HabitStage::Unfound
        | HabitStage::Unbuilt => {
            vec![(word, word)]
        }
        HabitStage::Kindred => {
            let ends = word.char_indices().take(LONGEST_BEGINNING + 1);
            ends.map(|(end, _)| (&word[..end], word)).collect()
        }
        HabitStage::Unknown => vec![
            (word, word),
            (unswitched, unswitched),
            (mark.unwrap_or(""), verb),
        ],
    };
    keys.dedup();
    let mut found = Vec::new();
    for (key, verb) in keys {
        for habit in BY_KEY.get(key).into_iter().flatten() {
            if habit.stage == stage && could_match(&habit.pattern, line.rest) {
                // A switch changes what a command means, so it is not safe to act without it.
                let is_safe =
                    verb == word || verb == line.verb || matches!(habit.remedy, Remedy::Point(_));
                if is_safe {
                    found.extend(habit.advice(verb, line.rest));
                }
            }
        }
    }
    found
}

/// Whether some habit begins with a word that is no command.
pub(super) fn is_habit(word: &str) -> bool {
    let mut habits = BY_KEY.get(word).into_iter().flatten();
    habits.any(|habit| habit.stage == HabitStage::Unknown)
}

impl Habit {
    fn advice(&self, verb: &str, rest: &str) -> Option<Advice> {
        let takes_anything = self.pattern == verb
            && matches!(self.stage, HabitStage::Prefixed | HabitStage::Unknown);
        let typed = format!("{verb} {rest}");
        let captured = if takes_anything {
            Vec::new()
        } else {
            captures(&self.pattern, typed.trim_end())?
        };
        let remedy = match &self.remedy {
            Remedy::Do(template) => {
                let texts: Vec<&str> = captured.iter().map(|capture| capture.text).collect();
                let passes_on =
                    takes_anything && (!template.contains(' ') || template.ends_with("$*"));
                Remedy::Do(fill_in(
                    template,
                    &texts,
                    if passes_on { rest } else { "" },
                )?)
            }
            pointer => pointer.clone(),
        };
        let matched = captured
            .iter()
            .map(|capture| (capture.wildcard, capture.text.to_owned()))
            .collect();
        Some(Advice { remedy, matched })
    }
}
