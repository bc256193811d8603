//! What a builder's words name in the files.

use crate::commands::staff::node_with_id;
use crate::context::Context;
use crate::editing::{EditSubject, called_in_area, entries_called, prototype_called};
use crate::english::or_list;
use crate::grammar::{Direction, Prep, Words, first_word};
use crate::resolve::{self, ANY, Refusal, excerpt};
use crate::world::definition::{Key, Kind, WORLD_KEY, area_of, cell_key, parse_cell_key};
use crate::world::{Id, Prox, World};

/// The most words in the name of something that is edited.
pub(super) const LONGEST_NAME: usize = 8;
const MOST_IDS_LISTED: usize = 8;

/// A preposition and a key, as a `place` has them.
pub(super) type KeyedPlace = (Prep, Key);

pub(super) fn room_key(world: &World, me: Id) -> Key {
    world[world[me].node()].key.clone()
}

/// Each way of cutting some words in two at a space, from the shortest first part to the whole.
pub(super) fn cuts(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let spaces = text
        .match_indices(' ')
        .map(|(at, _)| (&text[..at], &text[at + 1..]));
    spaces.chain([(text, "")])
}

/// What comes before the last of some word, and what comes after it.
pub(super) fn around<'t>(text: &'t str, word: &str) -> Option<(&'t str, &'t str)> {
    let all = [("", text)].into_iter().chain(cuts(text));
    let found = all.filter(|(_, after)| first_word(after).0.eq_ignore_ascii_case(word));
    found
        .last()
        .map(|(before, after)| (before, first_word(after).1))
}

pub(super) fn nothing_called(name: &str) -> Refusal {
    format!(
        "Nothing here is called \"{}\". 'tree' shows the room's ids.",
        excerpt(name)
    )
    .into()
}

pub(super) fn subject(context: &Context, me: Id, name: &str) -> Result<EditSubject, Refusal> {
    find_subject(context, me, name)?.ok_or_else(|| nothing_called(name))
}

/// By a word for where the builder is, an id, a direction or a name. What is hidden or in the dark is found too.
pub(super) fn find_subject(
    context: &Context,
    me: Id,
    name: &str,
) -> Result<Option<EditSubject>, Refusal> {
    let world = &context.world;
    let definition = &world.definition;
    let name = name.to_lowercase();
    let room = room_key(world, me);
    let area = area_of(&room);
    let keyed = |key: &str| Ok(Some(EditSubject::Keyed(key.into())));
    match name.split(' ').collect::<Vec<_>>()[..] {
        ["here" | "room"] => return keyed(&room),
        ["area"] => return keyed(area),
        ["world"] => return keyed(WORLD_KEY),
        ["field"] if let Some((field, _)) = parse_cell_key(&room) => return keyed(field),
        ["prototype", ref words @ ..]
            if let Some(id) = prototype_called(world.library(), &words.join(" ")) =>
        {
            return Ok(Some(EditSubject::Prototype(id)));
        }
        ["prototype", id] => return Ok(Some(EditSubject::Prototype(id.to_owned()))),
        _ => {}
    }
    let direction = Direction::parse(&name).map_or(name.as_str(), |known| known.name);
    let mut exits = world.room(world[me].node()).exits.iter();
    if let Some(&exit) = exits.find(|&&exit| world.direction_of(exit) == direction) {
        return keyed(&world[exit].key);
    }
    if let Some(entry) = definition.authored(&format!("{room}/{name}")) {
        return keyed(&entry.key);
    }
    match resolve::anything(&context.view(me), &Words::new(&name).list(), ANY) {
        Ok(id) => return keyed(written_as(context, me, id)?),
        Err(question) if question.is_question() => return Err(question),
        Err(_) => {}
    }
    let mut wider = [format!("{area}/{name}"), name.clone()].into_iter();
    match wider.find(|key| definition.authored(key).is_some()) {
        Some(key) => keyed(&key),
        None => Ok(only_one(entries_called(definition, &room, &name))?.map(EditSubject::Keyed)),
    }
}

