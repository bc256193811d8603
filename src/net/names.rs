//! What a new character may be called.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use crate::english::{Noun, capitalise, is_well_known_pronoun, parse_cardinal, parse_ordinal};
use crate::grammar::{Direction, Prep, is_filler};
use crate::world::definition::{Definition, Kind};

const NAME_LENGTHS: RangeInclusive<usize> = 2..=24;

/// Words that commands need, or that would pass for the game's own voice, beside those that the grammar knows.
const RESERVED: &str = "me my mine myself self you your yours yourself it its itself he him his himself she her hers \
    herself they them their theirs themself themselves we us all both every everyone everybody everything any anyone \
    anybody anything someone somebody something nobody none nothing voice people crowd here there this that these \
    those or but off out over around among next close front other last middle edge room floor ground quietly loudly \
    accept deny return counter avoid shun forget yes no new guest connect create password quit help look who say \
    figure hint darkness";

/// Words that claim to speak for the staff or for the game.
const TITLES: &str = "admin administrator administration announcement announcer builder coder dev developer dm \
    dungeonmaster earshot gamemaster gm god goddess headwiz helpdesk helper imm immortal implementor management \
    mod moderation moderator narration narrator official operator owner root security server staff staffer \
    storyteller superuser support sysadmin sysop system webmaster wiz wizard";

/// Titles that no ordinary name begins or ends with.
const UNMISTAKABLE_TITLES: &str = "admin moderator sysop";

/// Words that only make a title grander.
const RANKS: &str = "head chief lead senior the team member desk";

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

fn is_reserved(word: &str) -> bool {
    is_among(RESERVED, word)
        || is_well_known_pronoun(word)
        || is_filler(word)
        || Prep::leading(&[word]).is_some()
        || Direction::parse(word).is_some()
        || parse_ordinal(word).or(parse_cardinal(word)).is_some()
}

/// Whether a title is the whole name or a word of it, however that is dressed up.
fn claims_a_title(name: &str) -> bool {
    let lower = name.to_ascii_lowercase();
    let mut readings = words_of(name);
    readings.push(lower.replace(|c: char| !c.is_ascii_alphabetic(), ""));
    for one in ["i", "l"] {
        let mut spelt = lower.replace(['-', '_'], "");
        for (digit, letter) in [('0', "o"), ('1', one), ('3', "e"), ('4', "a"), ('5', "s")] {
            spelt = spelt.replace(digit, letter);
        }
        readings.push(spelt);
    }
    readings.iter().any(|reading| {
        let singular = reading.strip_suffix('s').unwrap_or(reading);
        is_among(TITLES, reading) || is_among(TITLES, singular) || is_compound_title(reading)
    })
}

/// "Adminbob" and "Modteam", but not "Stafford" or "Modesty".
fn is_compound_title(word: &str) -> bool {
    let is_unmistakable = |title: &str| word.starts_with(title) || word.ends_with(title);
    let mut halves = (1..word.len()).map(|at| word.split_at(at));
    UNMISTAKABLE_TITLES.split(' ').any(is_unmistakable)
        || halves.any(|(first, second)| {
            (is_among(TITLES, first) && (is_among(TITLES, second) || is_among(RANKS, second)))
                || (is_among(RANKS, first) && is_among(TITLES, second))
        })
}

/// The runs of letters in a name, in lower case. A capital after a small letter begins a new one.
fn words_of(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_small_letter = false;
    for c in name.chars() {
        if !c.is_ascii_alphabetic() || (c.is_ascii_uppercase() && follows_small_letter) {
            spaced.push(' ');
        }
        if c.is_ascii_alphabetic() {
            spaced.push(c.to_ascii_lowercase());
        }
        follows_small_letter = c.is_ascii_lowercase();
    }
    spaced.split_whitespace().map(String::from).collect()
}

