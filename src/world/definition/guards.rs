//! What keeps people from a thing or a way: its being hidden, or a builder's conditions.

use serde::Deserialize;

use super::Condition;

/// How something that is hidden comes to be found.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Hiding {
    /// The least that finds it.
    pub by: Finding,
    /// All of these must hold for a search to find it.
    pub when: Vec<Condition>,
    /// Once one has found it, everyone has.
    pub for_all: bool,
    /// How long it stays found. `None` is for good.
    pub seconds: Option<f32>,
    /// A template for whoever finds it by searching.
    pub found: Option<String>,
}

/// What it takes to find something.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
pub enum Finding {
    /// A search of the room.
    #[default]
    Search,
    /// A search of the very thing that it is at.
    CloseSearch,
    /// Only a builder's `Reveal`.
    Reaction,
}

/// Whom one end of an exit lets through.
#[derive(Debug, Clone, PartialEq)]
pub struct Proviso {
    /// All of these must hold, with the traveller as the actor.
    pub when: Vec<Condition>,
    /// A template for whoever is turned back.
    pub refusal: Option<String>,
}
