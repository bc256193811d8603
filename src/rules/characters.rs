//! What follows for those who are playing when the cast changes.

use crate::context::Context;
use crate::messages::note_deletion;
use crate::world::{Character, CharacterName, Id, Millis, Player, PublicProfile};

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

/// Deletes a character who is not in the world. What they had is left where they last stood.
pub fn remove(context: &mut Context, player: Player) {
    let character = context.world.character(player).clone();
    super::trade::bequeath(context, player.id());
    if !context.world.lost_property_of(player.id()).is_empty() {
        // Nobody could ever reclaim it, and some of it may be the only one of its kind.
        context.world.unpack_luggage(player.id());
    }
    for room in context.world.rooms_of(player.id()) {
        context.world.state_mut(room).holdings.tenancy = None;
    }
    context.world.leave_belongings(player.id());
    context.world.remove_character(&character);
    for removal in PublicProfile::removals(&character.key) {
        context.archive.write(removal);
    }
    note_deletion(&mut context.archive, &character.key);
    if character.account.is_a_guests() {
        // The next guest from that address may be someone else.
        context
            .world
            .change_standing(character.account, |standing| standing.blocks.clear());
    } else {
        update_all_lists(context);
    }
}
