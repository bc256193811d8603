//! Locking, unlocking and knocking.

use crate::commands::builders_verbs::sole_taker;
use crate::commands::verb::{Command, Handler, Reading, Verb};
use crate::context::Context;
use crate::english::capitalise;
use crate::perception::View;
use crate::resolve::{self, Refusal};
use crate::world::{Action, Id, KeyTurn, World};

pub(in crate::commands) const DOORS: &[Verb] = &[
    Verb {
        names: &["lock"],
        usage: "lock THING [with KEY]",
        help: "Closes and locks a door or a container, if you have its key about you or it has a bolt on your side. A bolt \
               holds only while someone stays behind it. You cannot lock anyone in: if it is their only way out, it opens \
               for them. From a room that the world itself has locked, 'home' is the way.",
        handler: Handler::Read(|context, command| turn_lock(context, command, KeyTurn::Lock)),
    },
    Verb {
        names: &["unlock"],
        usage: "unlock THING [with KEY]",
        help: "Unlocks a door or a container. You need not name the key, or take it out of your pocket, and 'open' or \
               walking through will use it too.",
        handler: Handler::Read(|context, command| turn_lock(context, command, KeyTurn::Unlock)),
    },
    Verb {
        names: &["knock"],
        usage: "knock [on] DOOR",
        help: "Knocks, so that those on both sides hear. Those beyond are not told who it is.",
        handler: Handler::Read(knock),
    },
];

/// Which of several things a verb would rather have.
type Suits<'a> = &'a dyn Fn(&World, Id) -> bool;

/// What the words name. Whatever its name, the one door of a room is "the door".
pub(in crate::commands) fn door_or_thing(
    view: &View,
    words: &[&str],
    suits: Suits,
) -> Result<Id, Refusal> {
    match resolve::anything(view, words, suits) {
        Err(miss) if words == ["door"] => only_door(view, &|_, _| true).ok_or(miss),
        found => found,
    }
}

/// The one door that suits or, of several, the one that the viewer is at.
fn only_door(view: &View, suits: Suits) -> Option<Id> {
    let world = view.world();
    let doors: Vec<Id> = world
        .exits_known_to(view.me, view.room)
        .filter(|&id| world[id].lid().is_some() && suits(world, id))
        .collect();
    match doors[..] {
        [door] => Some(door),
        _ => world[view.me].parent().filter(|at| doors.contains(at)),
    }
}

/// As [`door_or_thing`], but with no words it is the one thing here that the verb could mean.
fn object(
    context: &Context,
    command: &Command,
    words: &[&str],
    suits: Suits,
) -> Result<Id, Refusal> {
    let view = context.view(command.me());
    if !words.is_empty() {
        return door_or_thing(&view, words, suits);
    }
    let meant = sole_taker(context, command).or_else(|| only_door(&view, suits));
    let verb = command.verb;
    let on = if verb == "knock" { " on" } else { "" };
    meant.ok_or_else(|| format!("{}{on} what? Try '{verb}{on} door'.", capitalise(verb)).into())
}

fn turn_lock(context: &Context, command: &Command, turn: KeyTurn) -> Reading {
    let me = command.me();
    let words = command.words();
    let words = words.list();
    let with = words
        .iter()
        .position(|word| matches!(*word, "with" | "using"));
    // A lock counts whichever way it stands, so that the choice gives nothing away.
    let has_lock = |world: &World, id: Id| world.has_keyhole(id) || world.has_bolt(id);
    let thing = object(
        context,
        command,
        &words[..with.unwrap_or(words.len())],
        &has_lock,
    )?;
    let mut key = None;
    if let Some(with) = with {
        let carried = context.world.load(me);
        let fits = |world: &World, id: Id| world.fits_lock(id, thing);
        let named = resolve::one(&context.view(me), &words[with + 1..], &carried[1..], &fits);
        key = Some(named.map_err(|miss| match miss.unfound {
            Some(_) => "You have nothing like that about you.".into(),
            None => miss,
        })?);
    }
    Ok(Action::SetLock { thing, turn, key })
}

fn knock(context: &Context, command: &Command) -> Reading {
    let words = command.words();
    let words = words.list();
    let (["on" | "at" | "upon", name @ ..] | name) = &words[..];
    let is_a_closed_door = |world: &World, id: Id| {
        world[id].is_closed()
            && world[id]
                .def
                .exit
                .as_ref()
                .is_some_and(|exit| exit.passable)
    };
    let thing = object(context, command, name, &is_a_closed_door)?;
    Ok(Action::Knock { thing })
}
