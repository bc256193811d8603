//! What a listener understands of the words that they hear.

use smallvec::SmallVec;

use crate::world::definition::{Fluency, LanguageDef};
use crate::world::event::{Event, Quote};
use crate::world::{Id, Lexicon, Tongue, World};

/// All that language does to one percept. It is the default wherever language does nothing.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Comprehension {
    /// The listener's skill for each stretch of speech, as far as the speaker's own allows.
    skills: SmallVec<[Fluency; 8]>,
    /// The listener, if they are named in it. People know their own name in any language.
    named: Option<Id>,
    /// They are the speaker, who knows what they meant.
    is_speaker: bool,
}

/// One word of some speech, as one listener has it.
#[derive(Debug, PartialEq)]
pub enum HeardWord<'a> {
    Understood(&'a str),
    /// Only its sound.
    Foreign(String),
    /// A run of words that were not heard.
    Gap,
    /// The blanks between two words, where they begin a new line.
    Break(&'a str),
}

/// The language of some speech, as far as one listener can tell.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum HeardLanguage<'a> {
    /// With how well it is spoken, if they can judge that.
    Named(&'a str, Option<Fluency>),
    Unknown,
}

impl<'a> HeardWord<'a> {
    /// `shared` is the lesser of the listener's skill and the speaker's.
    pub(super) fn in_language(
        lexicon: Lexicon,
        word: &'a str,
        shared: Fluency,
        speakers: Fluency,
    ) -> Self {
        if lexicon.knows(word, shared) {
            Self::Understood(word)
        } else if lexicon.knows(word, speakers) {
            Self::Foreign(lexicon.foreign(word))
        } else {
            Self::Foreign(lexicon.mistaken(word))
        }
    }
}

impl<'a> HeardLanguage<'a> {
    /// The skills are those of [`HeardWord::in_language`].
    pub(super) fn of(language: &'a LanguageDef, shared: Fluency, speakers: Fluency) -> Self {
        if language.is_recognised_with(shared) {
            // Only someone who knows as much as the speaker can tell how much that is.
            Self::Named(&language.name, (shared == speakers).then_some(shared))
        } else {
            Self::Unknown
        }
    }
}

/// What limits the words of some speech that a listener understands: their own skill, or else the speaker's.
pub(super) fn shared_fluency(world: &World, listener: Id, quote: &Quote) -> Fluency {
    match quote.tongue {
        Some(tongue) => world.fluency(listener, &tongue.language).min(tongue.skill),
        None => Fluency::FULL,
    }
}

impl Comprehension {
    /// `skills` are from the sums for each stretch of the event's speech.
    pub(super) fn new(event: &Event, me: Id, skills: SmallVec<[Fluency; 8]>) -> Self {
        if skills.iter().all(|&skill| skill == Fluency::FULL) {
            return Self::default();
        }
        let is_named = event.quotes.named().any(|id| id == me);
        Self {
            skills,
            named: is_named.then_some(me),
            is_speaker: me == event.source || event.teller == Some(me),
        }
    }

    fn skill(&self, number: usize) -> Fluency {
        self.skills.get(number).copied().unwrap_or(Fluency::FULL)
    }

    /// Whether every word of that stretch is sure to be understood.
    pub(super) fn is_whole(&self, number: usize) -> bool {
        self.is_speaker || self.skill(number) == Fluency::FULL
    }

    /// What is made of the word at a position in one stretch, once it has been heard.
    pub(super) fn word<'a>(
        &self,
        world: &World,
        tongue: &Tongue,
        number: usize,
        (at, word): (usize, &'a str),
    ) -> HeardWord<'a> {
        let lexicon = world.lexicon(&tongue.language);
        let is_own_name = self
            .named
            .is_some_and(|me| tongue.names.contains(&(at, me)));
        if is_own_name {
            HeardWord::Understood(word)
        } else {
            HeardWord::in_language(lexicon, word, self.skill(number), tongue.skill)
        }
    }

    /// Whether the language of that stretch goes without saying.
    pub(super) fn is_unremarkable(&self, tongue: &Tongue, number: usize) -> bool {
        tongue.language.common && self.skill(number) == Fluency::FULL
    }

    pub(super) fn language<'a>(&self, tongue: &'a Tongue, number: usize) -> HeardLanguage<'a> {
        HeardLanguage::of(&tongue.language, self.skill(number), tongue.skill)
    }
}

/// The words of some speech that would be understood if all were heard, with `None` for each of the rest.
pub fn understood_words<'a>(
    world: &World,
    listener: Id,
    quote: &Quote<'a>,
) -> Vec<Option<&'a str>> {
    let skill = shared_fluency(world, listener, quote);
    let lexicon = quote.tongue.map(|tongue| world.lexicon(&tongue.language));
    let is_known = |word: &str| lexicon.is_none_or(|lexicon| lexicon.knows(word, skill));
    let words = quote.text.split_ascii_whitespace();
    words.map(|word| is_known(word).then_some(word)).collect()
}
