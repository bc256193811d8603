//! How play has changed an entity.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Millis;
use super::definition::{Key, Lid, Value};

/// How something differs from what was authored.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    #[serde(skip_serializing_if = "is_default")]
    pub origin: Origin,
    /// Its place is saved, and no longer follows the world files.
    #[serde(skip)]
    pub moved: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub lid: Option<Lid>,
    #[serde(skip_serializing_if = "is_default")]
    pub lit: Option<bool>,
    /// The fuel that was left when it was last put out.
    #[serde(skip_serializing_if = "is_default")]
    pub fuel_ms: Option<Millis>,
    /// Which of its placements it is worn in.
    #[serde(skip_serializing_if = "is_default")]
    pub placement: usize,
    #[serde(skip_serializing_if = "is_default")]
    pub values: BTreeMap<String, Value>,
    #[serde(skip_serializing_if = "is_default")]
    pub events: BTreeMap<String, Running>,
    #[serde(skip_serializing_if = "is_default")]
    pub context: BTreeMap<String, String>,
    /// Who set off the signals that it is waiting for.
    #[serde(skip_serializing_if = "is_default")]
    pub actor: Option<Key>,
    /// The player who caused it to be made, against whose share of the world it counts.
    #[serde(skip_serializing_if = "is_default")]
    pub maker: Option<Key>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub enum Origin {
    #[default]
    Authored,
    /// With the name as its owner spells it.
    Player(String),
    Prototype(String),
    /// It was restocked in place of that authored thing.
    CopyOf(Key),
    /// Its definition left the world files while a player had it.
    Keepsake,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Running {
    No,
    /// With whoever started it.
    Yes(Option<Key>),
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
