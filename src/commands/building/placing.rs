//! Commands that change where the files put something.

use super::making::{kind_for, new_key};
use super::subjects::{around, as_written, destination, keyed, room_key, split_place};
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::editing::{Edit, NewEntry};
use crate::resolve::{self, Outcome, Refusal};
use crate::text::Style;
use crate::world::definition::{Key, block_key};
use crate::world::{Id, Origin, World};

pub(in crate::commands) const PLACING: &[Verb] = &[
    Verb {
        names: &["relocate"],
        usage: "relocate THING PLACE\nrelocate THING|DIRECTION to ROOM\nrelocate ROOM to AREA",
        help: "Changes where the files put something: 'relocate lamp on shelf', 'relocate barrel to cellar'. To another room it \
               takes along whatever is placed at it. Of an exit, it moves the end that is here.",
        handler: Handler::Run(relocate),
    },
    Verb {
        names: &["keep"],
        usage: "keep THING",
        help: "Writes a thing or a creature into the files where it now stands, whether it was carried here or made in play.",
        handler: Handler::Run(keep),
    },
];

fn relocate(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let world = &context.world;
    let edit = match (
        split_place(context, me, command.rest)?,
        around(command.rest, "to"),
    ) {
        ((name, place @ Some(_)), _) => Edit::Place {
            key: keyed(context, me, name)?,
            room: room_key(world, me),
            place,
        },
        (_, Some((name, target))) => {
            let key = keyed(context, me, name)?;
            if block_key(&key) == &*key {
                let area = target.to_lowercase();
                if area.contains('/') || world.authored(&area).is_none() {
                    return Err("A room can move only to another area. 'areas' lists them.".into());
                }
                Edit::Transfer { key, area }
            } else {
                let room = destination(world, me, target)?;
                Edit::Place {
                    key,
                    room,
                    place: None,
                }
            }
        }
        _ => {
            return Err(
                "Try 'relocate THING on|in|near THING', or 'relocate THING to ROOM'.".into(),
            );
        }
    };
    if let Edit::Place { key, .. } = &edit
        && world.find(key).is_some_and(|id| world[id].state().moved)
    {
        let note = "Play has moved that, so it stays where it is until its room is 'reset'.";
        context.tell(me, Style::Aside.paint(note));
    }
    context.request_edit(command.actor, edit);
    Ok(())
}

fn keep(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    if command.rest.is_empty() {
        return Err("Keep what? Try 'keep THING'.".into());
    }
    let has_strayed = |world: &World, id: Id| {
        world[id].state().moved || world[id].state().origin != Origin::Authored
    };
    let id = resolve::anything(&context.view(me), &command.words().list(), &has_strayed)?;
    let (edit, key) = read_keeping(context, me, id)?;
    let world = &context.world;
    let is_made = |id: &Id| world[*id].state().origin != Origin::Authored && !world.is_player(*id);
    if world.load(id).iter().skip(1).any(is_made) || !world[id].state().values.is_empty() {
        let note = "Its state, and what was made in play and put with it, are not written. 'edit' and 'keep' write those.";
        context.tell(me, Style::Aside.paint(note));
    }
    let glimpse = context.world.glimpse(id);
    context.request_edit(command.actor, edit);
    if let Some(session) = context.sessions.get_mut(me) {
        session.building.keeping = Some((glimpse, key));
    }
    Ok(())
}

/// The edit, and the key of the entry that is to take the place of a made thing.
fn read_keeping(context: &Context, me: Id, id: Id) -> Result<(Edit, Option<Key>), Refusal> {
    let world = &context.world;
    let cannot = "Only a thing or a creature that the files have, or that was made from a prototype, can be kept.";
    let mut prox = world[id].prox().ok_or(cannot)?;
    if world.is_player(id) || world[id].kind().is_detail() {
        return Err(cannot.into());
    } else if world.is_carried_by_player(id)
        || world
            .keeper(id)
            .is_some_and(|keeper| keeper != me && world.is_player(keeper))
    {
        return Err("That is in a player's keeping. It must be put down first.".into());
    } else if world.is_player(prox.parent) {
        prox = world.footing(prox.parent).1;
    }
    let place = Some(as_written(context, me, prox)?);
    let room = room_key(world, me);
    let key = new_key(world, &room, world[id].def.name.text());
    let edit = match &world[id].state().origin {
        Origin::Authored => {
            let key = world[id].key.clone();
            return Ok((Edit::Place { key, room, place }, None));
        }
        Origin::CopyOf(from) => Edit::Copy {
            from: from.clone(),
            to: key.clone(),
            name: None,
            place,
        },
        Origin::Prototype(like) => Edit::Create(NewEntry {
            kind: kind_for(world[id].kind()),
            key: key.clone(),
            name: None,
            like: Some(like.clone()),
            place,
        }),
        _ => return Err(cannot.into()),
    };
    Ok((edit, Some(key)))
}
