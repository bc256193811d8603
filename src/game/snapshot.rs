//! What the public may know of the running game.

use std::sync::Arc;

use super::engine::Game;
use crate::commands::{PublicWho, public_who};
use crate::world::definition::Library;

/// A small copy of what only the running game has.
pub struct Snapshot {
    /// The name of the world.
    pub name: String,
    /// Its blurb, its socials and its adverbs.
    pub library: Arc<Library>,
    /// Who is on.
    pub who: PublicWho,
}

impl Game {
    pub fn snapshot(&self) -> Snapshot {
        let definition = &self.context.world.definition;
        Snapshot {
            name: definition.name.clone(),
            library: definition.library.clone(),
            who: public_who(&self.context),
        }
    }
}
