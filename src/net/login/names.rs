//! What a new character may be called.

use std::ops::RangeInclusive;

use crate::english::{capitalise, parse_cardinal, parse_ordinal};
use crate::grammar::{Direction, Prep, is_filler};

const NAME_LENGTHS: RangeInclusive<usize> = 2..=24;

/// Words that commands need, or that would pass for the game's own voice, beside those that the grammar knows.
const RESERVED: &str = "me my mine myself self you your yours yourself it its itself he him his himself she her hers \
    herself they them their theirs themself themselves we us all both every everyone everybody everything any anyone \
    anybody anything someone somebody something nobody none nothing voice people crowd here there this that these \
    those or but off out over around among next close front other last middle edge room floor ground quietly loudly \
    accept deny return counter avoid shun forget yes no new guest connect create password quit help look who say \
    admin system server earshot figure hint announcement darkness";

fn is_reserved(word: &str) -> bool {
    RESERVED.split(' ').any(|reserved| reserved == word)
        || is_filler(word)
        || Prep::leading(&[word]).is_some()
        || Direction::parse(word).is_some()
        || parse_ordinal(word).or(parse_cardinal(word)).is_some()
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
    if is_reserved(&typed.to_ascii_lowercase()) {
        return Err(format!(
            "The game needs the word \"{typed}\", so it cannot be a name."
        ));
    }
    Ok(capitalise(typed))
}

#[cfg(test)]
mod tests {
    use super::*;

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
