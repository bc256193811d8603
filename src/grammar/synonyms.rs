//! Verbs that mean the same.

use crate::english::is_same_word;

/// Words for one and the same thing. A word that means something narrower, as `read` and `pick` do, is not here,
/// so a reaction to it waits for that very word.
const SYNONYMS: &[&[&str]] = &[
    &["get", "take"],
    &["put", "place"],
    &["close", "shut"],
    &["extinguish", "douse"],
    &["wear", "don"],
    &["give", "offer"],
    &["trade", "swap"],
    &["go", "walk"],
    &["enter", "board"],
    &["drive", "steer"],
    &["lie", "lay"],
    &["touch", "feel"],
    &["shout", "yell"],
    &["emote", "me", "em"],
    &["look", "l"],
    &["examine", "x"],
    &["inventory", "i", "inv"],
];

/// The other words for a verb, if it has any, with the verb itself.
pub fn synonyms(verb: &str) -> &'static [&'static str] {
    SYNONYMS
        .iter()
        .copied()
        .find(|words| words.contains(&verb))
        .unwrap_or_default()
}

pub fn is_same_verb(one: &str, other: &str) -> bool {
    is_same_word(one, other) || synonyms(one).contains(&other)
}
