//! The entries of consent lists and blocks, within a profile's record.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::defaults::is_default;
use crate::world::definition::Answer;
use crate::world::{AccountId, BlockEntry, ConsentRule, KnownAs, Listed, Millis};

/// A [`ConsentRule`] as it is written.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedConsentRule<'a> {
    to: Option<SavedListed<'a>>,
    verb: Option<Cow<'a, str>>,
    answer: Answer,
}

impl<'a> From<&'a ConsentRule> for SavedConsentRule<'a> {
    fn from(live: &'a ConsentRule) -> Self {
        let ConsentRule { to, verb, answer } = live;
        Self {
            to: to.as_ref().map(Into::into),
            verb: verb.as_deref().map(Cow::Borrowed),
            answer: *answer,
        }
    }
}

impl From<SavedConsentRule<'_>> for ConsentRule {
    fn from(saved: SavedConsentRule) -> Self {
        let SavedConsentRule { to, verb, answer } = saved;
        Self {
            to: to.map(Into::into),
            verb: verb.map(Cow::into_owned),
            answer,
        }
    }
}

/// A [`BlockEntry`] as it is written.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedBlockEntry<'a> {
    #[serde(flatten)]
    listed: SavedListed<'a>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    account: Option<AccountId>,
    by: Cow<'a, str>,
    #[serde(default, skip_serializing_if = "is_default")]
    has_met_figure: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    since: Millis,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ends: Option<Millis>,
}

impl<'a> From<&'a BlockEntry> for SavedBlockEntry<'a> {
    fn from(live: &'a BlockEntry) -> Self {
        let BlockEntry {
            listed,
            account,
            by,
            has_met_figure,
            since,
            ends,
        } = live;
        Self {
            listed: listed.into(),
            account: *account,
            by: Cow::Borrowed(by),
            has_met_figure: *has_met_figure,
            since: *since,
            ends: *ends,
        }
    }
}

impl From<SavedBlockEntry<'_>> for BlockEntry {
    fn from(saved: SavedBlockEntry) -> Self {
        let SavedBlockEntry {
            listed,
            account,
            by,
            has_met_figure,
            since,
            ends,
        } = saved;
        Self {
            listed: listed.into(),
            account,
            by: by.into(),
            has_met_figure,
            since,
            ends,
        }
    }
}

/// A [`Listed`] as it is written.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedListed<'a> {
    who: Cow<'a, str>,
    label: Cow<'a, str>,
    known_as: SavedKnownAs,
}

impl<'a> From<&'a Listed> for SavedListed<'a> {
    fn from(live: &'a Listed) -> Self {
        let Listed {
            who,
            label,
            known_as,
        } = live;
        Self {
            who: Cow::Borrowed(who),
            label: Cow::Borrowed(label),
            known_as: (*known_as).into(),
        }
    }
}

impl From<SavedListed<'_>> for Listed {
    fn from(saved: SavedListed) -> Self {
        let SavedListed {
            who,
            label,
            known_as,
        } = saved;
        Self {
            who: who.into(),
            label: label.into_owned(),
            known_as: known_as.into(),
        }
    }
}

/// A [`KnownAs`] as it is written.
#[derive(Serialize, Deserialize)]
enum SavedKnownAs {
    Name,
    Face,
    Figure,
    Unseen,
}

impl From<KnownAs> for SavedKnownAs {
    fn from(value: KnownAs) -> Self {
        match value {
            KnownAs::Name => Self::Name,
            KnownAs::Face => Self::Face,
            KnownAs::Figure => Self::Figure,
            KnownAs::Unseen => Self::Unseen,
        }
    }
}

impl From<SavedKnownAs> for KnownAs {
    fn from(value: SavedKnownAs) -> Self {
        match value {
            SavedKnownAs::Name => Self::Name,
            SavedKnownAs::Face => Self::Face,
            SavedKnownAs::Figure => Self::Figure,
            SavedKnownAs::Unseen => Self::Unseen,
        }
    }
}
