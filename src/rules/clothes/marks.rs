//! Wounds, dyes and scars.

use super::looks::change_looks;
use crate::context::Context;
use crate::grammar::Prep;
use crate::perception::Occasion;
use crate::world::definition::Notice;
use crate::world::event::Event;
use crate::world::{Id, Timer, millis};

/// Gives a person one of the world's marks, or takes it away.
pub fn set_mark(context: &mut Context, person: Id, mark: &str, is_borne: bool) {
    let world = &mut context.world;
    let timer = Timer::Heal(mark.to_owned());
    world.cancel_timer(person, &timer);
    if is_borne && let Some(seconds) = world.library().marks.get(mark).and_then(|mark| mark.heals) {
        world.set_timer(person, timer, millis(seconds));
    }
    let held: Vec<Id> = world.children_by(person, Prep::HeldBy).collect();
    change_looks(context, person, |world| {
        world.set_mark(person, mark, is_borne)
    });
    for thing in held {
        if context.world.carrier(thing) != Some(person) {
            context.emit(
                &Event::act(person, Notice::Normal, "{actor} [let] {thing} fall.")
                    .with("thing", thing),
            );
        }
    }
}

pub fn heal(context: &mut Context, person: Id, mark: &str) {
    let library = context.world.definition.library.clone();
    set_mark(context, person, mark, false);
    let Some(mark) = library.marks.get(mark) else {
        return;
    };
    if let Some(template) = &mark.healed {
        context.inform(
            &[person],
            &context
                .view(person)
                .recite(template, Occasion::new(person, Some(person))),
        );
    }
    if let Some(scar) = &mark.scar
        && context.world.chance(mark.scar_chance.unwrap_or(1.0))
    {
        set_mark(context, person, scar, true);
    }
}
