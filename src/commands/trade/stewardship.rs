//! Staff's commands for money and tenancies.

use super::money::currency;
use crate::commands::community::leading_character;
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::grammar::first_word;
use crate::narration::lines;
use crate::resolve::Outcome;
use crate::rules::trade::{TenancyEnd, end_tenancy, time_left};
use crate::text::Style;
use crate::world::{Id, World};

pub(in crate::commands) const GRANTING: &[Verb] = &[Verb {
    names: &["grant"],
    usage: "grant NAME\ngrant NAME SUM\ngrant NAME less SUM",
    help: "Shows what a character has, gives them new money, or takes some away. They are told of a change, and it is \
           written to the audit log.",
    handler: Handler::Run(grant),
}];

pub(in crate::commands) const TENANCIES: &[Verb] = &[Verb {
    names: &["tenancies"],
    usage: "tenancies [ROOM]\ntenancies end ROOM\ntenancies blank ROOM",
    help: "Lists the rooms that are let, by id, or shows one with its tenant's description. 'end' ends a tenancy as if its \
           time were up, with no refund, and 'blank' removes the description.",
    handler: Handler::Run(tenancies),
}];

const MOST_LISTED: usize = 200;

fn grant(context: &mut Context, command: &Command) -> Outcome {
    const USAGE: &str = "Try 'grant NAME', 'grant NAME SUM' or 'grant NAME less SUM'.";
    let currency = currency(&context.world)?.clone();
    if command.rest.is_empty() {
        return Err(USAGE.into());
    }
    let (character, rest) = leading_character(&context.world, command.rest)?;
    let character = character.clone();
    let name = character.name.text();
    let id = context.fetch(&character.key)?.id();
    let rest = rest.trim_start_matches(['=', ' ']);
    if !rest.is_empty() {
        let less = rest.strip_prefix("less ").or(rest.strip_prefix('-'));
        let sum = currency.read(less.unwrap_or(rest)).ok_or(USAGE)?;
        let told = currency.tell(sum);
        let (sign, news) = match less {
            Some(_) if context.world.debit(id, sum) => {
                ('-', format!("The staff have taken {told} from you."))
            }
            None if context.world.credit(id, sum) => {
                ('+', format!("The staff have granted you {told}."))
            }
            Some(_) => return Err(format!("{name} has less than that.").into()),
            None => return Err("No purse holds so much.".into()),
        };
        context.audit(
            command.actor,
            format!("grant {name} {sign}{} ({told})", sum.units()),
        );
        context.inform(&[id], &news);
    }
    let purse = currency.tell(context.world.money(id));
    context.tell(command.me(), format!("{name} has {purse}."));
    Ok(())
}

fn summary(world: &World, room: Id) -> Option<String> {
    let tenant = world.cast().get(&world.tenancy(room)?.tenant)?;
    let key = &world[room].key;
    Some(format!(
        "{key}: {}, {}",
        tenant.name.text(),
        time_left(world, room)
    ))
}

fn tenancies(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let world = &context.world;
    if command.rest.is_empty() {
        let rooms = world.leased_rooms().into_iter();
        let mut all: Vec<String> = rooms.filter_map(|room| summary(world, room)).collect();
        let more = all.split_off(all.len().min(MOST_LISTED)).len();
        match (all.len(), more) {
            (0, _) => all.push("No room is let.".to_owned()),
            (_, 1..) => all.push(format!("There are {more} more.")),
            _ => {}
        }
        context.tell(me, lines(all));
        return Ok(());
    }
    let typed = command.rest.to_lowercase();
    let (order, key) = match first_word(&typed) {
        (order @ ("end" | "blank"), key) => (order, key),
        _ => ("", typed.as_str()),
    };
    let found = world
        .find(key)
        .and_then(|room| Some((room, summary(world, room)?)));
    let (room, summary) =
        found.ok_or("No room with that id is let. 'tenancies' lists those that are.")?;
    match order {
        "end" => end_tenancy(context, room, TenancyEnd::ByStaff),
        "blank" => {
            if let Some(tenancy) = context.world.tenancy_mut(room) {
                tenancy.description.clear();
            }
        }
        _ => {
            let words = world
                .tenancy(room)
                .map_or("", |tenancy| &tenancy.description);
            let text = format!(
                "{summary}. Their description: \"{}\"",
                Style::Authored.paint(words)
            );
            context.tell(me, text);
            return Ok(());
        }
    }
    context.audit(command.actor, format!("tenancies {order} {summary}"));
    context.tell(me, "Done.");
    Ok(())
}
