//! Builders' commands for what reactions set. They change the saved game, and not the files.

use std::collections::BTreeSet;

use super::subjects::around;
use crate::commands::community::player_named;
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::english::{and_list, capitalise};
use crate::grammar::Words;
use crate::reactions::set_by_hand;
use crate::resolve::{self, ANY, Outcome, Refusal, at_most};
use crate::text::Style;
use crate::world::Id;
use crate::world::definition::{Kind, Value};

pub(in crate::commands) const IN_PLAY: &[Verb] = &[
    Verb {
        names: &["state"],
        usage: "state THING\nstate THING NAME VALUE|default",
        help: "Shows or sets the values that reactions read, in play: 'state bell swinging true'. THING can be 'here', 'area', \
               'world' or the name of a player, who is told. 'edit THING state NAME VALUE' changes what the files start it with.",
        handler: Handler::Run(state),
    },
    Verb {
        names: &["trait"],
        usage: "trait NAME\ntrait NAME add|remove TRAIT",
        help: "Shows or changes the traits of a player or a creature, in play. A player is told of a change. For a stat, it is 'sheet set NAME STAT NUMBER'.",
        handler: Handler::Run(traits),
    },
];

/// In characters.
const LONGEST_WORD: usize = 200;
/// On one thing or person.
const MOST_SET_BY_HAND: usize = 200;

const PRIVATE: &str = "Only an admin can read that of another player, since it could tell who is behind a mask. You can still set it.";

/// A player belongs to no area, and is told instead.
fn check_may_set(context: &Context, me: Id, id: Id) -> Outcome {
    if !context.world.is_player(id) {
        context.check_may_alter(me, id)?;
    }
    Ok(())
}

fn tell_player(context: &mut Context, me: Id, id: Id, deed: &str) {
    if id != me && context.world.is_player(id) {
        context.inform(&[id], &Style::Aside.paint(&format!("Staff have {deed}.")));
    }
}

/// Something with what to call it. A player goes by name and never by sight, which would see through a mask.
fn holder(context: &mut Context, me: Id, name: &str) -> Result<(Id, String), Refusal> {
    let world = &context.world;
    let node = |kind, word: &str| {
        Ok((
            world.enclosing(me, kind).ok_or("There is none.")?,
            format!("the {word}"),
        ))
    };
    match name.to_lowercase().as_str() {
        "" => return Err("Say whose. 'help state' and 'help trait' show how.".into()),
        "me" => return Ok((me, "your character".into())),
        word @ "area" => return node(Kind::Area, word),
        word @ "world" => return node(Kind::World, word),
        _ => {}
    }
    let view = context.view(me);
    let miss = match resolve::anything(&view, &Words::new(name).list(), ANY) {
        Ok(id) if !world.is_player(id) => return Ok((id, view.the(id).into_owned())),
        Ok(_) => "A player goes by their own name here. 'who' lists those who are on.".into(),
        Err(miss) => miss,
    };
    match player_named(context, name) {
        Ok(player) => Ok((player.id(), context.world.name_of(player).to_owned())),
        Err(_) => Err(miss),
    }
}

fn state(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let words: Vec<&str> = command
        .rest
        .split([' ', '='])
        .filter(|word| !word.is_empty())
        .collect();
    let whole = holder(context, me, command.rest);
    let (Err(_), [name @ .., key, value]) = (&whole, &words[..]) else {
        return show_state(context, me, whole?);
    };
    if name.is_empty() {
        return Err("Try 'state THING', or 'state THING NAME VALUE'.".into());
    }
    let (id, called) = holder(context, me, &name.join(" "))?;
    check_may_set(context, me, id)?;
    let key = key.to_lowercase();
    let typed = value.to_lowercase();
    at_most(LONGEST_WORD, "A name", &key)?;
    at_most(LONGEST_WORD, "A value", &typed)?;
    let value = match (typed.parse(), typed.parse()) {
        _ if typed == "default" => None,
        (Ok(flag), _) => Some(Value::Flag(flag)),
        (_, Ok(number)) => Some(Value::Number(number)),
        _ => Some(Value::Word(typed.trim_matches('"').to_owned())),
    };
    let values = &context.world[id].state().values;
    if value.is_some() && values.len() >= MOST_SET_BY_HAND && !values.contains_key(&key) {
        return Err(format!("That has {MOST_SET_BY_HAND} values already.").into());
    }
    context.audit(
        command.actor,
        format!("state {} {key} {typed}", context.world[id].key),
    );
    set_by_hand(context, id, &key, value);
    tell_player(context, me, id, &format!("set your {key} to {typed}"));
    let text = match context.world[id].value(&key) {
        Some(value) => format!("{} now has {key} = {value}.", capitalise(&called)),
        None => format!("{} now has no {key}.", capitalise(&called)),
    };
    context.tell(me, text);
    Ok(())
}

fn show_state(context: &mut Context, me: Id, (id, called): (Id, String)) -> Outcome {
    if !context.may_read_state(me, id) {
        return Err(PRIVATE.into());
    }
    let values = context.world[id].values_in_words();
    let values = if values.is_empty() {
        "no state".into()
    } else {
        and_list(&values)
    };
    context.tell(me, format!("{} has {values}.", capitalise(&called)));
    Ok(())
}

fn traits(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let adding = around(command.rest, "add");
    let (name, word) = adding
        .or(around(command.rest, "remove"))
        .unwrap_or((command.rest, ""));
    let (id, called) = holder(context, me, name)?;
    if !context.world[id].is_alive() {
        return Err("Only a player or a creature has traits.".into());
    }
    let word = word.to_lowercase();
    let creature = context.world[id].def.creature.as_ref();
    let authored = creature
        .map(|creature| creature.traits.clone())
        .unwrap_or_default();
    at_most(LONGEST_WORD, "A trait", &word)?;
    if adding.is_some() && context.world.body(id).traits.len() >= MOST_SET_BY_HAND {
        return Err(format!("That has {MOST_SET_BY_HAND} traits already.").into());
    } else if adding.is_none() && authored.contains(&word) {
        return Err(
            "The files give it that one. 'edit CREATURE traits remove TRAIT' takes it away.".into(),
        );
    }
    if !word.is_empty() {
        check_may_set(context, me, id)?;
        let change = if adding.is_some() { "add" } else { "remove" };
        context.audit(
            command.actor,
            format!("trait {} {change} {word}", context.world[id].key),
        );
        let traits = &mut context.world.senses_mut(id).traits;
        let (deed, result) = if adding.is_some() {
            traits.insert(word.clone());
            ("given you", "now has")
        } else {
            traits.remove(&word);
            ("taken from you", "is now without")
        };
        tell_player(context, me, id, &format!("{deed} the trait {word}"));
        context.tell(
            me,
            format!("{} {result} the trait {word}.", capitalise(&called)),
        );
        return Ok(());
    } else if !context.may_read_state(me, id) {
        return Err(PRIVATE.into());
    }
    let given = context.world.body(id).traits.iter();
    let all: BTreeSet<&String> = given.chain(&authored).collect();
    let text = match Vec::from_iter(all) {
        all if all.is_empty() => format!("{} has no traits.", capitalise(&called)),
        all => format!("The traits of {called}: {}.", and_list(&all)),
    };
    context.tell(me, text);
    Ok(())
}
