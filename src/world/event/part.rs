//! What there is to perceive of an event in each sense, and the ways to tell of it.

use std::borrow::Cow;

use super::strength::decibels;
use crate::world::definition::{EventDef, Notice, Sense, Variant};

/// The timbre of speech, laughter and the din of a crowd.
pub const VOICE: &str = "voice";

/// The timbre of someone who comes or goes.
pub const FOOTSTEPS: &str = "footsteps";

/// The timbre of a door that moves.
pub const DOOR: &str = "door";

/// An event in one sense; or several parts, whose summary shows only to those who perceive them all.
#[derive(Debug, Clone)]
pub struct Part<'a> {
    /// `None` for one that is only the sum of its parts.
    pub sense: Option<Sense>,
    /// Decibels at the source.
    pub strength: i32,
    /// What kind of sound it is, for whatever absorbs that kind.
    pub timbre: Option<&'a str>,
    /// It is seen in the dark.
    pub glows: bool,
    /// It is the sound of the event's words.
    pub is_speech: bool,
    /// It shows only if no earlier part does.
    pub is_fallback: bool,
    /// The first that fits the observer is used.
    pub wordings: Vec<Wording<'a>>,
    /// What it is made of. A builder's parts nest no deeper than the brackets of a world file may.
    pub parts: Vec<Part<'a>>,
}

/// One way to tell of a part.
#[derive(Debug, Clone)]
pub struct Wording<'a> {
    /// Whom it is for.
    pub when: When<'a>,
    /// What they read.
    pub template: Cow<'a, str>,
}

/// The observers whom a wording fits.
#[derive(Debug, Clone, Copy)]
pub enum When<'a> {
    Always,
    /// The observer cannot see the source.
    Unseen,
    /// No word is made out.
    Wordless,
    UnseenAndWordless,
    /// The observer is the target.
    Target,
    /// The observer is the source.
    Source,
    /// The observer sees the source, and knows who it is.
    Recognised,
    Authored(&'a Variant),
}

impl<'a> Part<'a> {
    pub fn new(sense: Sense, strength: i32, template: impl Into<Cow<'a, str>>) -> Self {
        Self {
            sense: Some(sense),
            strength,
            ..Self::all(template, Vec::new())
        }
    }

    pub fn seen(notice: Notice, template: impl Into<Cow<'a, str>>) -> Self {
        Self::new(Sense::Sight, notice.strength(), template)
    }

    /// The sound of a voice, unless it is given another timbre.
    pub fn heard(sons: f32, template: impl Into<Cow<'a, str>>) -> Self {
        Self::new(Sense::Sound, decibels(sons), template).of_timbre(VOICE)
    }

    pub fn of_timbre(mut self, timbre: &'a str) -> Self {
        self.timbre = Some(timbre);
        self
    }

    pub fn all(summary: impl Into<Cow<'a, str>>, parts: Vec<Self>) -> Self {
        Self::sum_of(parts).but(When::Always, summary)
    }

    /// One with no wording of its own.
    fn sum_of(parts: Vec<Self>) -> Self {
        Self {
            sense: None,
            strength: 0,
            timbre: None,
            glows: false,
            is_speech: false,
            is_fallback: false,
            wordings: Vec::new(),
            parts,
        }
    }

    /// This part, or `other` for those who miss it.
    pub fn or(self, mut other: Self) -> Self {
        other.is_fallback = true;
        Self::sum_of(vec![self, other])
    }

    /// Adds a wording that is tried before those that it has.
    pub fn but(mut self, when: When<'a>, template: impl Into<Cow<'a, str>>) -> Self {
        self.wordings.insert(
            0,
            Wording {
                when,
                template: template.into(),
            },
        );
        self
    }

    /// Cuts it down to one sense. Returns whether any of it is left.
    pub fn keep_only(&mut self, sense: &Sense) -> bool {
        let count = self.parts.len();
        self.parts.retain_mut(|inner| inner.keep_only(sense));
        if self.sense.as_ref() != Some(sense) {
            self.sense = None;
            if self.parts.len() < count {
                self.wordings.clear();
            }
        }
        self.sense.is_some() || !self.parts.is_empty()
    }

    pub fn authored(def: &'a EventDef) -> Self {
        let variants = def
            .variants
            .iter()
            .map(|variant| (When::Authored(variant), &variant.text));
        let plain = (!def.text.is_empty()).then_some((When::Always, &def.text));
        let wordings = variants
            .chain(plain)
            .map(|(when, text)| Wording {
                when,
                template: text.into(),
            })
            .collect();
        Self {
            sense: def.sense(),
            strength: def.strength(),
            timbre: def.timbre.as_deref(),
            glows: def.glows,
            is_speech: false,
            is_fallback: false,
            wordings,
            parts: def.parts.iter().map(Self::authored).collect(),
        }
    }
}
