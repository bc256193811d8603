//! Going to a person, in up to three steps: joining them, coming near, and asking to come close.

use super::approach_lines::{
    announce_coming_over, announce_nearness, announce_step, are_steps_implied,
};
use super::attempts::attempt;
use super::conditions::standing_answer;
use super::requests::check_not_too_soon;
use crate::context::{Context, FollowUp, NextStep};
use crate::grammar::{Class, Prep};
use crate::perception::band;
use crate::resolve::{Outcome, Refusal, known_as};
use crate::rules::builders::{Ruling, check_climate, consult};
use crate::rules::deeds::{Deed, deeds_of, interacting};
use crate::rules::expression::{Reply, show_gesture};
use crate::rules::passage::halt;
use crate::rules::place::{handle, move_to, note_approach, settling, take_place_for, walk};
use crate::rules::refusals::cannot_place;
use crate::rules::tasks;
use crate::rules::things::check_loose;
use crate::rules::watchers::{VerbMatch, note_done};
use crate::world::definition::{Answer, Band, Notice, Reach, Stance};
use crate::world::event::Event;
use crate::world::{
    Action, Actor, Consent, Gesture, Goal, Hint, Id, Interaction, Millis, Nearness, Posture, Prox,
    Pursuit, Task, World,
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
    if let Some(place) = gesture.place {
        take_place_for(context, actor, social, place)?;
    }
    match target {
        _ if gesture.place.is_some() => {}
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
            return stay_with(context, actor, target, stance.clone());
        }
        Goal::Join(_) => "approach",
        Goal::Do(interaction) => {
            check_makes_sense(context, actor, target, interaction)?;
            interaction.verb()
        }
    };
    let target_parent = world[target].parent();
    let listed = standing_answer(context, target, me, verb);
    // Nobody sets out for a touch that they could not ask for.
    if let Goal::Do(interaction @ Interaction::Gesture(gesture)) = &goal
        && gesture.social.reach == Reach::Intimate
        && listed.is_none_or(|answer| !answer.agrees() && !answer.keeps_away())
    {
        check_not_too_soon(context, me, target, interaction)?;
    }
    let is_welcome = !listed.is_some_and(Answer::keeps_away);
    if let Some(Task::Approach(pursuit)) = context.world.person_mut(me).task_mut()
        && pursuit.target == target
        && pursuit.target_parent == target_parent
        && is_welcome
    {
        // Starting the step again would let anyone fill another's screen.
        let template = match (&goal, &pursuit.goal) {
            (Goal::Join(_), _) => "You are already on your way to {it}.",
            (Goal::Do(_), Goal::Join(Some(_))) => "You will do that instead when you reach {it}.",
            (Goal::Do(_), _) => "You will do that when you reach {it}.",
        };
        pursuit.goal = goal;
        context.tell_about(me, target, template);
        return Ok(());
    }
    // What needs no step can be done on the road.
    if !is_travelling(&context.world, me) {
        tasks::end(context, me);
    }
    begin_step(context, actor, target, goal, None)
}

fn is_travelling(world: &World, id: Id) -> bool {
    matches!(world.person(id).task(), Some(Task::Travel(_)))
}

