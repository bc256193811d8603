//! What is left of an event once all that was not perceived is taken out. Narration gets nothing else.

use smallvec::SmallVec;

use super::cache::PerceptionCache;
use super::comprehension::{HeardLanguage, HeardWord};
use super::label::Identity;
use super::passage::Whence;
use super::percept::Percept;
use crate::text::template;
use crate::world::event::{CastRole, Event};
use crate::world::{Framing, World};

/// An event as those with one percept have it. It holds no lost word, no missed part and no way back to the world.
#[derive(Debug)]
pub struct Perceived<'a> {
    /// One for each part that shows.
    pub templates: &'a [&'a str],
    /// Each member of the cast, as recognised.
    pub cast: SmallVec<[(&'a CastRole<'a>, Identity<'a>); 2]>,
    /// The text for the other slots that these templates have.
    pub fills: SmallVec<[(&'a str, &'a str); 2]>,
    /// Each stretch of speech, as far as it was made out.
    pub quotes: SmallVec<[HeardQuote<'a>; 1]>,
    /// The language of each of those that needs it said, by its number.
    pub languages: Vec<(usize, HeardLanguage<'a>)>,
    /// How each of those sits in the prose around it, if there is prose and it is perceived.
    pub framings: Vec<Framing>,
    /// Where it seemed to come from.
    pub whence: Whence<'a>,
}

/// One stretch of speech, as one listener has it.
#[derive(Debug)]
pub enum HeardQuote<'a> {
    Whole(&'a str),
    /// Some of its words are lost, or foreign.
    Broken(Vec<HeardWord<'a>>),
    /// No word of it survives.
    Lost,
}

impl Perceived<'_> {
    /// Whether so many words at the end of its speech are all made out.
    pub fn has_last_words(&self, count: usize) -> bool {
        match self.quotes.last() {
            Some(HeardQuote::Whole(_)) => true,
            Some(HeardQuote::Broken(words)) => !words
                .iter()
                .rev()
                .take(count)
                .any(|word| *word == HeardWord::Gap),
            Some(HeardQuote::Lost) | None => false,
        }
    }
}

impl Percept<'_> {
    /// How many words of one stretch of speech are heard.
    fn made_out(&self, number: usize) -> usize {
        self.words_by_quote.get(number).copied().unwrap_or(0)
    }

    /// Whether speech is shown within an author's prose.
    fn shows_quotations(&self) -> bool {
        let has_quotes = |shown: &&str| template::roles(shown).any(|name| name == "0");
        self.templates.iter().any(has_quotes)
    }

    /// What it leaves of the event that it is a percept of. `seed` decides which words survive, and is the same for
    /// all who hear one utterance.
    pub fn of<'a>(
        &'a self,
        world: &'a World,
        cache: &PerceptionCache,
        event: &'a Event<'a>,
        seed: u64,
    ) -> Perceived<'a> {
        let mut cast = SmallVec::new();
        for ((role, _), sighting) in event.cast.iter().zip(&self.cast) {
            cast.push((role, sighting.identity(world, cache)));
        }
        let mut fills = SmallVec::new();
        for (slot, text) in &event.fills {
            let has_slot = |shown: &&str| {
                template::roles(shown)
                    .chain(template::readouts(shown))
                    .any(|name| name == slot)
            };
            if self.templates.iter().any(has_slot) {
                fills.push((&**slot, &**text));
            }
        }
        let mut framings = Vec::new();
        if event.prose.is_some() && self.shows_quotations() {
            framings.extend(
                event
                    .quotes
                    .iter()
                    .filter_map(|quote| Some(quote.posed?.framing)),
            );
        }
        Perceived {
            framings,
            templates: &self.templates,
            cast,
            fills,
            quotes: surviving(world, event, self, seed),
            languages: languages(event, self),
            whence: self.bearing.whence(world),
        }
    }
}

/// Those who hear less hear a subset of what others hear.
fn surviving<'a>(
    world: &World,
    event: &Event<'a>,
    percept: &Percept,
    seed: u64,
) -> SmallVec<[HeardQuote<'a>; 1]> {
    let mut quotes = SmallVec::new();
    for (number, quote) in event.quotes.iter().enumerate() {
        let made_out = percept.made_out(number);
        let comprehension = &percept.comprehension;
        let tongue = if comprehension.is_whole(number) {
            None
        } else {
            quote.tongue
        };
        if made_out >= quote.words && tongue.is_none() {
            quotes.push(HeardQuote::Whole(quote.text));
            continue;
        } else if made_out == 0 {
            quotes.push(HeardQuote::Lost);
            continue;
        }
        let mut ranks: Vec<usize> = (0..quote.words).collect();
        fastrand::Rng::with_seed(seed.wrapping_add(number as u64)).shuffle(&mut ranks);
        let words = sift(all_words(quote.text), |at, word| match (word, tongue) {
            _ if ranks[at] >= made_out => HeardWord::Gap,
            (HeardWord::Understood(word), Some(tongue)) if at < event.words_before_name(quote) => {
                comprehension.word(world, tongue, number, (at, word))
            }
            (word, _) => word,
        });
        let is_understood =
            |word: &HeardWord| matches!(word, HeardWord::Understood(_) | HeardWord::Break(_));
        quotes.push(if words.iter().all(is_understood) {
            HeardQuote::Whole(quote.text)
        } else {
            HeardQuote::Broken(words)
        });
    }
    quotes
}

/// Each word of a text, and each break between its lines.
pub(super) fn all_words(text: &str) -> Vec<HeardWord<'_>> {
    let mut words = Vec::new();
    let mut rest = text;
    for word in text.split_ascii_whitespace() {
        let (blanks, after) = rest.split_at(rest.len() - rest.trim_ascii_start().len());
        if blanks.contains('\n') {
            words.push(HeardWord::Break(blanks));
        }
        words.push(HeardWord::Understood(word));
        rest = &after[word.len()..];
    }
    words
}

/// Puts in place of each word what `hear` makes of it and its position. Lost words run together, and a line that
/// begins among them begins at the next that is heard.
pub(super) fn sift<'a>(
    words: Vec<HeardWord<'a>>,
    mut hear: impl FnMut(usize, HeardWord<'a>) -> HeardWord<'a>,
) -> Vec<HeardWord<'a>> {
    let mut kept = Vec::new();
    let mut line_break = None;
    let mut at = 0;
    for word in words {
        if let HeardWord::Break(_) = word {
            line_break = Some(word);
            continue;
        }
        let heard = hear(at, word);
        at += 1;
        if heard != HeardWord::Gap || kept.last() != Some(&HeardWord::Gap) {
            kept.extend(line_break.take());
            kept.push(heard);
        }
    }
    kept
}

/// Each stretch that is heard to be in another language than the last, unless its author has said so.
fn languages<'a>(event: &Event<'a>, percept: &Percept) -> Vec<(usize, HeardLanguage<'a>)> {
    let comprehension = &percept.comprehension;
    let mut told = Vec::new();
    let mut last = None;
    for (number, quote) in event.quotes.iter().enumerate() {
        let Some(tongue) = quote.tongue else { continue };
        if percept.made_out(number) == 0 {
            continue;
        }
        let language = comprehension.language(tongue, number);
        let is_news = match last.replace(language) {
            Some(last) => last != language,
            None => !comprehension.is_unremarkable(tongue, number),
        };
        let is_in_prose = quote.posed.is_some_and(|posed| posed.prose_names_language)
            && percept.shows_quotations();
        if is_news && !is_in_prose {
            told.push((number, language));
        }
    }
    told
}
