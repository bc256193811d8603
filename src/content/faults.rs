//! Gathers faults as they are found, and works out suggestions.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::fingerprint::Fingerprint;
use super::node::Node;
use crate::english::or_list;

/// How many errors and warnings are kept. The rest are only counted.
pub(super) const MOST_ERRORS: usize = 1000;
pub(super) const MOST_WARNINGS: usize = 100;

/// The search for near spellings makes this many comparisons in all, and a few for each fault after that.
/// Otherwise many faults among many rooms would cost their product.
const COMPARISONS: usize = 2_000_000;
const FEW_COMPARISONS: usize = 100;
const MOST_CHOICES_LISTED: usize = 16;
const LONGEST_QUOTE: usize = 60;

/// How bad a fault is. Only an error stops a world from loading.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

/// An error or a warning, before its line and column are worked out.
pub(super) struct Fault {
    /// Whether it stops the world from loading.
    pub severity: Severity,
    /// The index of its source.
    pub file: usize,
    /// Where in memory the text at fault begins.
    pub address: usize,
    /// How many bytes that text has.
    pub length: usize,
    /// What is wrong.
    pub message: String,
    /// How to mend it.
    pub help: String,
}

/// Which of a file's faults are told.
#[derive(Clone, PartialEq)]
pub(super) enum Scrutiny {
    Full,
    /// All but the warnings about the text at these addresses.
    QuietWithin(Range<usize>),
    ErrorsOnly,
    /// None. An error is a reason to open the file.
    Closed,
}

/// What a compile needs before it can go on.
pub(super) enum Reopening {
    /// The closed files with these indexes.
    Files(BTreeSet<usize>),
    /// Every file, and nothing that was kept.
    Afresh,
}

/// All that has been found wrong, by any thread.
#[derive(Default)]
pub(super) struct Faults {
    /// By the index of each file. Any other is checked in full.
    scrutiny: Vec<Scrutiny>,
    told: Mutex<Told>,
    errors: AtomicUsize,
    warnings: AtomicUsize,
    raised: AtomicUsize,
    comparisons: AtomicUsize,
}

/// The faults that will be shown.
#[derive(Default)]
struct Told {
    kept: Vec<Fault>,
    /// A prototype is read again for each use, but its faults are told once.
    seen: FxHashSet<Fingerprint>,
    to_open: BTreeSet<usize>,
    must_start_afresh: bool,
}

impl Faults {
    pub fn with_scrutiny(scrutiny: Vec<Scrutiny>) -> Self {
        Self {
            scrutiny,
            ..Self::default()
        }
    }

    pub fn is_closed(&self, file: usize) -> bool {
        self.scrutiny.get(file) == Some(&Scrutiny::Closed)
    }

    /// Whether a warning about that file could still be shown.
    pub fn would_show_warning(&self, file: usize) -> bool {
        self.warnings() < MOST_WARNINGS && self.scrutiny.get(file) != Some(&Scrutiny::ErrorsOnly)
    }

    /// Gives no warning about one value of a file.
    pub fn keep_quiet_about(&mut self, node: Node) {
        if let Some(scrutiny @ Scrutiny::Full) = self.scrutiny.get_mut(node.file) {
            *scrutiny = Scrutiny::QuietWithin(node.address()..node.address() + node.text.len());
        }
    }

    /// It does nothing to a file that is open.
    pub fn ask_to_open(&self, file: usize) {
        if self.is_closed(file) {
            self.told().to_open.insert(file);
        }
    }

    pub fn ask_to_start_afresh(&self) {
        self.told().must_start_afresh = true;
    }

    /// Whether the compile has to begin again.
    pub fn needs_reopening(&self) -> bool {
        let told = self.told();
        told.must_start_afresh || !told.to_open.is_empty()
    }

    pub fn into_reopening(self) -> Reopening {
        let told = std::mem::take(&mut *self.told());
        if told.must_start_afresh {
            Reopening::Afresh
        } else {
            Reopening::Files(told.to_open)
        }
    }

    fn told(&self) -> MutexGuard<'_, Told> {
        self.told.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn error(&self, at: Node, message: impl Display, help: impl Into<String>) {
        self.add(Severity::Error, at, message, || help.into());
    }

    pub fn warn(&self, at: Node, message: impl Display, help: impl Into<String>) {
        self.add(Severity::Warning, at, message, || help.into());
    }

    /// Reports a word that is not among the choices, with the one that was probably meant.
    pub fn unknown<S: AsRef<str>>(
        &self,
        at: Node,
        what: &str,
        word: &str,
        choices: impl IntoIterator<Item = S>,
    ) {
        self.add(
            Severity::Error,
            at,
            format!("unknown {what} `{}`", shortened(word)),
            || {
                let choices = self.affordable(choices);
                let mut choices: Vec<&str> = choices.iter().map(S::as_ref).collect();
                if let Some(meant) =
                    misspelling_of(word, &choices).or_else(|| resembling(word, &choices))
                {
                    return format!("did you mean `{meant}`?");
                }
                choices.sort_unstable();
                let mut listed: Vec<String> = choices
                    .iter()
                    .take(MOST_CHOICES_LISTED)
                    .map(|id| format!("`{id}`"))
                    .collect();
                if choices.len() > listed.len() {
                    listed.push("another".into());
                }
                if listed.is_empty() {
                    format!("declare that {what} first")
                } else {
                    format!("use {}", or_list(&listed))
                }
            },
        );
    }

