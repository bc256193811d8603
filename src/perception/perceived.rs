//! What is left of an event once all that was not perceived is taken out. Narration gets nothing else.

use smallvec::SmallVec;

use super::cache::PerceptionCache;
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
    pub cast: SmallVec<[(&'a CastRole<'a>, Identity<'a>); 4]>,
    /// The text for the other slots that these templates have.
    pub fills: SmallVec<[(&'a str, &'a str); 2]>,
    /// Each stretch of speech, as far as it was made out.
    pub quotes: SmallVec<[HeardQuote<'a>; 1]>,
    /// How each of those sits in the prose around it, if there is prose and it is perceived.
    pub framings: Vec<Framing>,
    /// Where it seemed to come from.
    pub whence: Whence<'a>,
}

/// One stretch of speech, as one listener has it.
#[derive(Debug)]
pub enum HeardQuote<'a> {
    Whole(&'a str),
    /// The words that survive, with one `None` for each run of those that do not.
    Broken(Vec<Option<&'a str>>),
    /// No word of it survives.
    Lost,
}

impl Percept<'_> {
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
            let has_slot = |shown: &&str| template::roles(shown).any(|name| name == slot);
            if self.templates.iter().any(has_slot) {
                fills.push((&**slot, &**text));
            }
        }
        let mut framings = Vec::new();
        let has_quotes = |shown: &&str| template::roles(shown).any(|name| name == "0");
        if event.prose.is_some() && self.templates.iter().any(has_quotes) {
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
            quotes: surviving(event, &self.words_by_quote, seed),
            whence: self.bearing.whence(world),
        }
    }
}

/// Those who hear less hear a subset of what others hear.
fn surviving<'a>(
    event: &Event<'a>,
    words_by_quote: &[usize],
    seed: u64,
) -> SmallVec<[HeardQuote<'a>; 1]> {
    let mut quotes = SmallVec::new();
    for (number, quote) in event.quotes.iter().enumerate() {
        let made_out = words_by_quote.get(number).copied().unwrap_or(0);
        if made_out >= quote.words {
            quotes.push(HeardQuote::Whole(quote.text));
            continue;
        } else if made_out == 0 {
            quotes.push(HeardQuote::Lost);
            continue;
        }
        let mut ranks: Vec<usize> = (0..quote.words).collect();
        fastrand::Rng::with_seed(seed.wrapping_add(number as u64)).shuffle(&mut ranks);
        let mut words = Vec::new();
        for (word, rank) in quote.text.split_ascii_whitespace().zip(ranks) {
            if rank < made_out {
                words.push(Some(word));
            } else if words.last() != Some(&None) {
                words.push(None);
            }
        }
        quotes.push(HeardQuote::Broken(words));
    }
    quotes
}
