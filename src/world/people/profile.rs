use std::collections::{BTreeMap, BTreeSet};

use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Serialize};

use crate::english::Pronouns;
use crate::world::definition::Key;
use crate::world::session::Display;
use crate::world::{BlockEntry, ConsentRule, Millis, is_default};

/// What a player has chosen. It changes seldom, and is saved apart from their body.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    #[serde(skip_serializing_if = "is_default")]
    pub pronouns: Pronouns,
    #[serde(skip_serializing_if = "is_default")]
    pub description: String,
    #[serde(skip_serializing_if = "is_default")]
    pub hair: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub eyes: Option<String>,
    /// Oldest first.
    #[serde(skip_serializing_if = "is_default")]
    pub consent: Vec<ConsentRule>,
    #[serde(skip_serializing_if = "is_default")]
    pub blocks: Vec<BlockEntry>,
    #[serde(skip_serializing_if = "is_default")]
    pub aliases: BTreeMap<String, String>,
    /// The containers to fill first.
    #[serde(skip_serializing_if = "is_default")]
    pub preferred: Vec<Key>,
    #[serde(skip_serializing_if = "is_default")]
    pub channels: BTreeSet<String>,
    /// Pages that came while they were away.
    #[serde(skip_serializing_if = "is_default")]
    pub letters: Vec<Letter>,
    #[serde(skip_serializing_if = "is_default")]
    pub display: Display,
    #[serde(skip_serializing_if = "is_default")]
    pub brief: bool,
    /// Left off `who`.
    #[serde(skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// Their speech and emotes are played to the whole room.
    #[serde(skip_serializing_if = "is_default")]
    pub projects: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub hints_shown: EnumSet<Hint>,
    #[serde(skip_serializing_if = "is_default")]
    pub muted_until: Millis,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Letter {
    pub from: String,
    pub at: Millis,
    pub text: String,
}

/// The lessons of a first five minutes.
#[derive(Debug, Serialize, Deserialize, EnumSetType)]
#[enumset(serialize_repr = "list")]
pub enum Hint {
    Unheard,
    Approached,
    Asked,
    Fragment,
}