/// A name in lower case, less the article of "TheBarkeep" or "A-voice".
fn without_article(name: &str) -> String {
    match &words_of(name)[..] {
        [article, rest @ ..] if !rest.is_empty() && is_among("a an the", article) => rest.concat(),
        _ => name.to_ascii_lowercase(),
    }
}

pub fn is_well_formed(name: &str) -> bool {
    NAME_LENGTHS.contains(&name.len())
        && name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'))
}

/// The name as it will be shown, or why it cannot be had.
pub fn check(typed: &str) -> Result<String, String> {
    if !is_well_formed(typed) {
        let (shortest, longest) = NAME_LENGTHS.into_inner();
        return Err(format!(
            "A name is one word of {shortest} to {longest} characters. It begins with a letter from A to Z, \
             and may go on with letters, digits, hyphens and underscores."
        ));
    }
    if is_reserved(&without_article(typed)) {
        return Err(format!(
            "The game needs the word \"{typed}\", so it cannot be a name."
        ));
    }
    if claims_a_title(typed) {
        return Err(format!(
            "\"{typed}\" could be taken for one of the staff, so it cannot be a name."
        ));
    }
    Ok(capitalise(typed))
}

/// What the connections need to know of the world's names.
#[derive(Default)]
pub struct WorldNames {
    /// Of the world itself.
    pub title: String,
    creatures: Vec<Noun>,
}

impl WorldNames {
    pub fn of(definition: &Definition) -> Self {
        let entries = definition.blocks.values().flat_map(|block| &block.entries);
        let placed = entries.map(|entry| &entry.def);
        let mut creatures: Vec<Noun> = Vec::new();
        let mut seen = HashSet::new();
        for def in placed.chain(definition.library.prototypes.values()) {
            if def.kind == Kind::Creature && seen.insert(def.name.text()) {
                creatures.push(def.name.clone());
            }
        }
        Self {
            title: definition.name.clone(),
            creatures,
        }
    }

    /// Refuses a name that would let a player pass for a creature.
    pub(super) fn check_free(&self, name: &str) -> Result<(), String> {
        let lower = without_article(name);
        if self
            .creatures
            .iter()
            .any(|noun| names_creature(&lower, noun))
        {
            return Err(format!(
                "A creature here answers to \"{name}\", so it cannot be a name."
            ));
        }
        Ok(())
    }
}

/// Its whole name counts, as do its noun, its aliases and any word with a capital. Its adjectives do not.
fn names_creature(name: &str, creature: &Noun) -> bool {
    let joined = |text: &str| text.to_lowercase().replace([' ', '-', '_', '\''], "");
    let is_plain_word = creature.text().split([' ', '-']).any(|word| word == name);
    joined(name) == joined(creature.text())
        || name == creature.head()
        || (creature.has_word(name) && !is_plain_word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn titles_and_pronouns_are_refused_but_names_that_only_contain_them_are_not() {
        let refused = "Staff moderator GM Wizard2 Narrator_ S-t-a-f-f Staff_Bob Ann-GM TheAdmin Adm1n M0derator \
            Mods game_master Ze Xem faer Thon Per Staffmember Headadmin Adminbob Modteam A-voice";
        for name in refused.split(' ') {
            assert!(check(name).is_err(), "{name}");
        }
        for name in ["Stafford", "Modesty", "Godfrey", "Percy", "Zed", "Pat15"] {
            assert_eq!(check(name).as_deref(), Ok(name));
        }
    }

    #[test]
    fn a_name_is_one_ascii_word_that_commands_do_not_need() {
        assert_eq!(check("mcCoy-2").as_deref(), Ok("McCoy-2"));
        for refused in [
            "x",
            "2b",
            "Zoë",
            "Аnn",
            "O'Neil",
            "ME",
            "everyone",
            "Third",
            "twenty-one",
            "the",
            "Under",
            "NW",
            &"a".repeat(25),
        ] {
            assert!(check(refused).is_err(), "{refused}");
        }
    }
}
