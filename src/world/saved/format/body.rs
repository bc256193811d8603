//! What is saved of a person and changes often.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::defaults::is_default;
use super::languages::SavedRepertoire;
use super::sheet::SavedSheet;
use crate::grammar::Prep;
use crate::world::definition::{Key, Sense, Stance};
use crate::world::{Body, Discovery, Grace, Millis, WayBack};

/// A [`Body`] as it is written.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SavedBody<'a> {
    present: bool,
    #[serde(skip_serializing_if = "is_default")]
    stance: Stance,
    #[serde(skip_serializing_if = "Option::is_none")]
    adverb: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "is_default")]
    pose: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    face: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    came_by: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "is_default")]
    way_back: Option<(Cow<'a, str>, Millis)>,
    #[serde(skip_serializing_if = "is_default")]
    way_back_was_locked: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    attention: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "is_default")]
    eavesdropping: bool,
    /// Each as its key, its count of hidings and its end.
    #[serde(skip_serializing_if = "is_default")]
    discoveries: Vec<(Key, u32, Millis)>,
    #[serde(skip_serializing_if = "is_default")]
    marks: Cow<'a, [String]>,
    #[serde(skip_serializing_if = "is_default")]
    traits: Cow<'a, BTreeSet<String>>,
    #[serde(skip_serializing_if = "is_default")]
    sheet: SavedSheet,
    #[serde(skip_serializing_if = "is_default")]
    perception: Cow<'a, BTreeMap<Sense, i32>>,
    #[serde(skip_serializing_if = "is_default")]
    languages: SavedRepertoire<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    graces: Vec<SavedGrace<'a>>,
    #[serde(skip_serializing_if = "is_default")]
    rebuffs: Cow<'a, [(Key, Millis)]>,
    #[serde(skip_serializing_if = "is_default")]
    requests_received: u32,
}

impl<'a> From<&'a Body> for SavedBody<'a> {
    fn from(live: &'a Body) -> Self {
        let Body {
            present,
            stance,
            adverb,
            pose,
            face,
            came_by,
            way_back,
            attention,
            is_eavesdropping,
            discoveries,
            marks,
            traits,
            sheet,
            perception,
            languages,
            graces,
            rebuffs,
            requests_received,
        } = live;
        Self {
            present: *present,
            stance: *stance,
            adverb: adverb.as_deref().map(Cow::Borrowed),
            pose: Cow::Borrowed(pose),
            face: face.as_deref().map(Cow::Borrowed),
            came_by: came_by.as_deref().map(Cow::Borrowed),
            way_back: way_back
                .as_ref()
                .map(|way| (Cow::Borrowed(&*way.room), way.until)),
            way_back_was_locked: way_back.as_ref().is_some_and(|way| way.was_locked_in),
            attention: attention.as_deref().map(Cow::Borrowed),
            eavesdropping: *is_eavesdropping,
            discoveries: discoveries
                .iter()
                .map(|found| (found.secret.clone(), found.hidings, found.until))
                .collect(),
            marks: Cow::Borrowed(marks),
            traits: Cow::Borrowed(traits),
            sheet: sheet.into(),
            perception: Cow::Borrowed(perception),
            languages: languages.into(),
            graces: graces.iter().map(Into::into).collect(),
            rebuffs: Cow::Borrowed(rebuffs),
            requests_received: *requests_received,
        }
    }
}

impl From<SavedBody<'_>> for Body {
    fn from(saved: SavedBody) -> Self {
        let SavedBody {
            present,
            stance,
            adverb,
            pose,
            face,
            came_by,
            way_back,
            way_back_was_locked,
            attention,
            eavesdropping,
            discoveries,
            marks,
            traits,
            sheet,
            perception,
            languages,
            graces,
            rebuffs,
            requests_received,
        } = saved;
        Self {
            present,
            stance,
            adverb: adverb.map(Cow::into_owned),
            pose: pose.into_owned(),
            face: face.map(Cow::into_owned),
            came_by: came_by.map(Key::from),
            way_back: way_back.map(|(room, until)| {
                Box::new(WayBack {
                    room: room.into(),
                    until,
                    was_locked_in: way_back_was_locked,
                })
            }),
            attention: attention.map(Key::from),
            is_eavesdropping: eavesdropping,
            discoveries: discoveries
                .into_iter()
                .map(|(secret, hidings, until)| Discovery {
                    secret,
                    hidings,
                    until,
                })
                .collect(),
            marks: marks.into_owned(),
            traits: traits.into_owned(),
            sheet: sheet.into(),
            perception: perception.into_owned(),
            languages: languages.into(),
            graces: graces.into_iter().map(Into::into).collect(),
            rebuffs: rebuffs.into_owned(),
            requests_received,
        }
    }
}

/// A [`Grace`] as it is written.
#[derive(Serialize, Deserialize)]
struct SavedGrace<'a> {
    with: Cow<'a, str>,
    prep: Prep,
    until: Millis,
}

impl<'a> From<&'a Grace> for SavedGrace<'a> {
    fn from(live: &'a Grace) -> Self {
        let Grace { with, prep, until } = live;
        Self {
            with: Cow::Borrowed(with),
            prep: *prep,
            until: *until,
        }
    }
}

impl From<SavedGrace<'_>> for Grace {
    fn from(saved: SavedGrace) -> Self {
        let SavedGrace { with, prep, until } = saved;
        Self {
            with: with.into(),
            prep,
            until,
        }
    }
}
