//! The record of one entity.

use serde::{Deserialize, Serialize};

use super::body::SavedBody;
use super::defaults::is_default;
use super::likeness::SavedLikeness;
use super::state::SavedState;
use super::timer::SavedTimer;
use crate::grammar::Prep;
use crate::world::definition::Key;
use crate::world::{Body, Millis, State, Timer};

/// What an entity's record says, in the live types.
#[derive(Default, Clone, PartialEq)]
pub(in crate::world) struct Saved {
    /// An authored thing that was destroyed, or is away.
    pub gone: bool,
    /// Given for one that is away with a character.
    pub away: Option<Token>,
    /// Where play left it. `None` leaves that to the world files.
    pub place: Option<Place>,
    /// How play has changed it.
    pub state: State,
    /// `None` is the body that it starts with.
    pub body: Option<Body>,
    /// Each with the time at which it is due.
    pub timers: Vec<(Timer, Millis)>,
    /// Given for a thing that has been moved.
    pub likeness: Option<SavedLikeness<'static>>,
}

/// Where in the archive an authored thing is.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(in crate::world) struct Token {
    /// The character who has it.
    pub with: Key,
    /// Its key in their record, which no rename reaches.
    pub archived_as: Key,
}

/// Where something belongs, by keys.
#[derive(Debug, Clone, PartialEq)]
pub(in crate::world) struct Place {
    /// How it stands to its parent.
    pub prep: Prep,
    /// The parent and all that is above it, in case any of them should leave the world files.
    pub above: Vec<Key>,
    /// It is not there now, because the world files lack it or its place.
    pub is_adrift: bool,
}

/// An entity's record as it is written.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::world::saved) struct SavedEntity<'a> {
    #[serde(skip_serializing_if = "is_default")]
    gone: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    away: Option<Token>,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<(Prep, Vec<Key>)>,
    #[serde(skip_serializing_if = "is_default")]
    adrift: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<SavedState<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    body: Option<SavedBody<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    timers: Vec<(SavedTimer<'a>, Millis)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    likeness: Option<SavedLikeness<'a>>,
}

impl<'a> SavedEntity<'a> {
    pub(in crate::world::saved) fn new(
        place: Option<Place>,
        state: &'a State,
        body: Option<&'a Body>,
        timers: &'a [(Timer, Millis)],
        likeness: Option<SavedLikeness<'a>>,
    ) -> Self {
        Self {
            gone: false,
            away: None,
            adrift: place.as_ref().is_some_and(|place| place.is_adrift),
            place: place.map(
                |Place {
                     prep,
                     above,
                     is_adrift: _,
                 }| (prep, above),
            ),
            state: (!is_default(state)).then(|| state.into()),
            body: body.map(SavedBody::from),
            timers: timers
                .iter()
                .filter_map(|(timer, due)| Some((SavedTimer::of(timer)?, *due)))
                .collect(),
            likeness,
        }
    }
}

impl<'a> From<&'a Saved> for SavedEntity<'a> {
    fn from(saved: &'a Saved) -> Self {
        let Saved {
            gone,
            away,
            place,
            state,
            body,
            timers,
            likeness,
        } = saved;
        Self {
            gone: *gone,
            away: away.clone(),
            ..Self::new(
                place.clone(),
                state,
                body.as_ref(),
                timers,
                likeness.clone(),
            )
        }
    }
}

impl From<SavedEntity<'static>> for Saved {
    fn from(saved: SavedEntity<'static>) -> Self {
        let SavedEntity {
            gone,
            away,
            place,
            adrift,
            state,
            body,
            timers,
            likeness,
        } = saved;
        Self {
            gone,
            away,
            state: state.unwrap_or_default().into_state(place.is_some()),
            place: place.map(|(prep, above)| Place {
                prep,
                above,
                is_adrift: adrift,
            }),
            body: body.map(Body::from),
            timers: timers
                .into_iter()
                .map(|(timer, due)| (timer.into(), due))
                .collect(),
            likeness,
        }
    }
}

impl Serialize for Saved {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SavedEntity::from(self).serialize(serializer)
    }
}
