use serde::Deserialize;

/// How long things take.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Timers {
    pub join_ms: u64,
    pub near_ms: u64,
    pub consent_ms: u64,
    pub grace_ms: u64,
    pub retry_ms: u64,
    /// How long a character stays in the world after their link is lost.
    pub lost_link_ms: u64,
}

impl Default for Timers {
    fn default() -> Self {
        Self {
            join_ms: 2000,
            near_ms: 5000,
            consent_ms: 30_000,
            grace_ms: 10_000,
            retry_ms: 30_000,
            lost_link_ms: 180_000,
        }
    }
}

/// Bounds on the shape of the prox tree.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Limits {
    pub things_per_container: usize,
    /// The most links between a room and anything in it.
    pub nesting_depth: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            things_per_container: 1000,
            nesting_depth: 64,
        }
    }
}
