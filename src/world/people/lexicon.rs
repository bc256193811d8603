//! The words of one language: who knows each, and how it sounds to those who do not.
//!
//! Both come from a keyed hash of the whole word. So a word always sounds the same, but no letter of it decides any
//! letter of the sound, and nobody without the saved game's key can work back from one to the other.

use std::hash::Hasher;

use siphasher::sip::SipHasher24;

use crate::english::{capitalise, fold};
use crate::world::definition::{Fluency, LanguageDef};

const STARTS: [&str; 16] = [
    "b", "l", "th", "m", "dr", "s", "v", "t", "n", "br", "k", "r", "y", "d", "sk", "w",
];
const VOWELS: [&str; 8] = ["a", "e", "ai", "o", "u", "a", "ei", "o"];
const ENDS: [&str; 8] = ["l", "n", "sh", "r", "m", "th", "nd", "s"];

/// What is heard in any language, at either end of a word.
const PUNCTUATION: [char; 17] = [
    '.', ',', '!', '?', ';', ':', '\'', '"', '‘', '’', '“', '”', '(', ')', '-', '—', '…',
];

/// One language's words, in one saved game.
#[derive(Clone, Copy)]
pub struct Lexicon<'a> {
    language: &'a LanguageDef,
    key: u64,
}

/// What a word is hashed for. Each gives a number that tells nothing of the others.
#[derive(Clone, Copy)]
enum Facet {
    Difficulty,
    Sound,
    Mistake,
}

/// A word without the punctuation around it.
pub(crate) fn bare_word(word: &str) -> &str {
    word.trim_matches(PUNCTUATION)
}

/// A number that only someone with the key could have worked out.
pub(in crate::world) fn keyed_hash(key: u64, purpose: u64, text: &str) -> u64 {
    let mut hasher = SipHasher24::new_with_keys(key, purpose);
    hasher.write(text.as_bytes());
    hasher.finish()
}

impl<'a> Lexicon<'a> {
    pub(in crate::world) fn new(language: &'a LanguageDef, key: u64) -> Self {
        Self { language, key }
    }

    /// What someone with that skill makes of a text: the words that they know, and foreign ones for the rest.
    pub fn render(&self, text: &str, skill: Fluency) -> String {
        let mut rendered = String::with_capacity(text.len());
        for piece in text.split_inclusive(|c: char| c.is_ascii_whitespace()) {
            let word = piece.trim_ascii_end();
            if self.knows(word, skill) {
                rendered.push_str(word);
            } else {
                rendered.push_str(&self.foreign(word));
            }
            rendered.push_str(&piece[word.len()..]);
        }
        rendered
    }

    /// Whoever knows a word with one skill knows it with any greater.
    pub(crate) fn knows(&self, word: &str, skill: Fluency) -> bool {
        let bare = bare_word(word);
        skill == Fluency::FULL
            || bare.is_empty()
            || self.hash(bare, Facet::Difficulty) % 100 < u64::from(skill.percent())
    }

    /// How a word sounds to someone who does not know it.
    pub(crate) fn foreign(&self, word: &str) -> String {
        self.coin(word, Facet::Sound)
    }

    /// What comes out when it is the speaker who does not know it. Were that the true word, a beginner could have a
    /// friend write down the whole language.
    pub(crate) fn mistaken(&self, word: &str) -> String {
        self.coin(word, Facet::Mistake)
    }

    fn hash(&self, bare: &str, facet: Facet) -> u64 {
        keyed_hash(self.key, facet as u64, &fold(bare))
    }

    fn coin(&self, word: &str, facet: Facet) -> String {
        let bare = bare_word(word);
        let mut digits = Digits(self.hash(bare, facet));
        let sounds = &self.language.sounds;
        // Short words tend to stay short, but the length of a sound does not give away that of its word.
        let is_long = bare.chars().count() > 3 + digits.below(4);
        let syllables = 1 + usize::from(is_long) + usize::from(digits.below(3) == 0);
        let mut coined = String::new();
        for _ in 0..syllables {
            coined.push_str(self.pick(&sounds.starts, &STARTS, &mut digits));
            coined.push_str(self.pick(&sounds.vowels, &VOWELS, &mut digits));
        }
        if digits.below(2) == 0 {
            coined.push_str(self.pick(&sounds.ends, &ENDS, &mut digits));
        }
        if bare.starts_with(char::is_uppercase) {
            coined = capitalise(&coined);
        }
        let (before, rest) = word.split_at(word.len() - word.trim_start_matches(PUNCTUATION).len());
        format!("{before}{coined}{}", &rest[bare.len()..])
    }

    /// A language with no sounds of its own uses one half of the usual ones, so that two such do not sound alike.
    fn pick(&self, own: &'a [String], usual: &[&'a str], digits: &mut Digits) -> &'a str {
        if own.is_empty() {
            let first = keyed_hash(0, 0, &self.language.name) % usual.len() as u64;
            usual[(first as usize + digits.below(usual.len() / 2)) % usual.len()]
        } else {
            &own[digits.below(own.len())]
        }
    }
}

/// A hash, read as a row of small numbers. A random generator might give other words after an upgrade.
struct Digits(u64);

impl Digits {
    fn below(&mut self, bound: usize) -> usize {
        let digit = self.0 % bound as u64;
        self.0 /= bound as u64;
        digit as usize
    }
}
