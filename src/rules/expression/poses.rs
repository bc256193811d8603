//! What someone is seen to be doing until they move.

use crate::context::Context;
use crate::resolve::Outcome;
use crate::text::Style;
use crate::world::definition::Notice;
use crate::world::event::Event;
use crate::world::{Actor, Id};

pub fn pose(context: &mut Context, actor: Actor, text: String) -> Outcome {
    let me = actor.id();
    if text.is_empty() {
        context.tell(me, "You drop your pose.");
    } else {
        context.emit(&pose_event(me, &text));
    }
    context.world.lift_ear(me);
    context.world.body_mut(me).pose = text;
    Ok(())
}

pub(super) fn pose_event(me: Id, text: &str) -> Event<'static> {
    let mut event = Event::act(me, Notice::Normal, "{actor} [be] now {pose}.")
        .fill("pose", Style::Authored.paint(text));
    event.personal = true;
    event
}
