//! What must come off before its wearer can part with it.

use crate::world::definition::Position;
use crate::world::{Action, Goal, Id, Interaction, World};

/// The garments that someone is wearing, among those that they mean to put down, throw or give. A mask or a disguise
/// is not one of them: it comes off only by `remove`, so that no slip of the fingers unmasks anyone.
pub fn to_take_off_first(world: &World, me: Id, action: &Action) -> Vec<Id> {
    let things = match action {
        Action::Drop { things } | Action::Put { things, .. } => things.as_slice(),
        Action::Throw { thing, .. }
        | Action::Pursue {
            goal: Goal::Do(Interaction::Give { thing }),
            ..
        } => std::slice::from_ref(thing),
        _ => &[],
    };
    let mut garments = things.to_vec();
    garments.retain(|&id| {
        world[id].parent() == Some(me) && world.is_worn(id) && !hides_wearer(world, id)
    });
    garments
}

fn hides_wearer(world: &World, garment: Id) -> bool {
    let covers_face = world
        .placement(garment)
        .is_some_and(|worn| worn.covers().contains(Position::Face));
    covers_face || world[garment].def.extra.disguise.is_some()
}
