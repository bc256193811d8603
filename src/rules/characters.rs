//! What follows for those who are playing when the cast changes.

use crate::context::Context;
use crate::world::{Character, CharacterName, Id, Millis};

/// `at` is given if their own player has done it.
pub fn rename(
    context: &mut Context,
    character: &Character,
    name: CharacterName,
    at: Option<Millis>,
) {
    context.world.rename_character(character, name, at);
    update_all_lists(context);
}

/// The lists of those who are away are brought up to date as they come back.
pub fn update_all_lists(context: &mut Context) {
    let playing: Vec<Id> = context.sessions.all().map(|(id, _)| id).collect();
    for id in playing {
        context.world.update_lists(id);
    }
}
