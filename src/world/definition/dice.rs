//! Dice as players and builders write them: `2d6+1`, `4d6kh3`, `5d10>=8`, `wits+2`.
//!
//! It is a flat sum, so reading it needs no recursion and its size is known before anything is thrown.

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;

/// The most dice in one roll.
pub const MOST_DICE: u32 = 100;
/// The greatest stat, modifier or difficulty, either side of zero.
pub const GREATEST_NUMBER: i32 = 10_000;
const MOST_SIDES: u32 = 1000;
const MOST_TERMS: usize = 10;
const LONGEST_NOTATION: usize = 100;

/// A sum of dice, numbers and stats that is within every limit.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Notation {
    text: String,
    terms: Vec<(Sign, Term)>,
}

/// Whether a term is added or taken away.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Sign {
    Plus,
    Minus,
}

/// One part of a sum.
#[derive(Debug, Clone, PartialEq)]
pub enum Term {
    Dice(Handful),
    Number(i32),
    /// The id of a stat, which may not exist.
    Stat(String),
}

/// Several dice of one kind.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Handful {
    /// How many are thrown.
    pub count: u32,
    /// What each is.
    pub die: Die,
    /// A die that shows its highest face is thrown again, and added to.
    pub explodes: bool,
    /// Which of them count.
    pub keep: Keep,
    /// Which faces are successes, if those are counted and not summed.
    pub success: Option<Success>,
}

/// A kind of die.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Die {
    /// From one to so many.
    Sides(u32),
    /// Minus one, nothing or plus one.
    Fate,
}

/// Which of a handful count.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Keep {
    All,
    Highest(u32),
    Lowest(u32),
}

/// The faces that are successes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Success {
    AtLeast(i64),
    AtMost(i64),
}

/// Why some text is not dice.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
pub enum NotationError {
    #[error("dice are written like 2d6+1, d20, 4dF, 4d6kh3 or 5d10>=8")]
    Unreadable,
    #[error("a roll can have up to {MOST_TERMS} parts and {LONGEST_NOTATION} characters")]
    TooLong,
    #[error("a roll can have from 1 to {MOST_DICE} dice")]
    DiceCount,
    #[error("a die can have from 2 to {MOST_SIDES} sides")]
    SideCount,
    #[error("a number in a roll can be up to {GREATEST_NUMBER}")]
    TooGreat,
    #[error("a roll must keep at least one die, and no more than it throws")]
    KeptCount,
    #[error("a roll needs dice or a stat")]
    OnlyNumbers,
}

impl Sign {
    pub fn of(self, number: i64) -> i64 {
        match self {
            Self::Plus => number,
            Self::Minus => -number,
        }
    }
}

impl Notation {
    pub fn terms(&self) -> &[(Sign, Term)] {
        &self.terms
    }

    /// The ids of the stats that it names, in order.
    pub fn stats(&self) -> impl Iterator<Item = &str> {
        self.terms.iter().filter_map(|(_, term)| match term {
            Term::Stat(id) => Some(id.as_str()),
            _ => None,
        })
    }

    pub fn handfuls(&self) -> impl Iterator<Item = Handful> {
        self.terms.iter().filter_map(|(_, term)| match term {
            Term::Dice(handful) => Some(*handful),
            _ => None,
        })
    }

    /// The stat whose own dice are thrown: the first, unless dice are written out.
    pub fn leading_stat(&self) -> Option<&str> {
        match self.handfuls().next() {
            Some(_) => None,
            None => self.stats().next(),
        }
    }

