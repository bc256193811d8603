//! What someone makes of a page: by light, by where they stand, by language and by blocks.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::comprehension::{HeardLanguage, HeardWord};
use super::passage::Passage;
use super::reckoning::{Arrival, CLEAR};
use super::spot::Spot;
use super::view::View;
use crate::grammar::Prep;
use crate::world::definition::{Fluency, Key, LanguageDef, Sense};
use crate::world::event::{Event, Part};
use crate::world::{Id, Ink, World, WrittenPassage};

/// The decibels of writing to one who is not holding it: half the words to whoever is next to its reader.
const SCRIPT: i32 = 10;

/// What standing behind its reader adds.
const FROM_BEHIND: i32 = 10;

/// How much of a page is made out, in decibels above nothing.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Legibility(i32);

impl Legibility {
    pub const WHOLE: Self = Self(CLEAR);

    /// The same words are missed each time, so that looking again does not help.
    fn keeps(self, word: &str, position: usize) -> bool {
        FxBuildHasher.hash_one((word, position)) % (CLEAR as u64) < self.0 as u64
    }
}

/// One passage, as one reader has it.
pub struct ReadPassage<'a> {
    /// Who truly wrote it, for reports. A builder's text has nobody.
    pub author: Option<&'a Key>,
    /// The reader wrote it themself.
    pub is_own: bool,
    /// What they make of it.
    pub ink: ReadInk<'a>,
}

/// A mark on a page, without what its reader missed.
pub enum ReadInk<'a> {
    Words {
        /// The words of each line.
        lines: Vec<Vec<HeardWord<'a>>>,
        /// `None` if it goes without saying.
        language: Option<HeardLanguage<'a>>,
    },
    Signature {
        /// `None` if it was missed.
        name: Option<&'a str>,
        /// It is that person's own hand.
        is_genuine: bool,
    },
    CrossedOut,
}

/// Those who catch something of what one person reads or writes, with how much.
pub fn onlookers(view: &View) -> Vec<(Id, Legibility)> {
    let world = view.world();
    let reader = view.me;
    let mut found = Vec::new();
    for &other in &world.room(view.room).people {
        let link = world.link_between(other, reader);
        let could_see = link.is_some() || world.attention(other) == Some(reader);
        if !could_see || other == reader || !world.is_player(other) || world.blocked(other, reader)
        {
            continue;
        }
        let is_behind = world[other].parent() == Some(reader)
            && world[other].family() == Some(Prep::Behind.family());
        let strength = SCRIPT + if is_behind { FROM_BEHIND } else { 0 };
        let event = Event::new(reader, Part::new(Sense::Sight, strength, ""));
        let arrival = Arrival {
            event: &event,
            source: &Spot::of(world, reader),
            passage: &Passage::SameRoom,
            trails: &[],
            din: None,
        };
        let theirs = View::of(world, view.cache(), other);
        if let Some(sum) = arrival.reckon(theirs.eye(), &event.part, &Sense::Sight)
            && sum.clarity() > 0
        {
            found.push((other, Legibility(sum.clarity())));
        }
    }
    found
}

/// What a builder wrote on one page of a thing.
pub fn read_authored(
    world: &World,
    reader: Id,
    thing: Id,
    page: u16,
    legibility: Legibility,
) -> Option<ReadPassage<'_>> {
    let writable = world.writable(thing)?;
    let text = writable.text.get(usize::from(page).checked_sub(1)?)?;
    let language = writable.language.as_deref().map(|id| (id, Fluency::FULL));
    Some(ReadPassage {
        author: None,
        is_own: false,
        ink: read_words(world, reader, text, language, legibility),
    })
}

