//! Who may tell the story, and to whom.

use crate::sessions::Sessions;
use crate::world::{Actor, Id, Role, World};

/// One player's leave to tell the story where they stand.
#[derive(Clone)]
pub struct Remit {
    /// Whose it is.
    pub teller: Actor,
    /// The only players whom it reaches, the teller among them. `None` is a member of staff's, and reaches everyone.
    ///
    /// A teller with members is an ordinary player who runs a scene. They name only whom they see, act only in their own room, change
    /// nothing that others would perceive, and can neither fetch nor visit anyone.
    pub members: Option<Vec<Id>>,
}

impl Remit {
    /// May this player tell the story here, and to whom? Every storyteller's command asks this, and nothing else.
    pub fn of(world: &World, sessions: &Sessions, player: Id) -> Option<Self> {
        let session = sessions.get(player)?;
        let members = match world.scene_of(player) {
            _ if session.role >= Role::Storyteller => None,
            Some((scene, member)) if member == scene.log.owner => Some(world.players_in(scene)),
            _ => return None,
        };
        Some(Self {
            teller: session.actor(),
            members,
        })
    }

    pub fn is_staff(&self) -> bool {
        self.members.is_none()
    }

    /// Whether a player is in the story. The teller may be told this of someone whom they see.
    pub fn includes(&self, player: Id) -> bool {
        self.members
            .as_ref()
            .is_none_or(|few| few.contains(&player))
    }

    /// Whether the teller's words get to a player. The teller is never told, since it would reveal a block.
    pub fn reaches(&self, world: &World, player: Id) -> bool {
        self.includes(player) && !world.blocked(self.teller.id(), player)
    }
}
