//! Keeping what a scene's owner has done as its storyteller in step with who is in the scene.

use crate::context::{Context, Remit};
use crate::rules::passing;
use crate::rules::voicing::give_up_voices;
use crate::world::definition::Key;
use crate::world::{Id, Passing, Scene};

/// The scene has just been saved, or has ended.
pub(super) fn follow_changes(context: &mut Context, scene: &Scene) {
    for character in scene
        .log
        .members
        .iter()
        .flat_map(|member| &member.character)
    {
        if let Some(id) = context.world.find(character)
            && Remit::of(&context.world, &context.sessions, id).is_none()
        {
            give_up_voices(context, id);
        }
    }
    let Some(room) = context.world.find(&scene.room) else {
        return;
    };
    for holder in context.world.subtree(room) {
        for setting in context.world[holder].state().passing.clone() {
            // What the staff have set is for everyone.
            if setting.readers.is_some() {
                follow_teller(context, &scene.room, holder, setting);
            }
        }
    }
}

/// What a player has set is for whoever is in their scene now, and goes when they leave it.
fn follow_teller(context: &mut Context, room: &Key, holder: Id, setting: Passing) {
    let members = match context.world.scenes.of_character(&setting.teller) {
        Some((scene, _)) if scene.room == *room => scene.current_members(),
        _ => return passing::end(context, holder, &setting),
    };
    let readers = Some(members.map(|(_, character)| character.clone()).collect());
    if readers != setting.readers {
        context.world.remove_passing(holder, &setting);
        context
            .world
            .add_passing(holder, Passing { readers, ..setting });
    }
}
