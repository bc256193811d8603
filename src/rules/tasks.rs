//! What takes time. A person has one task at most, and any move of their own ends it.

use crate::context::Context;
use crate::world::{Actor, Id, Millis, Task, Timer, Undertaking};

pub(super) fn begin(context: &mut Context, actor: Actor, task: Task, wait: Millis) {
    context.world.person_mut(actor.id()).undertaking = Some(Box::new(Undertaking { actor, task }));
    context.world.set_timer(actor.id(), Timer::Step, wait);
}

/// Returns what they were doing.
pub fn end(context: &mut Context, id: Id) -> Option<Undertaking> {
    let undertaking = context.world.person_mut(id).undertaking.take()?;
    context.world.cancel_timer(id, &Timer::Step);
    Some(*undertaking)
}
