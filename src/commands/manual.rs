//! The help that any player can read, for those who are not in the game.

use super::catalogue::vocabulary;
use super::yourself::{HelpHeading, explain_word, headings};
use crate::world::Role;
use crate::world::definition::Library;

/// The families of commands, and last the topics.
pub fn players_help_index() -> Vec<HelpHeading<'static>> {
    headings(vocabulary(Role::Player))
}

/// Styled. The word is in lower case.
pub fn players_help(library: &Library, word: &str) -> Option<String> {
    explain_word(library, vocabulary(Role::Player), word)
}
