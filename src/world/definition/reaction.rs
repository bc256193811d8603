//! How builders make things happen. Where these name another thing by an id, it is one authored in the
//! same room, `"room/thing"` or `"area/room/thing"`, or one of `"actor"`, `"room"`, `"area"` and `"world"`.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{EventDef, Sense, Stance};
use crate::grammar::Prep;

/// The most signals that one command or timer may set off, one from another.
pub const LONGEST_CHAIN: usize = 16;

/// The shortest wait of `Every` and `After`.
pub const SHORTEST_WAIT_SECONDS: f32 = 1.0;

/// A piece of a thing's state. One that was never set is false, zero and "".
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    Flag(bool),
    Number(i64),
    Word(String),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Word(word) => word.fmt(f),
        }
    }
}

/// Of a thing's reactions to one occasion, the first whose conditions hold is run.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reaction {
    pub on: Trigger,
    /// The name that its signal had before.
    #[serde(default)]
    pub was: Option<String>,
    #[serde(default)]
    pub when: Vec<Condition>,
    pub then: Arc<[Instruction]>,
    /// Told to the actor if no reaction to the verb was run.
    #[serde(default)]
    pub otherwise: Option<String>,
}

impl Reaction {
    /// The signal that sets it off, if that is what does.
    pub fn signal(&self) -> Option<&str> {
        match &self.on {
            Trigger::Signal(signal) => Some(signal),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub enum Trigger {
    /// Someone uses the verb on it, which takes the place of whatever that verb usually does.
    /// They first walk within reach. On a room, it is the verb alone.
    Verb(String),
    /// So many seconds have passed. It sleeps while no player is there, or next door.
    Every(f32),
    Signal(String),
    /// It sees someone come into the room.
    Arrival,
    /// Someone takes a place at it.
    Approach,
    /// It makes out these words in a row, in any letter case. "" is any speech that it hears, even without words.
    Heard(String),
    /// As `Heard`, but only in speech addressed to it.
    Told(String),
    /// A creature accepts a thing that has these words in its name.
    Given(String),
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub enum Condition {
    Is(String, Value),
    AtLeast(String, i64),
    Open,
    Lit,
    /// Its timed event of that id is in progress.
    Running(String),
    /// It holds, wears or contains a thing that has these words in its name.
    Has(String),
    Trait(String),
    Marked(String),
    Stance(Stance),
    /// An effect is in a state where it is: `Context("light", "dark")`.
    Context(String, String),
    /// True this share of the time.
    Chance(f32),
    Not(Box<Condition>),
    /// The condition holds of another.
    Of(String, Box<Condition>),
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub enum Instruction {
    Show(EventDef),
    /// A template that only the actor reads.
    Tell(String),
    /// It speaks, to the actor if there is one. The words are not a template.
    Say(String),
    Shout(String),
    Set(String, Value),
    Add(String, i64),
    /// Starts and stops one of its timed events.
    Start(String),
    Stop(String),
    /// Sets off its `Signal` reactions, now or in so many seconds. A second `After` replaces the first.
    Signal(String),
    After(f32, String),
    Open,
    Close,
    Light,
    Extinguish,
    /// Moves a thing or creature to a prox. It never moves a player.
    Move(Prep, String),
    /// A creature or an enterable thing takes an exit.
    Go(String),
    /// Makes a prototype, in a prox: `Make("mug", On, "bar")`.
    Make(String, Prep, String),
    /// A creature makes a prototype and offers it to the actor.
    Offer(String),
    Destroy,
    /// Destroys one thing that it holds or contains, with these words in its name.
    Consume(String),
    Effect(EffectChange),
    /// Gives a person one of the world's marks, and takes it away.
    Mark(String),
    Unmark(String),
    /// Gives a person a trait, and takes it away.
    Grant(String),
    Revoke(String),
    /// Shifts a person's sense by decibels, for so many seconds.
    Perception(Sense, i32, f32),
    Stance(Stance),
    Pose(String),
    /// Runs the actions as another.
    As(String, Arc<[Instruction]>),
    /// Runs the actions as each person within a band of it, or in the same context.
    Each(Extent, Arc<[Instruction]>),
    /// Runs one of the actions, at random.
    OneOf(Arc<[Instruction]>),
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub enum Extent {
    Adjacent,
    Nearby,
    Vicinity,
    Chamber,
    /// In the same cloud, or the same room, of that effect.
    Context(String),
}

/// Puts an effect into a state, in the node of the one that runs it.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EffectChange {
    pub effect: String,
    pub state: String,
    /// Cubic metres. Less than the room makes a cloud around the detail where it starts.
    #[serde(default)]
    pub volume: Option<f32>,
    /// `None` lasts until it is changed again.
    #[serde(default)]
    pub seconds: Option<f32>,
}
