//! An event in words, from what was perceived of it and nothing else.

use std::borrow::Cow;

use super::directions::whence_words;
use super::names::{NOBODY_KNOWN, party};
use super::prose::paragraph;
use crate::perception::{HeardQuote, Label, Perceived, View};
use crate::text::template::{self, Slot};
use crate::text::{Style, plain};
use crate::world::event::{CastRole, Event};

/// The line that everyone with one percept reads.
pub fn narrate(perceived: &Perceived) -> String {
    let render = |text: &&str| template::render(text, |name| slot(perceived, name));
    match perceived.templates {
        [only] => render(only),
        several => paragraph(several.iter().map(render)),
    }
}

/// All that was made out of an event's speech, without styles, and with "..." for each run of lost words.
pub fn heard_words(perceived: &Perceived) -> String {
    plain(&all_speech(perceived))
}

fn slot<'a>(perceived: &Perceived<'a>, name: &str) -> Option<Slot<'a>> {
    if let Some(&(role, identity)) = perceived.cast.iter().find(|(role, _)| role.slot() == name) {
        let mut party = party(identity);
        // What is "a spoon" to an onlooker is "the spoon" to whoever chose it.
        let (_, first) = perceived.cast[0];
        if *role == CastRole::Thing && matches!(first.label, Label::You) {
            party.indefinite = None;
        }
        return Some(Slot::Party(party));
    }
    let text = match name {
        // A reaction to a timer has nobody behind it, or somebody who has since gone.
        "actor" => return Some(Slot::Party(party(NOBODY_KNOWN))),
        "words" => quoted(&all_speech(perceived)).into(),
        "direction" => whence_words(perceived.whence),
        _ => match perceived.fills.iter().find(|(slot, _)| *slot == name) {
            Some(&(_, text)) => text.into(),
            None => quoted(&speech(perceived.quotes.get(name.parse::<usize>().ok()?)?)).into(),
        },
    };
    Some(Slot::Text(text))
}

fn all_speech<'a>(perceived: &Perceived<'a>) -> Cow<'a, str> {
    match &perceived.quotes[..] {
        [only] => speech(only),
        several => paragraph(several.iter().map(speech)).into(),
    }
}

fn speech<'a>(quote: &HeardQuote<'a>) -> Cow<'a, str> {
    match quote {
        HeardQuote::Whole(words) => (*words).into(),
        HeardQuote::Broken(words) => {
            let lost = format!("{}...{}", Style::Lost.mark(), Style::Speech.mark());
            paragraph(words.iter().map(|word| word.unwrap_or(&lost))).into()
        }
    }
}

fn quoted(words: &str) -> String {
    let mut text = String::with_capacity(words.len() + 4);
    text.extend(['"', Style::Speech.mark()]);
    // Marks within speech become single, so that nobody can seem to close the quotation early.
    if memchr::memchr2(b'"', "“".as_bytes()[0], words.as_bytes()).is_some() {
        text.push_str(&words.replace(['"', '“', '”'], "'"));
    } else {
        text.push_str(words);
    }
    text.extend([Style::Plain.mark(), '"']);
    text
}

impl View<'_> {
    /// An event that is in progress, if it is perceived.
    pub fn tell_of(&self, event: &Event) -> Option<String> {
        let percept = self.perceive(event)?;
        Some(narrate(&self.recount(&percept, event)))
    }

    /// A word meant for this reader about an event's cast, whatever the distance.
    pub fn confide(&self, event: &Event, template: &str) -> String {
        let percept = self.told_privately(event, template);
        narrate(&self.recount(&percept, event))
    }
}
