//! How much someone got of a pose, so that a correction of it gives them no more.

use super::comprehension::HeardWord;
use super::perceived::{HeardQuote, Perceived, all_words, sift};
use crate::world::event::Event;

/// The most that one reader may get of a corrected pose.
#[derive(Debug)]
pub struct Catch {
    saw_actor: bool,
    /// They got the author's prose, and not only the sound of its speech.
    saw_prose: bool,
    /// For each stretch of speech, the words that they got of it, or `None` if they understood it all.
    words: Vec<Option<Vec<String>>>,
}

fn has_prose(event: &Event, perceived: &Perceived) -> bool {
    let mut wordings = event.part.wordings.iter();
    event.prose.is_some() && wordings.any(|own| perceived.templates.contains(&&*own.template))
}

fn sound_of<'a>(word: &'a HeardWord) -> Option<&'a str> {
    match word {
        HeardWord::Understood(word) => Some(word),
        HeardWord::Foreign(sound) => Some(sound),
        HeardWord::Gap | HeardWord::Break(_) => None,
    }
}

impl Catch {
    pub fn of(event: &Event, perceived: &Perceived, saw_actor: bool) -> Self {
        let words = perceived.quotes.iter().map(|quote| match quote {
            HeardQuote::Whole(_) => None,
            HeardQuote::Broken(words) => Some(
                words
                    .iter()
                    .filter_map(sound_of)
                    .map(str::to_owned)
                    .collect(),
            ),
            HeardQuote::Lost => Some(Vec::new()),
        });
        Self {
            saw_actor,
            saw_prose: has_prose(event, perceived),
            words: words.collect(),
        }
    }

    /// Takes from a fresh percept each word that was not caught the first time. `None` if it shows what was not seen then.
    pub fn limit<'a>(
        &self,
        event: &Event,
        mut fresh: Perceived<'a>,
        saw_actor: bool,
    ) -> Option<Perceived<'a>> {
        if (saw_actor && !self.saw_actor) || (has_prose(event, &fresh) && !self.saw_prose) {
            return None;
        }
        let are_paired = fresh.quotes.len() == self.words.len();
        for (number, quote) in fresh.quotes.iter_mut().enumerate() {
            let earlier = if are_paired {
                &self.words[number..=number]
            } else {
                &self.words[..]
            };
            if earlier.iter().any(Option::is_some) {
                let caught: Vec<&String> = earlier.iter().flatten().flatten().collect();
                *quote = only_these(std::mem::replace(quote, HeardQuote::Lost), &caught);
            }
        }
        Some(fresh)
    }
}

fn only_these<'a>(quote: HeardQuote<'a>, caught: &[&String]) -> HeardQuote<'a> {
    let words = match quote {
        HeardQuote::Whole(text) => all_words(text),
        HeardQuote::Broken(words) => words,
        HeardQuote::Lost => Vec::new(),
    };
    // Each word that was caught is good for one, or a common one would show wherever it came.
    let mut unused = caught.to_vec();
    let kept = sift(words, |_, word| {
        let Some(at) = unused.iter().position(|old| sound_of(&word) == Some(old)) else {
            return HeardWord::Gap;
        };
        unused.swap_remove(at);
        word
    });
    if unused.len() == caught.len() {
        HeardQuote::Lost
    } else {
        HeardQuote::Broken(kept)
    }
}
