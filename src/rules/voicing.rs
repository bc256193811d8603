//! A storyteller's taking and giving up of a creature's voice.

use super::{consent, tasks};
use crate::context::Context;
use crate::world::{Id, Millis, Voicing};

/// How long a storyteller keeps a voice that they do not use.
const KEPT_MS: Millis = 30 * 60_000;

pub fn take_voice(context: &mut Context, teller: Id, creature: Id) {
    let world = &context.world;
    if world.voicer(creature).is_some_and(|other| other != teller) {
        give_up_voice(context, creature);
    }
    let world = &mut context.world;
    let mut voices = world.voiced_by(teller);
    if !voices.contains(&creature) {
        voices.push(creature);
    }
    world.person_mut(teller).voices = voices.into();
    let until = world.now + KEPT_MS;
    world.person_mut(creature).voicing = Some(Voicing { teller, until });
}

/// What the creature was in the middle of ends too, or it would go on where a block no longer stopped it.
pub fn give_up_voice(context: &mut Context, creature: Id) {
    tasks::end(context, creature);
    for target in context.world.person(creature).asked.clone() {
        consent::withdraw(context, creature, target);
    }
    context.world.person_mut(creature).voicing = None;
}

pub fn give_up_voices(context: &mut Context, teller: Id) {
    for creature in context.world.voiced_by(teller) {
        give_up_voice(context, creature);
    }
}
