//! The names that a character has for others, as they are written.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::defaults::is_default;
use crate::world::definition::Key;
use crate::world::people::Leaf;
use crate::world::{Acquaintance, Acquaintances, HeardName, Millis, Nickname, Semblance};

/// An [`Acquaintance`] and its [`Semblance`] as they are written. A face has `who`, a mask `look`, and a disguise both.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SavedAcquaintance<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    who: Option<Key>,
    #[serde(skip_serializing_if = "Option::is_none")]
    look: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "is_default")]
    named: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    heard: Option<SavedNickname<'a>>,
    #[serde(skip_serializing_if = "is_default")]
    hearsay: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<SavedNickname<'a>>,
    seen_as: Cow<'a, str>,
    since: Millis,
}

/// A [`Nickname`] as it is written.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SavedNickname<'a> {
    text: Cow<'a, str>,
    #[serde(skip_serializing_if = "is_default")]
    namesakes: usize,
    #[serde(skip_serializing_if = "is_default")]
    figure: bool,
}

impl<'a> From<&'a Nickname> for SavedNickname<'a> {
    fn from(live: &'a Nickname) -> Self {
        Self {
            text: live.text().into(),
            namesakes: live.namesakes(),
            figure: live.is_of_figure(),
        }
    }
}

impl From<SavedNickname<'_>> for Nickname {
    fn from(saved: SavedNickname) -> Self {
        Self::new(&saved.text, saved.namesakes, saved.figure)
    }
}

/// The record of one leaf of a character's acquaintances.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::world::saved) struct SavedLeaf<'a> {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    acquaintances: Vec<SavedAcquaintance<'a>>,
}

impl<'a> SavedLeaf<'a> {
    pub fn of(live: &'a Acquaintances, leaf: Leaf) -> Self {
        Self {
            acquaintances: saved_acquaintances(live.on(leaf)),
        }
    }

    pub fn add_to(self, live: &mut Acquaintances) {
        add_acquaintances(self.acquaintances, live);
    }
}

/// In a fixed order, so that a record changes only when what it holds does.
pub(super) fn saved_acquaintances<'a>(
    live: impl Iterator<Item = (&'a Semblance, &'a Acquaintance)>,
) -> Vec<SavedAcquaintance<'a>> {
    let mut in_order: Vec<_> = live.collect();
    in_order.sort_unstable_by_key(|(semblance, _)| *semblance);
    let mut saved = Vec::new();
    for (semblance, known) in in_order {
        let Acquaintance {
            heard,
            is_hearsay,
            label,
            seen_as,
            since,
        } = known;
        let (who, look) = match semblance {
            Semblance::Face(who) => (Some(who), None),
            Semblance::Disguise(who, look) => (Some(who), Some(look)),
            Semblance::Mask(look) => (None, Some(look)),
        };
        saved.push(SavedAcquaintance {
            who: who.cloned(),
            look: look.map(Cow::from),
            named: known.has_true_name(),
            heard: match heard {
                Some(HeardName::Words(nickname)) => Some(nickname.into()),
                Some(HeardName::True) | None => None,
            },
            hearsay: *is_hearsay,
            label: label.as_ref().map(Into::into),
            seen_as: seen_as.into(),
            since: *since,
        });
    }
    saved
}

pub(super) fn add_acquaintances(saved: Vec<SavedAcquaintance>, live: &mut Acquaintances) {
    for entry in saved {
        let semblance = match (entry.who, entry.look) {
            (Some(who), None) => Semblance::Face(who),
            (Some(who), Some(look)) => Semblance::Disguise(who, look.into_owned()),
            (None, look) => Semblance::Mask(look.unwrap_or_default().into_owned()),
        };
        let heard = match entry.heard {
            Some(nickname) => Some(HeardName::Words(nickname.into())),
            None => entry.named.then_some(HeardName::True),
        };
        let known = Acquaintance {
            heard,
            is_hearsay: entry.hearsay,
            label: entry.label.map(Into::into),
            seen_as: entry.seen_as.into_owned(),
            since: entry.since,
        };
        live.insert(semblance, known);
    }
}
