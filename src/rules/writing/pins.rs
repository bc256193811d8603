//! Who may touch a note that is pinned to a board.

use crate::context::Context;
use crate::resolve::Outcome;
use crate::world::{Id, Role, World, millis};

/// Staff may take down, wipe or tear up what anyone wrote.
pub(super) fn is_staff(world: &World, me: Id) -> bool {
    world.person(me).role >= Role::Storyteller
}

/// Whether it is on a board that still keeps it for whoever pinned it.
pub(super) fn is_reserved(world: &World, note: Id) -> bool {
    let Some(pinner) = world.pinner(note) else {
        return false;
    };
    let board = world.board_of(note).and_then(|board| world.writable(board));
    board.is_some_and(|board| world.now < pinner.at.saturating_add(millis(board.reserved)))
}

/// Refuses to let someone take or change another's note.
pub fn check_unreserved(context: &Context, me: Id, note: Id) -> Outcome {
    let world = &context.world;
    let is_own = || {
        world
            .pinner(note)
            .is_some_and(|pin| pin.by == world[me].key)
    };
    if !is_reserved(world, note) || is_own() || is_staff(world, me) {
        return Ok(());
    }
    context.refuse(
        me,
        note,
        "Someone else pinned {it} up, and {it.they} [be] to stay there for now.",
    )
}
