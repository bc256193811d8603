//! The record of what a player has chosen.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::acquaintance::{SavedAcquaintance, add_acquaintances, saved_acquaintances};
use super::defaults::is_default;
use super::lists::SavedConsentRule;
use crate::english::Pronouns;
use crate::text::Charset;
use crate::world::definition::Key;
use crate::world::{Acquaintances, Display, FirstClothes, Hint, Letter, Millis, Profile};

/// A [`Profile`] as it is written.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::world::saved) struct SavedProfile<'a> {
    #[serde(skip_serializing_if = "is_default")]
    pronouns: Cow<'a, Pronouns>,
    #[serde(skip_serializing_if = "is_default")]
    description: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hair: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    eyes: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    appearance: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    acquaintances: Vec<SavedAcquaintance<'a>>,
    #[serde(skip_serializing_if = "is_default")]
    first_clothes: Cow<'a, [Key]>,
    #[serde(skip_serializing_if = "is_default")]
    outfit_until: Millis,
    #[serde(skip_serializing_if = "is_default")]
    application: Cow<'a, str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    consent: Vec<SavedConsentRule<'a>>,
    #[serde(skip_serializing_if = "is_default")]
    aliases: Cow<'a, BTreeMap<String, String>>,
    #[serde(skip_serializing_if = "is_default")]
    preferred: Cow<'a, [Key]>,
    #[serde(skip_serializing_if = "is_default")]
    channels: Cow<'a, BTreeSet<String>>,
    #[serde(skip_serializing_if = "is_default")]
    boards_left: Cow<'a, BTreeSet<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time_zone: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    letters: Vec<SavedLetter<'a>>,
    #[serde(skip_serializing_if = "is_default")]
    display: SavedDisplay,
    #[serde(skip_serializing_if = "is_default")]
    brief: bool,
    #[serde(skip_serializing_if = "is_default")]
    hidden: bool,
    #[serde(skip_serializing_if = "is_default")]
    findable: bool,
    #[serde(skip_serializing_if = "is_default")]
    projects: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    hints_shown: Vec<SavedHint>,
}

impl<'a> From<&'a Profile> for SavedProfile<'a> {
    fn from(live: &'a Profile) -> Self {
        Self {
            acquaintances: saved_acquaintances(live.acquaintances.iter()),
            ..Self::without_acquaintances(live)
        }
    }
}

impl<'a> SavedProfile<'a> {
    pub fn has_acquaintances(&self) -> bool {
        !self.acquaintances.is_empty()
    }

    /// For a character who is in the world, and whose acquaintances have records of their own.
    pub fn without_acquaintances(live: &'a Profile) -> Self {
        let Profile {
            pronouns,
            description,
            hair,
            eyes,
            appearance,
            acquaintances: _,
            first_clothes,
            application,
            consent,
            aliases,
            preferred,
            channels,
            boards_left,
            time_zone,
            letters,
            display,
            brief,
            hidden,
            findable,
            projects,
            hints_shown,
        } = live;
        Self {
            pronouns: Cow::Borrowed(pronouns),
            description: Cow::Borrowed(description),
            hair: hair.as_deref().map(Cow::Borrowed),
            eyes: eyes.as_deref().map(Cow::Borrowed),
            appearance: appearance.as_deref().map(Cow::Borrowed),
            acquaintances: Vec::new(),
            first_clothes: Cow::Borrowed(&first_clothes.garments),
            outfit_until: first_clothes.until,
            application: Cow::Borrowed(application),
            consent: consent.iter().map(Into::into).collect(),
            aliases: Cow::Borrowed(aliases),
            preferred: Cow::Borrowed(preferred),
            channels: Cow::Borrowed(channels),
            boards_left: Cow::Borrowed(boards_left),
            time_zone: time_zone.as_deref().map(Cow::Borrowed),
            letters: letters.iter().map(Into::into).collect(),
            display: display.into(),
            brief: *brief,
            hidden: *hidden,
            findable: *findable,
            projects: *projects,
            hints_shown: hints_shown.iter().map(SavedHint::from).collect(),
        }
    }
}

