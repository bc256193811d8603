//! Whether a builder may make a change.

use std::collections::BTreeMap;

use super::reach::areas_newly_reached;
use crate::editing::{Commission, FilePatch, is_standard};
use crate::game::engine::Game;
use crate::game::interface::SessionId;
use crate::game::reload::Reload;
use crate::world::World;
use crate::world::definition::{Definition, FileName, Library, WORLD_KEY, area_of};

/// The most files that one builder may own by making them.
const MOST_FILES: usize = 200;

const WORLD_WIDE: &str = "That would change what holds for the whole world, such as its start, stats, calendar, money or effects, or the standard library. It takes an admin.";
const WORLD_WIDE_DEED: &str =
    "That would act on the whole world, and not only on your areas. It takes an admin.";

impl Game {
    /// `None` unless the connection is a builder's, and in the game.
    pub fn commission(&self, session: SessionId) -> Option<Commission> {
        let actor = self.context.sessions.actor(session)?;
        self.context.commission(actor.id())
    }

    /// Anyone may make a file, and then owns it. To bring back one that was deleted is not to make it.
    pub fn check_files(
        &self,
        builder: &Commission,
        patches: &[FilePatch],
        is_undoing: bool,
    ) -> Result<(), String> {
        let is_a_return = is_undoing && patches.iter().all(|patch| !patch.was_removed);
        for FilePatch { file, was_made, .. } in patches {
            if builder.covers(file) {
                continue;
            } else if !was_made || is_a_return {
                return Err(not_yours(&self.context.world, file));
            } else if builder.owned.len() >= MOST_FILES {
                return Err(format!(
                    "You own {MOST_FILES} files, which is as many as one builder can make."
                ));
            }
        }
        Ok(())
    }

    /// An exit, a prototype or a reaction in one's own file can reach into the areas of others.
    pub fn check_reach(
        &self,
        builder: &Commission,
        patches: &[FilePatch],
        reload: &Reload,
    ) -> Result<(), String> {
        let world = &self.context.world;
        if builder.is_admin {
            return Ok(());
        } else if changes_the_whole(&world.definition, reload.definition()) {
            return Err(WORLD_WIDE.to_owned());
        }
        let is_theirs =
            |file: &FileName| builder.covers(file) || patches.iter().any(|own| own.file == *file);
        for key in reload.changed() {
            let file = FileName::of_area(area_of(key));
            if **key == *WORLD_KEY {
                return Err(WORLD_WIDE.to_owned());
            } else if !is_theirs(&file) {
                return Err(not_yours(world, &file));
            }
        }
        for area in areas_newly_reached(&world.definition, reload.definition(), reload.changed()) {
            let file = FileName::of_area(&area);
            if area == WORLD_KEY {
                return Err(WORLD_WIDE_DEED.to_owned());
            } else if !is_theirs(&file) {
                let whom = world.whom_to_ask(&file);
                return Err(format!(
                    "That would act in the area {area}, which is not yours. Ask {whom} to share it with 'area owner'."
                ));
            }
        }
        Ok(())
    }
}

fn not_yours(world: &World, file: &FileName) -> String {
    format!(
        "That would change {file}, which is not yours. Ask {} to do it, or to share the file with 'area owner'.",
        world.whom_to_ask(file)
    )
}

/// What is declared by id adds to the world, and belongs to the file that declares it. The rest is everyone's,
/// and so is an effect, whose first state holds everywhere.
fn changes_the_whole(old: &Definition, new: &Definition) -> bool {
    if old.start != new.start || old.waiting_room != new.waiting_room {
        return true;
    }
    let (old, new) = (&*old.library, &*new.library);
    if std::ptr::eq(old, new) {
        return false;
    }
    let without_declarations = Library {
        prototypes: old.prototypes.clone(),
        senses: old.senses.clone(),
        materials: old.materials.clone(),
        marks: old.marks.clone(),
        socials: old.socials.clone(),
        adverbs: old.adverbs.clone(),
        body_parts: old.body_parts.clone(),
        ..new.clone()
    };
    let mut adverbs = old.adverbs.iter();
    without_declarations != *old
        || adverbs.any(|(adverb, was)| new.adverbs.get(adverb).is_some_and(|is| is != was))
        || changes_a_standard("prototypes", &old.prototypes, &new.prototypes)
        || changes_a_standard("materials", &old.materials, &new.materials)
        || changes_a_standard("marks", &old.marks, &new.marks)
        || changes_a_standard("socials", &old.socials, &new.socials)
}

/// A declaration takes the place of a standard one with the same id, in every area.
fn changes_a_standard<T: PartialEq>(
    list: &'static str,
    old: &BTreeMap<String, T>,
    new: &BTreeMap<String, T>,
) -> bool {
    let mut ids = old.keys().chain(new.keys());
    ids.any(|id| old.get(id) != new.get(id) && is_standard(list, id))
}
