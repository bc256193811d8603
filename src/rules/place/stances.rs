//! Standing, sitting, kneeling, lying and leaning, where one is or somewhere new.

use super::walking::{leave_place, move_to, note_approach, settling, walk};
use crate::context::{Context, FollowUp, NextStep};
use crate::grammar::Prep;
use crate::perception::band;
use crate::resolve::Outcome;
use crate::rules::refusals::cannot_place;
use crate::world::definition::{Band, Notice, Social, Stance};
use crate::world::event::{Event, Part};
use crate::world::{Action, Actor, Consent, Goal, Id, Interaction, Posture, Prox, World};

const TOO_LOW: &str = "{it} [be] too low for that. You could sit, lie or crouch there.";

/// Goes at once to a thing or a detail, in a stance if one was named.
pub fn take_place(
    context: &mut Context,
    actor: Actor,
    prox: Prox,
    stance: Option<Posture>,
) -> Outcome {
    let me = actor.id();
    let world = &context.world;
    if prox.prep.family() == Prep::With {
        // To be with something is to be where it is, and builders' rules are asked about that place.
        let shared = match world[prox.parent].prox() {
            Some(its) if !world[prox.parent].kind().is_detail() => world.inheritance(me, its),
            _ => Prox::near(prox.parent),
        };
        let action = if world[shared.parent].is_alive() {
            Action::Pursue {
                target: shared.parent,
                goal: Goal::Join(stance),
            }
        } else {
            Action::TakePlace {
                prox: shared,
                stance,
            }
        };
        context.queue(FollowUp::Rule(NextStep::Act { actor, action }));
        return Ok(());
    }
    let checked = world
        .check_move(me, prox, Consent::of(actor))
        .map_err(|error| cannot_place(context, me, me, prox, error))?;
    let prox = checked.prox();
    let body = world.body(me);
    let is_there = is_at(world, me, prox);
    if is_there && stance.as_ref().is_none_or(|posture| body.is_in(posture)) {
        return Err(format!(
            "You are already {} {}.",
            body.stance.participle(),
            context.view(me).place_of(me)
        )
        .into());
    }
    let usual = world.usual_stance(prox);
    let verb = match &stance {
        Some(posture) if !world.allows_stance(posture.stance, prox) => {
            return context.refuse(me, prox.parent, TOO_LOW);
        }
        Some(posture) if is_there && posture.stance != Stance::Standing => {
            return change_stance(context, actor, posture.clone());
        }
        Some(posture) => settling(posture.stance, body.stance) + " {prep}",
        None if usual == Stance::Crouching => "[crawl] {prep}".to_owned(),
        None if matches!(prox.prep, Prep::Near | Prep::At) => "[go] over to".to_owned(),
        None if prox.prep.family() == Prep::In && world[prox.parent].kind().is_detail() => {
            "[move] into".to_owned()
        }
        None if prox.prep.family() == Prep::In => "[climb] into".to_owned(),
        None if prox.prep.family() == Prep::Behind => "[step] behind".to_owned(),
        None => "[take] a place {prep}".to_owned(),
    };
    let template = format!("{{actor}} {verb} {{place}}.");
    walk(context, checked, stance.unwrap_or(usual.into()), &template);
    Ok(())
}

fn is_at(world: &World, me: Id, prox: Prox) -> bool {
    world[me].parent() == Some(prox.parent) && world[me].family() == Some(prox.prep.family())
}

/// Goes to where a social is to be done. The social itself tells those who are there.
pub fn take_place_for(context: &mut Context, actor: Actor, social: &Social, prox: Prox) -> Outcome {
    let me = actor.id();
    let world = &context.world;
    let checked = world
        .check_move(me, prox, Consent::of(actor))
        .map_err(|error| cannot_place(context, me, me, prox, error))?;
    let prox = checked.prox();
    if !is_at(world, me, prox) {
        let stance = world.stance_for(social, prox);
        if band(world, me, prox.parent) > Band::Nearby {
            let event = Event::new(
                me,
                Part::seen(Notice::Significant, "{actor} [go] over to {place}."),
            );
            context.emit(
                &event
                    .with("actor", me)
                    .with("place", prox.parent)
                    .except(me)
                    .moving(),
            );
        }
        move_to(context, checked, stance);
        note_approach(context, me, prox.parent);
    }
    if let Some(pose) = &social.pose {
        context.world.lift_ear(me);
        context.world.body_mut(me).pose = pose.clone();
    }
    Ok(())
}

/// Changes stance where one is.
pub fn change_stance(context: &mut Context, actor: Actor, posture: Posture) -> Outcome {
    let me = actor.id();
    let world = &context.world;
    let Some(prox) = world[me].prox() else {
        return Ok(());
    };
    let stance = posture.stance;
    let now = world.body(me).stance;
    if world.body(me).is_in(&posture) {
        return Err(format!("You are already {}.", stance.participle()).into());
    }
    let is_on_a_person = world[prox.parent].is_alive()
        && prox.prep.is_intimate()
        && prox.prep.family() != Prep::CloseTo;
    if is_on_a_person && stance != Stance::Standing {
        // Sitting on someone is not leave to lie on them.
        let goal = Goal::Do(Interaction::Approach {
            prep: prox.prep,
            stance: Some(posture),
        });
        context.queue(FollowUp::Rule(NextStep::Act {
            actor,
            action: Action::Pursue {
                target: prox.parent,
                goal,
            },
        }));
        return Ok(());
    }
    let gets_off = stance == Stance::Standing && is_borne(context, me, prox);
    let must_move = gets_off || !world.allows_stance(stance, prox);
    if must_move && stance == Stance::Leaning && prox.prep.family() == Prep::Under {
        return context.refuse(me, prox.parent, TOO_LOW);
    }
    let template = match stance {
        _ if stance == now && !must_move => &format!("{{actor}} [{}] {{how}}.", stance.verb()),
        Stance::Standing if must_move && prox.prep.family() == Prep::Under => {
            "{actor} [get] out {how} from under {place}."
        }
        Stance::Standing if gets_off => "{actor} [get] up {how} from {place}.",
        Stance::Standing if now == Stance::Leaning => "{actor} [straighten] up {how}.",
        Stance::Standing => "{actor} [stand] up {how}.",
        Stance::Sitting if now == Stance::Lying => "{actor} [sit] up {how}.",
        Stance::Sitting => "{actor} [sit] down {how}.",
        Stance::Kneeling => "{actor} [kneel] {how}.",
        Stance::Lying => "{actor} [lie] down {how}.",
        Stance::Leaning => "{actor} [lean] back {how}.",
        Stance::Crouching => "{actor} [crouch] {how}.",
    };
    if must_move {
        let beside = Prox::near(prox.parent);
        let checked = world
            .check_move_toward(me, beside, Consent::of(actor))
            .map_err(|error| cannot_place(context, me, me, beside, error))?;
        leave_place(context, me, stance);
        context.world.make_move_in_company(checked);
    }
    context.world.body_mut(me).set_posture(posture.clone());
    let event = Event::act(me, Notice::Normal, template).with("place", prox.parent);
    context.emit(&event.fill("how", posture.how()).moving());
    Ok(())
}

/// Whether standing up means getting off a seat or a person.
fn is_borne(context: &Context, me: Id, prox: Prox) -> bool {
    let parent = &context.world[prox.parent];
    let is_on_someone =
        parent.is_alive() && matches!(context.world[me].family(), Some(Prep::On | Prep::Under));
    is_on_someone || (parent.def.seats > 0 && prox.prep.is_intimate())
}
