//! How play has changed an entity, within its record.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::defaults::is_default;
use super::handiwork::SavedHandiwork;
use super::holdings::SavedHoldings;
use super::passing::SavedPassing;
use crate::world::definition::{Key, Lid, Value};
use crate::world::{Millis, Origin, Running, State};

/// A [`State`] as it is written.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SavedState<'a> {
    #[serde(skip_serializing_if = "is_default")]
    origin: SavedOrigin<'a>,
    #[serde(skip_serializing_if = "is_default")]
    lid: Option<Lid>,
    #[serde(skip_serializing_if = "is_default")]
    bolted: bool,
    #[serde(skip_serializing_if = "is_default")]
    locked_by_player: bool,
    #[serde(skip_serializing_if = "is_default")]
    found_until: Option<Millis>,
    #[serde(skip_serializing_if = "is_default")]
    hidings: u32,
    #[serde(skip_serializing_if = "is_default")]
    lit: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    fuel_ms: Option<Millis>,
    #[serde(skip_serializing_if = "is_default")]
    placement: usize,
    #[serde(skip_serializing_if = "is_default")]
    values: Cow<'a, BTreeMap<String, Value>>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    events: BTreeMap<Cow<'a, str>, SavedRunning<'a>>,
    #[serde(skip_serializing_if = "is_default")]
    context: Cow<'a, BTreeMap<String, String>>,
    #[serde(skip_serializing_if = "is_default")]
    actor: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "is_default")]
    maker: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "is_default")]
    keepsake: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    handiwork: Option<SavedHandiwork<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    passing: Vec<SavedPassing>,
    #[serde(skip_serializing_if = "Option::is_none")]
    holdings: Option<SavedHoldings<'a>>,
}

impl<'a> From<&'a State> for SavedState<'a> {
    fn from(live: &'a State) -> Self {
        let State {
            origin,
            // The record has a place if it has been moved.
            moved: _,
            is_keepsake,
            lid,
            is_bolted,
            is_locked_by_player,
            found_until,
            hidings,
            lit,
            fuel_ms,
            placement,
            values,
            events,
            context,
            actor,
            maker,
            handiwork,
            passing,
            holdings,
        } = live;
        Self {
            origin: origin.into(),
            lid: *lid,
            bolted: *is_bolted,
            locked_by_player: *is_locked_by_player,
            found_until: *found_until,
            hidings: *hidings,
            lit: *lit,
            fuel_ms: *fuel_ms,
            placement: *placement,
            values: Cow::Borrowed(values),
            events: events
                .iter()
                .map(|(id, running)| (id.into(), running.into()))
                .collect(),
            context: Cow::Borrowed(context),
            actor: actor.as_deref().map(Cow::Borrowed),
            maker: maker.as_deref().map(Cow::Borrowed),
            keepsake: *is_keepsake,
            handiwork: handiwork.as_deref().map(Into::into),
            passing: passing.iter().cloned().map(Into::into).collect(),
            holdings: (!is_default(holdings)).then(|| holdings.into()),
        }
    }
}

impl SavedState<'_> {
    pub(super) fn into_state(self, moved: bool) -> State {
        let Self {
            origin,
            lid,
            bolted,
            locked_by_player,
            found_until,
            hidings,
            lit,
            fuel_ms,
            placement,
            values,
            events,
            context,
            actor,
            maker,
            handiwork,
            keepsake,
            passing,
            holdings,
        } = self;
        State {
            is_keepsake: keepsake || origin == SavedOrigin::Keepsake,
            origin: origin.into(),
            moved,
            lid,
            is_bolted: bolted,
            is_locked_by_player: locked_by_player,
            found_until,
            hidings,
            lit,
            fuel_ms,
            placement,
            values: values.into_owned(),
            events: events
                .into_iter()
                .map(|(id, running)| (id.into_owned(), running.into()))
                .collect(),
            context: context.into_owned(),
            actor: actor.map(Key::from),
            maker: maker.map(Key::from),
            handiwork: handiwork.map(|saved| Box::new(saved.into())),
            passing: passing.into_iter().map(Into::into).collect(),
            holdings: holdings.map(Into::into).unwrap_or_default(),
        }
    }
}

/// An [`Origin`] as it is written.
#[derive(Default, PartialEq, Serialize, Deserialize)]
enum SavedOrigin<'a> {
    #[default]
    Authored,
    Player,
    Prototype(Cow<'a, str>),
    CopyOf(Cow<'a, str>),
    Keepsake,
    Extra {
        name: Cow<'a, str>,
        pronouns: Cow<'a, str>,
    },
}

impl<'a> From<&'a Origin> for SavedOrigin<'a> {
    fn from(live: &'a Origin) -> Self {
        match live {
            Origin::Authored => Self::Authored,
            Origin::Player => Self::Player,
            Origin::Prototype(id) => Self::Prototype(Cow::Borrowed(id)),
            Origin::CopyOf(key) => Self::CopyOf(Cow::Borrowed(key)),
            Origin::Keepsake => Self::Keepsake,
            Origin::Extra { name, pronouns } => Self::Extra {
                name: name.into(),
                pronouns: pronouns.into(),
            },
        }
    }
}

impl From<SavedOrigin<'_>> for Origin {
    fn from(saved: SavedOrigin) -> Self {
        match saved {
            SavedOrigin::Authored => Self::Authored,
            SavedOrigin::Player => Self::Player,
            SavedOrigin::Prototype(id) => Self::Prototype(id.into_owned()),
            SavedOrigin::CopyOf(key) => Self::CopyOf(key.into()),
            SavedOrigin::Keepsake => Self::Keepsake,
            SavedOrigin::Extra { name, pronouns } => Self::Extra {
                name: name.into_owned(),
                pronouns: pronouns.into_owned(),
            },
        }
    }
}

/// A [`Running`] as it is written.
#[derive(Serialize, Deserialize)]
enum SavedRunning<'a> {
    No,
    Yes(Option<Cow<'a, str>>),
}

impl<'a> From<&'a Running> for SavedRunning<'a> {
    fn from(live: &'a Running) -> Self {
        match live {
            Running::No => Self::No,
            Running::Yes(starter) => Self::Yes(starter.as_deref().map(Cow::Borrowed)),
        }
    }
}

impl From<SavedRunning<'_>> for Running {
    fn from(saved: SavedRunning) -> Self {
        match saved {
            SavedRunning::No => Self::No,
            SavedRunning::Yes(starter) => Self::Yes(starter.map(Key::from)),
        }
    }
}
