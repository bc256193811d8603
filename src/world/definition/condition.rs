//! A thing's state, and what builders can ask of it.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Fluency, FunctionName, Key, Money, Notation, Stance, TimeOfDay};
use crate::world::account::Role;

/// A piece of a thing's state. One that was never set is false, zero and "".
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    Flag(bool),
    Number(i64),
    Word(String),
    List(Vec<Value>),
    /// Only scripts set these two.
    Entity(KeptEntity),
    Map(BTreeMap<String, Value>),
}

/// An entity that a script has put in some state.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KeptEntity {
    /// It may name what has since left the world. It is never shown, as it may hold a true name.
    #[serde(rename = "@")]
    pub key: Key,
}

impl Value {
    /// The one field of a [`KeptEntity`] as it is saved, which a map therefore cannot have.
    pub const ENTITY_FIELD: &str = "@";

    /// Whether it is what a value that was never set counts as.
    pub fn is_blank(&self) -> bool {
        match self {
            Self::Word(word) => word.is_empty(),
            _ => matches!(self, Self::Flag(false) | Self::Number(0)),
        }
    }

    pub fn entity(key: Key) -> Self {
        Self::Entity(KeptEntity { key })
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Word(word) => word.fmt(f),
            Self::Entity(_) => f.write_str("(an entity)"),
            Self::List(items) => {
                let items: Vec<String> = items.iter().map(Self::to_string).collect();
                write!(f, "({})", items.join(", "))
            }
            Self::Map(fields) => {
                let field = |(name, value)| format!("{name}: {value}");
                let fields: Vec<String> = fields.iter().map(field).collect();
                write!(f, "({})", fields.join(", "))
            }
        }
    }
}

/// Something that holds, or does not, of the one that reacts.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub enum Condition {
    Is(String, Value),
    AtLeast(String, i64),
    Open,
    Locked,
    /// It is not hidden from the actor, or if there is none, from anyone.
    Found,
    /// It is a player whose account has at least that role.
    Role(Role),
    Lit,
    /// A player has written on it, or pinned a note to it.
    Written,
    Sealed,
    /// Its timed event of that id is in progress.
    Running(String),
    /// It holds, wears or contains a thing that has these words in its name.
    Has(String),
    Trait(String),
    Marked(String),
    /// It has at least that skill in a language.
    Knows(String, Fluency),
    Stance(Stance),
    /// An effect is in a state where it is: `Context("light", "dark")`.
    Context(String, String),
    /// True this share of the time.
    Chance(f32),
    /// It has at least so much of a stat.
    Stat(String, i32),
    /// It rolls at least so much, unseen.
    Roll(Notation, i32),
    /// It is what that id names, or is made from the prototype of that id.
    Id(String),
    /// It is in the room or area of that id, or at or in that thing.
    Within(String),
    /// The time of day is from the first up to the second.
    Hours(TimeOfDay, TimeOfDay),
    /// It is that part of the day, weekday, month or season.
    During(String),
    /// It is that day of the month.
    Date(u16),
    /// The actor typed these words in a row after the verb. "" is any words.
    Typed(String),
    /// A script's function returns anything but `false` or `nil`.
    Run(FunctionName),
    /// The player that it is asked of, or else the actor, has at least so much.
    Affords(Money),
    Not(Box<Condition>),
    /// The condition holds of another.
    Of(String, Box<Condition>),
}
