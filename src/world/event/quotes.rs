//! What is said in an event.

use std::ops::Deref;

use crate::world::definition::Fluency;
use crate::world::{Id, Quotation, Tongue};

/// One stretch of speech in an event.
#[derive(Debug, Clone, Copy)]
pub struct Quote<'a> {
    /// What is said.
    pub text: &'a str,
    /// How many words that is.
    pub words: usize,
    /// In an emote each has its own loudness and listener. Any other has those of its event.
    pub posed: Option<&'a Quotation>,
    /// Its language, in a world that has any.
    pub tongue: Option<&'a Tongue>,
}

impl<'a> Quote<'a> {
    fn new(text: &'a str, tongue: Option<&'a Tongue>, posed: Option<&'a Quotation>) -> Self {
        Self {
            text,
            words: text.split_ascii_whitespace().count(),
            posed,
            tongue,
        }
    }

    /// Whom it is addressed to, apart from its event's target.
    pub fn listener(&self) -> Option<Id> {
        self.posed?.listener
    }
}

/// The stretches of speech in an event.
#[derive(Debug, Clone, Default)]
pub struct Quotes<'a> {
    stretches: Vec<Quote<'a>>,
    /// How many they have in all.
    pub(super) words: usize,
}

impl<'a> Quotes<'a> {
    fn new(stretches: Vec<Quote<'a>>) -> Self {
        Self {
            words: stretches.iter().map(|quote| quote.words).sum(),
            stretches,
        }
    }

    pub fn posed(quotations: &'a [Quotation]) -> Self {
        let quote = |quotation: &'a Quotation| {
            Quote::new(&quotation.words, quotation.tongue.as_ref(), Some(quotation))
        };
        Self::new(quotations.iter().map(quote).collect())
    }

    /// One stretch, as loud as its event.
    pub fn spoken(text: &'a str, tongue: Option<&'a Tongue>) -> Self {
        Self::new(vec![Quote::new(text, tongue, None)])
    }

    /// The characters whose names are spoken in some language. They may since have gone.
    pub fn named(&self) -> impl Iterator<Item = Id> {
        let tongues = self.stretches.iter().filter_map(|quote| quote.tongue);
        tongues.flat_map(|tongue| &tongue.names).map(|&(_, id)| id)
    }

    /// Whether listeners who are alike in all else may understand it differently. Those with an unusual skill in the
    /// common language are never taken to be alike.
    pub fn divide_listeners(&self) -> bool {
        let mut tongues = self.stretches.iter().filter_map(|quote| quote.tongue);
        tongues.any(|tongue| {
            !tongue.language.common
                || tongue.skill.min(tongue.language.starting_skill()) < Fluency::FULL
        })
    }
}

impl<'a> Deref for Quotes<'a> {
    type Target = [Quote<'a>];

    fn deref(&self) -> &[Quote<'a>] {
        &self.stretches
    }
}