/// Joining someone whose place one shares already is at most a change of stance.
fn stay_with(context: &mut Context, actor: Actor, target: Id, stance: Option<Posture>) -> Outcome {
    let me = actor.id();
    match context.world[me].prox() {
        Some(prox)
            if stance
                .as_ref()
                .is_some_and(|posture| !context.world.body(me).is_in(posture)) =>
        {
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

/// `earlier` is when the first step began, if this is not it.
fn begin_step(
    context: &mut Context,
    actor: Actor,
    target: Id,
    goal: Goal,
    earlier: Option<Millis>,
) -> Outcome {
    let me = actor.id();
    let world = &context.world;
    let began = earlier.unwrap_or(world.now);
    let distance = band(world, me, target);
    let mut nearing = false;
    if let Goal::Do(interaction) = &goal {
        let is_near_enough = match interaction.nearness() {
            Nearness::Linked => false,
            Nearness::Nearby => distance <= Band::Nearby,
            Nearness::SameRoom => true,
        };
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
    let pursuit = Pursuit {
        target,
        target_parent: world[target].parent(),
        distance,
        began,
        nearing,
        goal,
    };
    if let Goal::Do(interaction) = &pursuit.goal
        && nearing
    {
        check_welcome(context, me, target, interaction.verb())?;
    }
    if is_travelling(&context.world, me) {
        halt(context, me);
    }
    announce_step(context, me, &pursuit, earlier.is_none());
    if nearing && !context.world.blocked(me, target) {
        context.hint(target, Hint::Approached);
    }
    tasks::begin(context, actor, Task::Approach(pursuit), wait);
    Ok(())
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
    let me = actor.id();
    let target = pursuit.target;
    let world = &context.world;
    let is_here = world.exists(target)
        && world[target].is_alive()
        && world[target].node() == world[me].node();
    if !is_here || !context.view(me).can_name(target) {
        return Err(NOBODY_THERE.into());
    }
    if has_moved_away(world, me, &pursuit) {
        return context.refuse(me, target, "{it} [have] moved, and you stop where you are.");
    }
    // The two may have walked on together, to where it is prevented.
    if let Goal::Do(interaction) = &pursuit.goal
        && world.is_player(me)
    {
        for deed in interacting(target, interaction)
            .iter()
            .filter(|deed| deed.is_preventable)
        {
            check_climate(context, me, deed.verb)?;
        }
    }
    let progress = if pursuit.nearing {
        come_near(context, actor, &pursuit)?
    } else if has_joined(world, me, target) && world[target].parent() != pursuit.target_parent {
        meet(context, actor, &pursuit)
    } else {
        join(context, actor, &pursuit)?
    };
    match progress {
        Progress::Finished => Ok(()),
        Progress::OnTheWay if has_joined(&context.world, me, target) => {
            begin_step(context, actor, target, pursuit.goal, Some(pursuit.began))
        }
        Progress::OnTheWay => Err("You can get no nearer than this.".into()),
    }
}

/// Whether the target has gone anywhere but towards the one who approaches.
fn has_moved_away(world: &World, me: Id, pursuit: &Pursuit) -> bool {
    let target = pursuit.target;
    let are_together = has_joined(world, me, target);
    let has_stayed = world[target].parent() == pursuit.target_parent;
    let is_closer = band(world, me, target) < pursuit.distance;
    if pursuit.nearing {
        !are_together || !(has_stayed || is_closer)
    } else {
        !(has_stayed || is_closer || are_together)
    }
}

/// The one who was to be joined has come over first.
fn meet(context: &mut Context, actor: Actor, pursuit: &Pursuit) -> Progress {
    let Goal::Join(stance) = &pursuit.goal else {
        return Progress::OnTheWay;
    };
    if stance.is_none() || stay_with(context, actor, pursuit.target, stance.clone()).is_err() {
        context.tell_about(
            actor.id(),
            pursuit.target,
            "{it} [have] saved you the walk.",
        );
    }
    Progress::Finished
}

fn join(context: &mut Context, actor: Actor, pursuit: &Pursuit) -> Result<Progress, Refusal> {
    let me = actor.id();
    let goal = &pursuit.goal;
    let consent = Consent::of(actor);
    let world = &context.world;
    let (owner, footing) = world.footing(pursuit.target);
    let is_kept_out = world.is_player(me) && world.is_post(footing);
    let wanted = if is_kept_out && footing.prep == Prep::Behind {
        Prox::new(Prep::At, footing.parent)
    } else {
        footing
    };
    // Someone who only brings something does not sit down with it.
    let stays =
        !matches!(goal, Goal::Do(interaction) if interaction.nearness() != Nearness::Linked);
    let checked = match world.check_move(me, wanted, consent) {
        Ok(checked) if stays && !(is_kept_out && world.is_post(wanted)) => checked,
        _ => world
            .check_move_toward(me, Prox::near(footing.parent), consent)
            .map_err(|error| cannot_place(context, me, me, footing, error))?,
    };
    let prox = checked.prox();
    let shares_their_stance = prox == footing && prox.prep != Prep::Near && world[owner].is_alive();
    let mut posture = match goal {
        Goal::Join(Some(wished)) => wished.clone(),
        // Nobody sits down in order to slap someone.
        _ if are_steps_implied(goal) && !prox.prep.is_intimate() => Stance::Standing.into(),
        _ if shares_their_stance => world.body(owner).stance.into(),
        _ => Stance::Standing.into(),
    };
    if !world.allows_stance(posture.stance, prox) {
        posture = world.usual_stance(prox).into();
    }
    let is_standing = posture.stance == Stance::Standing;
    // To join someone on a throne is to sit on the throne.
    let taking_place = Action::TakePlace {
        prox,
        stance: (!is_standing).then(|| posture.clone()),
    };
    if world.is_player(me) {
        for deed in deeds_of(world, me, &taking_place) {
            if !is_standing && deed.is_preventable {
                check_climate(context, me, deed.verb)?;
            }
            if consult(context, actor, consent, deed)? == Ruling::Replaced {
                return Ok(Progress::Finished);
            }
        }
        let mut deeds = deeds_of(&context.world, me, &taking_place);
        if matches!(goal, Goal::Join(_)) {
            deeds.push(Deed::on("join", pursuit.target));
        }
        note_done(
            context,
            actor,
            context.world[me].node(),
            &deeds,
            VerbMatch::Named,
        );
    }
    if are_steps_implied(goal) {
        move_to(context, checked, posture);
        announce_coming_over(context, me, pursuit);
        note_approach(context, me, prox.parent);
    } else {
        let verb = if is_standing && posture.adverb.is_none() {
            "[take] a place".to_owned()
        } else {
            settling(posture.stance, Stance::Standing)
        };
        walk(
            context,
            checked,
            posture,
            &format!("{{actor}} {verb} {{prep}} {{place}}."),
        );
    }
    Ok(if matches!(goal, Goal::Join(_)) {
        Progress::Finished
    } else {
        Progress::OnTheWay
    })
}

fn come_near(context: &mut Context, actor: Actor, pursuit: &Pursuit) -> Result<Progress, Refusal> {
    let me = actor.id();
    let target = pursuit.target;
    let world = &context.world;
    let Goal::Do(interaction) = &pursuit.goal else {
        return Ok(Progress::Finished);
    };
    let (prep, wished, progress) = match interaction {
        Interaction::Approach { prep, stance } if !prep.is_intimate() => {
            (*prep, stance.clone(), Progress::Finished)
        }
        Interaction::Gesture(gesture) => (side_for(gesture), None, Progress::OnTheWay),
        _ => (Prep::Near, None, Progress::OnTheWay),
    };
    let was = world.body(me).stance;
    // They have come the rest of the way themselves.
    if world.link_between(me, target).is_some() {
        if prep != Prep::Near || wished.is_some() || matches!(progress, Progress::OnTheWay) {
            return Ok(Progress::OnTheWay);
        }
        announce_nearness(context, me, pursuit, was);
        return Ok(Progress::Finished);
    }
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
    let both_sit = was == Stance::Sitting && world.body(target).stance == Stance::Sitting;
    let posture = match wished.or(both_sit.then(|| Stance::Sitting.into())) {
        Some(posture) if posture.stance.allows(prep) => posture,
        _ => Stance::Standing.into(),
    };
    move_to(context, checked, posture);
    announce_nearness(context, me, pursuit, was);
    Ok(progress)
}

/// To crouch behind someone is to be behind them.
fn side_for(gesture: &Gesture) -> Prep {
    let word = gesture.prep.as_ref().or(gesture.social.preps.first());
    match word.and_then(|word| Prep::leading(&[word])) {
        Some((prep, _)) if prep.class() == Class::Near && prep != Prep::At => prep,
        _ => Prep::Near,
    }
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
