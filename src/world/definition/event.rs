use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Band, Condition};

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
    /// The share that passes an open exit and a closed one.
    #[serde(default)]
    pub through_open: f32,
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

/// Where an event is raised.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
pub enum Scope {
    /// At its source, fading with distance.
    #[default]
    Here,
    /// Everywhere in that node at once, as if each observer were at the source.
    Room,
    Area,
    /// The part of the area that is under the sky.
    Outdoors,
    World,
}

/// The roles that a builder's templates may use. `direction` reads "to the north" or "far to the east"
/// for an observer in another room or cell, and is empty otherwise.
pub const EVENT_ROLES: [&str; 3] = ["actor", "this", "direction"];

/// Something perceptible. It has a `sense`, or `parts`, of which its `text` is then the summary.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EventDef {
    pub text: String,
    /// Sound if `sons` is given; otherwise sight, unless it has parts.
    pub sense: Option<Sense>,
    /// The loudness of a sound (4).
    pub sons: Option<f32>,
    /// The strength in any other sense.
    pub notice: Notice,
    /// It gives its own light, and so is seen in the dark.
    pub glows: bool,
    /// The first that fits an observer replaces `text`.
    pub variants: Vec<Variant>,
    pub parts: Vec<EventDef>,
    pub scope: Scope,
}

impl EventDef {
    pub fn sense(&self) -> Option<Sense> {
        let implied = || {
            if self.sons.is_some() {
                Some(Sense::Sound)
            } else {
                self.parts.is_empty().then_some(Sense::Sight)
            }
        };
        self.sense.clone().or_else(implied)
    }
}

/// Another wording of an event, for an observer of whom all that it names is true.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Variant {
    pub text: String,
    /// At this band or closer.
    pub within: Option<Band>,
    /// At this band or farther.
    pub beyond: Option<Band>,
    /// Only just perceived.
    pub faint: bool,
    /// The observer cannot see the source.
    pub unseen: bool,
    /// The observer has this trait.
    pub needs: Option<String>,
}

/// An event that lasts.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TimedDef {
    pub id: String,
    /// The id that it had before.
    pub was: Option<String>,
    pub during: EventDef,
    /// Shown to those who perceive `during`, when it starts and when it stops.
    pub begins: Option<String>,
    pub ends: Option<String>,
    /// `None` lasts until it is stopped.
    pub seconds: Option<f32>,
    /// In progress from the start.
    pub running: bool,
    /// Sons that it adds to the noise while it lasts.
    pub ambient: f32,
    /// If given, it depends on whoever started it, and ends with this message when they are no longer nearby.
    pub parted: Option<String>,
}

/// A sentence of a description that shows only at times, or only to some.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Note {
    pub text: String,
    pub when: Vec<Condition>,
    /// Only an observer with this trait notices it.
    pub needs: Option<String>,
    /// Told to those who would notice it, at the moment when a reaction makes `when` true.
    pub announce: Option<String>,
}
