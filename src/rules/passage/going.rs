//! Setting off on foot.

use super::crossing::{appear_in, queue_crossing};
use super::ways::{check_admission, check_way};
use crate::context::{Context, FollowUp, NextStep, RoomChange};
use crate::resolve::Outcome;
use crate::rules::tasks;
use crate::world::{Action, Actor, Id, Millis, Pace, Task, Way, World};

const WAY_HOME_MS: Millis = 30_000;
/// How long it takes to set off under the heaviest load.
const LONGEST_TRUDGE_MS: f32 = 4000.0;

pub fn go(context: &mut Context, actor: Actor, way: Way, pace: Pace) -> Outcome {
    match door_to_open(&context.world, actor.id(), way) {
        Some(exit) => open_first(context, actor, exit, false),
        None => set_off(context, actor, way, pace),
    }
}

/// A player opens a closed door on the way, so that it takes a lock to keep anyone in.
fn door_to_open(world: &World, me: Id, way: Way) -> Option<Id> {
    let Way::Exit(exit) = way else { return None };
    let is_here = world.exists(exit)
        && world[exit].node() == world[me].node()
        && !world.bars_as_unknown(exit, me);
    let is_a_door = is_here
        && world[exit]
            .def
            .exit
            .as_ref()
            .is_some_and(|exit| exit.passable);
    (is_a_door && world[exit].is_closed() && world.is_player(me)).then_some(exit)
}

fn open_first(context: &mut Context, actor: Actor, exit: Id, has_trudged: bool) -> Outcome {
    check_admission(context, actor.id(), actor.id(), exit)?;
    let action = Action::OpenInPassing { exit };
    context.queue(FollowUp::Rule(NextStep::Act { actor, action }));
    context.queue(FollowUp::Rule(NextStep::GoIfOpen {
        actor,
        exit,
        has_trudged,
    }));
    Ok(())
}

/// If the door is still closed, whatever kept it so has said why.
pub fn go_if_open(context: &mut Context, actor: Actor, exit: Id, has_trudged: bool) -> Outcome {
    if !context.world.exists(exit) || context.world[exit].is_closed() {
        Ok(())
    } else if has_trudged {
        finish_trudge(context, actor, Way::Exit(exit))
    } else {
        set_off(context, actor, Way::Exit(exit), Pace::OneStep)
    }
}

/// Goes at once, or under a heavy load a little later. A journey's steps have been slowed already.
fn set_off(context: &mut Context, actor: Actor, way: Way, pace: Pace) -> Outcome {
    let me = actor.id();
    let is_slowed = pace == Pace::OneStep && context.world.is_player(me);
    let delay = if is_slowed {
        (context.world.encumbrance(me) * LONGEST_TRUDGE_MS) as Millis
    } else {
        0
    };
    if delay == 0 {
        return queue_crossing(
            context,
            RoomChange {
                actor,
                traveller: me,
                way,
                pace,
            },
        );
    }
    check_way(context, me, me, way)?;
    tasks::begin(context, actor, Task::Trudge(way), delay);
    context.tell(me, "You heave up your load and start to trudge that way.");
    Ok(())
}

/// A door that was shut in their face meanwhile does not hold them.
pub fn finish_trudge(context: &mut Context, actor: Actor, way: Way) -> Outcome {
    match door_to_open(&context.world, actor.id(), way) {
        Some(exit) => open_first(context, actor, exit, true),
        None => queue_crossing(
            context,
            RoomChange {
                actor,
                traveller: actor.id(),
                way,
                pace: Pace::OneStep,
            },
        ),
    }
}

pub fn set_off_home(context: &mut Context, actor: Actor) -> Outcome {
    tasks::begin(context, actor, Task::Home, WAY_HOME_MS);
    context.tell(
        actor.id(),
        "You begin to make your way back. It will take half a minute, unless you 'stop'.",
    );
    Ok(())
}

pub fn near_home(context: &mut Context, actor: Actor) -> Outcome {
    context.queue(FollowUp::WakeAround(context.world.home_room(actor.id())));
    context.queue(FollowUp::Rule(NextStep::ComeHome { actor }));
    Ok(())
}

pub fn come_home(context: &mut Context, actor: Actor) -> Outcome {
    appear_in(
        context,
        actor,
        context.world.home_room(actor.id()),
        "[slip] away",
        "[come] into view",
    )
}
