//! Rolls that someone means to make, and what came of them.

use crate::world::Id;
use crate::world::definition::{Handful, Notation, Sign};

/// One person's roll.
#[derive(Debug, Clone)]
pub struct Roll {
    /// What is thrown.
    pub notation: Notation,
    /// The least that succeeds.
    pub difficulty: Option<i32>,
    /// The roller's own words on what it is for. It may be empty.
    pub reason: String,
    /// Who is shown it.
    pub company: RollCompany,
}

/// Whom a roll is made before.
#[derive(Debug, Clone, PartialEq)]
pub enum RollCompany {
    /// All who would see a pose.
    Room,
    /// The roller, and these.
    Private(Vec<Id>),
}

/// Two rolls against each other, which both must agree to.
#[derive(Debug, Clone)]
pub struct Contest {
    /// What the one who asks rolls.
    pub mine: Notation,
    /// What the one who is asked rolls.
    pub theirs: Notation,
    /// What hangs on it.
    pub stake: Stake,
}

/// What a contest decides.
#[derive(Debug, Clone, PartialEq)]
pub enum Stake {
    /// Whatever the two make of it. The challenger's words for that may be empty.
    Story(String),
    /// One thing from a pocket.
    Pocket,
}

/// Dice that have been thrown.
#[derive(Debug, Clone)]
pub(crate) struct Thrown {
    /// In the order written.
    pub handfuls: Vec<ThrownHandful>,
    /// The numbers and stats that were added, together.
    pub bonus: i64,
    /// It is a stat less its dice, and so succeeds from zero.
    pub is_margin: bool,
}

/// One handful as it fell.
#[derive(Debug, Clone)]
pub(crate) struct ThrownHandful {
    /// What was thrown.
    pub handful: Handful,
    /// How it enters the sum.
    pub sign: Sign,
    /// The faces that count.
    pub kept: Vec<i64>,
    /// The rest.
    pub dropped: Vec<i64>,
}
