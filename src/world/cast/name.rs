//! A character's name, in the forms that typing and comparing need.

use std::hash::BuildHasher;
use std::sync::OnceLock;

use rustc_hash::FxBuildHasher;
use unicode_normalization::char::is_combining_mark;
use unicode_security::skeleton;

use crate::english::{fold, is_well_known_pronoun, parse_cardinal, parse_ordinal};
use crate::grammar::{Direction, Prep, is_filler};

/// The most words in a name.
pub const MOST_WORDS_IN_A_NAME: usize = 5;

/// Words that commands need, or that would pass for the game's own voice, beside those that the grammar knows.
const RESERVED: &str = "me my mine myself self you your yours yourself it its itself he him his himself she her hers \
    herself they them their theirs themself themselves we us all both every everyone everybody everything any anyone \
    anybody anything someone somebody something nobody none nothing voice people crowd here there this that these \
    those or but off out over around among next close front other last middle edge room floor ground quietly loudly \
    accept deny return counter avoid shun forget yes no new guest connect create password quit help look who say \
    figure hint darkness";

/// The small words between the parts of a name, which keep their small letter.
const PARTICLES: &str = "af al ap ben bin bint da das de degli dei del della den der di do dos du el ferch ibn la le mac \
    na ni nic o of te ten ter the ua van vom von y zu zur";

pub(super) fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

pub(super) fn is_particle(word: &str) -> bool {
    is_among(PARTICLES, word)
}

pub(crate) fn is_reserved(word: &str) -> bool {
    is_among(RESERVED, word)
        || is_well_known_pronoun(word)
        || is_filler(word)
        || Prep::leading(&[word]).is_some()
        || Direction::parse(word).is_some()
        || parse_ordinal(word).or(parse_cardinal(word)).is_some()
}

/// A letter, a digit, or a mark that sits on a letter.
pub fn is_name_letter(c: char) -> bool {
    c.is_alphanumeric() || is_combining_mark(c)
}

/// Whether a character may be in the word that follows an emote's `@`.
pub fn is_in_a_mention(c: char) -> bool {
    is_name_letter(c) || matches!(c, '-' | '_' | '\'' | '’')
}

/// Text as names are compared: without letter case, accents or apostrophes.
pub(super) fn bare(text: &str) -> String {
    let mut bare = fold(text);
    bare.retain(|c| c != '\'');
    bare
}

/// Whether a word that has been folded is that word of a name.
fn is_word(typed: &str, own: &str) -> bool {
    typed == own || (typed.contains('\'') && typed.chars().filter(|&c| c != '\'').eq(own.chars()))
}

/// One word of a name.
#[derive(Debug, Clone)]
struct NameWord {
    bare: Box<str>,
    /// It names its owner alone. "Van" and "North" do not, after a first name.
    is_telling: bool,
}

/// What a character is called.
#[derive(Debug, Clone)]
pub struct CharacterName {
    text: Box<str>,
    words: Box<[NameWord]>,
    /// Worked out when a name is first chosen, and not for every character at each start.
    shapes: OnceLock<[u64; 2]>,
}

impl PartialEq for CharacterName {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl CharacterName {
    /// Takes any text. [`check_name`](super::check_name) says whether a player may have it.
    pub fn new(text: &str) -> Self {
        let bare_text = bare(text);
        let mut words = Vec::with_capacity(1);
        for word in bare_text.split(' ') {
            words.push(NameWord {
                is_telling: words.is_empty() || !(is_particle(word) || is_reserved(word)),
                bare: word.into(),
            });
        }
        Self {
            shapes: OnceLock::new(),
            text: text.into(),
            words: words.into(),
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn telling_words(&self) -> impl Iterator<Item = &str> {
        let telling = self.words.iter().filter(|word| word.is_telling);
        telling.map(|word| &*word.bare)
    }

    /// Whether one could be read as the other, by the confusables of Unicode's UTS 39.
    pub(super) fn looks_like(&self, other: &Self) -> bool {
        self.shapes()
            .iter()
            .any(|shape| other.shapes().contains(shape))
    }

    /// Hashes of how it looks, as written and in small letters. A capital I passes for an l, where a small one does not.
    fn shapes(&self) -> &[u64; 2] {
        let shape = |text: &str| {
            let letters: String = text.chars().filter(|&c| is_name_letter(c)).collect();
            FxBuildHasher.hash_one(fold(&skeleton(&letters).collect::<String>()))
        };
        self.shapes
            .get_or_init(|| [shape(&self.text), shape(&bare(&self.text))])
    }

    /// Whether the other is just the first of this one's words, which is what most people will type for it.
    pub(super) fn begins_with(&self, other: &Self) -> bool {
        matches!(&*other.words, [only] if only.bare == self.words[0].bare)
    }

    /// Whether the two differ only by a "the", which commands drop.
    pub(super) fn is_typed_as(&self, other: &Self) -> bool {
        self.words_without_the().eq(other.words_without_the())
    }

    fn words_without_the(&self) -> impl Iterator<Item = &str> {
        let words = self.words.iter().map(|word| &*word.bare);
        words.filter(|word| *word != "the")
    }

    /// Whether folded words are the whole of it. Commands drop articles, so "the" may be left out.
    pub fn is(&self, typed: &[&str]) -> bool {
        let count = typed.iter().filter(|word| **word != "the").count();
        self.words_without_the().count() == count && self.has(typed)
    }

    /// Whether folded words are among its own and in their order, and say more than "van" does.
    pub fn has(&self, typed: &[&str]) -> bool {
        let mut own = self.words.iter();
        let mut is_told = false;
        for word in typed {
            match own.find(|own| is_word(word, &own.bare)) {
                Some(found) => is_told |= found.is_telling,
                None => return false,
            }
        }
        is_told
    }

    /// Whether folded words are how it begins.
    pub fn opens_with(&self, typed: &[&str]) -> bool {
        let mut pairs = typed.iter().zip(&self.words);
        (1..=self.words.len()).contains(&typed.len())
            && pairs.all(|(word, own)| is_word(word, &own.bare))
    }

    /// Whether a folded word is the last of it, or one that names its owner alone.
    pub fn can_end_with(&self, typed: &str) -> bool {
        for word in self.words.iter().rev() {
            if is_word(typed, &word.bare) {
                return true;
            }
            // Commands drop the end of "Nguyen Van An", as they do an article.
            if !is_filler(&word.bare) {
                break;
            }
        }
        self.telling_words().any(|own| is_word(typed, own))
    }
}
