//! Slips within one text: characters that nobody can type, misspelt directions, and misused brackets.

use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;

use super::faults::{Faults, shortened};
use super::node::Node;
use super::rules::Rule;
use crate::english::{conjugate, fold, is_slip_for};
use crate::grammar::{COMPASS, Direction};
use crate::text::template;
use crate::world::definition::{CLOCK, EVENT_ROLES};

/// Real words that lie one slip from a point of the compass.
const NO_SLIPS: [&str; 6] = ["est", "downs", "drown", "don", "eat", "wet"];

/// Verbs whose plain form ends in one `s`, besides those in `us`.
const PLAIN_WITH_S: [&str; 5] = ["is", "alias", "bias", "canvas", "gas"];

/// Verbs that are the same for everyone.
const UNCHANGING: [&str; 13] = [
    "cannot", "can't", "could", "did", "didn't", "had", "may", "might", "must", "shall", "should",
    "won't", "would",
];

/// Warns of what is probably a slip in a text that has been tidied.
pub(super) fn check(faults: &Faults, at: Node, text: &str, rule: Rule) {
    let is_typed = matches!(
        rule,
        Rule::Name | Rule::Word | Rule::Words | Rule::Direction
    );
    if is_typed && !text.is_ascii() {
        check_typable(faults, at, text);
    }
    match rule {
        Rule::Direction => {
            if let Some(meant) = direction_meant(text) {
                let message = format!(
                    "`{text}` is not a point of the compass, so players must type just that"
                );
                faults.warn(at, message, format!("did you mean `{meant}`?"));
            }
        }
        Rule::Template(_) => {
            for verb in template::verbs(text) {
                if let Some(help) = mending_of(verb) {
                    let verb = shortened(verb);
                    let message = format!(
                        "`[{verb}]` would read \"you {}\" and \"she {}\"",
                        conjugate(verb, false),
                        conjugate(verb, true)
                    );
                    faults.warn(at, message, help);
                }
            }
        }
        Rule::Name | Rule::Paragraphs => {
            if let Some(slot) = first_slot(text) {
                let message =
                    format!("this is not a template, so `{slot}` is shown as it is written");
                faults.warn(at, message, "write it out, or put the sentence in `notes`");
            }
        }
        _ => {}
    }
}

/// The first role that a text would name, if it were a template.
pub(super) fn first_role(text: &str) -> Option<&str> {
    template::roles(text).find(|role| EVENT_ROLES.contains(role))
}

/// The same, or else the first value that it would read, with its braces.
pub(super) fn first_slot(text: &str) -> Option<String> {
    if !text.contains('{') {
        return None;
    }
    let is_state = |inner: &&str| {
        let owner = inner.split(':').next().unwrap_or_default();
        EVENT_ROLES.contains(&owner) || [CLOCK, "room", "area", "world"].contains(&owner)
    };
    let inner = first_role(text).or_else(|| template::readouts(text).find(is_state))?;
    Some(format!("{{{}}}", shortened(inner)))
}

/// The point of the compass that a word is a slip for.
pub(super) fn direction_meant(word: &str) -> Option<&'static str> {
    if Direction::is_common(word) || NO_SLIPS.contains(&word) || !word.is_ascii() {
        return None;
    }
    let letters = word.replace(|c: char| c.is_ascii_punctuation(), "");
    let is_near = |name: &&str| {
        let is_long = name.len() > "north".len();
        is_slip_for(&letters, name) || (is_long && strsim::osa_distance(&letters, name) == 1)
    };
    match Direction::parse(&letters) {
        Some(direction) => Some(direction.name),
        None => COMPASS.iter().map(|point| point.name).find(is_near),
    }
}

