//! The operator's timers and bounds, as far as the world needs them.

use serde::Deserialize;

/// How long things take.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Timers {
    /// The step that joins someone.
    pub join_ms: u64,
    /// The step that goes near them.
    pub near_ms: u64,
    /// How long a request waits for its answer.
    pub consent_ms: u64,
    /// How long someone may go back to a closeness that they left.
    pub grace_ms: u64,
    /// How long someone who was refused must wait to ask again.
    pub retry_ms: u64,
    /// How long a character stays in the world after their link is lost.
    pub lost_link_ms: u64,
    /// How long litter lies before it is tidied away.
    pub litter_ms: u64,
}

impl Default for Timers {
    fn default() -> Self {
        Self {
            join_ms: 2000,
            near_ms: 5000,
            consent_ms: 300_000,
            grace_ms: 10_000,
            retry_ms: 30_000,
            lost_link_ms: 180_000,
            litter_ms: 86_400_000,
        }
    }
}

/// Bounds on the shape of the prox tree, and on what play can add to it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Limits {
    /// The most things in or on one thing.
    pub things_per_container: usize,
    /// The most links between a room and anything in it.
    pub nesting_depth: usize,
    /// The most things in the whole world that were made in play.
    pub made_things: usize,
    /// The most of them that one player can have had made.
    pub made_things_per_player: usize,
    /// The most of them that can lie about in one room.
    pub litter_per_room: usize,
    /// The most characters that one account can have, and can make in a day.
    pub characters_per_account: usize,
    /// The most bytes in all the logs of scenes.
    pub log_bytes: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            things_per_container: 1000,
            nesting_depth: 64,
            made_things: 500_000,
            made_things_per_player: 1000,
            litter_per_room: 200,
            characters_per_account: 8,
            log_bytes: 8 << 30,
        }
    }
}
