//! Taking consent back.

use super::following::stop_following;
use crate::context::Context;
use crate::world::Id;
use crate::world::definition::Notice;
use crate::world::event::Event;

/// Ends closeness, grace and being followed. Returns whether the two were close.
pub fn draw_back(context: &mut Context, me: Id, other: Id) -> bool {
    end_leave(context, me, other);
    let were_close = context.world.are_close(me, other);
    if were_close {
        context.world.end_closeness(me, other);
        tell_of_parting(context, me, other);
    }
    were_close
}

/// As [`draw_back`], but it ends any link at all.
pub(super) fn send_away(context: &mut Context, me: Id, other: Id) {
    end_leave(context, me, other);
    let were_linked = context.world.link_between(me, other).is_some();
    context.world.separate(me, other);
    if were_linked {
        tell_of_parting(context, me, other);
    }
}

fn end_leave(context: &mut Context, me: Id, other: Id) {
    context.world.end_grace(me, other);
    stop_following(context, other, Some(me));
}

fn tell_of_parting(context: &mut Context, me: Id, other: Id) {
    context.world.rebuff(other, me);
    let event = Event::act(me, Notice::Subtle, "").aimed_at(other);
    for reader in [me, other] {
        context.confide(reader, &event, "{actor} [draw] away from {target}.");
        // A pose may have spoken of the closeness that has just ended.
        context.world.lift_ear(reader);
        context.world.body_mut(reader).pose.clear();
    }
}
