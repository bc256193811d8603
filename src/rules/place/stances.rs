//! Standing, sitting, kneeling, lying and leaning, where one is or somewhere new.

use super::walking::{leave_place, settling, walk};
use crate::context::{Context, FollowUp, NextStep};
use crate::grammar::Prep;
use crate::resolve::Outcome;
use crate::rules::refusals::cannot_place;
use crate::world::definition::{Notice, Stance};
use crate::world::event::Event;
use crate::world::{Action, Actor, Consent, Goal, Id, Interaction, Prox};

/// Goes at once to a thing or a detail, in a stance if one was named.
pub fn take_place(
    context: &mut Context,
    actor: Actor,
    prox: Prox,
    stance: Option<Stance>,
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
    let now = world.body(me).stance;
    let is_there =
        world[me].parent() == Some(prox.parent) && world[me].family() == Some(prox.prep.family());
    if is_there && stance.is_none_or(|stance| stance == now) {
        return Err(format!(
            "You are already {} {}.",
            now.participle(),
            context.view(me).place_of(me)
        )
        .into());
    }
    let template = match stance {
        Some(stance) if is_there && stance != Stance::Standing => {
            return change_stance(context, actor, stance);
        }
        Some(stance) => settling(stance, now),
        None if matches!(prox.prep, Prep::Near | Prep::At) => {
            "{actor} [go] over to {place}.".to_owned()
        }
        None if prox.prep.family() == Prep::In => "{actor} [move] into {place}.".to_owned(),
        None => "{actor} [take] a place {prep} {place}.".to_owned(),
    };
    walk(context, checked, stance.unwrap_or_default(), &template);
    Ok(())
}

/// Changes stance where one is.
pub fn change_stance(context: &mut Context, actor: Actor, stance: Stance) -> Outcome {
    let me = actor.id();
    let world = &context.world;
    let Some(prox) = world[me].prox() else {
        return Ok(());
    };
    let now = world.body(me).stance;
    if now == stance {
        return Err(format!("You are already {}.", stance.participle()).into());
    }
    let is_on_a_person = world[prox.parent].is_alive()
        && prox.prep.is_intimate()
        && prox.prep.family() != Prep::CloseTo;
    if is_on_a_person && stance != Stance::Standing {
        // Sitting on someone is not leave to lie on them.
        let goal = Goal::Do(Interaction::Approach {
            prep: prox.prep,
            stance: Some(stance),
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
    let template = match stance {
        Stance::Standing if gets_off => "{actor} [get] up from {place}.",
        Stance::Standing if now == Stance::Leaning => "{actor} [straighten] up.",
        Stance::Standing => "{actor} [stand] up.",
        Stance::Sitting if now == Stance::Lying => "{actor} [sit] up.",
        Stance::Sitting => "{actor} [sit] down.",
        Stance::Kneeling => "{actor} [kneel].",
        Stance::Lying => "{actor} [lie] down.",
        Stance::Leaning => "{actor} [lean] back.",
    };
    if gets_off || !stance.allows(prox.prep) {
        let beside = Prox::near(prox.parent);
        let checked = world
            .check_move_toward(me, beside, Consent::of(actor))
            .map_err(|error| cannot_place(context, me, me, beside, error))?;
        leave_place(context, me, stance);
        context.world.make_move(checked);
    }
    context.world.body_mut(me).stance = stance;
    context.emit(&Event::act(me, Notice::Normal, template).with("place", prox.parent));
    Ok(())
}

/// Whether standing up means getting off a seat or a person.
fn is_borne(context: &Context, me: Id, prox: Prox) -> bool {
    let parent = &context.world[prox.parent];
    let is_on_someone =
        parent.is_alive() && matches!(context.world[me].family(), Some(Prep::On | Prep::Under));
    is_on_someone || (parent.def.seats > 0 && prox.prep.is_intimate())
}