/// What to write in place of a verb in brackets that cannot be made to agree.
fn mending_of(verb: &str) -> Option<String> {
    let is_plain_word = verb.chars().all(|c| c.is_alphabetic() || "'’-".contains(c));
    if verb.is_empty() || !is_plain_word {
        let help =
            "put one plain verb in the brackets, as in `[pick] up`, or write `[[` for a bracket";
        return Some(help.into());
    }
    if UNCHANGING.contains(&verb) {
        return Some(format!("write `{verb}` without brackets"));
    }
    let plain = match verb {
        "has" => "have".to_owned(),
        "was" => "were".to_owned(),
        "doesn't" => "don't".to_owned(),
        _ if PLAIN_WITH_S.contains(&verb) || verb.ends_with("ss") || verb.ends_with("us") => {
            return None;
        }
        _ => {
            let stem = verb.strip_suffix('s')?;
            let has_added_e = ["sse", "she", "che", "xe", "zze", "goe", "doe", "choe"];
            match stem.strip_suffix("ie") {
                Some(root) if root.len() > 1 => format!("{root}y"),
                _ if has_added_e.iter().any(|end| stem.ends_with(end)) => {
                    stem.trim_end_matches('e').to_owned()
                }
                _ => stem.to_owned(),
            }
        }
    };
    Some(format!("write `[{plain}]`, which is made to agree in play"))
}

fn check_typable(faults: &Faults, at: Node, text: &str) {
    let letters: Vec<char> = text.chars().collect();
    for (index, &letter) in letters.iter().enumerate() {
        let before = letters[..index].last();
        let after = letters.get(index + 1);
        let is_latin = |other: Option<&char>| other.is_some_and(char::is_ascii_alphabetic);
        let code = u32::from(letter);
        if is_invisible(letter) || (is_joiner(letter) && (is_latin(before) || is_latin(after))) {
            let message = format!(
                "this holds the invisible character U+{code:04X}, which players will not type"
            );
            return faults.warn(at, message, "delete the text and type it again");
        }
        if matches!(letter, '\u{2010}'..='\u{2013}' | '\u{2212}')
            && is_latin(before)
            && is_latin(after)
        {
            let message = format!("`{letter}` (U+{code:04X}) is not the hyphen that players type");
            return faults.warn(at, message, "write `-`");
        }
    }
    for word in text.split(|c: char| !c.is_alphanumeric()) {
        if let Some(help) = look_alike_in(&fold(word)) {
            let message = format!(
                "`{word}` has a letter that only looks like the one that players will type"
            );
            return faults.warn(at, message, help);
        }
    }
}

fn is_invisible(letter: char) -> bool {
    matches!(
        letter,
        '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{115F}' | '\u{1160}' | '\u{200B}' | '\u{200E}' | '\u{200F}'
            | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}' | '\u{2800}' | '\u{3164}' | '\u{FEFF}' | '\u{FFA0}'
    )
}

/// These are unseen too, but some scripts and emoji are spelt with them.
fn is_joiner(letter: char) -> bool {
    matches!(letter, '\u{180E}' | '\u{200C}' | '\u{200D}' | '\u{FE00}'..='\u{FE0F}' | '\u{E0000}'..='\u{E01EF}')
}

/// What to write in place of a word that mixes alphabets, or has ligatures or wide letters.
fn look_alike_in(word: &str) -> Option<String> {
    if word.is_ascii() {
        return None;
    }
    let is_plain = |text: &str| text.chars().all(|c| c.is_ascii_alphabetic());
    let usual: String = word.nfkc().collect();
    if usual.len() > 1 && is_plain(&usual) {
        return Some(format!("write `{usual}`"));
    }
    if !word.contains(|c: char| c.is_ascii_alphabetic()) {
        return None;
    }
    let mut latin = String::new();
    for letter in word.chars() {
        if letter.is_ascii() {
            latin.push(letter);
        } else {
            latin.extend(skeleton(&letter.to_string()));
        }
    }
    let odd = word.chars().find(|c| !c.is_ascii())?;
    if is_plain(&latin) {
        Some(format!(
            "`{odd}` is U+{:04X}: write `{}`",
            u32::from(odd),
            latin.to_lowercase()
        ))
    } else if matches!(odd, '\u{400}'..='\u{4FF}') {
        Some("it mixes Latin and Cyrillic letters, so type it again in one alphabet".into())
    } else {
        None
    }
}
