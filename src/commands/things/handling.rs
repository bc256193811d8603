//! Picking things up, putting them down and throwing them.

use super::clothes::{read_removing, read_wearing};
use crate::commands::moving::{go, is_direction, read_direction};
use crate::commands::speaking::taking_of_part;
use crate::commands::verb::{Command, Handler, Reading, Verb};
use crate::context::Context;
use crate::grammar::{Amount, Prep, prepositional_splits, splits_at_words};
use crate::perception::View;
use crate::resolve::{self, ANY, Preference, Refusal, excerpt, first_that_works};
use crate::rules::things::{is_held, is_loose_on, is_portable};
use crate::world::definition::{Band, Stance};
use crate::world::{Action, Consent, Id, Prox, World};

pub(in crate::commands) const HANDLING: &[Verb] = &[
    Verb {
        names: &["get", "take", "pick"],
        usage: "get THING [from THING]\nget three coins\nget THING, THING and THING\nget all [from THING]",
        help: "Takes something into a free hand, or else into a container that you wear, first walking over to it if need \
               be. What someone else holds, has just dropped or is sitting on must be asked for, and this asks.",
        handler: Handler::Read(get),
    },
    Verb {
        names: &["drop"],
        usage: "drop THING\ndrop all",
        help: "Puts something down close to you. It is yours until you move: anyone else must ask for it.",
        handler: Handler::Read(|context, command| {
            read_dropping(
                &context.view(command.me()),
                &command.words().list_with_commas(),
            )
        }),
    },
    Verb {
        names: &["put", "place"],
        usage: "put THING PREPOSITION THING",
        help: "Places something: 'put mug on table', 'put letter under sofa', 'put all in bag'. See 'help prepositions'.",
        handler: Handler::Read(put),
    },
    Verb {
        names: &["throw"],
        usage: "throw THING [at THING]\nthrow THING through EXIT\nthrow THING DIRECTION",
        help: "Throws something across the room, or out of it. It lands near its mark and hits nobody. To hand it over, use 'give'.",
        handler: Handler::Read(throw),
    },
];

fn is_all(words: &[&str]) -> bool {
    matches!(words, ["all" | "everything"])
}

fn get(context: &Context, command: &Command) -> Reading {
    let me = command.me();
    let view = context.view(me);
    let words = command.words();
    let words = words.list_with_commas();
    if let ["off", "of", name @ ..] | ["off", name @ ..] = &words[..]
        && let Some(place) = own_seat(&view, name)
    {
        return Ok(Action::Leave { place });
    }
    let words = match &words[..] {
        [] => return Err("Get what? Try 'get THING'.".into()),
        ["off", garment @ ..] | [garment @ .., "off"] if !garment.is_empty() => {
            return read_removing(&view, garment);
        }
        ["up"] => {
            return Ok(Action::ChangeStance {
                stance: Stance::Standing.into(),
            });
        }
        ["out", ..] => return read_direction(context, me, "out"),
        ["in" | "into", ..] => return go(context, command),
        ["up", words @ ..] | [words @ .., "up"] | words => words,
    };
    if let Some(gesture) = taking_of_part(&view, words) {
        return Ok(gesture);
    }
    let from_somewhere = splits_at_words(words, &["from", "off", "out"]).map(|(name, source)| {
        found_at(&view, name, source.strip_prefix(&["of"]).unwrap_or(source))
    });
    let (mut things, amount) = match first_that_works(from_somewhere) {
        Some(Ok(found)) => found,
        Some(Err(question)) if question.is_question() => return Err(question),
        // "From" may be part of the name: "letter from home".
        Some(Err(miss)) => match found_about(&view, words) {
            Err(refusal) if !refusal.is_question() => return Err(miss),
            found => found?,
        },
        None => match (found_about(&view, words), words) {
            // As on a Diku: "get coin purse".
            (Err(miss), [name @ .., source]) if !name.is_empty() && miss.unfound.is_some() => {
                found_at(&view, name, &[source])
                    .map_err(|other| if other.is_question() { other } else { miss })?
            }
            (found, _) => found?,
        },
    };
    if amount == Amount::All {
        let world = &context.world;
        let is_shut_away = |id: Id| {
            world
                .enclosure(id)
                .is_some_and(|shut| !world.is_under(me, shut))
        };
        let is_anothers = |id: Id| {
            world
                .objecting_keeper(id, Consent::of(command.actor))
                .is_some()
        };
        things.retain(|&id| !is_anothers(id) && !is_shut_away(id) && world.placement(id).is_none());
    }
    Ok(Action::Take { things, amount })
}

/// What the viewer is on, if the words name it, as in "get off the stool".
fn own_seat(view: &View, name: &[&str]) -> Option<Id> {
    let seat = view.world()[view.me].parent()?;
    let named = resolve::anything(view, name, &|_, id| id == seat).ok()?;
    (named == seat).then_some(seat)
}

