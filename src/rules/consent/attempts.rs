//! Whether an interaction must be asked for at all.

use super::conditions::{is_possible, prep_between, standing_answer};
use super::outcomes::{Agreed, carry_out};
use super::requests::ask;
use crate::context::Context;
use crate::grammar::Prep;
use crate::resolve::Outcome;
use crate::rules::expression::Reply;
use crate::world::definition::{Answer, Reach};
use crate::world::{Actor, Consent, Id, Interaction, Millis, Posture};

/// Does what needs no asking, and asks for the rest. The two are already as near as it needs, and the actor set
/// out at `began`.
pub(super) fn attempt(
    context: &mut Context,
    actor: Actor,
    target: Id,
    interaction: Interaction,
    began: Millis,
) -> Outcome {
    let me = actor.id();
    let world = &context.world;
    if !is_possible(world, me, target, &interaction) {
        return Err("Things have changed, and you let it go.".into());
    }
    let listed = standing_answer(context, target, me, interaction.verb());
    let own = Consent::of(actor);
    let unasked = match interaction {
        Interaction::Approach { prep, ref stance } => {
            let stance = stance.as_ref();
            check_is_a_change(context, me, target, prep, stance)?;
            if !prep.is_intimate() {
                Some(own)
            } else if listed.is_none() {
                earlier_leave(context, actor, target, prep, stance, began)
            } else {
                None
            }
        }
        Interaction::Gesture(ref gesture) if gesture.social.reach < Reach::Intimate => Some(own),
        Interaction::Put { prox, .. } if world.keeper_at(prox).is_none() => Some(own),
        Interaction::Take { thing } if world.objecting_keeper(thing, own).is_none() => Some(own),
        _ => None,
    };
    match unasked {
        Some(consent) if !listed.is_some_and(Answer::keeps_away) => {
            let agreement = Agreed {
                asker: actor,
                target,
                interaction: &interaction,
                consent,
                reply: Reply::None,
            };
            carry_out(context, agreement).map_err(|failure| failure.for_asker)
        }
        _ => ask(context, actor, target, interaction),
    }
}

fn is_already(context: &Context, me: Id, target: Id, prep: Prep) -> bool {
    prep_between(&context.world, me, target).is_some_and(|now| now.family() == prep.family())
}

fn check_is_a_change(
    context: &Context,
    me: Id,
    target: Id,
    prep: Prep,
    stance: Option<&Posture>,
) -> Outcome {
    let world = &context.world;
    if stance.is_some_and(|posture| !world.body(me).is_in(posture)) {
        return Ok(());
    }
    let is_already = is_already(context, me, target, prep);
    if world.are_close(me, target) && (is_already || prep.family() == Prep::CloseTo) {
        context.refuse(me, target, "You are as close as you can get to {it}.")
    } else if is_already {
        Err(format!(
            "You are already {} {}.",
            prep.text(),
            context.view(me).the(target)
        )
        .into())
    } else {
        Ok(())
    }
}

/// Consent to an intimate prox that is left over from the last time: the two are still close, or were a moment ago.
fn earlier_leave(
    context: &Context,
    actor: Actor,
    target: Id,
    prep: Prep,
    stance: Option<&Posture>,
    began: Millis,
) -> Option<Consent> {
    let world = &context.world;
    let is_already = is_already(context, actor.id(), target, prep);
    if is_already && prep.family() == Prep::CloseTo {
        return world.consent_by_closeness(actor, target);
    }
    // Sitting on someone is not leave to lie on them.
    let is_another_act = is_already && stance.is_some();
    if is_another_act || world.has_lost_link(target) {
        return None;
    }
    world.consent_by_grace(actor, target, prep, began)
}
