//! Transfers between people, which are offers.

use super::handling::{check_loose, is_loose_on};
use super::{Command, Outcome, Refusal, Stage, Verb, approach};
use crate::grammar::{Prep, Words, split_at_word};
use crate::world::{Goal, Id, Interaction};

pub const VERBS: &[Verb] = &[
    Verb {
        names: &["give", "offer"],
        usage: "give THING to NAME",
        help: "Offers something to someone, first joining them if need be. It stays yours until they accept.",
        run: give,
    },
    Verb {
        names: &["trade", "swap"],
        usage: "trade THING for NAME's THING",
        help: "Offers something of yours for something that another is holding. Both change hands, or neither does.",
        run: trade,
    },
];

fn find_own(stage: &mut Stage, me: Id, words: &[&str]) -> Result<Id, Refusal> {
    let thing = stage.find(me, words, &|world, id| is_loose_on(world, me, id))?;
    check_loose(stage, me, thing).map(|()| thing)
}

fn give(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    let words = Words::new(rest);
    let words = words.list();
    // "Give Ann the mug" has the name first.
    let name_first = || {
        (1..words.len())
            .rev()
            .find(|&at| stage.view(me).person(&words[..at]).is_ok())
            .map(|at| (&words[at..], &words[..at]))
    };
    let (thing, name) = split_at_word(&words, &["to"])
        .or_else(name_first)
        .ok_or("Give what, to whom? Try 'give mug to ann'.")?;
    let (target, thing) = (stage.find_person(me, name)?, find_own(stage, me, thing)?);
    approach::pursue(stage, me, target, Goal::Do(Interaction::Give { thing }))
}

fn trade(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    let words = Words::new(rest);
    let words = words.list();
    let (mine, theirs) = split_at_word(&words, &["for"])
        .ok_or("Trade what, for what? Try 'trade mug for ann's hat'.")?;
    let (mine, partner) = match split_at_word(mine, &["with", "to"])
        .and_then(|(mine, name)| Some((mine, stage.view(me).person(name).ok()?)))
    {
        Some((mine, partner)) => (mine, Some(partner)),
        None => (mine, None),
    };
    let mine = find_own(stage, me, mine)?;
    let theirs = stage.find(me, theirs, &|world, id| {
        world.carrier(id).is_some_and(|carrier| {
            carrier != me && partner.is_none_or(|partner| partner == carrier)
        })
    })?;
    let holder = stage
        .world
        .carrier(theirs)
        .filter(|&holder| holder != me && stage.world[theirs].family() != Some(Prep::WornBy));
    let Some(target) = holder else {
        return stage.refuse(me, theirs, "Nobody else is holding {it}.");
    };
    approach::pursue(
        stage,
        me,
        target,
        Goal::Do(Interaction::Trade { mine, theirs }),
    )
}
