//! What happens when a timer's time has come.

use crate::context::Context;
use crate::reactions::{self, EventEnd};
use crate::rules::{self, clothes, consent, presence, things};
use crate::world::{Id, Millis, Timer};

/// How often someone who waits for another to reconnect looks again.
const RETURN_AWAITED_MS: Millis = 1000;

/// Lets all that came due while a character was away happen to them and their things, unseen, before they return.
pub(super) fn run_overdue(context: &mut Context, character: Id) {
    let world = &context.world;
    let mut overdue = Vec::new();
    for id in world.load(character) {
        for (timer, due) in world.timers_of(id) {
            if *due <= world.now && !world.is_undefined(id, timer) {
                overdue.push((*due, id, timer.clone()));
            }
        }
    }
    overdue.sort_unstable();
    for (due, id, timer) in overdue {
        if context.world.due(id, &timer) == Some(due) {
            run(context, id, &timer);
        }
    }
    reactions::run_follow_ups(context);
}

pub(super) fn run(context: &mut Context, id: Id, timer: &Timer) {
    // Those of reactions may have to wait, and keep their time.
    if !matches!(
        timer,
        Timer::Every(_) | Timer::Signal(_) | Timer::Schedule(_)
    ) {
        context.world.cancel_timer(id, timer);
    }
    match timer {
        Timer::Every(_) | Timer::Signal(_) => reactions::run_timer(context, id, timer),
        Timer::Schedule(_) => reactions::run_schedule(context, id, timer),
        Timer::BurnOut => things::burn_out(context, id),
        Timer::EventEnds(event) => reactions::stop_event(context, id, event, EventEnd::Ordinary),
        Timer::EffectEnds(effect) => {
            context.world.set_context(id, effect, None);
            context.note_climate_change(id);
        }
        Timer::PassingEnds => rules::passing::end_expired(context, id),
        Timer::ReviewScenes => rules::scenes::review(context),
        Timer::Tenancy => rules::trade::review_tenancy(context, id),
        Timer::GoHome => things::go_back(context, id),
        Timer::Litter => things::tidy_away(context, id),
        Timer::Restock(key) => things::restock(context, key),
        // The rest are people's, and edited world files can make a thing of a creature.
        _ if !context.world[id].is_alive() => {}
        Timer::Heal(mark) => clothes::heal(context, id, mark),
        Timer::SenseReturns(sense) => _ = context.world.senses_mut(id).perception.remove(sense),
        Timer::FaceRelaxes => context.world.body_mut(id).face = None,
        Timer::BlockEnds => consent::end_lifted_blocks(context, id),
        Timer::Step if consent::awaited_return(context, id).is_some() => {
            context.world.set_timer(id, Timer::Step, RETURN_AWAITED_MS)
        }
        Timer::Step => rules::finish_task(context, id),
        Timer::RequestExpires => consent::deny_expired(context, id),
        Timer::LogOut => presence::log_out(context, id),
        Timer::WordOfPost(place) => rules::writing::bring_word(context, id, place),
    }
}
