//! Asking builders' rules about a deed: whether a context prevents it, and whether a reaction takes its place.

use super::deeds::{Deed, is_same_verb, synonyms};
use super::place::{check_hands_on, reach};
use crate::context::{Context, FollowUp};
use crate::perception::Occasion;
use crate::resolve::{Outcome, Refusal};
use crate::world::definition::Trigger;
use crate::world::{Actor, Consent, Id};

/// What builders' reactions make of a deed that they do not refuse.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Ruling {
    /// It does what it usually does.
    Allowed,
    /// A reaction has been queued in its place.
    Replaced,
}

/// Refuses a verb that the light, the air or another context prevents where `id` is.
pub fn check_climate(context: &Context, id: Id, verb: &str) -> Outcome {
    let world = &context.world;
    let mut states = world
        .library()
        .effects
        .iter()
        .flat_map(|effect| &effect.states);
    if states.all(|state| state.prevents.is_empty()) {
        return Ok(());
    }
    let climate = context.cache.climate_at(world, id);
    for word in [verb].iter().chain(synonyms(verb)) {
        if let Some(refusal) = climate.prevents(world, word) {
            return Err(refusal.into());
        }
    }
    Ok(())
}

/// Asks the reactions of a deed's object. What the actor may not lay a hand on is not set off.
pub fn consult(
    context: &mut Context,
    actor: Actor,
    consent: Consent,
    deed: Deed,
) -> Result<Ruling, Refusal> {
    let me = actor.id();
    let world = &context.world;
    let Some(this) = deed.object else {
        return Ok(Ruling::Allowed);
    };
    if world[this].def.extra.reactions.is_empty() || !world.is_player(me) {
        return Ok(Ruling::Allowed);
    }
    let is_from_afar = ["look", "listen", "watch"]
        .iter()
        .any(|verb| is_same_verb(verb, deed.verb));
    let needs_hands =
        !is_from_afar && world[this].parent().is_some() && world[this].node() == world[me].node();
    if needs_hands && check_hands_on(context, me, consent, this).is_err() {
        return Ok(Ruling::Allowed);
    }
    let mut otherwise = None;
    for (number, reaction) in world[this].def.extra.reactions.iter().enumerate() {
        if !matches!(&reaction.on, Trigger::Verb(verb) if is_same_verb(verb, deed.verb)) {
            continue;
        }
        if Occasion::new(this, Some(me)).all_hold(world, &context.cache, &reaction.when) {
            if needs_hands {
                reach(context, actor, this);
            }
            context.queue(FollowUp::Instead {
                this,
                actor,
                reaction: number,
            });
            return Ok(Ruling::Replaced);
        }
        otherwise = otherwise.or(reaction.otherwise.as_deref());
    }
    match otherwise {
        Some(refusal) => Err(context
            .view(me)
            .phrase(refusal, &[("this", this), ("actor", me)], &[])
            .into()),
        None => Ok(Ruling::Allowed),
    }
}
