//! Running all that follows from a command, depth first, within bounds.

use super::steps::{Remaining, Work};
use super::{instructions, notes, schedules, scripted, sleep, triggers};
use crate::context::{Context, FollowUp};
use crate::perception::{Occasion, TemplateCast};
use crate::rules;
use crate::sessions::ServerRequest;
use crate::world::definition::{Instruction, LONGEST_CHAIN};
use crate::world::{Actor, Id};

/// The most instructions that one command or timer may set off.
const MOST_INSTRUCTIONS: usize = 10_000;

/// What a step has from the steps that led to it.
#[derive(Clone, Copy, Default)]
struct Ancestry {
    /// How many reactions have set each other off on the way here.
    depth: usize,
    /// Time is being made up for.
    is_muffled: bool,
    /// The player who began it all by using a verb on a thing, and so agrees to be handed something.
    user: Option<Actor>,
}

/// Does all that rules have queued, and all that comes of that.
pub fn run_follow_ups(context: &mut Context) {
    if !context.unfinished.follow_ups.is_empty() {
        run(context, Vec::new());
    }
}

/// Wakes a room that a player is about to enter, and those next to it.
pub fn wake_around(context: &mut Context, room: Id) {
    run(context, vec![Work::FollowUp(FollowUp::WakeAround(room))]);
}

/// Starts a thing's repeating reactions, first making up for those that it slept through.
pub fn wake(context: &mut Context, id: Id) {
    run(context, vec![Work::Wake(id)]);
}

/// Has all that is awake and keeps a schedule look at the clock again.
pub fn review_schedules(context: &mut Context) {
    let world = &context.world;
    let mut awake: Vec<Id> = world.far_reaching().collect();
    for room in world.occupied_rooms() {
        for near in [room].into_iter().chain(world.neighbours(room)) {
            awake.extend(&world.room(near).notable);
            awake.push(near);
        }
    }
    awake.sort_unstable();
    awake.dedup();
    awake.retain(|&id| !schedules::times_of(world, id).is_empty());
    run(context, awake.into_iter().map(Work::Wake).collect());
}

/// Puts the world's clock on to "17:30", "night", "Friday" or "Friday 9:00". Schedules catch up as if they had slept.
pub fn put_clock_forward(context: &mut Context, when: &str) -> Result<(), String> {
    let world = &mut context.world;
    let Some(minute) = world.library().calendar.next_named(world.minute(), when) else {
        return Err("That is no time, part of the day, weekday, month or season of this world. Try '17:30'.".to_owned());
    };
    world.put_clock_to(minute);
    review_schedules(context);
    Ok(())
}

fn run(context: &mut Context, mut next: Vec<Work>) {
    let mut stack: Vec<(Work, Ancestry)> = Vec::new();
    let mut ancestry = Ancestry::default();
    loop {
        // Last first, so that they come off the stack in order.
        let queued = context.unfinished.follow_ups.drain(..).map(Work::FollowUp);
        stack.extend(
            queued
                .chain(next.drain(..))
                .rev()
                .map(|step| (step, ancestry)),
        );
        let Some((step, inherited)) = stack.pop() else {
            context.unfinished.is_scripted = false;
            break;
        };
        ancestry = inherited;
        ancestry.is_muffled |= matches!(step, Work::CatchUp(..) | Work::Missed(..));
        context.unfinished.is_muffled = ancestry.is_muffled;
        context.unfinished.is_scripted = matches!(step, Work::Run(_) | Work::Obey(..));
        take_step(context, step, &mut ancestry, &mut next);
    }
    context.unfinished.is_muffled = false;
}

/// Adds to `next` whatever the step leads to, and leaves in `ancestry` what those inherit.
fn take_step(context: &mut Context, step: Work, ancestry: &mut Ancestry, next: &mut Vec<Work>) {
    match step {
        Work::FollowUp(FollowUp::Rule(rest)) => rules::take_next_step(context, rest),
        Work::FollowUp(FollowUp::React {
            this,
            actor,
            stimulus,
        }) => {
            let occasion = triggers::occasion_of(&context.world, this, actor, &stimulus);
            if let Some(reaction) = triggers::choose(context, occasion, &stimulus) {
                begin_reaction(context, occasion, reaction, ancestry, next);
            }
        }
        Work::FollowUp(FollowUp::Instead {
            this,
            actor,
            reaction,
            parties,
        }) => {
            ancestry.user = Some(actor);
            let occasion = Occasion::of_deed(this, actor.id(), parties);
            begin_reaction(context, occasion, reaction, ancestry, next);
        }
        Work::FollowUp(FollowUp::WakeAround(room)) => {
            sleep::wake_around(&context.world, room, next)
        }
        Work::Run(remaining) => run_one(context, remaining, ancestry.user, next),
        Work::Obey(occasion, order) => {
            if let Some(action) = scripted::obey(context, occasion, order) {
                run_one(context, action, ancestry.user, next);
                context.unfinished.cast = TemplateCast::default();
            }
        }
        Work::Announce { dormant, actor } => notes::announce(context, dormant, actor),
        Work::Wake(id) => sleep::wake(&mut context.world, id, next),
        Work::CatchUp(id, timer) => sleep::set_off(context, id, &timer),
        Work::Missed(id, minute) => schedules::strike(context, id, minute),
        Work::Unpark(id) => sleep::unpark_all(&mut context.world, id),
    }
}

fn begin_reaction(
    context: &mut Context,
    occasion: Occasion,
    reaction: usize,
    ancestry: &mut Ancestry,
    next: &mut Vec<Work>,
) {
    let Occasion { this, actor, .. } = occasion;
    let world = &context.world;
    if !world.exists(this) {
        return;
    } else if ancestry.depth > LONGEST_CHAIN {
        return warn_of_chain(context, this);
    }
    let actor = actor.filter(|&actor| world.exists(actor));
    next.push(Work::Run(Remaining::all(
        occasion,
        &world[this].def.extra.reactions[reaction].then,
    )));
    if ancestry.depth == 0 {
        next.push(Work::Announce {
            dormant: notes::dormant(context, this, actor),
            actor,
        });
    }
    ancestry.depth += 1;
}

fn run_one(
    context: &mut Context,
    mut remaining: Remaining,
    user: Option<Actor>,
    next: &mut Vec<Work>,
) {
    let world = &context.world;
    let mut occasion = remaining.occasion;
    let Some(number) = remaining.numbers.next() else {
        return;
    };
    // What someone has logged out with is out of the world, and nothing is done as it.
    if !world.exists(occasion.owner)
        || !world.exists(occasion.this)
        || !world.is_in_play(occasion.this)
    {
        return;
    }
    occasion.actor = occasion.actor.filter(|&actor| world.exists(actor));
    context.unfinished.instructions_run += 1;
    if context.unfinished.instructions_run == MOST_INSTRUCTIONS {
        warn_of_chain(context, occasion.owner);
    }
    if context.unfinished.instructions_run < MOST_INSTRUCTIONS {
        let instruction = &remaining.instructions[number];
        if let Instruction::Run(name) = instruction {
            let Some(orders) = scripted::call(context, occasion, user, name) else {
                return;
            };
            next.extend(orders.into_iter().map(|order| Work::Obey(occasion, order)));
        }
        instructions::run(context, occasion, user, instruction, next);
        next.push(Work::Run(remaining));
    }
}

fn warn_of_chain(context: &mut Context, this: Id) {
    let warning = format!(
        "a chain of reactions was cut short at {}",
        context.world[this].key
    );
    context.server_requests.push(ServerRequest::Warn(warning));
}
