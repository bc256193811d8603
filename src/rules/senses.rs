//! Attention, and the senses that need something to be near or in hand.

use super::eavesdropping::listen_at;
use super::place::handle;
use crate::context::Context;
use crate::narration::paragraph;
use crate::resolve::Outcome;
use crate::world::definition::{Band, Notice, Sense};
use crate::world::event::Event;
use crate::world::{Actor, Id, World};

/// What its builder says that one sense finds on something.
pub fn authored_impression(world: &World, id: Id, sense: &Sense) -> String {
    world[id]
        .def
        .extra
        .senses
        .get(sense)
        .cloned()
        .unwrap_or_default()
}

pub(super) fn attend(context: &mut Context, actor: Actor, target: Id, sense: &Sense) -> Outcome {
    let me = actor.id();
    if target == me || target == context.world[me].node() {
        if stop_attending(context, me) {
            return Ok(());
        }
        return Err("You are already taking in all that you can.".into());
    }
    if *sense == Sense::Sound && context.world.is_closed_between_rooms(target) {
        listen_at(context, actor, target)?;
        context.tell(me, authored_impression(&context.world, target, sense));
        return Ok(());
    }
    let seemed = context.view(me).the(target).into_owned();
    context.world.attend(me, target);
    let view = context.view(me);
    let text = if view.the(target) != seemed {
        format!(
            "You study {seemed}, and see through the disguise: it is {}.",
            view.the(target)
        )
    } else if *sense == Sense::Sound {
        let mut sentences = vec![
            view.about(target, "You listen closely to {it}."),
            authored_impression(&context.world, target, sense),
        ];
        sentences.extend(view.ongoing(Some(sense), Some(target)));
        paragraph(sentences)
    } else {
        view.about(target, "You watch {it} closely.")
    };
    context.tell(me, text);
    Ok(())
}

/// Returns whether they were attending to anything.
pub fn stop_attending(context: &mut Context, me: Id) -> bool {
    let was_attending = context.world.attention(me).is_some();
    context.world.lift_ear(me);
    if context.world.body(me).attention.is_some() {
        context.world.senses_mut(me).attention = None;
    }
    if was_attending {
        context.inform(&[me], "Your attention returns to the room at large.");
    }
    was_attending
}

pub(super) fn probe(context: &mut Context, actor: Actor, thing: Id, sense: &Sense) -> Outcome {
    let me = actor.id();
    let (act, nothing) = match sense {
        Sense::Smell => (
            "{actor} [sniff] at {thing}.",
            "You smell nothing in particular.",
        ),
        Sense::Taste => (
            "{actor} [taste] {thing}.",
            "You taste nothing in particular.",
        ),
        _ => (
            "{actor} [run] a hand over {thing}.",
            "You feel nothing unusual.",
        ),
    };
    let mut found = vec![authored_impression(&context.world, thing, sense)];
    if thing == context.world[me].node() {
        let view = context.view(me);
        found.extend(view.ongoing(Some(sense), None));
        if *sense == Sense::Touch {
            found.extend(view.ongoing(Some(&Sense::Vibration), None));
            found.push(view.groping());
        }
    } else if context.world[thing].is_alive() {
        let view = context.view(me);
        if thing != me && (*sense != Sense::Smell || view.band(thing) > Band::Nearby) {
            return context.refuse(
                me,
                thing,
                "You would have to be much closer to {it} for that. Try 'approach'.",
            );
        }
        found.extend(view.ongoing(Some(sense), Some(thing)));
    } else {
        // Only the far face of a barrier is touched from another cell, and nobody walks through to it.
        if context.world[thing].node() == context.world[me].node() {
            handle(context, actor, thing)?;
        }
        context.emit(&Event::act(me, Notice::Normal, act).with("thing", thing));
        found.extend(context.view(me).ongoing_in_contact(sense, thing));
    }
    let found = paragraph(found);
    context.tell(me, if found.is_empty() { nothing } else { &found });
    Ok(())
}

/// Has someone and their companions remember whom they see at their side, so that they still know it in the dark.
pub fn note_companions(context: &mut Context, id: Id) {
    let companions: Vec<Id> = context.world.companions(id).collect();
    for other in companions {
        for (one, seen) in [(id, other), (other, id)] {
            if context.world.is_player(one) && context.view(one).sees(seen) {
                context.world.remember_companion(one, seen);
            }
        }
    }
}
