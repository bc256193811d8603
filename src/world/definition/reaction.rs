//! How builders make things happen. Where these name another thing by an id, it is one authored in the
//! same room, `"room/thing"` or `"area/room/thing"`, or one of `"actor"`, `"room"`, `"area"` and `"world"`.

use std::sync::Arc;

use serde::Deserialize;

use super::{Condition, EventDef, Fluency, Sense, Stance, Value};
use crate::grammar::Prep;

/// The most signals that one command or timer may set off, one from another.
pub const LONGEST_CHAIN: usize = 16;

/// The shortest wait of `Every` and `After`.
pub const SHORTEST_WAIT_SECONDS: f32 = 1.0;

/// Of a thing's reactions to one occasion, the first whose conditions hold is run.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reaction {
    /// What sets it off.
    pub on: Trigger,
    /// The name that its signal had before.
    #[serde(default)]
    pub was: Option<String>,
    /// All of these must hold.
    #[serde(default)]
    pub when: Vec<Condition>,
    /// What it does, in order.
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

/// An occasion that a thing can react to.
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

/// One step of a reaction. Builders know it as an action.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub enum Instruction {
    Show(EventDef),
    /// A template that only the actor reads.
    Tell(String),
    /// It speaks, to the actor if there is one. The words are not a template.
    Say(String),
    Shout(String),
    /// As `Say`, in the language with that id.
    SayIn(String, String),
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
    /// Closes and locks it, and unlocks it, with no need of a key.
    Lock,
    Unlock,
    /// Has the actor find it, and hides it again from all who have.
    Reveal,
    Conceal,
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
    /// Adds to one of a person's stats, as far as its range allows.
    Adjust(String, i32),
    /// Adds so much to a person's skill in a language, up to the second number.
    Teach(String, Fluency, Fluency),
    /// Leaves a person with none of a language.
    Forget(String),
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

/// Whom an `Each` reaches.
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
    /// The id of the effect.
    pub effect: String,
    /// The id of its new state.
    pub state: String,
    /// Cubic metres. Less than the room makes a cloud around the detail where it starts.
    #[serde(default)]
    pub volume: Option<f32>,
    /// `None` lasts until it is changed again.
    #[serde(default)]
    pub seconds: Option<f32>,
}
