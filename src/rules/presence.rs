//! Losing the link, and leaving the world.

use super::{characters, consent, passage, scenes, tasks, voicing};
use crate::context::Context;
use crate::world::{Id, Player, Timer};

/// Ends a connection, and with it every request and task.
pub fn drop_link(context: &mut Context, me: Id) {
    tasks::end(context, me);
    voicing::give_up_voices(context, me);
    context.world.person_mut(me).following = None;
    context.world.person_mut(me).pause = None;
    consent::deny_all(context, me);
    for target in context.world.person(me).asked.clone() {
        consent::withdraw(context, me, target);
    }
    // They hear of their letters when they next log in.
    let timers = context
        .world
        .timers_of(me)
        .iter()
        .map(|(timer, _)| timer.clone());
    for timer in timers.collect::<Vec<_>>() {
        if matches!(timer, Timer::WordOfPost(_)) {
            context.world.cancel_timer(me, &timer);
        }
    }
    context.sessions.disconnect(me);
}

/// They stay in the world for a while, in case they come back. A guest cannot.
pub fn lose_link(context: &mut Context, me: Id) {
    if guest(context, me).is_some() {
        return log_out(context, me);
    }
    context.sessions.disconnect(me);
    drop_link(context, me);
    context
        .world
        .set_timer(me, Timer::LogOut, context.world.timers.lost_link_ms);
}

fn guest(context: &Context, me: Id) -> Option<Player> {
    let player = context.sessions.get(me)?.player();
    context
        .world
        .character(player)
        .account
        .is_a_guests()
        .then_some(player)
}

pub fn log_out(context: &mut Context, me: Id) {
    let guest = guest(context, me);
    context.sessions.close(me, context.world.now);
    drop_link(context, me);
    context.world.cancel_timer(me, &Timer::LogOut);
    passage::depart(context, me, "[slip] out of sight", None);
    context.world.set_present(me, false);
    context.world.shake_off(me);
    if let Some(guest) = guest {
        characters::remove(context, guest);
        scenes::review_soon(&mut context.world);
    }
}
