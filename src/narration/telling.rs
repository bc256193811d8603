//! An event in words, from what was perceived of it and nothing else.

use std::borrow::Cow;

use super::directions::whence_words;
use super::languages::in_language;
use super::names::{NOBODY_KNOWN, party};
use super::prose::paragraph;
use crate::english::{and_list, capitalise};
use crate::perception::{HeardQuote, HeardWord, Label, Perceived, View};
use crate::text::template::{self, Slot};
use crate::text::{Style, signed};
use crate::world::event::{CastRole, Event};
use crate::world::{Framing, TagSubject};

/// What a verb of speaking takes in place of words that were lost.
const SOMETHING: &str = " something you cannot make out";

/// The line that everyone with one percept reads.
pub fn narrate(perceived: &Perceived) -> String {
    let render = |text: &&str| template::render(text, |name| slot(perceived, name));
    let mut text = match perceived.templates {
        [only] => render(only),
        several => paragraph(several.iter().map(render)),
    };
    text.push_str(note_of_lost_speech(perceived));
    text
}

/// What follows prose that has had speech taken out of it, unless the prose now says so itself.
fn note_of_lost_speech(perceived: &Perceived) -> &'static str {
    let is_lost = |quote: &HeardQuote| matches!(quote, HeardQuote::Lost);
    let mut is_left_out = false;
    let mut is_told = false;
    for (quote, framing) in perceived.quotes.iter().zip(&perceived.framings) {
        match framing {
            _ if !is_lost(quote) => {}
            Framing::Alone | Framing::Appended { .. } => is_left_out = true,
            Framing::Object { .. } | Framing::Tagged(_) | Framing::Embedded { .. } => {
                is_told = true
            }
        }
    }
    if !is_left_out {
        ""
    } else if !perceived.quotes.iter().all(is_lost) {
        " (You miss some of what is said.)"
    } else if is_told {
        ""
    } else {
        " (You cannot make out what is said.)"
    }
}

/// All that was understood of an event's speech, without styles, and with "..." for words that were lost or foreign.
pub fn heard_words(perceived: &Perceived) -> String {
    let mut understood = Vec::new();
    for quote in &perceived.quotes {
        match quote {
            HeardQuote::Whole(words) => understood.push(*words),
            HeardQuote::Broken(words) => understood.extend(words.iter().map(|word| match word {
                HeardWord::Understood(word) => *word,
                HeardWord::Foreign(_) | HeardWord::Gap => "...",
                HeardWord::Break(_) => "",
            })),
            HeardQuote::Lost => understood.push("..."),
        }
    }
    paragraph(understood)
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
        "words" => with_signatures(perceived, quoted(&all_speech(perceived))).into(),
        "in" => all_languages(perceived)?.into(),
        "reported" if perceived.quotes.iter().any(has_foreign_words) => {
            let words = with_signatures(perceived, quoted(&all_speech(perceived)));
            format!("something that sounds like {words}").into()
        }
        "reported" => {
            with_signatures(perceived, Style::Speech.paint(&all_speech(perceived))).into()
        }
        "direction" => whence_words(perceived.whence),
        _ => match perceived.fills.iter().find(|(slot, _)| *slot == name) {
            Some(&(_, text)) => text.into(),
            None => match name.strip_prefix(Framing::OBJECT_SLOT) {
                Some(number) => after_tag(perceived, number.parse().ok()?)?,
                None => quotation(perceived, name.parse().ok()?)?.into(),
            },
        },
    };
    Some(Slot::Text(text))
}

/// What follows the "she says" of a quotation.
fn after_tag(perceived: &Perceived, number: usize) -> Option<Cow<'static, str>> {
    match perceived.quotes.get(number)? {
        HeardQuote::Lost => Some(SOMETHING.into()),
        _ => Some(format!(" {}", language_of(perceived, number)?).into()),
    }
}

/// "in Harbour Cant", if that needs saying of one stretch of speech.
fn language_of(perceived: &Perceived, number: usize) -> Option<String> {
    let &(_, language) = perceived.languages.iter().find(|(at, _)| *at == number)?;
    Some(in_language(language))
}

/// The same for all of an event's speech at once.
fn all_languages(perceived: &Perceived) -> Option<String> {
    let mut phrases = Vec::new();
    for &(_, language) in &perceived.languages {
        let phrase = in_language(language);
        if !phrases.contains(&phrase) {
            phrases.push(phrase);
        }
    }
    (!phrases.is_empty()).then(|| and_list(&phrases))
}