/// "The mug from the bar".
fn found_at(view: &View, name: &[&str], source: &[&str]) -> Result<(Vec<Id>, Amount), Refusal> {
    let world = view.world();
    // Only what is seen may decide between two bags, or the choice would tell which of them holds something.
    let shows_something = |world: &World, id: Id| {
        world[id]
            .children()
            .iter()
            .any(|&child| view.can_name(child))
    };
    let source = resolve::anything(view, source, &shows_something)?;
    if world[source].is_closed() {
        return Err(view
            .about(source, "{it} [be] closed. Open {it.them} first.")
            .into());
    }
    let pool = if is_all(name) {
        world[source].children().to_vec()
    } else {
        let mut beneath = world.subtree(source);
        beneath.retain(|&id| world.belongs_with(id, source));
        beneath
    };
    resolve::several(view, name, &pool, &|world, id| {
        is_portable(world, id) && !is_held(world, view.me, id)
    })
    .map_err(|miss| match &miss.unfound {
        Some(name) => format!("You see nothing there called \"{}\".", excerpt(name)).into(),
        None => miss,
    })
}

/// `all` is what is within reach, less what would come along with something else.
fn found_about(view: &View, name: &[&str]) -> Result<(Vec<Id>, Amount), Refusal> {
    let world = view.world();
    let lies_about: Preference =
        &|world, id| is_portable(world, id) && world.carrier(id) != Some(view.me);
    let (mut things, amount) = resolve::several_here(view, name, lies_about)?;
    if is_all(name) {
        let comes_along = |id: Id| {
            world.goes_along(id)
                && world[id]
                    .parent()
                    .is_some_and(|parent| lies_about(world, parent))
        };
        things.retain(|&id| view.band(id) <= Band::Nearby && !comes_along(id));
    }
    Ok((things, amount))
}

/// What someone means to put down: `all` is what is in their hands.
fn to_put_down(view: &View, name: &[&str]) -> Result<(Vec<Id>, Amount), Refusal> {
    let is_meant = if is_all(name) { is_held } else { is_loose_on };
    resolve::several_here(view, name, &|world, id| is_meant(world, view.me, id))
}

fn read_dropping(view: &View, words: &[&str]) -> Reading {
    if words.is_empty() {
        return Err("Drop what? 'inventory' shows what you have.".into());
    }
    match to_put_down(view, words) {
        Ok((things, _)) => Ok(Action::Drop { things }),
        Err(_) if is_all(words) => Err("Your hands are empty.".into()),
        Err(miss) if !miss.is_question() && prepositional_splits(words).next().is_some() => {
            read_putting(view, words)
        }
        Err(miss) => Err(miss),
    }
}

fn put(context: &Context, command: &Command) -> Reading {
    let view = context.view(command.me());
    match &command.words().list_with_commas()[..] {
        ["on", garment @ ..] | [garment @ .., "on"] if !garment.is_empty() => {
            read_wearing(&view, garment)
        }
        ["down", name @ ..] | [name @ .., "down"] => read_dropping(&view, name),
        words => read_putting(&view, words),
    }
}

/// Tries each preposition in turn as the one between the thing and its place.
fn read_putting(view: &View, words: &[&str]) -> Reading {
    let mut miss = Refusal::from("Put what, and where? Try 'put mug on table'.");
    for (name, prep, place) in prepositional_splits(words) {
        match read_put(view, name, prep, place) {
            Ok(action) => return Ok(action),
            Err(refusal) if !miss.is_question() => miss = refusal,
            Err(_) => {}
        }
    }
    // As on a Diku: "put coin purse".
    if let [name @ .., place] = words
        && !name.is_empty()
        && prepositional_splits(words).next().is_none()
        && let Ok(parent) = resolve::anything(view, &[place], ANY)
    {
        let def = &view.world()[parent].def;
        let put = |prep| read_put(view, name, prep, &[place]);
        if def.container.is_some() {
            return put(Prep::In);
        } else if def.surface {
            return put(Prep::On);
        }
    }
    Err(miss)
}

fn read_put(view: &View, name: &[&str], prep: Prep, place: &[&str]) -> Reading {
    let (mut things, amount) = to_put_down(view, name)?;
    let parent = resolve::anything(view, place, &|_, id| things != [id])?;
    if amount == Amount::All {
        things.retain(|&thing| thing != parent && view.world()[thing].parent() != Some(parent));
    }
    Ok(Action::Put {
        things,
        prox: Prox::new(prep, parent),
        verb: "put".to_owned(),
    })
}

fn throw(context: &Context, command: &Command) -> Reading {
    let me = command.me();
    let view = context.view(me);
    let words = command.words();
    let words = words.list();
    let at_a_mark = splits_at_words(&words, &["at", "to", "through", "towards", "into"]);
    let unaimed = match &words[..] {
        [name @ .., last] if !name.is_empty() && is_direction(&context.world, me, last) => {
            words.split_at(name.len())
        }
        name => (name, &["middle"][..]),
    };
    let readings = at_a_mark
        .chain([unaimed])
        .map(|(name, mark)| read_throw(&view, name, mark));
    first_that_works(readings).ok_or("Throw what?")?
}

fn read_throw(view: &View, name: &[&str], mark: &[&str]) -> Reading {
    let me = view.me;
    let thing = resolve::anything(view, name, &|world, id| is_loose_on(world, me, id))?;
    Ok(Action::Throw {
        thing,
        mark: resolve::person_or_thing(view, mark, ANY)?,
    })
}
