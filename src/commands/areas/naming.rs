//! Which of the world's files a builder means.

use crate::resolve::{Refusal, excerpt};
use crate::world::definition::{FileName, Kind};
use crate::world::{Id, World};

pub(super) fn exists(world: &World, file: &FileName) -> bool {
    let definition = &world.definition;
    match (file.area(), file.script()) {
        (Some(area), _) => world
            .find(area)
            .is_some_and(|id| world[id].kind() == Kind::Area),
        (_, Some(script)) => definition.scripts.files.contains_key(script),
        _ => false,
    }
}

/// Nothing at all means the area that they are in. The file may be one that has gone, or has yet to be made.
pub(super) fn any_file(world: &World, me: Id, typed: &str) -> FileName {
    match world.enclosing(me, Kind::Area) {
        Some(area) if typed.is_empty() || typed.eq_ignore_ascii_case("here") => {
            FileName::of_area(&world[area].key)
        }
        _ => FileName::from(typed.to_owned()),
    }
}

pub(super) fn existing_file(world: &World, me: Id, typed: &str) -> Result<FileName, Refusal> {
    let file = any_file(world, me, typed);
    if exists(world, &file) {
        Ok(file)
    } else {
        Err(format!(
            "There is no area or script \"{}\". 'areas' lists them.",
            excerpt(typed)
        )
        .into())
    }
}

/// The areas and then the scripts, each in order.
pub(super) fn all_files(world: &World) -> Vec<FileName> {
    let definition = &world.definition;
    let mut files = Vec::new();
    for key in definition.blocks.areas.keys() {
        files.push(FileName::of_area(key));
    }
    files.retain(|file| exists(world, file));
    let scripts = definition.scripts.files.keys();
    files.extend(scripts.map(|script| FileName::of_script(script)));
    files
}
