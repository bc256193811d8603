//! What a storyteller lays over the world for a while.

use super::Millis;
use super::definition::Key;

/// One passing change to a room, an area, a place or a creature.
#[derive(Debug, Clone, PartialEq)]
pub struct Passing {
    /// What it changes.
    pub aspect: Aspect,
    /// What a look shows of it. It may be empty.
    pub text: String,
    /// What is told when it ends. It may be empty.
    pub ending: String,
    /// `None` lasts until it is cleared.
    pub until: Option<Millis>,
    /// Who set it.
    pub teller: Key,
    /// What its readers may know them as.
    pub byline: String,
    /// The only players who read of it. `None` is everyone.
    pub readers: Option<Vec<Key>>,
}

/// What a passing change is a change to.
#[derive(Debug, Clone, PartialEq)]
pub enum Aspect {
    /// How it looks, beside what its builder wrote or in place of that.
    Description { replaces: bool },
    /// The light, the weather or another effect. Without a state it is only words.
    Effect { id: String, state: Option<String> },
    /// That it is there at all: an extra goes when this ends.
    Presence,
}

impl Aspect {
    /// What a storyteller calls it.
    pub fn name(&self) -> &str {
        match self {
            Self::Description { .. } => "description",
            Self::Effect { id, .. } => id,
            Self::Presence => "extra",
        }
    }
}

impl Passing {
    /// Whether it takes the place of an earlier one. What is set for a few never displaces anyone else's.
    pub fn supersedes(&self, earlier: &Self) -> bool {
        let is_same_story = match (&self.readers, &earlier.readers) {
            (None, None) => true,
            _ => self.teller == earlier.teller,
        };
        is_same_story && self.aspect.name() == earlier.aspect.name()
    }

    /// The state that it puts an effect in.
    pub fn state_of(&self, effect: &str) -> Option<&str> {
        match &self.aspect {
            Aspect::Effect { id, state } if id == effect => state.as_deref(),
            _ => None,
        }
    }

    pub fn sets_state(&self) -> bool {
        matches!(self.aspect, Aspect::Effect { state: Some(_), .. })
    }
}