fn has_foreign_words(quote: &HeardQuote) -> bool {
    let is_foreign = |word: &HeardWord| matches!(word, HeardWord::Foreign(_));
    matches!(quote, HeardQuote::Broken(words) if words.iter().any(is_foreign))
}

/// One of an emote's quotations, as it stands in the prose.
fn quotation(perceived: &Perceived, number: usize) -> Option<String> {
    let quote = perceived.quotes.get(number)?;
    let words = || with_signatures(perceived, quoted(&speech(quote)));
    let language = language_of(perceived, number);
    let glossed = || match &language {
        Some(language) => format!("{} ({language})", words()),
        None => words(),
    };
    Some(match (quote, *perceived.framings.get(number)?) {
        (HeardQuote::Lost, Framing::Alone) => String::new(),
        (HeardQuote::Lost, Framing::Object { stop, .. }) => format!("{SOMETHING}{stop}"),
        (HeardQuote::Lost, Framing::Appended { stop, .. }) => stop.to_owned(),
        (HeardQuote::Lost, Framing::Embedded { stop }) => format!("(inaudible){stop}"),
        (HeardQuote::Lost, Framing::Tagged(subject)) => capitalise(&speaker(perceived, subject)?),
        (_, Framing::Tagged(subject)) => format!("{} {}", words(), speaker(perceived, subject)?),
        (_, Framing::Object { lead, .. }) => match &language {
            Some(language) => format!(" {language}{lead}{}", words()),
            None => format!("{lead}{}", words()),
        },
        (_, Framing::Appended { lead, .. }) => format!("{lead}{}", glossed()),
        (_, Framing::Alone | Framing::Embedded { .. }) => glossed(),
    })
}

fn speaker<'a>(perceived: &Perceived<'a>, subject: TagSubject) -> Option<Cow<'a, str>> {
    match subject {
        TagSubject::Pronoun(pronoun) => Some(pronoun.into()),
        TagSubject::Author => author(perceived),
    }
}

/// Whoever wrote the event, as the reader knows them.
fn author<'a>(perceived: &Perceived<'a>) -> Option<Cow<'a, str>> {
    let mut cast = perceived.cast.iter();
    let &(_, identity) = cast.find(|(role, _)| **role == CastRole::Author)?;
    Some(party(identity).definite)
}

/// Signs each new line of some speech with its speaker.
fn with_signatures(perceived: &Perceived, speech: String) -> String {
    if speech.contains('\n')
        && let Some(author) = author(perceived)
    {
        return signed(&speech, &author, Style::Speech);
    }
    speech
}

fn all_speech<'a>(perceived: &Perceived<'a>) -> Cow<'a, str> {
    match &perceived.quotes[..] {
        [only] => speech(only),
        several => {
            let caught = several
                .iter()
                .filter(|quote| !matches!(quote, HeardQuote::Lost));
            paragraph(caught.map(speech)).into()
        }
    }
}

fn speech<'a>(quote: &HeardQuote<'a>) -> Cow<'a, str> {
    let faint = |text: &str| format!("{}{text}{}", Style::Lost.mark(), Style::Speech.mark());
    match quote {
        HeardQuote::Whole(words) => (*words).into(),
        HeardQuote::Lost => faint("...").into(),
        HeardQuote::Broken(words) => {
            let mut shown = String::new();
            let mut blanks = "";
            for word in words {
                let word: Cow<str> = match word {
                    HeardWord::Understood(word) => (*word).into(),
                    HeardWord::Foreign(sound) => faint(sound).into(),
                    HeardWord::Gap => faint("...").into(),
                    HeardWord::Break(own) => {
                        blanks = own;
                        continue;
                    }
                };
                shown.extend([blanks, &word]);
                blanks = " ";
            }
            shown.into()
        }
    }
}

fn quoted(words: &str) -> String {
    let mut text = String::with_capacity(words.len() + 4);
    text.push('"');
    text.push(Style::Speech.mark());
    // Marks within speech become single, so that nobody can seem to close the quotation early.
    if memchr::memchr2(b'"', "“".as_bytes()[0], words.as_bytes()).is_some() {
        text.push_str(&words.replace(['"', '“', '”'], "'"));
    } else {
        text.push_str(words);
    }
    text.push(Style::Plain.mark());
    text.push('"');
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
