//! The rest of a line that began with a builder's verb.

use super::Id;

/// What a player has typed after a builder's verb. It lasts until that command is over.
#[derive(Debug, Clone)]
pub struct TypedWords {
    /// Who typed it.
    pub typist: Id,
    /// The words.
    pub text: String,
    /// What they name, if they name anything.
    pub named: Option<Id>,
}
