//! One line that was perceived.

use std::rc::Rc;

use crate::world::Millis;
use crate::world::definition::Key;

/// Something perceived, shared by all who read it in the same words.
#[derive(Debug)]
pub struct RecalledLine {
    /// As it was shown.
    pub text: Rc<str>,
    /// When.
    pub at: Millis,
    /// The player who truly did it. Only admins are ever shown this.
    pub author: Option<Author>,
}

/// The player behind a line.
#[derive(Debug)]
pub struct Author {
    /// Who it was.
    pub key: Key,
    /// The words are their own, and not the game's.
    pub wrote_it: bool,
    /// The line's readers could not see them.
    pub was_unseen: bool,
}
