//! What a storyteller has set, within the record of what it is set on.

use serde::{Deserialize, Serialize};

use crate::world::definition::Key;
use crate::world::{Aspect, Millis, Passing};

/// A [`Passing`] as it is written.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedPassing {
    aspect: SavedAspect,
    text: String,
    ending: String,
    until: Option<Millis>,
    teller: String,
    byline: String,
    readers: Option<Vec<String>>,
}

/// An [`Aspect`] as it is written.
#[derive(Serialize, Deserialize)]
enum SavedAspect {
    Description { replaces: bool },
    Effect { id: String, state: Option<String> },
    Presence,
}

impl From<Passing> for SavedPassing {
    fn from(live: Passing) -> Self {
        Self {
            aspect: match live.aspect {
                Aspect::Description { replaces } => SavedAspect::Description { replaces },
                Aspect::Effect { id, state } => SavedAspect::Effect { id, state },
                Aspect::Presence => SavedAspect::Presence,
            },
            text: live.text,
            ending: live.ending,
            until: live.until,
            teller: live.teller.to_string(),
            byline: live.byline,
            readers: live
                .readers
                .map(|keys| keys.iter().map(Key::to_string).collect()),
        }
    }
}

impl From<SavedPassing> for Passing {
    fn from(saved: SavedPassing) -> Self {
        Self {
            aspect: match saved.aspect {
                SavedAspect::Description { replaces } => Aspect::Description { replaces },
                SavedAspect::Effect { id, state } => Aspect::Effect { id, state },
                SavedAspect::Presence => Aspect::Presence,
            },
            text: saved.text,
            ending: saved.ending,
            until: saved.until,
            teller: saved.teller.into(),
            byline: saved.byline,
            readers: saved
                .readers
                .map(|keys| keys.into_iter().map(Key::from).collect()),
        }
    }
}
