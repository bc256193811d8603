//! Going to a person, in up to three steps: joining them, coming near, and asking to come close.

use super::attempts::attempt;
use super::conditions::standing_answer;
use crate::context::{Context, FollowUp, NextStep};
use crate::grammar::{Class, Prep};
use crate::perception::band;
use crate::resolve::{Outcome, Refusal, known_as};
use crate::rules::builders::{Ruling, check_climate, consult};
use crate::rules::deeds::deeds_of;
use crate::rules::expression::{Reply, show_gesture};
use crate::rules::place::{handle, move_to, settling, walk};
use crate::rules::refusals::cannot_place;
use crate::rules::tasks;
use crate::rules::things::check_loose;
use crate::world::definition::{Answer, Band, Notice, Reach, Stance};
use crate::world::event::{Event, FOOTSTEPS, Part, When};
use crate::world::{
    Action, Actor, Consent, Gesture, Goal, Hint, Id, Interaction, Millis, Nearness, Prox, Pursuit,
    Task, World,
};

const NOBODY_THERE: &str = "There is nobody there now, and you stop.";

/// Whether a step was the last that its goal needed.
enum Progress {
    Finished,
    OnTheWay,
}

/// Whether two people are at the same place, apart from whom they are with.
pub fn has_joined(world: &World, me: Id, target: Id) -> bool {
    world.footing(me).1.parent == world.footing(target).1.parent
}

/// Goes as near as a social needs, and does it or asks.
pub fn aim_gesture(
    context: &mut Context,
    actor: Actor,
    target: Option<Id>,
    gesture: Box<Gesture>,
) -> Outcome {
    let social = &gesture.social;
    match target {
        None if social.needs_target || (gesture.thing.is_some() && social.preps.is_empty()) => {
            let prep = social
                .preps
                .first()
                .map_or(String::new(), |prep| format!("{prep} "));
            return Err(format!(
                "That needs someone or something: '{} {prep}NAME'.",
                social.verb
            )
            .into());
        }
        Some(target) if social.reach > Reach::Far && target != actor.id() => {
            if context.world[target].is_alive() {
                return pursue(
                    context,
                    actor,
                    target,
                    Goal::Do(Interaction::Gesture(gesture)),
                );
            }
            handle(context, actor, target)?;
        }
        _ => {}
    }
    show_gesture(context, actor.id(), target, &gesture, Reply::None);
    Ok(())
}

/// Takes whatever steps a goal needs, each in its time.
pub fn pursue(context: &mut Context, actor: Actor, target: Id, goal: Goal) -> Outcome {
    let me = actor.id();
    let world = &context.world;
    let verb = match &goal {
        Goal::Join(stance) if world[me].parent() == Some(world.footing(target).1.parent) => {
            return stay_with(context, actor, target, *stance);
        }
        Goal::Join(_) => "approach",
        Goal::Do(interaction) => {
            check_makes_sense(context, actor, target, interaction)?;
            interaction.verb()
        }
    };
    let target_moves = world.person(target).moves();
    let is_welcome = !standing_answer(context, target, me, verb).is_some_and(Answer::keeps_away);
    if let Some(Task::Approach(pursuit)) = context.world.person_mut(me).task_mut()
        && pursuit.target == target
        && pursuit.target_moves == target_moves
        && is_welcome
    {
        // Starting the step again would let anyone fill another's screen.
        pursuit.goal = goal;
        context.tell_about(me, target, "You are already on your way to {it}.");
        return Ok(());
    }
    tasks::end(context, me);
    begin_step(context, actor, target, goal, context.world.now)
}

/// Joining someone whose place one shares already is at most a change of stance.
fn stay_with(context: &mut Context, actor: Actor, target: Id, stance: Option<Stance>) -> Outcome {
    let me = actor.id();
    match context.world[me].prox() {
        Some(prox) if stance.is_some_and(|stance| stance != context.world.body(me).stance) => {
            context.queue(FollowUp::Rule(NextStep::Act {
                actor,
                action: Action::TakePlace { prox, stance },
            }));
            Ok(())
        }
        _ => context.refuse(
            me,
            target,
            "You are already with {it}. 'approach' would take you nearer.",
        ),
    }
}

/// Refuses what would be no use to set out for.
fn check_makes_sense(
    context: &Context,
    actor: Actor,
    target: Id,
    interaction: &Interaction,
) -> Outcome {
    match *interaction {
        Interaction::Approach { prep, .. } => {
            if matches!(prep.class(), Class::Near | Class::Intimate)
                && context.world[target].def.allows(prep)
            {
                return Ok(());
            }
            Err(format!(
                "You cannot be {} a person. Try 'near', 'beside' or 'close to'.",
                prep.text()
            )
            .into())
        }
        Interaction::Give { thing } | Interaction::Trade { mine: thing, .. } => {
            check_loose(context, actor, thing)
        }
        Interaction::Dress { garment } => {
            check_loose(context, actor, garment)?;
            if context.world[garment].def.wear.is_empty() {
                return context.refuse(actor.id(), garment, "{it} [be] not something to wear.");
            }
            Ok(())
        }
        _ => Ok(()),
    }
}

