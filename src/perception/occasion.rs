//! Whom a reaction or a condition concerns.

use crate::world::Id;
use crate::world::definition::Minute;

/// Whose conditions they are, and who has brought them up.
#[derive(Debug, Clone, Copy)]
pub struct Occasion {
    /// The one whose definition they are in. Ids are read from where it was authored.
    pub owner: Id,
    /// The one that they are asked of, or done as.
    pub this: Id,
    /// Whoever brought them up, if anyone did.
    pub actor: Option<Id>,
    /// What the actor's deed concerns, if a deed brought them up.
    pub deed: Option<DeedParties>,
    /// When it was due, if the world's clock brought them up. That is past, if their owner has slept.
    pub due: Option<Minute>,
}

/// What a deed concerns, besides whoever does it.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct DeedParties {
    /// What it is done to.
    pub object: Option<Id>,
    /// Where that is put, or to whom it is given.
    pub target: Option<Id>,
}
