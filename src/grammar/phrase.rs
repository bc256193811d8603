use std::ops::Range;

use super::Prep;
use super::quotes::before_quote;
use crate::english::{fold, is_double_quote, parse_cardinal};

/// No command has more words than this outside what is said in it. Those beyond are one word, which names nothing.
const MOST_WORDS: usize = 40;

/// What stands for a comma among words.
pub const COMMA: &str = ",";

/// Typed words in lower case, without articles, accents or double quotes.
#[derive(Debug, Clone)]
pub struct Words(String);

impl Words {
    pub fn new(typed: &str) -> Self {
        let mut folded = fold(typed);
        if before_quote(&folded).is_some() {
            folded.retain(|c| !is_double_quote(c));
        }
        Self(folded)
    }

    pub fn list(&self) -> Vec<&str> {
        listed(self.0.split_whitespace())
    }

    /// As [`Self::list`], for words that may name several things: each comma between two words is a word itself.
    pub fn list_with_commas(&self) -> Vec<&str> {
        let mut list = Vec::new();
        for part in self.0.split(',').take(MOST_WORDS) {
            let words = listed(part.split_whitespace());
            if !list.is_empty() && !words.is_empty() {
                list.push(COMMA);
            }
            list.extend(words);
        }
        cut_short(list)
    }
}

fn listed<'w>(words: impl Iterator<Item = &'w str>) -> Vec<&'w str> {
    let mut list = Vec::new();
    for word in words {
        match word.trim_end_matches([',', '.', '?', '!']) {
            "" | "a" | "an" | "the" => {}
            // Those who come from a Diku type `all.knife`.
            word => match word.strip_prefix("all.") {
                Some(name) => list.extend(["all", name]),
                None => list.push(word),
            },
        }
        if list.len() > MOST_WORDS {
            break;
        }
    }
    cut_short(list)
}

fn cut_short(mut list: Vec<&str>) -> Vec<&str> {
    if list.len() > MOST_WORDS {
        list.truncate(MOST_WORDS);
        list.push("…");
    }
    list
}

/// Where each item is in "lens, atlas and knife".
pub fn items(words: &[&str]) -> Vec<Range<usize>> {
    let mut items = Vec::new();
    let mut start = 0;
    for item in words.split(|word| matches!(*word, COMMA | "and")) {
        if !item.is_empty() {
            items.push(start..start + item.len());
        }
        start += item.len() + 1;
    }
    items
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
            | COMMA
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

/// Every way to read `words` as two names with one of `separators` between them, from the right.
pub fn splits_at_words<'a, 'w>(
    words: &'a [&'w str],
    separators: &'a [&str],
) -> impl Iterator<Item = (&'a [&'w str], &'a [&'w str])> {
    (1..words.len().saturating_sub(1))
        .rev()
        .filter(|&at| separators.contains(&words[at]))
        .map(|at| (&words[..at], &words[at + 1..]))
}
