//! Why something was not done.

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
        }
    }
}

impl From<&str> for Refusal {
    fn from(text: &str) -> Self {
        text.to_owned().into()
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
