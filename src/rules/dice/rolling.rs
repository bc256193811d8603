//! One person's roll.

use super::lines::MadeRoll;
use crate::context::Context;
use crate::english::and_list;
use crate::resolve::Outcome;
use crate::world::{Actor, Roll, RollCompany};

pub fn roll(context: &mut Context, actor: Actor, roll: &Roll) -> Outcome {
    let me = actor.id();
    let made = MadeRoll::new(&mut context.world, me, roll);
    made.tell(context, None);
    if let RollCompany::Private(chosen) = &roll.company {
        if chosen.is_empty() {
            return Ok(());
        }
        let names = and_list(&context.view(me).names_of(chosen));
        context.tell(me, format!("You show that to {names}."));
    }
    if made.shows_nothing() {
        context.tell(
            me,
            "That stat is secret, so others see only that you rolled. Add 'against NUMBER' and they see whether you succeed.",
        );
    }
    Ok(())
}
