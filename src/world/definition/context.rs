//! The surroundings: effects such as light and air, and materials.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Band, Condition, Sense};

pub const LIGHT: &str = "light";
pub const AIR: &str = "air";
/// The effect that `weather` tells of, if the world declares it.
pub const WEATHER: &str = "weather";

/// One aspect of the environment, such as light or air. Each place is in one of its states.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EffectDef {
    /// What builders call it.
    pub id: String,
    /// The id that it had before.
    #[serde(default)]
    pub was: Option<String>,
    /// The first is the default. If they have thresholds, they are in rising order.
    pub states: Vec<EffectState>,
    /// Whether the state of the area or the world reaches rooms that are not outdoors.
    #[serde(default)]
    pub indoors: bool,
}

/// One way that an effect can be: dark, dim, foggy.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EffectState {
    /// What builders call it.
    pub id: String,
    /// The id that it had before.
    pub was: Option<String>,
    /// The amount to the cubic metre from which this state holds.
    pub from: Option<f32>,
    /// A sentence for `look`.
    pub text: String,
    /// Told to those around whom this state sets in.
    pub begins: String,
    /// Told to those around whom it lifts.
    pub ends: String,
    /// The name of a patch of it too small for the room: "cloud of fog".
    pub cloud: Option<String>,
    /// Decibels added to each sense.
    pub senses: BTreeMap<Sense, i32>,
    /// The farthest that anything is seen.
    pub sight: Option<Band>,
    /// Nothing is seen at all.
    pub blinds: bool,
    /// The verbs that cannot be used in it, each with the refusal.
    pub prevents: BTreeMap<String, String>,
}

/// A state in which something cannot be done.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prohibition {
    /// All of these must hold of the person.
    pub when: Vec<Condition>,
    /// What they are then told.
    pub refusal: String,
}

/// What a thing is made of.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Material {
    /// What builders and descriptions call it.
    pub id: String,
    /// The id that it had before.
    pub was: Option<String>,
    /// Kilograms to the litre.
    pub density: f32,
    /// Adjectives for generated descriptions: "silver-grey", "smooth".
    pub colour: String,
    /// How it feels.
    pub texture: String,
    /// Whether it gleams from afar.
    pub shines: bool,
    /// How damage shows on it: "dented and scorched".
    pub damaged: String,
    /// The share of each sense that passes a closed door, lid or wall of it.
    pub passes: BTreeMap<Sense, f32>,
}
