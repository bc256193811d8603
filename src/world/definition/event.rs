//! What builders make perceptible.

use std::fmt;

use serde::{Deserialize, Deserializer, de};

use super::{Band, Condition, FunctionName, Notice, Sense};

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
pub const EVENT_ROLES: [&str; 6] = ["actor", "this", "direction", "object", "target", TYPED];

/// The slot for what a player typed after a builder's verb.
pub const TYPED: &str = "typed";

/// Something perceptible. It has a `sense`, or `parts`, of which its `text` is then the summary.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EventDef {
    /// A template of what is perceived.
    pub text: String,
    /// Sound if `sons` is given; otherwise sight, unless it has parts.
    pub sense: Option<Sense>,
    /// The loudness of a sound (4).
    pub sons: Option<f32>,
    /// The strength in any other sense.
    pub notice: Notice,
    /// Decibels at the source, in place of `sons` or `notice`.
    pub strength: Option<i32>,
    /// What kind of sound it is, for whatever absorbs that kind.
    pub timbre: Option<String>,
    /// It gives its own light, and so is seen in the dark.
    pub glows: bool,
    /// The first that fits an observer replaces `text`.
    pub variants: Vec<Variant>,
    /// Events that happen together, each perceived or missed by itself.
    pub parts: Vec<EventDef>,
    /// Where it is raised.
    pub scope: Scope,
}

impl EventDef {
    pub fn sense(&self) -> Option<Sense> {
        let implied = || {
            if self.sons.is_some() || self.timbre.is_some() {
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
    /// The template that such an observer reads.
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

/// The beginning or the end of a timed event.
#[derive(Debug, Clone, PartialEq)]
pub enum Moment {
    /// A template for all who perceive the timed event.
    Text(String),
    /// For those of them who perceive this too.
    Event(Box<EventDef>),
}

impl Moment {
    /// Asks the reader of world files for a text if that is what is written, and otherwise for an entry.
    pub const TEXT_OR_ENTRY: &str = "Moment";
}

impl<'de> Deserialize<'de> for Moment {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(Self::TEXT_OR_ENTRY, MomentVisitor)
    }
}

/// Takes either form of a [`Moment`].
struct MomentVisitor;

impl<'de> de::Visitor<'de> for MomentVisitor {
    type Value = Moment;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a text or an event")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Moment, E> {
        Ok(Moment::Text(text.to_owned()))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, entry: D) -> Result<Moment, D::Error> {
        Deserialize::deserialize(entry).map(Moment::Event)
    }
}

/// An event that lasts.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TimedDef {
    /// What `Start`, `Stop` and `Running` call it.
    pub id: String,
    /// The id that it had before.
    pub was: Option<String>,
    /// What is perceived while it lasts.
    pub during: EventDef,
    /// Shown to those who perceive `during`, when it starts.
    pub begins: Option<Moment>,
    /// Shown when it stops.
    pub ends: Option<Moment>,
    /// `None` lasts until it is stopped.
    pub seconds: Option<f32>,
    /// In progress from the start.
    pub running: bool,
    /// Sons that it adds to the noise while it lasts.
    pub ambient: f32,
    /// If given, it depends on whoever started it, and ends with this message when they are no longer nearby.
    pub parted: Option<Moment>,
}

impl TimedDef {
    /// Its beginning and its two ends, each with the name of its field.
    pub fn moments(&self) -> [(&'static str, &Option<Moment>); 3] {
        [
            ("begins", &self.begins),
            ("ends", &self.ends),
            ("parted", &self.parted),
        ]
    }
}

/// A sentence of a description that shows only at times, or only to some.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Note {
    /// The sentence, as a template.
    pub text: String,
    /// A script's function that gives the template, in place of `text`.
    pub run: Option<FunctionName>,
    /// All of these must hold for it to show.
    pub when: Vec<Condition>,
    /// Only an observer with this trait notices it.
    pub needs: Option<String>,
    /// Told to those who would notice it, at the moment when a reaction makes `when` true.
    pub announce: Option<String>,
}
