//! How far a script may act, if builders can write it.

use crate::perception::Occasion;
use crate::world::definition::{FileName, Kind, area_of};
use crate::world::{Id, World};

pub(super) const OUT_OF_BOUNDS: &str =
    "a script that has owners acts only in their areas, and in the area or the room that runs it";

/// A script with no owner is the operator's, and may act anywhere.
pub(super) fn is_in_bounds(world: &World, script: &str, occasion: Occasion, id: Id) -> bool {
    let script = FileName::of_script(script);
    let runner = occasion.owner;
    if !world.has_owners(&script)
        || world[runner].kind() == Kind::World
        || world[id].node() == world[runner].node()
        || occasion.actor == Some(id)
    {
        return true;
    }
    let Some(area) = world.enclosing(id, Kind::Area) else {
        return false;
    };
    let area = &*world[area].key;
    let landlords = world.owners_of(&FileName::of_area(area));
    let mut authors = world.owners_of(&script).into_iter();
    world
        .home_key(runner)
        .is_some_and(|home| area_of(home) == area)
        || authors.any(|author| landlords.iter().any(|own| own.account == author.account))
}
