//! The languages that a world declares.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// The most languages in one world.
pub const MOST_LANGUAGES: usize = 100;

/// Skill in a language: the share of its words that someone knows, out of a hundred.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "u8", into = "u8")]
pub struct Fluency(u8);

impl Fluency {
    pub const NONE: Self = Self(0);
    pub const FULL: Self = Self(100);

    pub fn percent(self) -> u8 {
        self.0
    }

    pub(crate) fn plus(self, gain: Self) -> Self {
        Self::from(self.0 + gain.0)
    }
}

impl From<u8> for Fluency {
    fn from(percent: u8) -> Self {
        Self(percent).min(Self::FULL)
    }
}

impl From<Fluency> for u8 {
    fn from(fluency: Fluency) -> Self {
        fluency.0
    }
}

impl fmt::Display for Fluency {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// One language.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LanguageDef {
    /// What skills in it are saved under.
    pub id: String,
    /// The id that it had before.
    pub was: Option<String>,
    /// As it follows "says in": "Harbour Cant", "the Old Speech".
    pub name: String,
    /// What `languages` says of it.
    pub description: String,
    /// It is what people speak unless they choose another.
    pub common: bool,
    /// What everyone starts with. `None` is all of the common language, and nothing of any other.
    pub skill: Option<Fluency>,
    /// What a player gets by choosing it. It cannot be chosen if that is no more than they start with.
    pub choose: Fluency,
    /// What one lesson from another player adds.
    pub lesson: Fluency,
    /// Those who know none of it cannot tell which language it is.
    pub obscure: bool,
    /// What its words are made from.
    pub sounds: Syllables,
}

impl Default for LanguageDef {
    fn default() -> Self {
        Self {
            id: String::new(),
            was: None,
            name: String::new(),
            description: String::new(),
            common: false,
            skill: None,
            choose: Fluency::NONE,
            lesson: Fluency(5),
            obscure: false,
            sounds: Syllables::default(),
        }
    }
}

impl LanguageDef {
    pub fn starting_skill(&self) -> Fluency {
        match self.skill {
            Some(skill) => skill,
            None if self.common => Fluency::FULL,
            None => Fluency::NONE,
        }
    }

    /// Whether someone with that skill can tell it by its sound.
    pub(crate) fn is_recognised_with(&self, skill: Fluency) -> bool {
        !self.obscure || skill > Fluency::NONE
    }
}

/// The pieces of foreign words. For a list that is empty, the game picks some.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Syllables {
    /// What a syllable begins with.
    pub starts: Vec<String>,
    /// What follows that.
    pub vowels: Vec<String>,
    /// What half of all words end with.
    pub ends: Vec<String>,
}

/// All of a world's languages.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Languages {
    /// The common one comes first.
    pub all: Vec<Arc<LanguageDef>>,
    /// How many each player may choose.
    pub choices: usize,
}

impl Languages {
    /// `None` in a world that declares no language.
    pub fn common(&self) -> Option<&Arc<LanguageDef>> {
        self.all.first()
    }

    pub fn get(&self, id: &str) -> Option<&Arc<LanguageDef>> {
        self.all.iter().find(|language| language.id == id)
    }
}