    /// What is thrown where a world does not say.
    pub fn usual() -> Self {
        "2d6".parse().expect("these are dice")
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl TryFrom<String> for Notation {
    type Error = NotationError;

    fn try_from(text: String) -> Result<Self, NotationError> {
        text.parse()
    }
}

impl FromStr for Notation {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let signs = text.matches(['+', '-']);
        if text.chars().count() > LONGEST_NOTATION || signs.clone().count() >= MOST_TERMS {
            return Err(NotationError::TooLong);
        }
        let mut terms = Vec::new();
        for (sign, written) in ["+"].into_iter().chain(signs).zip(text.split(['+', '-'])) {
            let sign = if sign == "+" { Sign::Plus } else { Sign::Minus };
            terms.push((sign, read_term(&written.trim().to_lowercase())?));
        }
        let notation = Self {
            text: text.split_whitespace().collect(),
            terms,
        };
        let dice: u32 = notation.handfuls().map(|handful| handful.count).sum();
        if dice > MOST_DICE {
            Err(NotationError::DiceCount)
        } else if dice == 0 && notation.leading_stat().is_none() {
            Err(NotationError::OnlyNumbers)
        } else {
            Ok(notation)
        }
    }
}

fn read_term(text: &str) -> Result<Term, NotationError> {
    let is_word = !text.is_empty() && text.chars().all(|c| c.is_alphabetic() || c == '_');
    if is_word && text != "df" {
        return Ok(Term::Stat(text.to_owned()));
    }
    let mut rest = text;
    let number = take_number(&mut rest);
    let term = match number {
        _ if take(&mut rest, "d") => Term::Dice(read_handful(number.unwrap_or(1), &mut rest)?),
        Some(number) if number > GREATEST_NUMBER as u32 => return Err(NotationError::TooGreat),
        Some(number) => Term::Number(number as i32),
        None => return Err(NotationError::Unreadable),
    };
    if !rest.is_empty() {
        return Err(NotationError::Unreadable);
    }
    Ok(term)
}

/// Reads what follows the `d`.
fn read_handful(count: u32, rest: &mut &str) -> Result<Handful, NotationError> {
    let die = if take(rest, "f") {
        Die::Fate
    } else if take(rest, "%") {
        Die::Sides(100)
    } else {
        Die::Sides(take_number(rest).ok_or(NotationError::Unreadable)?)
    };
    let explodes = die != Die::Fate && take(rest, "!");
    let keep = if take(rest, "kl") {
        Keep::Lowest(take_number(rest).unwrap_or(1))
    } else if take(rest, "kh") || take(rest, "k") {
        Keep::Highest(take_number(rest).unwrap_or(1))
    } else {
        Keep::All
    };
    let success = read_success(rest)?;
    match (die, keep) {
        _ if !(1..=MOST_DICE).contains(&count) => Err(NotationError::DiceCount),
        (Die::Sides(sides), _) if !(2..=MOST_SIDES).contains(&sides) => {
            Err(NotationError::SideCount)
        }
        (_, Keep::Highest(kept) | Keep::Lowest(kept)) if !(1..=count).contains(&kept) => {
            Err(NotationError::KeptCount)
        }
        _ => Ok(Handful {
            count,
            die,
            explodes,
            keep,
            success,
        }),
    }
}

fn read_success(rest: &mut &str) -> Result<Option<Success>, NotationError> {
    let is_high = take(rest, ">");
    if !is_high && !take(rest, "<") {
        return Ok(None);
    }
    let step = if take(rest, "=") { 0 } else { 1 };
    let face = i64::from(take_number(rest).ok_or(NotationError::Unreadable)?);
    Ok(Some(if is_high {
        Success::AtLeast(face + step)
    } else {
        Success::AtMost(face - step)
    }))
}

/// Passes over `start`, if the text begins with it.
fn take(rest: &mut &str, start: &str) -> bool {
    let Some(after) = rest.strip_prefix(start) else {
        return false;
    };
    *rest = after;
    true
}

/// One that is too long to hold comes back as the greatest there is, which is past every limit.
fn take_number(rest: &mut &str) -> Option<u32> {
    let length = rest.bytes().take_while(u8::is_ascii_digit).count();
    let (digits, after) = rest.split_at(length);
    *rest = after;
    (length > 0).then(|| digits.parse().unwrap_or(u32::MAX))
}
