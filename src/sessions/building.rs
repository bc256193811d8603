//! What is kept of a builder's work while they are in the world.

use super::protocol::SessionId;
use crate::editing::BuildOrder;
use crate::world::Millis;

/// The GMCP package by which the browser's editor is offered and opened.
pub const EDITOR: &str = "Earshot.Editor";

/// A builder's work in hand.
#[derive(Default)]
pub struct BuildingNotes {
    /// The order that `confirm` would give, and when it lapses.
    pub unconfirmed: Option<(Box<BuildOrder>, Millis)>,
    /// The connection whose page has an editor.
    pub editor: Option<SessionId>,
}
