//! `Before` and `After` reactions: those of what a deed concerns, and of each node around whoever does it.

use smallvec::SmallVec;

use super::deeds::Deed;
use crate::context::{Context, FollowUp, Stimulus};
use crate::grammar::is_same_verb;
use crate::perception::Occasion;
use crate::resolve::Outcome;
use crate::world::definition::{ANY_VERB, Trigger};
use crate::world::{Actor, Consent, Id, World};

/// Which reactions a deed answers to.
#[derive(Clone, Copy, PartialEq)]
pub enum VerbMatch {
    /// Those to its verb, and those to anything that a character does.
    OrAnyVerb,
    /// Only those to its verb, since it is no act of the character's.
    Named,
}

impl VerbMatch {
    fn fits(self, written: &str, verb: &str) -> bool {
        is_same_verb(written, verb) || (self == Self::OrAnyVerb && written == ANY_VERB)
    }
}

/// Whether there can be any such reactions to what someone does.
pub fn is_watched(world: &World, id: Id) -> bool {
    world.definition.watches_deeds && world.is_player(id)
}

/// All that may react to a deed done in a room, the nearest first.
fn watchers(world: &World, room: Id, deed: Deed) -> SmallVec<[Id; 4]> {
    let mut watchers = SmallVec::new();
    for id in deed
        .object
        .into_iter()
        .chain(deed.target)
        .chain(world.nodes_around(room))
    {
        if world.exists(id) && !world[id].def.extra.reactions.is_empty() && !watchers.contains(&id)
        {
            watchers.push(id);
        }
    }
    watchers
}

/// Refuses a deed if a `Before` does, and queues whatever else that reaction does.
pub fn check_before(
    context: &mut Context,
    actor: Actor,
    consent: Consent,
    deed: Deed,
    matching: VerbMatch,
) -> Outcome {
    let me = actor.id();
    let world = &context.world;
    if !is_watched(world, me) {
        return Ok(());
    }
    for this in watchers(world, world[me].node(), deed) {
        // What is in another's keeping is asked once they have agreed.
        if !world[this].is_alive()
            && world[this].parent().is_some()
            && world.objecting_keeper(this, consent).is_some()
        {
            continue;
        }
        let occasion = Occasion::of_deed(this, me, deed.parties());
        if let Some((number, template)) = first_refusal(context, occasion, deed, matching) {
            let refusal = context.view(me).recite(template, occasion);
            queue_once(context, actor, this, number, deed);
            return Err(refusal.into());
        }
    }
    Ok(())
}

/// Whether a `Before` would refuse a passenger the way that they are being driven. It is no act of theirs, so nothing
/// is run, and of the reactions to any verb only the exit's count.
pub(super) fn refuses_passenger(context: &Context, passenger: Id, deed: Deed) -> bool {
    let world = &context.world;
    is_watched(world, passenger)
        && watchers(world, world[passenger].node(), deed)
            .into_iter()
            .any(|this| {
                let matching = if deed.object == Some(this) {
                    VerbMatch::OrAnyVerb
                } else {
                    VerbMatch::Named
                };
                let occasion = Occasion::of_deed(this, passenger, deed.parties());
                first_refusal(context, occasion, deed, matching).is_some()
            })
}

/// The number and the template of one watcher's first `Before` that refuses a deed.
fn first_refusal<'c>(
    context: &'c Context,
    occasion: Occasion,
    deed: Deed,
    matching: VerbMatch,
) -> Option<(usize, &'c str)> {
    let world = &context.world;
    for (number, reaction) in world[occasion.this].def.extra.reactions.iter().enumerate() {
        if matches!(&reaction.on, Trigger::Before(verb) if matching.fits(verb, deed.verb))
            && let Some(template) = reaction.refusal()
            && occasion.all_hold(world, &context.cache, &reaction.when)
        {
            return Some((number, template));
        }
    }
    None
}

/// One command is one attempt, however many things it is refused for.
fn queue_once(context: &mut Context, actor: Actor, watcher: Id, number: usize, deed: Deed) {
    let is_queued = context.unfinished.follow_ups.iter().any(|queued| {
        matches!(queued, FollowUp::Instead { this, reaction, .. } if *this == watcher && *reaction == number)
    });
    if !is_queued {
        context.note_doer(actor);
        context.queue(FollowUp::Instead {
            this: watcher,
            actor,
            reaction: number,
            parties: deed.parties(),
        });
    }
}

/// Queues the `After` reactions to deeds that have been done in a room.
pub fn note_done(
    context: &mut Context,
    actor: Actor,
    room: Id,
    deeds: &[Deed],
    matching: VerbMatch,
) {
    let me = actor.id();
    if !is_watched(&context.world, me) {
        return;
    }
    context.note_doer(actor);
    for &deed in deeds {
        for this in watchers(&context.world, room, deed) {
            let extra = context.world[this].def.extra.clone();
            for reaction in &extra.reactions {
                if let Trigger::After(verb) = &reaction.on
                    && matching.fits(verb, deed.verb)
                {
                    queue_after(context, me, this, verb, deed);
                }
            }
        }
    }
}

/// An action of several deeds is one occasion for a reaction to anything.
fn queue_after(context: &mut Context, me: Id, watcher: Id, written: &str, deed: Deed) {
    let is_queued = context.unfinished.follow_ups.iter().any(|queued| {
        matches!(queued, FollowUp::React { this, actor, stimulus: Stimulus::Done { verb, parties } }
            if *this == watcher && *actor == Some(me) && is_same_verb(verb, written)
                && (written == ANY_VERB || parties.object == deed.object))
    });
    if !is_queued {
        let stimulus = Stimulus::Done {
            verb: written.to_owned(),
            parties: deed.parties(),
        };
        context.queue(FollowUp::React {
            this: watcher,
            actor: Some(me),
            stimulus,
        });
    }
}
