//! Reads a world's languages, and checks that they make sense together.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::area::Area;
use super::node::Node;
use super::reader::Reader;
use super::rules::Rule;
use crate::english::fold;
use crate::world::definition::{Fluency, LanguageDef, Languages, MOST_LANGUAGES};

/// The most pieces in one list of sounds, and the most letters in one piece.
const MOST_SOUNDS: usize = 64;
const LONGEST_SOUND: usize = 6;

pub(super) fn read(
    reader: &Reader,
    areas: &[Area],
    declared: &BTreeMap<String, Node>,
) -> Languages {
    let faults = &reader.faults;
    let mut all: Vec<Arc<LanguageDef>> = Vec::new();
    for &node in declared.values().take(MOST_LANGUAGES) {
        let Some(language) = reader.read::<LanguageDef>(node, Rule::Plain) else {
            continue;
        };
        check(reader, &language, node);
        let name = fold(&language.name);
        let is_namesake = |other: &Arc<LanguageDef>| fold(&other.name) == name;
        if !name.is_empty() && all.iter().any(is_namesake) {
            reader.duplicate(node.field("name"), "name", &language.name);
        }
        if language.common && all.iter().any(|other| other.common) {
            let message = "another language is the common one already";
            faults.error(node.field("common"), message, "keep one of them");
        }
        all.push(Arc::new(language));
    }
    if let Some(&excess) = declared.values().nth(MOST_LANGUAGES) {
        let message = format!("a world cannot have more than {MOST_LANGUAGES} languages");
        faults.error(excess, message, "take some out");
    }
    if let Some(&first) = declared.values().next()
        && all.len() == declared.len()
        && !all.iter().any(|language| language.common)
    {
        let help = "declare what people ordinarily speak: `(id: \"english\", name: \"English\", common: true)`";
        faults.error(first, "no language is the common one", help);
    }
    all.sort_by_key(|language| !language.common);
    Languages {
        all,
        choices: choices(reader, areas),
    }
}

fn check(reader: &Reader, language: &LanguageDef, node: Node) {
    let faults = &reader.faults;
    if node.get("name").is_none() {
        reader.missing(node, "name");
    }
    if language.common && language.starting_skill() == Fluency::NONE {
        let message = "a new character could not speak at all";
        faults.error(node.field("skill"), message, "take `skill` out");
    }
    if language.choose > Fluency::NONE && language.choose <= language.starting_skill() {
        let help = "make `choose` more than `skill`, or take it out";
        faults.warn(node.field("choose"), "choosing this gains nothing", help);
    }
    let lists = node.get("sounds").into_iter().flat_map(Node::parts);
    for (_, list) in lists {
        if let Some(excess) = list.items().nth(MOST_SOUNDS) {
            let message = format!("a list cannot have more than {MOST_SOUNDS} sounds");
            faults.error(excess, message, "take some out");
        }
        for item in list.items() {
            if item.string().is_some_and(|sound| !is_a_sound(&sound)) {
                let help = format!("write up to {LONGEST_SOUND} letters, such as \"th\" or \"k'\"");
                faults.error(item, "this cannot be part of a word", help);
            }
        }
    }
    if language.sounds.vowels.iter().any(String::is_empty) {
        let vowels = node.field("sounds").field("vowels");
        faults.error(vowels, "a vowel cannot be empty", "take out the `\"\"`");
    }
}

fn is_a_sound(text: &str) -> bool {
    let is_letter = |c: char| c.is_alphabetic() || matches!(c, '\'' | '-');
    text.chars().count() <= LONGEST_SOUND && text.chars().all(is_letter)
}

fn choices(reader: &Reader, areas: &[Area]) -> usize {
    let mut choices = None;
    for area in areas {
        let Some(node) = area.entry.get("language_choices") else {
            continue;
        };
        if choices.is_some() {
            let message = "another area has a `language_choices` already";
            reader.faults.error(node, message, "keep one of them");
        }
        choices = reader.read(node, Rule::Between(0.0, MOST_LANGUAGES as f64));
    }
    choices.unwrap_or(1)
}
