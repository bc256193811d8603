//! Transfers between people, which are offers.

use crate::commands::trade::read_payment;
use crate::commands::verb::{Command, Handler, Reading, Verb};
use crate::context::Context;
use crate::grammar::{split_at_word, splits_at_words};
use crate::perception::View;
use crate::resolve::{self, Refusal, first_that_works};
use crate::rules::things::is_loose_on;
use crate::world::{Action, Goal, Id, Interaction};

pub(in crate::commands) const GIFTS: &[Verb] = &[
    Verb {
        names: &["give", "offer"],
        usage: "give THING to NAME",
        help: "Offers something to someone, first joining them if need be. It stays yours until they accept.",
        handler: Handler::Read(give),
    },
    Verb {
        names: &["trade", "swap"],
        usage: "trade THING for NAME's THING",
        help: "Offers something of yours for something that another is holding. Both change hands, or neither does.",
        handler: Handler::Read(trade),
    },
];

/// Of several, one that is ready to be handed over.
pub(super) fn own_thing(view: &View, name: &[&str]) -> Result<Id, Refusal> {
    resolve::anything(view, name, &|world, id| is_loose_on(world, view.me, id))
}

fn give(context: &Context, command: &Command) -> Reading {
    let view = context.view(command.me());
    let words = command.words();
    let words = words.list();
    let name_first = std::iter::once_with(|| without_to(&view, &words)).flatten();
    let splits = splits_at_words(&words, &["to"]).chain(name_first);
    let gifts = splits.map(|(thing, name)| read_gift(&view, thing, name));
    let mut readings: Vec<Reading> = gifts.collect();
    if !readings.iter().any(Result::is_ok)
        && let Some(payment) = read_payment(&view, command.rest)
    {
        readings.insert(0, payment);
    }
    first_that_works(readings).ok_or("Give what, to whom? Try 'give mug to ann'.")?
}

fn read_gift(view: &View, thing: &[&str], name: &[&str]) -> Reading {
    let target = resolve::other_person(view, name)?;
    Ok(Action::Pursue {
        target,
        goal: Goal::Do(Interaction::Give {
            thing: own_thing(view, thing)?,
        }),
    })
}

/// The thing and the name in "give Ann the mug", or in a Diku's "give mug ann".
fn without_to<'a, 'w>(view: &View, words: &'a [&'w str]) -> Option<(&'a [&'w str], &'a [&'w str])> {
    let is_a_person = |name: &[&str]| resolve::person(view, name).is_ok();
    if let Some(end) = (1..words.len())
        .rev()
        .find(|&end| is_a_person(&words[..end]))
    {
        return Some((&words[end..], &words[..end]));
    }
    let (thing, name) = words.split_at(words.len().checked_sub(1)?);
    (!thing.is_empty() && is_a_person(name)).then_some((thing, name))
}

fn trade(context: &Context, command: &Command) -> Reading {
    let words = command.words();
    let words = words.list();
    let readings = splits_at_words(&words, &["for"])
        .map(|(mine, theirs)| read_trade(context, command.me(), mine, theirs));
    first_that_works(readings).ok_or("Trade what, for what? Try 'trade mug for ann's hat'.")?
}

fn read_trade(context: &Context, me: Id, mut mine: &[&str], theirs: &[&str]) -> Reading {
    let view = context.view(me);
    let mut partner = None;
    if let Some((thing, name)) = split_at_word(mine, &["with", "to"])
        && let Ok(person) = resolve::person(&view, name)
    {
        mine = thing;
        partner = Some(person);
    }
    let mine = own_thing(&view, mine)?;
    let is_partner =
        |carrier: Id| carrier != me && partner.is_none_or(|partner| partner == carrier);
    let theirs = resolve::anything(&view, theirs, &|world, id| {
        world.carrier(id).is_some_and(is_partner)
    })?;
    match context.world.carrier(theirs) {
        Some(target) if target != me && !context.world.is_worn(theirs) => Ok(Action::Pursue {
            target,
            goal: Goal::Do(Interaction::Trade { mine, theirs }),
        }),
        Some(wearer) if wearer != me => {
            context.refuse(me, theirs, "{it} would have to be taken off first.")
        }
        _ => context.refuse(me, theirs, "Nobody else is holding {it}."),
    }
}
