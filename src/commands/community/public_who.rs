//! Who is on, for someone who is not in the game.

use super::company::{is_known_as_staff, keep_those_listed};
use crate::context::Context;
use crate::world::definition::Key;

/// Those whom anyone's `who` would list.
pub struct PublicWho {
    /// How many they are.
    pub count: usize,
    /// As many of them as `who` names, in order.
    pub listed: Vec<PublicPlayer>,
}

/// One of those who are on.
pub struct PublicPlayer {
    /// By which their profile is found. It is not to be shown.
    pub key: Key,
    /// Their true name.
    pub name: String,
    /// `who staff` lists them.
    pub is_staff: bool,
    /// They have typed `afk`. Their note is left out, since the reader may be someone whom they block.
    pub is_away: bool,
}

pub fn public_who(context: &Context) -> PublicWho {
    let world = &context.world;
    let mut seen = Vec::new();
    for (id, session) in context.sessions.all() {
        if context.sessions.is_connected(id) && !world.profile(id).hidden {
            seen.push((world.name_of(session.player()), session));
        }
    }
    let count = seen.len();
    keep_those_listed(&mut seen);
    let mut listed = Vec::new();
    for (name, session) in seen {
        listed.push(PublicPlayer {
            key: world.character(session.player()).key.clone(),
            name: name.to_owned(),
            is_staff: is_known_as_staff(context, session.player()),
            is_away: session.away.is_some(),
        });
    }
    PublicWho { count, listed }
}
