//! An event as one percept has it.

use std::borrow::Cow;

use super::names::{direction_words, party, someone};
use super::paragraph;
use crate::perception::{Percept, PerceptionCache, Recognition, View};
use crate::text::Style;
use crate::text::template::{self, Slot};
use crate::world::World;
use crate::world::event::Event;

/// `seed` decides which words survive, and is the same for all who hear one utterance.
pub fn narrate(
    world: &World,
    cache: &PerceptionCache,
    event: &Event,
    percept: &Percept,
    seed: u64,
) -> String {
    let quotes = heard_words(event, percept, seed);
    let quoted = |words: &str| {
        // Marks within speech become single, so that nobody can seem to close the quotation early.
        let has_marks = memchr::memchr2(b'"', "“".as_bytes()[0], words.as_bytes()).is_some();
        let words: Cow<str> = if has_marks {
            words.replace(['"', '“', '”'], "'").into()
        } else {
            words.into()
        };
        let mut text = String::with_capacity(words.len() + 4);
        text.extend(['"', Style::Speech.mark()]);
        text.push_str(&words);
        text.extend([Style::Plain.mark(), '"']);
        Slot::Text(text.into())
    };
    let slot = |name: &str| {
        if let Some(at) = event.cast.iter().position(|(role, _)| role == name) {
            let mut party = party(world, cache, event.cast[at].1, percept.cast[at]);
            // What is "a spoon" to an onlooker is "the spoon" to whoever chose it.
            if name == "thing" && percept.cast[0] == Recognition::Me {
                party.indefinite = None;
            }
            return Some(Slot::Party(party));
        }
        match name {
            "words" if quotes.len() == 1 => Some(quoted(&quotes[0])),
            "words" => Some(quoted(&paragraph(&quotes))),
            // A reaction to a timer has nobody behind it, or somebody who has since gone.
            "actor" => Some(Slot::Party(someone())),
            "direction" => Some(Slot::Text(direction_words(world, percept.bearing))),
            _ => match event.fills.iter().find(|(slot, _)| slot == name) {
                Some((_, text)) => Some(Slot::Text(Cow::Borrowed(text))),
                None => quotes
                    .get(name.parse::<usize>().ok()?)
                    .map(|words| quoted(words)),
            },
        }
    };
    match percept.templates[..] {
        [only] => template::render(only, slot),
        _ => paragraph(
            percept
                .templates
                .iter()
                .map(|template| template::render(template, slot)),
        ),
    }
}

/// Each quotation of an event with only the words that were made out. Those who hear less hear a subset
/// of what others hear, and a run of lost words is one mark.
pub fn heard_words<'e>(event: &Event<'e>, percept: &Percept, seed: u64) -> Vec<Cow<'e, str>> {
    if event.quotes.is_empty() || percept.words >= event.word_count() {
        return event.quotes.iter().map(|&quote| quote.into()).collect();
    }
    let mut ranks: Vec<usize> = (0..event.word_count()).collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut ranks);
    let mut survives = ranks.into_iter().map(|rank| rank < percept.words);
    let lost = format!("{}...{}", Style::Lost.mark(), Style::Speech.mark());
    let garble = |quote: &&str| {
        let mut words: Vec<Option<&str>> = quote
            .split_ascii_whitespace()
            .map(|word| survives.next()?.then_some(word))
            .collect();
        words.dedup_by(|a, b| a.is_none() && b.is_none());
        paragraph(words.into_iter().map(|word| word.unwrap_or(&lost))).into()
    };
    event.quotes.iter().map(garble).collect()
}

impl View<'_> {
    /// An event that is in progress, if it is perceived.
    pub fn tell_of(&self, event: &Event) -> Option<String> {
        self.perceive(event)
            .map(|percept| narrate(self.world, self.cache, event, &percept, 0))
    }

    /// A word meant for this reader about an event's cast, whatever the distance. What the actor shows
    /// is seen if the actor is.
    pub fn confide(&self, event: &Event, template: &str) -> String {
        let shown = self.sees(event.source) || self.me == event.source;
        let cast = event.cast.iter().map(|(role, id)| match &**role {
            "thing" if shown => Recognition::Named,
            "name" if *id == self.me => self.seems(*id),
            _ => self.knows(*id),
        });
        let percept = Percept {
            templates: [template].into_iter().collect(),
            cast: cast.collect(),
            ..Percept::default()
        };
        narrate(self.world, self.cache, event, &percept, 0)
    }
}
