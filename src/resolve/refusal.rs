//! Why something was not done.

use crate::archive::Unread;
use crate::world::Id;

/// The most characters of a player's own that a refusal quotes.
const LONGEST_EXCERPT: usize = 28;

/// Why something cannot be done, and what to do instead.
#[derive(Debug)]
pub struct Refusal {
    /// What the player is told. It is empty if they have been told already.
    pub text: String,
    /// What a name might have meant, if it was ambiguous.
    pub choices: Vec<Id>,
    /// The name, if it named nothing.
    pub unfound: Option<String>,
}

/// Done, or refused.
pub type Outcome = Result<(), Refusal>;

impl Refusal {
    /// Whether it asks which of several things was meant.
    pub fn is_question(&self) -> bool {
        !self.choices.is_empty()
    }
}

impl From<String> for Refusal {
    fn from(text: String) -> Self {
        Self {
            text,
            choices: Vec::new(),
            unfound: None,
        }
    }
}

impl From<&str> for Refusal {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Unread> for Refusal {
    fn from(why: Unread) -> Self {
        why.to_string().into()
    }
}

/// Typed words, cut short enough to be quoted back in one line.
pub fn excerpt(typed: &str) -> String {
    match typed.char_indices().nth(LONGEST_EXCERPT) {
        Some((at, _)) => format!("{}...", &typed[..at]),
        None => typed.to_owned(),
    }
}

/// Refuses text that is longer than a limit, in characters.
pub fn at_most(longest: usize, what: &str, text: &str) -> Outcome {
    let length = text.chars().count();
    if length > longest {
        return Err(format!(
            "{what} can be up to {longest} characters long, and that is {length}."
        )
        .into());
    }
    Ok(())
}

/// The first of several readings that works. Failing that, the first that asks a question, or else the first of all.
pub fn first_that_works<T>(
    readings: impl IntoIterator<Item = Result<T, Refusal>>,
) -> Option<Result<T, Refusal>> {
    let mut best: Option<Refusal> = None;
    for reading in readings {
        let Err(refusal) = reading else {
            return Some(reading);
        };
        if best
            .as_ref()
            .is_none_or(|best| refusal.is_question() && !best.is_question())
        {
            best = Some(refusal);
        }
    }
    best.map(Err)
}