    /// Help that names the choice which was probably meant, or else gives the advice.
    pub fn guess_or<S: AsRef<str>>(
        &self,
        word: &str,
        choices: impl IntoIterator<Item = S>,
        advice: &str,
    ) -> String {
        let choices = self.affordable(choices);
        let mut others: Vec<&str> = choices.iter().map(S::as_ref).collect();
        others.retain(|other| *other != word);
        match misspelling_of(word, &others) {
            Some(meant) => format!("did you mean `{meant}`? If not, {advice}"),
            None => advice.to_owned(),
        }
    }

    /// As many of the choices as may still be compared.
    fn affordable<S>(&self, choices: impl IntoIterator<Item = S>) -> Vec<S> {
        let allowed = COMPARISONS
            .saturating_sub(self.comparisons.load(Relaxed))
            .max(FEW_COMPARISONS);
        let choices: Vec<S> = choices.into_iter().take(allowed).collect();
        self.comparisons.fetch_add(choices.len(), Relaxed);
        choices
    }

    fn add(
        &self,
        severity: Severity,
        at: Node,
        message: impl Display,
        help: impl FnOnce() -> String,
    ) {
        self.raised.fetch_add(1, Relaxed);
        match (self.scrutiny.get(at.file), severity) {
            (Some(Scrutiny::Closed), Severity::Error) => return self.ask_to_open(at.file),
            (Some(Scrutiny::Closed | Scrutiny::ErrorsOnly), Severity::Warning) => return,
            (Some(Scrutiny::QuietWithin(quiet)), Severity::Warning)
                if quiet.contains(&at.address()) =>
            {
                return;
            }
            _ => {}
        }
        let message = message.to_string();
        let place = [at.file, at.address()].map(usize::to_le_bytes);
        let print = Fingerprint::of(place.as_flattened()).and(&message);
        let mut told = self.told();
        if !told.seen.insert(print) {
            return;
        }
        let (count, most) = match severity {
            Severity::Error => (&self.errors, MOST_ERRORS),
            Severity::Warning => (&self.warnings, MOST_WARNINGS),
        };
        if count.fetch_add(1, Relaxed) < most {
            let file = at.file;
            let address = at.address();
            let length = at.text.len();
            told.kept.push(Fault {
                severity,
                file,
                address,
                length,
                message,
                help: help(),
            });
        }
    }

    pub fn errors(&self) -> usize {
        self.errors.load(Relaxed)
    }

    pub fn warnings(&self) -> usize {
        self.warnings.load(Relaxed)
    }

    /// Rises with every fault, even one that has been told before.
    pub fn raised(&self) -> usize {
        self.raised.load(Relaxed)
    }

    /// The first error since the last time, with its help, as one line. All else is forgotten.
    pub fn take_error(&self) -> Option<String> {
        if self.raised.swap(0, Relaxed) == 0 {
            return None;
        }
        self.errors.store(0, Relaxed);
        let mut told = self.told();
        let mut faults = std::mem::take(&mut *told).kept.into_iter();
        let error = faults.find(|fault| fault.severity == Severity::Error)?;
        Some(format!("{}: {}", error.message, error.help))
    }

    pub fn into_kept(self) -> Vec<Fault> {
        std::mem::take(&mut self.told().kept)
    }
}

/// The start of a builder's text, short enough to quote in a message.
pub(super) fn shortened(text: &str) -> &str {
    text[..text.floor_char_boundary(LONGEST_QUOTE)]
        .lines()
        .next()
        .unwrap_or_default()
}

/// The choice that differs from `word` only by letter case or a slip of the fingers.
pub(super) fn misspelling_of<'c>(word: &str, choices: &[&'c str]) -> Option<&'c str> {
    let word = shortened(word).to_lowercase();
    let slips = if word.len() < 6 { 1 } else { 2 };
    let near = choices
        .iter()
        .filter(|choice| choice.len().abs_diff(word.len()) <= slips);
    let distances =
        near.map(|choice| (strsim::osa_distance(&word, &choice.to_lowercase()), *choice));
    distances
        .filter(|(distance, _)| *distance <= slips)
        .min()
        .map(|(_, choice)| choice)
}

fn resembling<'c>(word: &str, choices: &[&'c str]) -> Option<&'c str> {
    let word = shortened(word).to_lowercase();
    let likeness = |choice: &str| {
        let choice = choice.to_lowercase();
        if choice.rsplit('/').next() == Some(&word) {
            1.0
        } else {
            strsim::jaro_winkler(&word, &choice)
        }
    };
    let scored = choices.iter().map(|choice| (likeness(choice), *choice));
    scored
        .filter(|(score, _)| *score > 0.85)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, choice)| choice)
}
