//! What a character may be called.

use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::{GeneralSecurityProfile, RestrictionLevel, RestrictionLevelDetection};

use super::name::{
    CharacterName, MOST_WORDS_IN_A_NAME, is_among, is_name_letter, is_particle, is_reserved,
};
use crate::english::{Noun, capitalise, fold};

const NAME_LENGTHS: RangeInclusive<usize> = 2..=32;
/// Any more would be drawn over the line above.
const MOST_MARKS_ON_A_LETTER: usize = 2;

/// Words that claim to speak for the staff or for the game.
const TITLES: &str = "admin administrator administration announcement announcer builder coder dev developer dm \
    dungeonmaster earshot gamemaster gm god goddess headwiz helpdesk helper imm immortal implementor management \
    mod moderation moderator narration narrator official operator owner root security server staff staffer \
    storyteller superuser support sysadmin sysop system webmaster wiz wizard";

/// Titles that no ordinary name begins or ends with.
const UNMISTAKABLE_TITLES: &str = "admin moderator sysop";

/// Words that only make a title grander.
const RANKS: &str = "head chief lead senior the team member desk";

/// Whether a title is the whole name or a word of it, however that is dressed up.
fn claims_a_title(name: &str) -> bool {
    let lower = name.to_ascii_lowercase();
    let mut readings = words_of(name);
    readings.push(lower.replace(|c: char| !c.is_alphabetic(), ""));
    for one in ["i", "l"] {
        let mut spelt = lower.replace(['-', '_', ' ', '\''], "");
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
    let mut halves = (1..word.len()).filter_map(|at| word.split_at_checked(at));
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
        if !c.is_alphabetic() || (c.is_ascii_uppercase() && follows_small_letter) {
            spaced.push(' ');
        }
        if c.is_alphabetic() {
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

/// The name without its accents, and with its capitals.
fn unaccented(name: &str) -> String {
    let mut plain = String::new();
    for c in name.chars() {
        let folded = fold(c.encode_utf8(&mut [0; 4]));
        plain += &if c.is_uppercase() {
            capitalise(&folded)
        } else {
            folded
        };
    }
    plain
}

/// Typed text with its accents composed, its apostrophes straight and single spaces between its words.
fn tidied(typed: &str) -> String {
    let words: Vec<&str> = typed.split_whitespace().collect();
    words
        .join(" ")
        .replace(['’', '‘', 'ʼ'], "'")
        .nfc()
        .collect()
}

fn is_well_formed_word(word: &str) -> bool {
    let is_allowed =
        |c: char| matches!(c, '-' | '_' | '\'') || (is_name_letter(c) && c.identifier_allowed());
    let mut runs_of_marks = word.split(|c| !is_combining_mark(c));
    word.starts_with(|c: char| c.is_alphabetic() && !is_combining_mark(c))
        && word.chars().all(is_allowed)
        && runs_of_marks.all(|marks| marks.chars().count() <= MOST_MARKS_ON_A_LETTER)
        // "Bob's Dog" would pass for Bob's doing.
        && word.split('\'').all(|part| !part.is_empty())
        && !fold(word).ends_with("'s")
}

/// Whether it has the shape of a name.
pub fn is_well_formed_name(typed: &str) -> bool {
    let name = tidied(typed);
    NAME_LENGTHS.contains(&name.chars().count())
        && name.split(' ').count() <= MOST_WORDS_IN_A_NAME
        && name.split(' ').all(is_well_formed_word)
}

/// Each word has a capital, so that the end of a name is never read as the start of what its bearer does.
fn with_capitals(name: &str) -> String {
    let words: Vec<&str> = name.split(' ').collect();
    let mut shown = Vec::new();
    for (at, word) in words.iter().enumerate() {
        let is_inner = at > 0 && at + 1 < words.len();
        shown.push(match word.split_once('\'') {
            _ if is_inner && is_particle(word) => word.to_string(),
            Some(("o", rest)) => format!("O'{}", capitalise(rest)),
            _ => capitalise(word),
        });
    }
    shown.join(" ")
}

/// The name as it will be shown, or why nobody may have it. `creatures` are those of the world.
pub fn check_name(typed: &str, creatures: &[Noun]) -> Result<CharacterName, String> {
    if !is_well_formed_name(typed) {
        let (shortest, longest) = NAME_LENGTHS.into_inner();
        return Err(format!(
            "A name has {shortest} to {longest} characters, in up to {MOST_WORDS_IN_A_NAME} words. Each word begins with a \
             letter, and may go on with letters, digits, hyphens and apostrophes."
        ));
    }
    let name = tidied(typed);
    let letters: String = name.chars().filter(|&c| is_name_letter(c)).collect();
    if !letters.check_restriction_level(RestrictionLevel::HighlyRestrictive) {
        return Err(format!(
            "\"{name}\" mixes letters from different alphabets, so it cannot be a name."
        ));
    }
    let plain = unaccented(&name);
    let first = name.split(' ').next().unwrap_or_default();
    if is_reserved(&without_article(&unaccented(first))) {
        let rule = if first == name { "be" } else { "begin" };
        return Err(format!(
            "The game needs the word \"{first}\", so it cannot {rule} a name."
        ));
    }
    let folded = fold(&plain);
    if folded.split(' ').any(|word| word == "and") {
        return Err(format!(
            "\"{name}\" could be taken for two people, so it cannot be a name."
        ));
    } else if folded.ends_with(" the") {
        return Err("The game needs the word \"the\", so it cannot end a name.".into());
    }
    if fold(first).trim_end_matches(|c: char| !c.is_alphabetic()) == "guest" {
        return Err(format!(
            "\"{name}\" could be taken for a guest, so it cannot be a name."
        ));
    } else if claims_a_title(&plain) {
        return Err(format!(
            "\"{name}\" could be taken for one of the staff, so it cannot be a name."
        ));
    }
    let lower = without_article(&plain);
    if creatures.iter().any(|noun| names_creature(&lower, noun)) {
        return Err(format!(
            "A creature here answers to \"{name}\", so it cannot be a name."
        ));
    }
    Ok(CharacterName::new(&with_capitals(&name)))
}

/// Its whole name counts, as do its noun, its aliases and any word with a capital. Its adjectives do not.
fn names_creature(name: &str, creature: &Noun) -> bool {
    let joined = |text: &str| fold(text).replace([' ', '-', '_', '\''], "");
    let is_plain_word = creature.text().split([' ', '-']).any(|word| word == name);
    joined(name) == joined(creature.text())
        || name == creature.head()
        || (creature.has_word(name) && !is_plain_word)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(typed: &str) -> Result<String, String> {
        check_name(typed, &[Noun::new("Old Tom")]).map(|name| name.text().to_owned())
    }

    #[test]
    fn titles_and_pronouns_are_refused_but_names_that_only_contain_them_are_not() {
        let refused = "Staff moderator GM Wizard2 Narrator_ S-t-a-f-f Staff_Bob Ann-GM TheAdmin Adm1n M0derator \
            Mods game_master Ze Xem faer Thon Per Staffmember Headadmin Adminbob Modteam A-voice Ädmin";
        for name in refused.split(' ') {
            assert!(check(name).is_err(), "{name}");
        }
        for name in ["Stafford", "Modesty", "Godfrey", "Percy", "Zed", "Pat15"] {
            assert_eq!(check(name).as_deref(), Ok(name));
        }
    }

    #[test]
    fn real_names_are_taken_and_given_their_capitals() {
        for (typed, shown) in [
            ("mcCoy-2", "McCoy-2"),
            ("e\u{301}owyn", "Éowyn"),
            ("o’brien", "O'Brien"),
            ("mary  ann", "Mary Ann"),
            ("jan van dijk", "Jan van Dijk"),
            ("bob smiles", "Bob Smiles"),
            ("Oliver North", "Oliver North"),
            ("东方不败", "东方不败"),
            ("Наташа", "Наташа"),
            ("प्रिया", "प्रिया"),
            ("Nguyễn Văn An", "Nguyễn Văn An"),
        ] {
            assert_eq!(check(typed).as_deref(), Ok(shown));
        }
    }

    #[test]
    fn a_name_cannot_pass_for_prose_a_command_or_another_alphabet() {
        for refused in [
            "x",
            "2b",
            "Аnn",
            "Ａnn",
            "𝐀nn",
            "An\u{200b}n",
            "Ax\u{301}\u{301}\u{301}",
            "Bob's Dog",
            "Bob'",
            "Bob: Hi",
            "ME",
            "everyone",
            "Third",
            "twenty-one",
            "the",
            "The Stranger",
            "Someone Tall",
            "Ann And Bob",
            "Ann The",
            "Game Master",
            "old tom",
            "Under",
            "NW",
            "Al Bo Cy Di Ed Fi",
            &"a".repeat(33),
        ] {
            assert!(check(refused).is_err(), "{refused}");
        }
    }
}
