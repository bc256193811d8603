//! Going to a person, in up to three steps: joining them, coming near, and asking to come close.

use super::{Command, Outcome, Refusal, Stage, Verb, acts, posture};
use crate::english::Noun;
use crate::grammar::{Class, Prep, Words};
use crate::perception::band;
use crate::world::definition::{Answer, Band, Notice, Stance};
use crate::world::event::{Event, Part, When};
use crate::world::{Goal, Hint, Id, Interaction, Millis, Prox, Pursuit, Task, World};

pub const VERBS: &[Verb] = &[
    Verb {
        names: &["join"],
        usage: "join NAME",
        help: "Takes you to where someone is, such as their table. It takes a moment, and needs nobody's leave.",
        run: join,
    },
    Verb {
        names: &["approach"],
        usage: "approach THING\napproach NAME\napproach PREPOSITION NAME",
        help: "Takes you to a thing at once, or one step towards a person: first to where they are, then near them, and then \
               close, if they agree. With a preposition it takes every step that is needed: 'approach close to ann', 'approach behind bob'.",
        run: approach,
    },
];

fn join(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    if rest.is_empty() {
        return Err("Join whom? Try 'join NAME'.".into());
    }
    let target = stage.find(me, &Words::new(rest).list(), &|world, id| {
        world[id].is_alive()
    })?;
    approach_target(
        stage,
        me,
        target,
        stage.world[target].is_alive().then_some(Prep::With),
    )
}

fn approach(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    let (prep, target) = match &Words::new(rest).list()[..] {
        [] => (
            None,
            stage
                .world
                .companions(me)
                .next()
                .ok_or("Approach whom, or what? Try 'approach NAME'.")?,
        ),
        words => stage.find_place(me, words)?,
    };
    approach_target(stage, me, target, prep)
}

pub(super) fn approach_target(
    stage: &mut Stage,
    me: Id,
    target: Id,
    prep: Option<Prep>,
) -> Outcome {
    let world = &stage.world;
    let target = world
        .carrier(target)
        .filter(|&carrier| carrier != me)
        .unwrap_or(target);
    if target == me {
        return Err("You are as close to yourself as you will ever be.".into());
    } else if !world[target].is_alive() {
        return posture::take_place(
            stage,
            me,
            prep.map_or(world.beside(target), |prep| Prox::new(prep, target)),
            None,
        );
    }
    let prep = match prep {
        Some(prep) => prep,
        None if world.link_between(me, target).is_some() => Prep::CloseTo,
        None if has_joined(world, me, target) => Prep::Near,
        None => Prep::With,
    };
    let goal = if prep.family() == Prep::With {
        Goal::Join(None)
    } else {
        Goal::Do(Interaction::Approach { prep, stance: None })
    };
    pursue(stage, me, target, goal)
}

fn has_joined(world: &World, me: Id, target: Id) -> bool {
    world.footing(me).1.parent == world.footing(target).1.parent
}

/// Takes whatever steps a goal needs, each in its time.
pub(super) fn pursue(stage: &mut Stage, me: Id, target: Id, goal: Goal) -> Outcome {
    let world = &stage.world;
    match &goal {
        Goal::Join(stance) if world[me].parent() == Some(world.footing(target).1.parent) => {
            return match stance
                .filter(|stance| *stance != world.body(me).stance)
                .zip(world[me].prox())
            {
                Some((stance, prox)) => posture::take_place(stage, me, prox, Some(stance)),
                None => stage.refuse(
                    me,
                    target,
                    "You are already with {it}. 'approach' would take you nearer.",
                ),
            };
        }
        Goal::Do(Interaction::Approach { prep, .. })
            if !matches!(prep.class(), Class::Near | Class::Intimate)
                || !world[target].def.allows(*prep) =>
        {
            return Err(format!(
                "You cannot be {} a person. Try 'near', 'beside' or 'close to'.",
                prep.text()
            )
            .into());
        }
        _ => {}
    }
    let (moves, verb) = (
        world.person(target).moves(),
        if let Goal::Do(act) = &goal {
            act.verb()
        } else {
            "approach"
        },
    );
    let is_welcome = !world
        .standing_answer(target, me, verb)
        .is_some_and(Answer::keeps_away);
    if let Some(Task::Approach(pursuit)) = stage.world.person_mut(me).task.as_deref_mut()
        && (pursuit.target, pursuit.target_moves) == (target, moves)
        && is_welcome
    {
        // Starting the step again would let anyone fill another's screen.
        pursuit.goal = goal;
        stage.tell_about(me, target, "You are already on your way to {it}.");
        return Ok(());
    }
    stage.end_task(me);
    advance(stage, me, target, goal, stage.world.now)
}

