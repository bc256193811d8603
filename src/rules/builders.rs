//! Asking builders' rules about a deed: whether a context prevents it, and whether a reaction takes its place.

use smallvec::SmallVec;

use super::deeds::Deed;
use super::place::{check_hands_on, reach};
use super::watchers::{VerbMatch, check_before};
use super::writing::check_unreserved;
use crate::context::{Context, FollowUp};
use crate::grammar::{is_same_verb, synonyms};
use crate::perception::Occasion;
use crate::resolve::{Outcome, Refusal};
use crate::world::definition::{Kind, Trigger};
use crate::world::{Actor, Consent, Id, World};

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

/// Asks whether a `Before` refuses a deed, and then whether a `Verb` takes its place.
pub fn consult(
    context: &mut Context,
    actor: Actor,
    consent: Consent,
    deed: Deed,
) -> Result<Ruling, Refusal> {
    check_before(context, actor, consent, deed, VerbMatch::Named)?;
    consult_verbs(context, actor, consent, deed)
}

/// Whose `Verb` reactions are asked about something: its own and, for a room, those of its field, area and world.
pub fn verb_holders(world: &World, id: Id) -> impl Iterator<Item = Id> {
    let looks_beyond = world.definition.has_wide_verbs && world[id].kind() == Kind::Room;
    let around = looks_beyond.then(|| world.nodes_around(id));
    let wider = around
        .into_iter()
        .flatten()
        .filter(|&node| world[node].kind() != Kind::Room);
    [id].into_iter().chain(wider)
}

/// Asks the `Verb` reactions of a deed's object. What the actor may not lay a hand on is not set off.
pub(super) fn consult_verbs(
    context: &mut Context,
    actor: Actor,
    consent: Consent,
    deed: Deed,
) -> Result<Ruling, Refusal> {
    if let ("get", Some(note)) = (deed.verb, deed.object) {
        check_unreserved(context, actor.id(), note)?;
    }
    let me = actor.id();
    let world = &context.world;
    let Some(object) = deed.object else {
        return Ok(Ruling::Allowed);
    };
    let holders: SmallVec<[Id; 4]> = verb_holders(world, object)
        .filter(|&id| !world[id].def.extra.reactions.is_empty())
        .collect();
    if holders.is_empty() || !world.is_player(me) {
        return Ok(Ruling::Allowed);
    }
    let is_from_afar = ["look", "listen", "watch"]
        .iter()
        .any(|verb| is_same_verb(verb, deed.verb));
    let needs_hands = !is_from_afar
        && world[object].parent().is_some()
        && world[object].node() == world[me].node();
    if needs_hands && check_hands_on(context, me, consent, object).is_err() {
        return Ok(Ruling::Allowed);
    }
    let mut parties = deed.parties();
    if world[object].kind() == Kind::Room {
        parties.object = world.typed.as_ref().and_then(|typed| typed.named);
    }
    let mut otherwise = None;
    for this in holders {
        let occasion = Occasion::of_deed(this, me, parties);
        for (number, reaction) in world[this].def.extra.reactions.iter().enumerate() {
            if !matches!(&reaction.on, Trigger::Verb(verb) if is_same_verb(verb, deed.verb)) {
                continue;
            }
            if occasion.all_hold(world, &context.cache, &reaction.when) {
                if needs_hands {
                    reach(context, actor, this);
                }
                context.note_doer(actor);
                context.queue(FollowUp::Instead {
                    this,
                    actor,
                    reaction: number,
                    parties,
                });
                return Ok(Ruling::Replaced);
            }
            otherwise = otherwise.or(reaction.otherwise.as_deref().map(|text| (text, occasion)));
        }
    }
    match otherwise {
        Some((refusal, occasion)) => Err(context.view(me).recite(refusal, occasion).into()),
        None => Ok(Ruling::Allowed),
    }
}
