//! The beginning and the end of what a storyteller sets for a while.

use super::things;
use crate::context::{Context, Remit};
use crate::text::StoryMark;
use crate::world::definition::Kind;
use crate::world::{Aspect, Id, KnownAs, Passing};

/// Sets a passing change, and tells those who would notice of it in these words.
pub fn begin(context: &mut Context, remit: &Remit, holder: Id, passing: Passing, opening: &str) {
    let readers = readers(context, holder, &passing);
    let marked = StoryMark::Open.on(opening);
    context.relay(&readers, &marked, remit.teller.id(), KnownAs::Name);
    context.log_narration(remit.teller.id(), &readers, &marked);
    context.sign(remit, &readers);
    context.world.add_passing(holder, passing);
    context.note_climate_change(holder);
}

/// Ends a passing change with its last line. An extra goes with it.
pub fn end(context: &mut Context, holder: Id, passing: &Passing) {
    for reader in readers(context, holder, passing) {
        let ending = match passing.aspect {
            _ if !passing.ending.is_empty() => passing.ending.clone(),
            // Its lifting is told as any other change of light or air is.
            Aspect::Effect { state: Some(_), .. } => continue,
            Aspect::Effect { ref id, .. } => format!("The {id} is as it was before."),
            Aspect::Description { .. } if context.world[holder].kind().is_node() => {
                "The place looks as it did before.".to_owned()
            }
            Aspect::Description { .. } => context
                .view(reader)
                .about(holder, "{it} [look] as {it.they} did before."),
            Aspect::Presence => context
                .view(reader)
                .about(holder, "{it} [take] {it.their} leave."),
        };
        context.inform_for_log(&[reader], &StoryMark::Open.on(&ending));
    }
    context.world.remove_passing(holder, passing);
    context.note_climate_change(holder);
    if passing.aspect == Aspect::Presence {
        things::destroy(context, holder);
    }
}

/// Ends those whose time is up.
pub fn end_expired(context: &mut Context, holder: Id) {
    let now = context.world.now;
    for passing in context.world[holder].state().passing.clone() {
        if context.world.exists(holder) && passing.until.is_some_and(|until| until <= now) {
            end(context, holder, &passing);
        }
    }
}

/// The players who would notice a change.
fn readers(context: &Context, holder: Id, passing: &Passing) -> Vec<Id> {
    let world = &context.world;
    let node = world[holder].node();
    let mut people = Vec::new();
    if world[node].kind() == Kind::Room {
        people.extend(&world.room(node).people);
    } else {
        for room in world.occupied_rooms() {
            if world.passing_reaches(holder, room) {
                people.extend(&world.room(room).people);
            }
        }
    }
    let needs_sight = !matches!(passing.aspect, Aspect::Effect { .. });
    people.retain(|&id| {
        world.is_player(id)
            && world.reads_passing(id, passing)
            && (!needs_sight || context.view(id).sees(holder))
    });
    people
}