fn advance(stage: &mut Stage, me: Id, target: Id, goal: Goal, began: Millis) -> Outcome {
    let world = &stage.world;
    let (joined, nearby) = (
        has_joined(world, me, target),
        band(world, me, target) <= Band::Nearby,
    );
    let nearing = match &goal {
        Goal::Join(_) => false,
        Goal::Do(act) if (act.is_offer() && nearby) || world.link_between(me, target).is_some() => {
            return acts::attempt(stage, me, target, act.clone(), began);
        }
        Goal::Do(_) => joined,
    };
    let place = world.footing(target).1.parent;
    let wait = if nearing {
        world.timers.near_ms
    } else {
        world.timers.join_ms
    };
    let wait = (wait as f32 * (1.0 + world.encumbrance(me))) as Millis;
    let target_moves = world.person(target).moves();
    if let (true, Goal::Do(act)) = (nearing, &goal) {
        check_welcome(stage, me, target, act.verb())?;
        stage.emit(
            &Event::act(
                me,
                Notice::Normal,
                "{actor} [begin] to approach near to {target}.",
            )
            .aimed_at(target),
        );
        stage.hint(target, Hint::Approached);
    } else {
        let own = Event::act(me, Notice::Subtle, "")
            .with("place", place)
            .aimed_at(target);
        stage.confide(me, &own, "You begin to approach {place}, to join {target}.");
        // Those at the place see someone coming, but not for whose sake.
        if stage.view(target).sees(me) {
            let part = Part::seen(Notice::Normal, "{actor} [begin] to approach {place}.");
            stage.emit(
                &Event::new(target, part)
                    .with("actor", me)
                    .with("place", place)
                    .except(me),
            );
        }
    }
    stage.begin_task(
        me,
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

/// Someone whose act is accepted beforehand may come near to do it, whatever holds for other acts.
fn is_invited(world: &World, me: Id, target: Id, verb: &str) -> bool {
    world
        .standing_answer(target, me, verb)
        .is_some_and(Answer::agrees)
}

/// Refuses the near step to someone who is avoided, shunned or blocked.
fn check_welcome(stage: &mut Stage, me: Id, target: Id, verb: &str) -> Outcome {
    let world = &stage.world;
    if is_invited(world, me, target, verb) {
        return Ok(());
    }
    let mut answers = [verb, "approach"]
        .into_iter()
        .filter_map(|verb| world.standing_answer(target, me, verb));
    let Some(answer) = answers.find(|answer| answer.keeps_away()) else {
        return Ok(());
    };
    // The target hears of it once in a while; never of someone blocked, or listed under another guise.
    let view = stage.view(target);
    let seems = view
        .appearance(me)
        .map_or(world.true_name(me), Noun::indefinite);
    let mut listed = world
        .profile(target)
        .consent
        .iter()
        .filter_map(|entry| entry.to.as_ref());
    let would_unmask =
        world.is_player(me) && listed.any(|to| to.who == world[me].key && to.label != seems);
    if world.rebuffed_for(me, target).is_none() && !world.blocked(me, target) && !would_unmask {
        stage.world.rebuff(me, target);
        let template = "{actor} [move] towards {target}, but {target.they} pointedly [turn] away.";
        let event = Event::act(me, Notice::Significant, template).aimed_at(target);
        if answer == Answer::Shun {
            stage.emit(&event.known_to(target));
            return Err("".into());
        }
        stage.confide(
            target,
            &event,
            "{actor} [move] towards you, and you keep your distance.",
        );
    }
    stage.refuse(me, target, "{it} [keep] {it.their} distance.")
}

/// The time of a step has passed.
pub(super) fn finish_step(
    stage: &mut Stage,
    me: Id,
    Pursuit {
        target,
        target_moves,
        began,
        nearing,
        goal,
    }: Pursuit,
) -> Outcome {
    let world = &stage.world;
    if !world.exists(target)
        || !world[target].is_alive()
        || world[target].node() != world[me].node()
        || !stage.view(me).can_name(target)
    {
        return Err("There is nobody there now, and you stop.".into());
    } else if world.person(target).moves() != target_moves
        || (nearing && !has_joined(world, me, target))
    {
        return stage.refuse(me, target, "{it} [have] moved, and you stop where you are.");
    }
    let arrived = if nearing {
        come_near(stage, me, target, &goal)?
    } else {
        come_to_join(stage, me, target, &goal)?
    };
    match arrived {
        true => Ok(()),
        false if has_joined(&stage.world, me, target) => advance(stage, me, target, goal, began),
        false => Err("You can get no nearer than this.".into()),
    }
}

/// Returns whether that was the goal.
fn come_to_join(stage: &mut Stage, me: Id, target: Id, goal: &Goal) -> Result<bool, Refusal> {
    let world = &stage.world;
    let (owner, footing) = world.footing(target);
    // Someone who only brings something does not sit down with it.
    let stays = !matches!(goal, Goal::Do(act) if act.is_offer());
    let prox = if stays && world.check_link(me, footing, &[me]).is_ok() {
        footing
    } else {
        world.inheritance(me, Prox::near(footing.parent))
    };
    let link = world
        .check_link(me, prox, &[me])
        .map_err(|unfit| stage.unfit(me, me, prox, unfit))?;
    let theirs = world[owner]
        .is_alive()
        .then(|| world.body(owner).stance)
        .filter(|_| prox == footing && prox.prep != Prep::Near);
    let wished = if let Goal::Join(stance) = goal {
        *stance
    } else {
        None
    };
    let template = match wished
        .or(theirs)
        .filter(|stance| stance.allows(prox.prep))
        .unwrap_or_default()
    {
        Stance::Standing => (
            Stance::Standing,
            "{actor} [take] a place {prep} {place}.".to_owned(),
        ),
        stance => (stance, posture::settling(stance, Stance::Standing)),
    };
    stage.walk(me, link, template.0, &template.1);
    Ok(matches!(goal, Goal::Join(_)))
}

/// Returns whether that was the goal.
fn come_near(stage: &mut Stage, me: Id, target: Id, goal: &Goal) -> Result<bool, Refusal> {
    let world = &stage.world;
    let (prep, stance, arrived) = match goal {
        Goal::Do(Interaction::Approach { prep, stance }) if !prep.is_intimate() => {
            (*prep, *stance, true)
        }
        _ => (Prep::Near, None, matches!(goal, Goal::Join(_))),
    };
    if world.link_between(me, target).is_some() {
        return Ok(matches!(goal, Goal::Join(_)));
    }
    let prox = Prox::new(prep, target);
    let invited = matches!(goal, Goal::Do(act) if is_invited(world, me, target, act.verb()));
    let link = world
        .check_link(me, prox, &[me, if invited { target } else { me }])
        .map_err(|unfit| stage.unfit(me, me, prox, unfit))?;
    let both_sit = [me, target]
        .iter()
        .all(|&id| world.body(id).stance == Stance::Sitting);
    let taken = stance
        .or(both_sit.then_some(Stance::Sitting))
        .filter(|stance| stance.allows(prep))
        .unwrap_or_default();
    stage.move_to(me, link, taken);
    let ending = match (stance, prep.family()) {
        (None, Prep::Near) => String::new(),
        _ => format!(
            ", and [be] {} {} {{target.them}}",
            taken.participle(),
            prep.text()
        ),
    };
    let seen = Part::seen(
        Notice::Normal,
        format!("{{actor}} [have] approached near to {{target}}{ending}."),
    );
    let heard = Part::heard(1.0, "").but(When::Target, "You hear someone come up beside you.");
    stage.emit(&Event::by(me, seen.or(heard)).aimed_at(target));
    Ok(arrived)
}
