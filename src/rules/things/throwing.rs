//! Throwing, which gives a thing its default prox: near what it was thrown at, or near the way that it came in by.

use super::handling::check_loose;
use crate::context::Context;
use crate::resolve::Outcome;
use crate::rules::passage::check_way;
use crate::rules::refusals::cannot_place;
use crate::world::definition::{Kind, Notice, Sense};
use crate::world::event::{Event, Part, decibels};
use crate::world::{Actor, Consent, Id, Prox, Way};

const HEAVIEST_KILOGRAMS: f32 = 10.0;
/// A landing is heard across a quiet room.
const LANDING_SONS: f32 = 4.0;

pub fn throw(context: &mut Context, actor: Actor, thing: Id, mark: Id) -> Outcome {
    let me = actor.id();
    let world = &context.world;
    check_loose(context, actor, thing)?;
    if world.mass(thing) > HEAVIEST_KILOGRAMS {
        return context.refuse(
            me,
            thing,
            "{it} [be] too heavy to throw. Try 'put' or 'drop'.",
        );
    }
    let far_end = if world[mark].kind() == Kind::Detail {
        world.far_end(mark)
    } else {
        None
    };
    let person = if world[mark].is_alive() {
        Some(mark)
    } else {
        world.keeper(mark)
    };
    let landing = if let Some(far_end) = far_end {
        check_way(context, me, me, Way::Exit(mark))?;
        far_end
    } else if let Some(person) = person {
        // What is thrown at a person lands where they stand, and so needs no consent.
        world.footing(person).1.parent
    } else {
        mark
    };
    let landing = Prox::near(landing);
    let checked = world
        .check_move_toward(thing, landing, Consent::of(actor))
        .map_err(|error| cannot_place(context, me, thing, landing, error))?;
    let template = match world[mark].kind() {
        _ if far_end.is_some() => "{actor} [throw] {a thing} out by {target}.",
        Kind::Middle | Kind::Edge | Kind::Room => "{actor} [throw] {a thing} into {target}.",
        _ => "{actor} [throw] {a thing} towards {target}.",
    };
    // A throw is a kind of expression, and a block stops all of those, wherever they are aimed.
    let mut event = Event::act(me, Notice::Dramatic, template)
        .with("thing", thing)
        .aimed_at(mark);
    event.personal = true;
    context.emit(&event);
    context.world.make_move(checked);
    if let Some(far_end) = far_end {
        let part =
            Part::seen(Notice::Dramatic, "{a this} [come] flying in by {exit}.").or(Part::new(
                Sense::Sound,
                decibels(LANDING_SONS),
                "You hear something land.",
            ));
        let mut event = Event::new(thing, part)
            .with("this", thing)
            .with("actor", me)
            .with("exit", far_end);
        event.personal = true;
        event.spared.push(context.world[me].node());
        context.emit(&event);
    }
    Ok(())
}
