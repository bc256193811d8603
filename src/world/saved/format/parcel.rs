//! A thing that is in the post.

use serde::{Deserialize, Serialize};

use super::state::SavedState;
use crate::world::State;

/// The state of a thing that is out of the world, from which it can be made again.
#[derive(Serialize, Deserialize)]
pub(crate) struct Parcel(serde_json::Value);

impl Parcel {
    pub(in crate::world) fn of(state: &State) -> Self {
        let json = serde_json::to_value(SavedState::from(state));
        Self(json.expect("saved state has only string keys"))
    }

    pub(in crate::world) fn state(&self) -> State {
        let saved = SavedState::deserialize(&self.0).unwrap_or_default();
        saved.into_state(true)
    }
}
