//! What is saved of languages.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::defaults::is_default;
use crate::world::definition::Fluency;
use crate::world::{Millis, Repertoire};

/// The key of each language's words, by its id.
#[derive(Default, Serialize, Deserialize)]
pub(in crate::world::saved) struct SavedLexicons(pub BTreeMap<String, u64>);

/// A [`Repertoire`] as it is written.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SavedRepertoire<'a> {
    #[serde(skip_serializing_if = "is_default")]
    skills: Cow<'a, BTreeMap<String, Fluency>>,
    #[serde(skip_serializing_if = "is_default")]
    chosen: Cow<'a, BTreeSet<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    speaking: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "is_default")]
    next_lesson: Millis,
}

impl<'a> From<&'a Repertoire> for SavedRepertoire<'a> {
    fn from(live: &'a Repertoire) -> Self {
        let Repertoire {
            skills,
            chosen,
            speaking,
            next_lesson,
        } = live;
        Self {
            skills: Cow::Borrowed(skills),
            chosen: Cow::Borrowed(chosen),
            speaking: speaking.as_deref().map(Cow::Borrowed),
            next_lesson: *next_lesson,
        }
    }
}

impl From<SavedRepertoire<'_>> for Repertoire {
    fn from(saved: SavedRepertoire) -> Self {
        Self {
            skills: saved.skills.into_owned(),
            chosen: saved.chosen.into_owned(),
            speaking: saved.speaking.map(Cow::into_owned),
            next_lesson: saved.next_lesson,
        }
    }
}
