//! What someone says or poses.

use std::sync::Arc;

use super::acquaintance::GivenName;
use crate::world::Id;
use crate::world::definition::{Fluency, LanguageDef, Manner};

/// The verb of speaking.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Voice {
    Whisper,
    Say,
    /// A question that is reported and not quoted: "asks Bob about the wreck".
    Enquire,
    Sing,
    Shout,
    Scream,
}

/// A language, as one speaker uses it for one stretch of speech.
#[derive(Debug, Clone)]
pub struct Tongue {
    /// Which language.
    pub language: Arc<LanguageDef>,
    /// The speaker's skill in it.
    pub skill: Fluency,
    /// The position of each word that is part of a character's name, with whose it is.
    pub names: Vec<(usize, Id)>,
}

/// Words spoken aloud.
#[derive(Debug, Clone)]
pub struct Speech {
    /// The verb of speaking.
    pub voice: Voice,
    /// How it is said.
    pub adverb: Option<String>,
    /// Whom it is addressed to.
    pub listener: Option<Id>,
    /// What is said.
    pub words: String,
    /// The language that it is in. `None` is the speaker's usual one, if the world has any.
    pub tongue: Option<Tongue>,
}

/// A name, given aloud.
#[derive(Debug, Clone)]
pub struct Introduction {
    /// What is said, which ends with the name.
    pub speech: Speech,
    /// Whose name it is said to be.
    pub subject: Id,
    /// The name.
    pub name: GivenName,
}

/// A player's own prose.
#[derive(Debug, Clone)]
pub struct Emote {
    /// The prose, with the player's brackets escaped. Its slots are `name`, `r0`, `r1`... and `0`, `1`...
    pub template: String,
    /// Those whom it names, for `r0` and on.
    pub cast: Vec<Id>,
    /// What is said in it, for `0` and on.
    pub quotes: Vec<Quotation>,
    /// Whether it is kept to the table, or played up.
    pub manner: Manner,
    /// The words marked as names that named nothing here.
    pub unknown_names: Vec<String>,
    /// Whether the prose has the author's own "he" or "she" in it.
    pub has_own_pronoun: bool,
    /// The first quotation that has only a quiet verb in an earlier sentence to go by, and so is louder than that.
    pub raised_voice: Option<usize>,
}

/// One stretch of speech in an emote.
#[derive(Debug, Clone)]
pub struct Quotation {
    /// What is said.
    pub words: String,
    /// The verb of speaking in its sentence.
    pub voice: Voice,
    /// In decibels.
    pub loudness: i32,
    /// Whom it is addressed to.
    pub listener: Option<Id>,
    /// How it sits in its sentence.
    pub framing: Framing,
    /// The language that it is in. `None` is the speaker's usual one, if the world has any.
    pub tongue: Option<Tongue>,
    /// Whether the author's own prose says which language that is.
    pub prose_names_language: bool,
}

/// How a quotation sits in its sentence, which decides what is left when no word of it is made out.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Framing {
    /// It is a sentence of its own, and can be left out.
    Alone,
    /// It is the object of a verb of speaking, and can become "something".
    Object {
        /// What comes between the prose and the opening mark.
        lead: &'static str,
        /// The punctuation that the sentence needs in place of the quotation's own.
        stop: &'static str,
    },
    /// It opens its sentence, and "she says" follows, which can become "She says something". The subject has been
    /// taken out of the prose, and the place for the "something" is the slot [`Framing::OBJECT_SLOT`] and its number.
    Tagged(TagSubject),
    /// It follows a comma in a sentence that is whole without it.
    Appended {
        /// What comes between the prose and the opening mark.
        lead: &'static str,
        /// The punctuation that the sentence needs in place of the quotation's own.
        stop: &'static str,
    },
    /// The sentence needs something where it stands.
    Embedded {
        /// The punctuation that the sentence needs in place of the quotation's own.
        stop: &'static str,
    },
}

impl Framing {
    /// How the name of a tag's slot begins.
    pub const OBJECT_SLOT: &str = "said";
}

/// Who speaks in the "she says" that follows a quotation.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum TagSubject {
    /// "he", "she" or "they".
    Pronoun(&'static str),
    /// The author, as each reader knows them.
    Author,
}
