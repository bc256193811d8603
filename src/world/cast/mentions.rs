//! Finding characters' names in what is said.

use std::ops::Range;
use std::sync::Arc;

use super::list::{Cast, Character};
use super::name::{CharacterName, MOST_WORDS_IN_A_NAME, bare, is_name_letter};

/// One word of some speech, as it might stand in a name.
struct SpokenWord<'t> {
    /// Without the punctuation around it, or a closing "'s".
    letters: &'t str,
    /// Something has been taken off its end, so a name cannot run on past it.
    is_closed: bool,
}

impl<'t> SpokenWord<'t> {
    fn new(word: &'t str) -> Self {
        let is_mark = |c: char| !is_name_letter(c);
        let opened = word.trim_start_matches(is_mark);
        let letters = opened.trim_end_matches(is_mark);
        let owner = letters.strip_suffix("'s").or(letters.strip_suffix("’s"));
        let letters = owner.unwrap_or(letters);
        Self {
            letters,
            is_closed: letters.len() < opened.len(),
        }
    }

    /// A small letter makes it a plain word. Many scripts have none.
    fn is_proper(&self) -> bool {
        self.letters
            .starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase())
    }
}

/// How many of these words, from the first, are a way of saying the name.
fn length_of(name: &CharacterName, words: &[SpokenWord]) -> usize {
    let mut said = Vec::new();
    let mut length = 0;
    for word in words.iter().take(MOST_WORDS_IN_A_NAME) {
        said.push(bare(word.letters));
        let said: Vec<&str> = said.iter().map(String::as_str).collect();
        if !name.has(&said) {
            break;
        }
        if word.is_proper() && name.can_end_with(said[said.len() - 1]) {
            length = said.len();
        }
        if word.is_closed {
            break;
        }
    }
    length
}

impl Cast {
    /// Everyone who would take some words of this speech for their name, with the positions of those words. "Mary" is
    /// every Mary's, and "Mary Ann" is not Mary Jane's.
    pub(in crate::world) fn spoken_of(&self, speech: &str) -> Vec<(Range<usize>, &Arc<Character>)> {
        let words = speech.split_ascii_whitespace();
        let words: Vec<SpokenWord> = words.map(SpokenWord::new).collect();
        let mut found = Vec::new();
        let mut at = 0;
        while at < words.len() {
            let mut longest = 1;
            let first = found.len();
            if words[at].is_proper() {
                for bearer in self
                    .by_word
                    .get(&*bare(words[at].letters))
                    .into_iter()
                    .flatten()
                {
                    let length = length_of(&bearer.name, &words[at..]);
                    if length > longest {
                        found.truncate(first);
                        longest = length;
                    }
                    if length == longest {
                        found.push((at..at + length, bearer));
                    }
                }
            }
            at += longest;
        }
        found
    }
}
