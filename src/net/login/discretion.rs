//! Keeping a password that was typed in the wrong place from being repeated.

use crate::english::is_slip_for;
use crate::grammar::first_word;
use crate::store::passwords;

/// The longest word that is taken for a name or a command, where nothing suggests a password.
const LONGEST_PLAIN_WORD: usize = 10;
/// Two words that have this share of their letters in common are tries at the same password.
const LIKENESS: f64 = 0.5;

/// What the login has to go on, in judging whether a line is a password.
pub(super) enum Suspicion {
    /// Nothing has been typed yet.
    Nothing,
    /// The last command gave this as its password, and may be followed by a better try.
    Retyping(String),
    /// A name has been given, so its password may have been typed without waiting for the question.
    TypingAhead,
}

impl Suspicion {
    /// The first word of a line in quotation marks, unless it may be part of a password.
    pub(super) fn quote(&self, line: &str) -> Option<String> {
        let (word, rest) = first_word(line);
        let is_safe = passwords::check(line).is_err()
            || is_like_a_command(word)
            || (rest.is_empty() && self.allows(word));
        let more = if rest.is_empty() { "" } else { "..." };
        is_safe.then(|| format!("\"{word}{more}\""))
    }

    fn allows(&self, word: &str) -> bool {
        let is_plain =
            word.chars().count() <= LONGEST_PLAIN_WORD && word.chars().all(char::is_alphanumeric);
        match self {
            Self::Nothing => is_plain,
            Self::Retyping(tried) => {
                is_plain
                    && strsim::normalized_levenshtein(&word.to_lowercase(), &tried.to_lowercase())
                        < LIKENESS
            }
            Self::TypingAhead => false,
        }
    }
}

/// Whether a word is `connect` or `create`, cut short or mistyped.
pub(super) fn is_like_a_command(word: &str) -> bool {
    let word = word.to_lowercase();
    ["connect", "create"]
        .iter()
        .any(|verb| verb.starts_with(&word) || is_slip_for(&word, verb))
}
