//! Virtual events: a change that a reaction makes in a description is told to those who would notice it.

use super::steps::DormantNote;
use crate::context::Context;
use crate::narration::fill_event;
use crate::perception::Occasion;
use crate::world::Id;
use crate::world::definition::{Kind, Notice, Variant};
use crate::world::event::{Event, Part, When};

/// The notes around a thing that would be announced, and do not hold yet.
pub(super) fn dormant(context: &Context, this: Id, actor: Option<Id>) -> Vec<DormantNote> {
    let world = &context.world;
    let node = world[this].node();
    let around: &[Id] = if world[node].kind() == Kind::Room {
        &world.room(node).notable
    } else {
        &[]
    };
    let mut dormant = Vec::new();
    for &owner in around.iter().chain([&node]) {
        for (number, note) in world[owner].def.extra.notes.iter().enumerate() {
            if note.announce.is_some()
                && !Occasion::new(owner, actor).all_hold(world, &context.cache, &note.when)
            {
                dormant.push(DormantNote { owner, number });
            }
        }
    }
    dormant
}

pub(super) fn announce(context: &mut Context, dormant: Vec<DormantNote>, actor: Option<Id>) {
    let actor = actor.filter(|&actor| context.world.exists(actor));
    for DormantNote { owner, number } in dormant {
        if !context.world.exists(owner) {
            continue;
        }
        let extra = context.world[owner].def.extra.clone();
        let note = &extra.notes[number];
        if let Some(text) = &note.announce
            && Occasion::new(owner, actor).all_hold(&context.world, &context.cache, &note.when)
        {
            let noticing = Variant {
                needs: note.needs.clone(),
                ..Variant::default()
            };
            let part = Part::seen(Notice::Dramatic, "").but(When::Authored(&noticing), text);
            let mut event = Event::new(owner, part).with("this", owner);
            if let Some(actor) = actor {
                event = event.with("actor", actor);
            }
            fill_event(&context.world, Occasion::new(owner, actor), &mut event);
            context.emit(&event);
        }
    }
}
