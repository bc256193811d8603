//! The record of someone's stats.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::defaults::is_default;
use crate::world::{Millis, Rating, Sheet};

/// A [`Sheet`] as it is written.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SavedSheet {
    ratings: BTreeMap<String, SavedRating>,
    #[serde(skip_serializing_if = "Option::is_none")]
    draft_ends: Option<Millis>,
}

/// A [`Rating`] as it is written.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct SavedRating {
    #[serde(skip_serializing_if = "Option::is_none")]
    chosen: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rising: Option<(i32, Millis)>,
    #[serde(skip_serializing_if = "is_default")]
    granted: i32,
}

impl From<&Sheet> for SavedSheet {
    fn from(live: &Sheet) -> Self {
        let mut ratings = BTreeMap::new();
        for (id, rating) in &live.ratings {
            let saved = SavedRating {
                chosen: rating.chosen,
                rising: rating.rising,
                granted: rating.granted,
            };
            ratings.insert(id.clone(), saved);
        }
        Self {
            ratings,
            draft_ends: live.draft_ends,
        }
    }
}

impl From<SavedSheet> for Sheet {
    fn from(saved: SavedSheet) -> Self {
        let mut ratings = BTreeMap::new();
        for (id, rating) in saved.ratings {
            let live = Rating {
                chosen: rating.chosen,
                rising: rating.rising,
                granted: rating.granted,
            };
            ratings.insert(id, live);
        }
        Self {
            ratings,
            draft_ends: saved.draft_ends,
        }
    }
}