fn begin_step(
    context: &mut Context,
    actor: Actor,
    target: Id,
    goal: Goal,
    began: Millis,
) -> Outcome {
    let me = actor.id();
    let world = &context.world;
    let mut nearing = false;
    if let Goal::Do(interaction) = &goal {
        let is_near_enough =
            interaction.nearness() != Nearness::Linked && band(world, me, target) <= Band::Nearby;
        if is_near_enough || world.link_between(me, target).is_some() {
            return attempt(context, actor, target, interaction.clone(), began);
        }
        nearing = has_joined(world, me, target);
    }
    let unburdened = if nearing {
        world.timers.near_ms
    } else {
        world.timers.join_ms
    };
    let wait = (unburdened as f32 * (1.0 + world.encumbrance(me))) as Millis;
    let target_moves = world.person(target).moves();
    match &goal {
        Goal::Do(interaction) if nearing => {
            check_welcome(context, me, target, interaction.verb())?;
            context.emit(
                &Event::act(
                    me,
                    Notice::Normal,
                    "{actor} [begin] to approach near to {target}.",
                )
                .aimed_at(target),
            );
            if !context.world.blocked(me, target) {
                context.hint(target, Hint::Approached);
            }
        }
        _ => announce_joining(context, me, target),
    }
    tasks::begin(
        context,
        actor,
        Task::Approach(Pursuit {
            target,
            target_moves,
            began,
            nearing,
            goal,
        }),
        wait,
    );
    Ok(())
}

fn announce_joining(context: &mut Context, me: Id, target: Id) {
    let place = context.world.footing(target).1.parent;
    let own = Event::act(me, Notice::Subtle, "")
        .with("place", place)
        .aimed_at(target);
    context.confide(me, &own, "You begin to approach {place}, to join {target}.");
    // Those at the place see someone coming, but not for whose sake.
    if context.view(target).sees(me) && !context.world.blocked(me, target) {
        let part = Part::seen(Notice::Normal, "{actor} [begin] to approach {place}.");
        context.emit(
            &Event::new(target, part)
                .with("actor", me)
                .with("place", place)
                .except(me),
        );
    }
}

/// Refuses the near step to someone who is avoided, shunned or blocked. Someone whose act is accepted beforehand may
/// come near to do it, whatever holds for other acts.
fn check_welcome(context: &mut Context, me: Id, target: Id, verb: &str) -> Outcome {
    let to_this = standing_answer(context, target, me, verb);
    if to_this.is_some_and(Answer::agrees) {
        return Ok(());
    }
    let answers = [to_this, standing_answer(context, target, me, "approach")];
    let Some(answer) = answers
        .into_iter()
        .flatten()
        .find(|answer| answer.keeps_away())
    else {
        return Ok(());
    };
    // The target hears of it once in a while; never of someone blocked, or listed under another guise.
    let world = &context.world;
    let would_unmask = world.is_listed_otherwise(target, me, known_as(&context.view(target), me));
    if world.rebuffed_for(me, target).is_none() && !world.blocked(me, target) && !would_unmask {
        context.world.rebuff(me, target);
        let template = "{actor} [move] towards {target}, but {target.they} pointedly [turn] away.";
        let event = Event::act(me, Notice::Significant, template).aimed_at(target);
        if answer == Answer::Shun {
            context.emit(&event.known_to(target));
            return Err("".into());
        }
        context.confide(
            target,
            &event,
            "{actor} [move] towards you, and you keep your distance.",
        );
    }
    context.refuse(me, target, "{it} [keep] {it.their} distance.")
}

/// The time of a step has passed.
pub fn finish_step(context: &mut Context, actor: Actor, pursuit: Pursuit) -> Outcome {
    let Pursuit {
        target,
        target_moves,
        began,
        nearing,
        goal,
    } = pursuit;
    let me = actor.id();
    let world = &context.world;
    let is_here = world.exists(target)
        && world[target].is_alive()
        && world[target].node() == world[me].node();
    if !is_here || !context.view(me).can_name(target) {
        return Err(NOBODY_THERE.into());
    }
    if world.person(target).moves() != target_moves || (nearing && !has_joined(world, me, target)) {
        return context.refuse(me, target, "{it} [have] moved, and you stop where you are.");
    }
    let progress = if nearing {
        come_near(context, actor, target, &goal)?
    } else {
        join(context, actor, target, &goal)?
    };
    match progress {
        Progress::Finished => Ok(()),
        Progress::OnTheWay if has_joined(&context.world, me, target) => {
            begin_step(context, actor, target, goal, began)
        }
        Progress::OnTheWay => Err("You can get no nearer than this.".into()),
    }
}

