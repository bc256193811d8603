//! What players have put on a thing, within its record.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::defaults::is_default;
use crate::english::Noun;
use crate::world::{Authorship, Handiwork, Seal};

/// A [`Handiwork`] as it is written.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SavedHandiwork<'a> {
    #[serde(skip_serializing_if = "is_default")]
    volume: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "is_default")]
    last_page: u16,
    #[serde(skip_serializing_if = "is_default")]
    seal: Option<Seal>,
    #[serde(skip_serializing_if = "is_default")]
    pinned: Option<Authorship>,
    #[serde(skip_serializing_if = "is_default")]
    name: Option<(Cow<'a, str>, Authorship)>,
    #[serde(skip_serializing_if = "is_default")]
    description: Cow<'a, Option<(String, Authorship)>>,
}

impl<'a> From<&'a Handiwork> for SavedHandiwork<'a> {
    fn from(live: &'a Handiwork) -> Self {
        let Handiwork {
            volume,
            last_page,
            seal,
            pinned,
            name,
            description,
        } = live;
        Self {
            volume: volume.as_deref().map(Cow::Borrowed),
            last_page: *last_page,
            seal: seal.clone(),
            pinned: pinned.clone(),
            name: name
                .as_ref()
                .map(|(name, author)| (name.text().into(), author.clone())),
            description: Cow::Borrowed(description),
        }
    }
}

impl From<SavedHandiwork<'_>> for Handiwork {
    fn from(saved: SavedHandiwork) -> Self {
        Self {
            volume: saved.volume.map(Cow::into_owned),
            last_page: saved.last_page,
            seal: saved.seal,
            pinned: saved.pinned,
            name: saved.name.map(|(name, author)| (Noun::new(&name), author)),
            description: saved.description.into_owned(),
        }
    }
}