fn only_one(mut keys: Vec<Key>) -> Result<Option<Key>, Refusal> {
    if keys.len() > 1 {
        keys.truncate(MOST_IDS_LISTED);
        return Err(format!("That could be {}. Give its id.", or_list(&keys)).into());
    }
    Ok(keys.pop())
}

/// The key of the entry that something comes from.
fn written_as(context: &Context, me: Id, id: Id) -> Result<&Key, Refusal> {
    let world = &context.world;
    if id == me {
        return Err("You are not in the files. 'describe' and 'set' change your character.".into());
    }
    world.home_key(id).ok_or_else(|| {
        let name = context.view(me).the(id);
        format!("The files do not have {name}. 'keep' writes in what was made from a prototype, and 'destroy' gets rid of it.").into()
    })
}

/// The key of something that is written in a room, or of a room.
pub(super) fn keyed(context: &Context, me: Id, name: &str) -> Result<Key, Refusal> {
    match subject(context, me, name)? {
        EditSubject::Keyed(key) => Ok(key),
        EditSubject::Prototype(id) => Err(format!(
            "A prototype is in no room. Try 'build {0}' or 'build prototype NAME like {0}'.",
            excerpt(&id)
        )
        .into()),
    }
}

/// A room by its id or its name, or a cell by its field's id and two numbers.
pub(super) fn destination(world: &World, me: Id, typed: &str) -> Result<Key, Refusal> {
    let typed = typed.to_lowercase();
    let here = room_key(world, me);
    if typed == "here" {
        return Ok(here);
    }
    let (id, rest) = first_word(&typed);
    let numbers: Result<Vec<i32>, _> = rest
        .split([' ', ','])
        .filter(|word| !word.is_empty())
        .map(str::parse)
        .collect();
    let (node, numbers) = match (node_with_id(world, me, id), numbers) {
        (Ok(node), Ok(numbers)) => (Some(node), numbers),
        _ => {
            let named = only_one(called_in_area(
                &world.definition,
                area_of(&here),
                &typed,
                true,
            ))?;
            (named.and_then(|key| world.find(&key)), Vec::new())
        }
    };
    let node = node.ok_or_else(|| {
        format!(
            "There is no room \"{}\". Give its id, or AREA/ROOM.",
            excerpt(&typed)
        )
    })?;
    match (world[node].kind(), &numbers[..]) {
        (Kind::Field, &[east, north]) => {
            let height = world.field(node).ground(east, north).height;
            Ok(cell_key(&world[node].key, [east, north, height]))
        }
        (Kind::Field, _) => {
            Err("That is a field. Give a cell after it, east and then north.".into())
        }
        _ => Ok(world[node].key.clone()),
    }
}

/// A prox in the builder's room as the files can say it.
pub(super) fn as_written(context: &Context, me: Id, prox: Prox) -> Result<KeyedPlace, Refusal> {
    let world = &context.world;
    let parent = &world[prox.parent].key;
    if parent
        .strip_prefix(&*room_key(world, me))
        .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    {
        return Ok((prox.prep, parent.clone()));
    }
    let name = context.view(me).the(prox.parent);
    Err(format!("The files do not have {name} in this room, so nothing can start there. 'keep' writes a thing in.").into())
}

/// Some words without the place that they end with, and that place.
pub(super) fn split_place<'t>(
    context: &Context,
    me: Id,
    text: &'t str,
) -> Result<(&'t str, Option<KeyedPlace>), Refusal> {
    for (name, rest) in cuts(text).take(2 * LONGEST_NAME) {
        let words = Words::new(rest);
        let words = words.list();
        let Some((prep, length)) = Prep::leading(&words) else {
            continue;
        };
        if length < words.len()
            && let Ok(Some(EditSubject::Keyed(key))) =
                find_subject(context, me, &words[length..].join(" "))
            && let Some(parent) = context.world.find(&key)
        {
            return Ok((
                name,
                Some(as_written(context, me, Prox::new(prep, parent))?),
            ));
        }
        if let Err(question) = resolve::place(&context.view(me), &words)
            && question.is_question()
        {
            return Err(question);
        }
    }
    Ok((text, None))
}
