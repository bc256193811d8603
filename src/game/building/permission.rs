//! Whether a builder may make a change.

use crate::editing::{Commission, FilePatch};
use crate::english::or_list;
use crate::game::engine::Game;
use crate::game::interface::SessionId;
use crate::game::reload::Reload;
use crate::world::World;
use crate::world::definition::{Definition, FileName, Library, WORLD_KEY, area_of};

/// The most files that one builder may own by making them.
const MOST_FILES: usize = 200;

const WORLD_WIDE: &str = "That would change what holds for the whole world, such as its start, stats, calendar or money. It takes an admin.";

impl Game {
    /// `None` unless the connection is a builder's, and in the game.
    pub fn commission(&self, session: SessionId) -> Option<Commission> {
        let actor = self.context.sessions.actor(session)?;
        self.context.commission(actor.id())
    }

    /// Anyone may make a file, and then owns it.
    pub fn check_files(&self, builder: &Commission, patches: &[FilePatch]) -> Result<(), String> {
        for FilePatch { file, was_made, .. } in patches {
            if builder.covers(file) {
                continue;
            } else if !was_made {
                return Err(not_yours(&self.context.world, file));
            } else if builder.owned.len() >= MOST_FILES {
                return Err(format!(
                    "You own {MOST_FILES} files, which is as many as one builder can make."
                ));
            }
        }
        Ok(())
    }

    /// An exit or a prototype in one's own file can reach into the areas of others.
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
        for key in reload.changed() {
            let file = FileName::of_area(area_of(key));
            if **key == *WORLD_KEY {
                return Err(WORLD_WIDE.to_owned());
            } else if !builder.covers(&file) && patches.iter().all(|patch| patch.file != file) {
                return Err(not_yours(world, &file));
            }
        }
        Ok(())
    }
}

fn not_yours(world: &World, file: &FileName) -> String {
    let owners = world.owners_of(file);
    let mut askable: Vec<&str> = owners.iter().map(|owner| owner.name.text()).collect();
    askable.push("an admin");
    format!(
        "That would change {file}, which is not yours. Ask {} to do it, or to share the file with 'area owner'.",
        or_list(&askable)
    )
}

/// What is declared by id adds to the world, and belongs to the file that declares it. The rest is everyone's.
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
        effects: old.effects.clone(),
        materials: old.materials.clone(),
        marks: old.marks.clone(),
        socials: old.socials.clone(),
        adverbs: old.adverbs.clone(),
        body_parts: old.body_parts.clone(),
        ..new.clone()
    };
    without_declarations != *old
}
