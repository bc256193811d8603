//! Counting money, and paying people.

use crate::commands::verb::{Command, Handler, Reading, Verb};
use crate::context::Context;
use crate::grammar::Words;
use crate::perception::View;
use crate::resolve::{self, Outcome, Refusal, first_that_works};
use crate::rules::trade::collect_dues;
use crate::world::definition::{Currency, Money};
use crate::world::{Action, Goal, Interaction, World};

pub(in crate::commands) const MONEY: &[Verb] = &[
    Verb {
        names: &["money"],
        usage: "money",
        help: "Tells what you have, and what the coins are worth. Money weighs nothing, and cannot be dropped or stolen. \
               A first purse and any allowance come once to each player, to whichever character is there to take them.",
        handler: Handler::Run(money),
    },
    Verb {
        names: &["pay"],
        usage: "pay NAME SUM\npay SUM to NAME",
        help: "Offers someone money, first joining them if need be. It stays yours until they accept, and those around \
               see it change hands but not how much. Give the sum in words or figures. A number alone counts the smallest coin.",
        handler: Handler::Read(pay),
    },
];

/// No sum and name together take more words than this.
const MOST_WORDS: usize = 24;

pub(super) fn currency(world: &World) -> Result<&Currency, Refusal> {
    let none = "There is no money in this world. 'give' and 'trade' hand things over.";
    world.currency().ok_or_else(|| none.into())
}

fn money(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    collect_dues(context, me);
    let currency = currency(&context.world)?;
    let mut text = match context.world.money(me) {
        Money::NONE => "You have no money.".to_owned(),
        sum => format!("You have {}.", currency.tell(sum)),
    };
    for rate in currency.rates() {
        text = format!("{text} {rate}");
    }
    context.tell(me, text);
    Ok(())
}

fn pay(context: &Context, command: &Command) -> Reading {
    let example = currency(&context.world)?.tell(Money::new(3).unwrap_or_default());
    read_payment(&context.view(command.me()), command.rest).unwrap_or_else(|| {
        Err(
            format!("Pay whom, and how much? Try 'pay NAME {example}'. At a shop, just 'buy'.")
                .into(),
        )
    })
}

/// `None` unless the words begin or end with a sum.
pub(in crate::commands) fn read_payment(view: &View, typed: &str) -> Option<Reading> {
    let currency = view.world().currency()?;
    let words: Vec<&str> = typed.split([' ', '=']).take(MOST_WORDS + 1).collect();
    if words.len() > MOST_WORDS {
        return None;
    }
    // The longest sum comes first, so that no part of one is taken for a name.
    let mut readings = Vec::new();
    for length in (1..words.len()).rev() {
        let (name, last) = words.split_at(words.len() - length);
        let (first, other_name) = words.split_at(length);
        for (sum, name) in [(last, name), (first, other_name)] {
            if let Some(sum) = currency.read(&sum.join(" ")) {
                readings.push(payment(view, sum, &name.join(" ")));
            }
        }
    }
    first_that_works(readings)
}

fn payment(view: &View, sum: Money, name: &str) -> Reading {
    let world = view.world();
    let words = Words::new(name);
    let words = words.list();
    let target = resolve::other_person(view, words.strip_prefix(&["to"]).unwrap_or(&words))?;
    let purse = world.money(view.me);
    if sum == Money::NONE {
        return Err("That is no money at all.".into());
    } else if purse == Money::NONE {
        return Err("You have no money.".into());
    } else if purse < sum {
        return Err(format!("You have only {}.", world.tell_sum(purse)).into());
    }
    Ok(Action::Pursue {
        target,
        goal: Goal::Do(Interaction::Pay {
            sum,
            told: world.tell_sum(sum),
        }),
    })
}
