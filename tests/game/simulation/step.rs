//! One step of a run, as the checks are given it.

use std::collections::BTreeMap;
use std::fmt;

use super::facts::{Facts, Name, Someone};
use super::line::Line;

/// A fault, in a sentence.
pub type Verdict = Result<(), String>;

/// What is done in a step.
#[derive(Debug, Clone)]
pub enum Deed {
    Type(Name, Line),
    /// Time passes, up to the next timer.
    Wait,
    Connect(Name),
    Disconnect(Name),
    /// With this version of the world's files.
    Reload(usize),
    Restart(usize, Stop),
}

/// How the server comes to be started again.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Stop {
    Orderly,
    Killed,
}

impl fmt::Display for Deed {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Type(name, line) => write!(out, "{name}> {}", line.0),
            other => write!(out, "({other:?})"),
        }
    }
}

/// A deed, and all that came of it.
pub struct Step<'a> {
    /// What was done.
    pub deed: &'a Deed,
    /// All that each player was sent, prose and data.
    pub read: &'a BTreeMap<Name, String>,
    /// The world as it was.
    pub before: &'a Facts,
    /// The world as it is.
    pub after: &'a Facts,
}

impl Step<'_> {
    pub fn typed(&self) -> Option<(&Name, &Line)> {
        match self.deed {
            Deed::Type(name, line) => Some((name, line)),
            _ => None,
        }
    }

    pub fn line(&self) -> Option<&Line> {
        self.typed().map(|(_, line)| line)
    }

    pub fn line_of(&self, name: &Name) -> Option<&Line> {
        let (typist, line) = self.typed()?;
        (typist == name).then_some(line)
    }

    /// Whether a builder has changed the world, which may take away whatever anyone was at or had.
    pub fn rebuilds(&self) -> bool {
        match self.deed {
            Deed::Reload(_) | Deed::Restart(..) => true,
            Deed::Type(name, line) => &**name == BUILDER && line.rebuilds(),
            _ => false,
        }
    }

    /// Whether it shows someone again what they perceived earlier, or while their link was lost.
    pub fn repeats_the_past(&self) -> bool {
        match self.deed {
            Deed::Connect(_) => true,
            Deed::Type(_, line) => line.reads_the_past(),
            _ => false,
        }
    }

    /// Each player as they were and as they are.
    pub fn players(&self) -> impl Iterator<Item = (&Name, &Someone, &Someone)> {
        let players = self.before.players();
        players.map(|(name, was)| (name, was, &self.after.people[name]))
    }
}

/// Nobody's name is a part of any word of the game, and no two begin alike.
pub const PLAYERS: [&str; 4] = ["Quilla", "Xerxes", "Yevgenia", BUILDER];
pub const BUILDER: &str = "Jago";