/// What players wrote. That which a block stops leaves no trace.
pub fn read_passages<'a>(
    world: &'a World,
    reader: Id,
    passages: &'a [WrittenPassage],
    legibility: Legibility,
) -> Vec<ReadPassage<'a>> {
    let is_signature = |passage: &WrittenPassage| matches!(passage.ink, Ink::Signature { .. });
    let mut read = Vec::new();
    for run in passages.split_inclusive(is_signature) {
        if run
            .last()
            .is_some_and(|last| is_signed_by_the_blocked(world, reader, last))
        {
            continue;
        }
        for passage in run {
            if !world.was_blocked_when_written(reader, &passage.author) {
                read.push(read_passage(world, reader, passage, legibility));
            }
        }
    }
    read
}

/// All that stands over such a signature goes, whoever wrote it and when, so its going tells nothing new.
fn is_signed_by_the_blocked(world: &World, reader: Id, passage: &WrittenPassage) -> bool {
    let Ink::Signature {
        is_genuine: true, ..
    } = passage.ink
    else {
        return false;
    };
    let signer = world.cast().get(&passage.author.by);
    signer.is_some_and(|signer| world.has_blocked_by_name(reader, signer))
}

fn read_passage<'a>(
    world: &'a World,
    reader: Id,
    passage: &'a WrittenPassage,
    legibility: Legibility,
) -> ReadPassage<'a> {
    let is_own = passage.author.by == world[reader].key;
    let ink = match &passage.ink {
        Ink::Words { text, language } => {
            let language = language.as_ref().map(|(id, skill)| (id.as_str(), *skill));
            let mut ink = read_words(world, reader, text, language, legibility);
            // People know what they meant, however badly they put it.
            if is_own && let ReadInk::Words { lines, .. } = &mut ink {
                *lines = words_of(text, legibility, HeardWord::Understood);
            }
            ink
        }
        Ink::Signature { name, is_genuine } => ReadInk::Signature {
            name: legibility.keeps(name, 0).then_some(name),
            is_genuine: *is_genuine && legibility == Legibility::WHOLE,
        },
        Ink::CrossedOut => ReadInk::CrossedOut,
    };
    ReadPassage {
        author: Some(&passage.author.by),
        is_own,
        ink,
    }
}

/// `language` is its id, with the writer's skill.
fn read_words<'a>(
    world: &'a World,
    reader: Id,
    text: &'a str,
    language: Option<(&str, Fluency)>,
    legibility: Legibility,
) -> ReadInk<'a> {
    let languages = &world.library().languages.all;
    let Some((id, writers_skill)) = language.filter(|_| !languages.is_empty()) else {
        return ReadInk::Words {
            lines: words_of(text, legibility, HeardWord::Understood),
            language: None,
        };
    };
    let is_it = |language: &&LanguageDef| language.id == id || language.was.as_deref() == Some(id);
    let Some(language) = languages.iter().map(|language| &**language).find(is_it) else {
        // The world has lost the language, and nobody can read it.
        return ReadInk::Words {
            lines: vec![vec![HeardWord::Gap]],
            language: Some(HeardLanguage::Unknown),
        };
    };
    let skill = world.fluency(reader, language).min(writers_skill);
    let lexicon = world.lexicon(language);
    let lines = words_of(text, legibility, |word| {
        HeardWord::in_language(lexicon, word, skill, writers_skill)
    });
    let is_unremarkable = language.common && skill == Fluency::FULL;
    ReadInk::Words {
        lines,
        language: (!is_unremarkable).then(|| HeardLanguage::of(language, skill, writers_skill)),
    }
}

fn words_of<'a>(
    text: &'a str,
    legibility: Legibility,
    understand: impl Fn(&'a str) -> HeardWord<'a>,
) -> Vec<Vec<HeardWord<'a>>> {
    let mut lines = Vec::new();
    for line in text.split('\n') {
        let mut words = Vec::new();
        for (position, word) in line.split(' ').enumerate() {
            if word.is_empty() {
                words.push(HeardWord::Understood(word));
            } else if legibility.keeps(word, position) {
                words.push(understand(word));
            } else if words.last() != Some(&HeardWord::Gap) {
                words.push(HeardWord::Gap);
            }
        }
        lines.push(words);
    }
    lines
}
