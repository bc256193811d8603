//! Taking up requests, walks and following after a restart, or in a world that has been built again.

use super::following::NO_LONGER_FOLLOWING;
use super::requests::{LAPSED, note_change, recheck_requests, waiting_requests};
use super::wording::choices;
use crate::context::Context;
use crate::narration::lines;
use crate::resolve::known_as;
use crate::text::Style;
use crate::world::{Id, Intermission, KnownAs, Lapse, Task};

/// Whatever the world no longer allows ends as it would have in play.
pub fn carry_on(context: &mut Context, intermission: Intermission) {
    for lapse in context.world.carry_on(intermission) {
        match lapse {
            Lapse::Request { asker, asked } => {
                context.inform(asker.as_slice(), LAPSED.to_asker);
                context.inform(asked.as_slice(), LAPSED.to_target);
                if let Some(asked) = asked {
                    context.world.person_mut(asked).last_request_ended = Some(context.world.now);
                }
            }
            Lapse::Task(id) => {
                context.inform(&[id], "Things have changed, and you stop where you are.")
            }
            Lapse::Following(id) => context.inform(&[id], NO_LONGER_FOLLOWING),
        }
    }
    let players: Vec<Id> = context.sessions.all().map(|(id, _)| id).collect();
    for id in players {
        recheck_requests(context, id);
        note_change(context, id);
        if context.sessions.is_connected(id) {
            context.world.unpause(id);
        }
    }
}

/// Whom someone is going to, if a restart has parted that player from their character. It would be a pity to arrive
/// only to find that they cannot answer. A figure is not waited for, since `who` shows who is not yet back.
pub fn awaited_return(context: &Context, me: Id) -> Option<Id> {
    let world = &context.world;
    let Task::Approach(pursuit) = world.person(me).task()? else {
        return None;
    };
    let target = pursuit.target;
    let is_paused = world.exists(target) && world[target].person()?.pause.is_some();
    (is_paused && known_as(&context.view(me), target) == KnownAs::Name).then_some(target)
}

/// Tells a player who is back after a restart what they were in the middle of.
pub fn remind(context: &mut Context, me: Id) {
    let world = &context.world;
    let person = world.person(me);
    if person.pause.is_none() {
        return;
    }
    let view = context.view(me);
    let mut reminders = Vec::new();
    if let Some(leader) = person.following.and_then(|own| world.still(own.leader))
        && view.sees(leader)
    {
        reminders.push(view.about(leader, "You are still following {it}."));
    }
    if let Some(target) = awaited_return(context, me) {
        reminders.push(view.about(
            target,
            "You will go on towards {it} once {it.they} [be] back, unless you 'stop'.",
        ));
    } else if person.task().is_some() {
        reminders.push("You go on your way, unless you 'stop'.".to_owned());
    }
    for &target in &person.asked {
        reminders.push(view.about(target, "You are still waiting for {it's} answer."));
    }
    for (number, request, text) in waiting_requests(context, me) {
        let prompt = Style::Alert.paint(choices(&request.interaction));
        reminders.push(format!(
            "Request {number} is still waiting: {text}\n{prompt}"
        ));
    }
    context.tell(me, lines(reminders));
}