impl From<SavedProfile<'_>> for Profile {
    fn from(saved: SavedProfile) -> Self {
        let SavedProfile {
            pronouns,
            description,
            hair,
            eyes,
            appearance,
            acquaintances,
            first_clothes,
            outfit_until,
            application,
            consent,
            aliases,
            preferred,
            channels,
            boards_left,
            time_zone,
            letters,
            display,
            brief,
            hidden,
            findable,
            projects,
            hints_shown,
        } = saved;
        let mut known = Acquaintances::default();
        add_acquaintances(acquaintances, &mut known);
        Self {
            pronouns: pronouns.into_owned(),
            description: description.into_owned(),
            hair: hair.map(Cow::into_owned),
            eyes: eyes.map(Cow::into_owned),
            appearance: appearance.map(Cow::into_owned),
            acquaintances: known,
            first_clothes: FirstClothes {
                garments: first_clothes.into_owned(),
                until: outfit_until,
            },
            application: application.into_owned(),
            consent: consent.into_iter().map(Into::into).collect(),
            aliases: aliases.into_owned(),
            preferred: preferred.into_owned(),
            channels: channels.into_owned(),
            boards_left: boards_left.into_owned(),
            time_zone: time_zone.map(Cow::into_owned),
            letters: letters.into_iter().map(Into::into).collect(),
            display: display.into(),
            brief,
            hidden,
            findable,
            projects,
            hints_shown: hints_shown.into_iter().map(Hint::from).collect(),
        }
    }
}

/// A [`Letter`] as it is written.
#[derive(Serialize, Deserialize)]
struct SavedLetter<'a> {
    from: Option<Cow<'a, str>>,
    at: Millis,
    text: Cow<'a, str>,
}

impl<'a> From<&'a Letter> for SavedLetter<'a> {
    fn from(live: &'a Letter) -> Self {
        let Letter { from, at, text } = live;
        Self {
            from: from.as_deref().map(Cow::Borrowed),
            at: *at,
            text: Cow::Borrowed(text),
        }
    }
}

impl From<SavedLetter<'_>> for Letter {
    fn from(saved: SavedLetter) -> Self {
        let SavedLetter { from, at, text } = saved;
        Self {
            from: from.map(Key::from),
            at,
            text: text.into_owned(),
        }
    }
}

/// A [`Display`] as it is written.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct SavedDisplay {
    width: Option<u16>,
    colour: Option<bool>,
    screen_reader: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    charset: Option<Charset>,
    #[serde(skip_serializing_if = "is_default")]
    prompt: bool,
    #[serde(skip_serializing_if = "is_default")]
    exits: bool,
}

impl From<&Display> for SavedDisplay {
    fn from(live: &Display) -> Self {
        let Display {
            width,
            colour,
            screen_reader,
            charset,
            prompt,
            exits,
        } = live;
        Self {
            width: *width,
            colour: *colour,
            screen_reader: *screen_reader,
            charset: *charset,
            prompt: *prompt,
            exits: *exits,
        }
    }
}

impl From<SavedDisplay> for Display {
    fn from(saved: SavedDisplay) -> Self {
        let SavedDisplay {
            width,
            colour,
            screen_reader,
            charset,
            prompt,
            exits,
        } = saved;
        Self {
            width,
            colour,
            screen_reader,
            charset,
            prompt,
            exits,
        }
    }
}

/// A [`Hint`] as it is written.
#[derive(Serialize, Deserialize)]
enum SavedHint {
    Unheard,
    Approached,
    Asked,
    Fragment,
}

impl From<Hint> for SavedHint {
    fn from(value: Hint) -> Self {
        match value {
            Hint::Unheard => Self::Unheard,
            Hint::Approached => Self::Approached,
            Hint::Asked => Self::Asked,
            Hint::Fragment => Self::Fragment,
        }
    }
}

impl From<SavedHint> for Hint {
    fn from(value: SavedHint) -> Self {
        match value {
            SavedHint::Unheard => Self::Unheard,
            SavedHint::Approached => Self::Approached,
            SavedHint::Asked => Self::Asked,
            SavedHint::Fragment => Self::Fragment,
        }
    }
}
