//! Verbs of expression, and the answers to them.

use serde::{Deserialize, Serialize};

use super::{Notice, Stance};

/// The roles of a social's templates. `how` is the adverb and `at` the preposition; either may be empty.
pub const SOCIAL_ROLES: [&str; 5] = ["actor", "target", "thing", "how", "at"];

/// A verb of expression. Its templates are clauses, without a full stop.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Social {
    /// What players type.
    pub verb: String,
    /// The heading that `help` lists it under.
    pub group: String,
    /// The words that may come before a target, the usual one first. Without any, it takes a direct object.
    pub preps: Vec<String>,
    /// How close its target must be.
    pub reach: Reach,
    /// How far off it is noticed.
    pub notice: Notice,
    /// It cannot be done alone.
    pub needs_target: bool,
    /// Without a target ("{actor} [verb] {how}").
    pub alone: Option<String>,
    /// With one ("{actor} [verb] {how} {at} {target}", or "{actor} [verb] {target} {how}").
    pub toward: Option<String>,
    /// If it can be done with something carried: "{actor} [wave] {thing} {how} {at} {target}".
    pub with: Option<String>,
    /// Its loudness in sons, and what it is to those who only hear it: `(2, "laughter")`.
    pub sound: Option<(f32, String)>,
    /// An intimate act that leaves the two close, where a brief one does not.
    pub stays_close: bool,
    /// What is asked, after "Ann moves to": "take {target's} hand" ("verb {target}").
    pub asks: Option<String>,
    /// The act and its return, as one clause.
    pub returned: Option<String>,
    /// What the target does about it on a counter, after "Ann moves to kiss Bob, but": "{target.they} [turn] away".
    pub countered: Option<String>,
    /// The stance that it leaves the actor in.
    pub stance: Option<Stance>,
    /// What the actor is seen to be doing afterwards, if they took a place for it: "praying".
    pub pose: Option<String>,
    /// With a thing and a place it is `put`: "brush dust under rug".
    pub puts: bool,
    /// A place says where it is aimed, and not where it is done: "point under bed".
    pub aims: bool,
    /// The look that it leaves on the face for a while: "smiling".
    pub face: Option<String>,
}

/// How close one must be.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Reach {
    #[default]
    Far,
    Near,
    Intimate,
}

/// What an adverb does to how far off an act is noticed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Manner {
    Subtler,
    #[default]
    Plain,
    Bolder,
}

/// An answer to a request, given at the time or beforehand in a list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Answer {
    Accept,
    Return,
    Deny,
    Counter,
    /// Refuses the near step too, quietly.
    Avoid,
    /// Refuses the near step too, in public.
    Shun,
}

impl Answer {
    pub fn agrees(self) -> bool {
        matches!(self, Self::Accept | Self::Return)
    }

    /// Whether it refuses the near step too.
    pub fn keeps_away(self) -> bool {
        matches!(self, Self::Avoid | Self::Shun)
    }
}
