use unicode_normalization::UnicodeNormalization;

use super::Prep;
use crate::english::parse_cardinal;

/// No command has more words than this outside what is said in it. Those beyond are one word, which names nothing.
const MOST_WORDS: usize = 40;

/// Typed words in lower case, without articles.
#[derive(Debug, Clone)]
pub struct Words(String);

impl Words {
    pub fn new(typed: &str) -> Self {
        // Names in world files have their accents composed too.
        Self(if typed.is_ascii() {
            typed.to_ascii_lowercase()
        } else {
            typed
                .nfc()
                .collect::<String>()
                .to_lowercase()
                .replace('’', "'")
        })
    }

    pub fn list(&self) -> Vec<&str> {
        let words = self
            .0
            .split_whitespace()
            .map(|word| word.trim_end_matches([',', '.', '?', '!']));
        let mut list: Vec<&str> = words
            .filter(|word| !matches!(*word, "" | "a" | "an" | "the"))
            .take(MOST_WORDS + 1)
            .collect();
        if let Some(excess) = list.get_mut(MOST_WORDS) {
            *excess = "…";
        }
        list
    }
}

/// A word that may be part of a name, but names nothing alone.
pub fn is_filler(word: &str) -> bool {
    matches!(
        word,
        "a" | "an"
            | "the"
            | "some"
            | "of"
            | "in"
            | "on"
            | "with"
            | "to"
            | "for"
            | "from"
            | "and"
            | "at"
    )
}

/// How many are meant.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Amount {
    Exactly(usize),
    All,
}

impl Amount {
    /// The amount that `words` begin with, and the rest: "three coins", "all of my coins".
    pub fn leading<'a, 'w>(words: &'a [&'w str]) -> Option<(Self, &'a [&'w str])> {
        let (first, rest) = words.split_first()?;
        let amount = match *first {
            "all" | "every" | "everything" => Self::All,
            "both" => Self::Exactly(2),
            number => Self::Exactly(parse_cardinal(number).filter(|&n| n > 0 && !rest.is_empty())?),
        };
        Some((amount, rest.strip_prefix(&["of"]).unwrap_or(rest)))
    }
}

/// Every way to read `words` as a name, a preposition and another name, from the left.
pub fn prepositional_splits<'a, 'w>(
    words: &'a [&'w str],
) -> impl Iterator<Item = (&'a [&'w str], Prep, &'a [&'w str])> {
    (1..words.len()).filter_map(|at| {
        let (prep, length) = Prep::leading(&words[at..])?;
        Some((&words[..at], prep, &words[at + length..])).filter(|(.., after)| !after.is_empty())
    })
}

/// What comes before and after the last of `separators` in `words`.
pub fn split_at_word<'a, 'w>(
    words: &'a [&'w str],
    separators: &[&str],
) -> Option<(&'a [&'w str], &'a [&'w str])> {
    let at = words.iter().rposition(|word| separators.contains(word))?;
    Some((&words[..at], &words[at + 1..]))
        .filter(|(before, after)| !before.is_empty() && !after.is_empty())
}
