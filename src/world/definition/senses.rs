//! The senses, and how far they reach.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Written as a word: "sight", "sound", or the id of a sense that the world declares.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum Sense {
    Sight,
    Sound,
    Smell,
    Taste,
    Touch,
    Vibration,
    Declared(String),
}

impl Sense {
    pub const BUILT_IN: [Self; 6] = [
        Self::Sight,
        Self::Sound,
        Self::Smell,
        Self::Taste,
        Self::Touch,
        Self::Vibration,
    ];

    pub fn id(&self) -> &str {
        match self {
            Self::Sight => "sight",
            Self::Sound => "sound",
            Self::Smell => "smell",
            Self::Taste => "taste",
            Self::Touch => "touch",
            Self::Vibration => "vibration",
            Self::Declared(id) => id,
        }
    }
}

impl From<String> for Sense {
    fn from(id: String) -> Self {
        let id = id.to_lowercase();
        Self::BUILT_IN
            .into_iter()
            .find(|sense| sense.id() == id)
            .unwrap_or(Self::Declared(id))
    }
}

impl From<Sense> for String {
    fn from(sense: Sense) -> String {
        sense.id().to_owned()
    }
}

impl fmt::Display for Sense {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.id())
    }
}

/// A sense that a world declares.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SenseDef {
    /// What builders call it.
    pub id: String,
    /// The id that it had before.
    #[serde(default)]
    pub was: Option<String>,
    /// Decibels lost with each band.
    #[serde(default = "SenseDef::ordinary_falloff")]
    pub falloff: i32,
    /// Only those with this trait have the sense.
    #[serde(default)]
    pub needs: Option<String>,
    /// Whether it works only by contact.
    #[serde(default)]
    pub contact: bool,
    /// The share that passes an open exit.
    #[serde(default)]
    pub through_open: f32,
    /// The share that passes a closed exit.
    #[serde(default)]
    pub through_closed: f32,
}

impl SenseDef {
    fn ordinary_falloff() -> i32 {
        20
    }
}

/// How far off an act is noticed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Notice {
    /// Adjacent.
    Subtle,
    /// Nearby.
    #[default]
    Normal,
    /// In the vicinity.
    Significant,
    /// Across the room.
    Dramatic,
    /// Next door, through an exit that passes the sense.
    Strong,
    /// For kilometres, in the open.
    Overwhelming,
}

/// How far apart two things are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Band {
    Adjacent,
    Nearby,
    Vicinity,
    Chamber,
    Bordering,
}
