//! What is kept of a builder's work while they are in the world.

use super::protocol::SessionId;
use crate::editing::BuildOrder;
use crate::world::definition::Key;
use crate::world::{Glimpse, Millis};

/// The GMCP package by which the browser's editor is offered and opened.
pub const EDITOR: &str = "Earshot.Editor";

/// A builder's work in hand.
#[derive(Default)]
pub struct BuildingNotes {
    /// The order that `confirm` would give, and when it lapses.
    pub unconfirmed: Option<(Box<BuildOrder>, Millis)>,
    /// What they have asked to `keep`, and if it was made in play, the key of the entry that is to stand in for it.
    pub keeping: Option<(Glimpse, Option<Key>)>,
    /// The connection whose page has an editor.
    pub editor: Option<SessionId>,
}
