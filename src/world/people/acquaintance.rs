//! What one character knows to call others by.

use std::sync::Arc;

use crate::english::{Noun, fold, ordinal};
use crate::world::Millis;
use crate::world::definition::Key;

/// The most people and figures that one character has names for.
pub const MOST_ACQUAINTANCES: usize = 500;

/// What a name is attached to. Nothing here leads from one of a person's looks to another.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Semblance {
    /// Someone's own face.
    Face(Key),
    /// Someone in a disguise, with how they look in it.
    Disguise(Key, String),
    /// Whoever has this look with their face hidden. Were it only one wearer, handing round a mask would find them.
    Mask(String),
}

/// A name that is only words: one that is false, that was given from behind a mask, or that its user made up.
#[derive(Debug, Clone, PartialEq)]
pub struct Nickname {
    text: String,
    /// How many others its user already called so.
    namesakes: usize,
    is_of_figure: bool,
    noun: Arc<Noun>,
}

impl Nickname {
    /// "John", "the Tall One". A name heard for a mask is told as what the figure is called, so as not to pass for a face.
    pub(in crate::world) fn new(text: &str, namesakes: usize, is_of_figure: bool) -> Self {
        let (article, bare) = match text.split_once(' ') {
            Some((first, rest)) if ["the", "a", "an"].contains(&&*first.to_lowercase()) => {
                ("the", rest)
            }
            _ => ("", text),
        };
        let (article, name) = if is_of_figure {
            ("the", format!("figure called {text}"))
        } else {
            (article, bare.to_owned())
        };
        let (article, name) = match namesakes {
            0 => (article, name),
            1 => ("the", format!("other {name}")),
            more => ("the", format!("{} {name}", ordinal(more + 1))),
        };
        let noun = Noun::with(&name, Some(article.to_owned()), None, Vec::new());
        Self {
            text: text.to_owned(),
            namesakes,
            is_of_figure,
            noun: Arc::new(noun),
        }
    }

    /// As it was given.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(in crate::world) fn namesakes(&self) -> usize {
        self.namesakes
    }

    pub(in crate::world) fn is_of_figure(&self) -> bool {
        self.is_of_figure
    }

    /// As it stands in prose.
    pub fn noun(&self) -> &Arc<Noun> {
        &self.noun
    }

    /// Whether it is this name, whatever the letter case or accents.
    pub fn is(&self, text: &str) -> bool {
        fold(&self.text) == fold(text)
    }
}

/// The name that an introduction left.
#[derive(Debug, Clone, PartialEq)]
pub enum HeardName {
    /// Whatever the character is truly called, now or later.
    True,
    Words(Nickname),
}

/// All that one character has to call one face or figure by.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Acquaintance {
    /// From an introduction.
    pub heard: Option<HeardName>,
    /// That came from someone else's mouth, and gives way to their own word.
    pub is_hearsay: bool,
    /// The observer's own, which comes before any other.
    pub label: Option<Nickname>,
    /// How they looked at the time: "a tall woman".
    pub seen_as: String,
    /// When they were last named.
    pub since: Millis,
}

impl Acquaintance {
    /// What they are called, unless it is their true name.
    pub fn nickname(&self) -> Option<&Nickname> {
        self.nicknames().next()
    }

    /// Each that they answer to, the one that is shown first.
    pub fn nicknames(&self) -> impl Iterator<Item = &Nickname> {
        let heard = match &self.heard {
            Some(HeardName::Words(nickname)) => Some(nickname),
            Some(HeardName::True) | None => None,
        };
        self.label.iter().chain(heard)
    }

    pub fn has_true_name(&self) -> bool {
        self.heard == Some(HeardName::True)
    }
}

/// The name that an introduction gives.
#[derive(Debug, Clone, PartialEq)]
pub struct GivenName {
    /// As it is spoken.
    pub text: String,
    /// It is the true name of whoever is introduced, and the speaker knows it.
    pub is_true: bool,
}
