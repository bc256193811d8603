use std::collections::{BTreeMap, BTreeSet};

use enumset::{EnumSet, EnumSetType};

use crate::english::Pronouns;
use crate::world::definition::Key;
use crate::world::session::Display;
use crate::world::{BlockEntry, ConsentRule, Millis};

/// What a player has chosen. It changes seldom, and is saved apart from their body.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Profile {
    pub pronouns: Pronouns,
    pub description: String,
    pub hair: Option<String>,
    pub eyes: Option<String>,
    /// Oldest first.
    pub consent: Vec<ConsentRule>,
    pub blocks: Vec<BlockEntry>,
    pub aliases: BTreeMap<String, String>,
    /// The containers to fill first.
    pub preferred: Vec<Key>,
    pub channels: BTreeSet<String>,
    /// Pages that came while they were away.
    pub letters: Vec<Letter>,
    pub display: Display,
    pub brief: bool,
    /// Left off `who`.
    pub hidden: bool,
    /// Their speech and emotes are played to the whole room.
    pub projects: bool,
    pub hints_shown: EnumSet<Hint>,
    pub muted_until: Millis,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Letter {
    pub from: String,
    pub at: Millis,
    pub text: String,
}

/// The lessons of a first five minutes.
#[derive(Debug, EnumSetType)]
pub enum Hint {
    Unheard,
    Approached,
    Asked,
    Fragment,
}