fn join(context: &mut Context, actor: Actor, target: Id, goal: &Goal) -> Result<Progress, Refusal> {
    let me = actor.id();
    let consent = Consent::of(actor);
    let world = &context.world;
    let (owner, footing) = world.footing(target);
    // Someone who only brings something does not sit down with it.
    let stays =
        !matches!(goal, Goal::Do(interaction) if interaction.nearness() != Nearness::Linked);
    let checked = match world.check_move(me, footing, consent) {
        Ok(checked) if stays => checked,
        _ => world
            .check_move_toward(me, Prox::near(footing.parent), consent)
            .map_err(|error| cannot_place(context, me, me, footing, error))?,
    };
    let prox = checked.prox();
    let shares_their_stance = prox == footing && prox.prep != Prep::Near && world[owner].is_alive();
    let stance = match goal {
        Goal::Join(Some(wished)) => *wished,
        _ if shares_their_stance => world.body(owner).stance,
        _ => Stance::Standing,
    };
    let stance = if stance.allows(prox.prep) {
        stance
    } else {
        Stance::Standing
    };
    // To join someone on a throne is to sit on the throne.
    let taking_place = Action::TakePlace {
        prox,
        stance: (stance != Stance::Standing).then_some(stance),
    };
    if world.is_player(me) {
        for deed in deeds_of(world, me, &taking_place) {
            if stance != Stance::Standing && deed.is_preventable {
                check_climate(context, me, deed.verb)?;
            }
            if consult(context, actor, consent, deed)? == Ruling::Replaced {
                return Ok(Progress::Finished);
            }
        }
    }
    let template = match stance {
        Stance::Standing => "{actor} [take] a place {prep} {place}.".to_owned(),
        _ => settling(stance, Stance::Standing),
    };
    walk(context, checked, stance, &template);
    Ok(if matches!(goal, Goal::Join(_)) {
        Progress::Finished
    } else {
        Progress::OnTheWay
    })
}

fn come_near(
    context: &mut Context,
    actor: Actor,
    target: Id,
    goal: &Goal,
) -> Result<Progress, Refusal> {
    let me = actor.id();
    let world = &context.world;
    let Goal::Do(interaction) = goal else {
        return Ok(Progress::Finished);
    };
    if world.link_between(me, target).is_some() {
        return Ok(Progress::OnTheWay);
    }
    let (prep, wished, progress) = match *interaction {
        Interaction::Approach { prep, stance } if !prep.is_intimate() => {
            (prep, stance, Progress::Finished)
        }
        _ => (Prep::Near, None, Progress::OnTheWay),
    };
    let prox = Prox::new(prep, target);
    let invitation = world.consent_by_list(
        actor,
        target,
        interaction.verb(),
        known_as(&context.view(target), me),
    );
    let checked = world
        .check_move(me, prox, invitation.unwrap_or(Consent::of(actor)))
        .map_err(|error| cannot_place(context, me, me, prox, error))?;
    let both_sit = [me, target]
        .iter()
        .all(|&id| world.body(id).stance == Stance::Sitting);
    let stance = match wished.or(both_sit.then_some(Stance::Sitting)) {
        Some(stance) if stance.allows(prep) => stance,
        _ => Stance::Standing,
    };
    move_to(context, checked, stance);
    let ending = match (wished, prep.family()) {
        (None, Prep::Near) => String::new(),
        _ => format!(
            ", and [be] {} {} {{target.them}}",
            stance.participle(),
            prep.text()
        ),
    };
    let seen = Part::seen(
        Notice::Normal,
        format!("{{actor}} [have] approached near to {{target}}{ending}."),
    );
    let heard = Part::heard(1.0, "")
        .of_timbre(FOOTSTEPS)
        .but(When::Target, "You hear someone come up beside you.");
    context.emit(&Event::by(me, seen.or(heard)).aimed_at(target));
    Ok(progress)
}

/// Stops all who were on their way to someone who has left a room.
pub fn end_approaches_to(context: &mut Context, gone: Id, room: Id) {
    let world = &context.world;
    let is_after = |id: &Id| matches!(world.person(*id).task(), Some(Task::Approach(pursuit)) if pursuit.target == gone);
    for id in world
        .room(room)
        .people
        .iter()
        .copied()
        .filter(is_after)
        .collect::<Vec<_>>()
    {
        tasks::end(context, id);
        context.inform(&[id], NOBODY_THERE);
    }
}
