//! How builders make things happen. Where these name another thing by an id, it is one authored in the
//! same room, `"room/thing"` or `"area/room/thing"`, or one of `"actor"`, `"room"`, `"area"` and `"world"`.

use std::sync::Arc;

use serde::Deserialize;

use super::{
    CommandDef, Condition, EventDef, Fluency, FunctionName, Money, Scope, Sense, Stance, Value,
};
use crate::grammar::Prep;

/// The most signals that one command or timer may set off, one from another.
pub const LONGEST_CHAIN: usize = 16;

/// The shortest wait of `Every` and `After`.
pub const SHORTEST_WAIT_SECONDS: f32 = 1.0;

/// No builder can prevent these or put anything in their place, since they are how a player gets away.
pub const ALWAYS_WORK: [&str; 6] = ["home", "quit", "deny", "block", "ignore", "report"];

/// In a `Before` or an `After`, this stands for whatever a character does.
pub const ANY_VERB: &str = "*";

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
    /// What `help` says of its verb, which it then lists.
    #[serde(default)]
    pub help: Option<String>,
    /// How its verb is typed. On a room, an area or the world, the verb then takes any words after it.
    #[serde(default)]
    pub usage: Option<String>,
}

impl Reaction {
    /// The template with which it refuses a deed.
    pub fn refusal(&self) -> Option<&str> {
        self.then.iter().find_map(|instruction| match instruction {
            Instruction::Refuse(template) => Some(template.as_str()),
            _ => None,
        })
    }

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
    /// A player is about to do this to it, or anywhere in it, and is refused.
    Before(String),
    /// A player has done this to it, or anywhere in it.
    After(String),
    /// The world's clock comes to this time, or to the beginning of this part of the day.
    At(String),
    /// The world's clock comes to any hour.
    Hourly,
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
    /// Someone types a line of this form, whose arguments go to each `Run`.
    Command(CommandDef),
    /// A creature accepts at least so much money.
    Paid(Money),
}

impl Trigger {
    /// Whether the world's clock sets it off.
    pub fn is_scheduled(&self) -> bool {
        matches!(self, Self::At(_) | Self::Hourly)
    }

    /// Whether time sets it off, so that it has no actor.
    pub fn is_timed(&self) -> bool {
        self.is_scheduled() || matches!(self, Self::Every(_))
    }
}

/// One step of a reaction. Builders know it as an action.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub enum Instruction {
    Show(EventDef),
    /// A template that only the actor reads.
    Tell(String),
    /// The template with which a `Before` stops a deed.
    Refuse(String),
    /// Takes the player whose own act set the reaction off to another place.
    Send(Sending),
    /// It speaks, to the actor if there is one. The words may read state, but are otherwise not a template.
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
    /// Takes money from the player that it is run as, or else from the actor, and only then runs the actions.
    Charge(Money, Arc<[Instruction]>),
    /// Gives new money to the same.
    Reward(Money),
    /// Runs the actions as another.
    As(String, Arc<[Instruction]>),
    /// Runs the actions as each person within a band of it, or in the same context.
    Each(Extent, Arc<[Instruction]>),
    /// Runs one of the actions, at random.
    OneOf(Arc<[Instruction]>),
    /// Calls a script's function, and then does what that has asked for.
    Run(FunctionName),
}

impl Instruction {
    /// The id of what it acts as, or of where it takes effect, if it names one.
    pub fn target(&self) -> Option<&str> {
        match self {
            Self::As(id, _) | Self::Move(_, id) | Self::Make(_, _, id) => Some(id),
            Self::Send(sending) => Some(&sending.to),
            Self::Show(event) if event.scope == Scope::World => Some("world"),
            _ => None,
        }
    }

    /// The instructions that are written within it.
    pub fn nested(&self) -> &[Self] {
        match self {
            Self::As(_, inner)
            | Self::Each(_, inner)
            | Self::OneOf(inner)
            | Self::Charge(_, inner) => inner,
            _ => &[],
        }
    }
}

/// Where a player is sent, and how that looks.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sending {
    /// The id of a room, or of something to arrive beside.
    pub to: String,
    /// What they are seen to do as they go: "[drop] through the floor".
    pub leaves: String,
    /// What they are seen to do as they come.
    pub arrives: String,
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
