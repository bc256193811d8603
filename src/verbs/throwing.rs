//! Throwing, which gives a thing its default prox: near what it was thrown at, or near the way that it came in by.

use super::handling::{check_loose, is_loose_on};
use super::resolve::ANY;
use super::{Command, Outcome, Stage, Verb, moving};
use crate::grammar::{Words, split_at_word};
use crate::world::definition::{Kind, Notice};
use crate::world::event::{Event, Part};
use crate::world::{Id, Prox, Way};

pub const VERBS: &[Verb] = &[Verb {
    names: &["throw"],
    usage: "throw THING [at THING]\nthrow THING through EXIT\nthrow THING DIRECTION",
    help: "Throws something across the room, or out of it. It lands near its mark and hits nobody. To hand it over, use 'give'.",
    run: throw,
}];

/// Kilograms.
const HEAVIEST_THROWN: f32 = 10.0;

fn throw(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    let words = Words::new(rest);
    let words = words.list();
    let toward_exit = || {
        words
            .split_last()
            .filter(|(last, name)| !name.is_empty() && moving::is_direction(stage, me, last))
    };
    let (name, mark) = match split_at_word(&words, &["at", "to", "through", "towards", "into"]) {
        Some(split) => split,
        None => toward_exit().map_or((&words[..], &["middle"][..]), |(_, name)| {
            (name, &words[name.len()..])
        }),
    };
    let thing = stage.find(me, name, &|world, id| is_loose_on(world, me, id))?;
    check_loose(stage, me, thing)?;
    if stage.world.mass(thing) > HEAVIEST_THROWN {
        return stage.refuse(
            me,
            thing,
            "{it} [be] too heavy to throw. Try 'put' or 'drop'.",
        );
    }
    let mark = stage.view(me).anything(mark, ANY)?;
    let world = &stage.world;
    let beyond = world
        .far_end(mark)
        .filter(|_| world[mark].kind() == Kind::Detail);
    if beyond.is_some() {
        moving::check_way(stage, me, me, Way::Exit(mark))?;
    }
    // What is thrown at a person lands where they stand, and so needs no consent.
    let person = world
        .keeper(mark)
        .or(world[mark].is_alive().then_some(mark));
    let landing: Id =
        beyond.unwrap_or_else(|| person.map_or(mark, |person| world.footing(person).1.parent));
    let template = match world[mark].kind() {
        _ if beyond.is_some() => "{actor} [throw] {a thing} out by {target}.",
        Kind::Middle | Kind::Edge | Kind::Room => "{actor} [throw] {a thing} into {target}.",
        _ => "{actor} [throw] {a thing} towards {target}.",
    };
    stage.emit(
        &Event::act(me, Notice::Dramatic, template)
            .with("thing", thing)
            .aimed_at(mark),
    );
    stage.world.settle_at(thing, Prox::near(landing));
    if let Some(far_end) = beyond {
        let part = Part::seen(Notice::Dramatic, "{a this} [come] flying in by {exit}.")
            .or(Part::heard(4.0, "You hear something land."));
        stage.emit(&Event {
            spared: vec![stage.world[me].node()],
            ..Event::new(thing, part)
                .with("this", thing)
                .with("exit", far_end)
        });
    }
    Ok(())
}
