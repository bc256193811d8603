//! What is left of an event once all that was not perceived is taken out. Narration gets nothing else.

use smallvec::SmallVec;

use super::cache::PerceptionCache;
use super::label::Identity;
use super::passage::Whence;
use super::percept::Percept;
use crate::text::template;
use crate::world::World;
use crate::world::event::{CastRole, Event};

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
    /// Where it seemed to come from.
    pub whence: Whence<'a>,
}

/// One stretch of speech, as one listener has it.
#[derive(Debug)]
pub enum HeardQuote<'a> {
    Whole(&'a str),
    /// The words that survive, with one `None` for each run of those that do not.
    Broken(Vec<Option<&'a str>>),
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
        Perceived {
            templates: &self.templates,
            cast,
            fills,
            quotes: surviving(event, self.words, seed),
            whence: self.bearing.whence(world),
        }
    }
}

/// Those who hear less hear a subset of what others hear.
fn surviving<'a>(event: &Event<'a>, made_out: usize, seed: u64) -> SmallVec<[HeardQuote<'a>; 1]> {
    if made_out >= event.word_count() {
        return event
            .quotes
            .iter()
            .map(|quote| HeardQuote::Whole(quote))
            .collect();
    }
    let mut ranks: Vec<usize> = (0..event.word_count()).collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut ranks);
    let mut ranks = ranks.into_iter();
    let mut quotes = SmallVec::new();
    for quote in event.quotes.iter() {
        let mut words = Vec::new();
        for (word, rank) in quote.split_ascii_whitespace().zip(&mut ranks) {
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
