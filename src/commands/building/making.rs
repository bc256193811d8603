//! Commands that add to the files, and that take from them.

use super::subjects::{around, cuts, destination, keyed, room_key, split_place, subject};
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::editing::{
    Edit, NewEntry, NewKind, PrototypeModel, bare_name, fresh_key, id_from, prototype_called,
};
use crate::english::is_slip_for;
use crate::grammar::{COMPASS, Direction, Prep, Words, first_word};
use crate::resolve::{Outcome, Refusal, at_most, excerpt};
use crate::world::definition::{Key, Kind, area_of, block_key};
use crate::world::{Id, World};

pub(in crate::commands) const MAKING: &[Verb] = &[
    Verb {
        names: &["dig"],
        usage: "dig DIRECTION NAME\ndig DIRECTION to ROOM\ndig THERE/BACK NAME",
        help: "Writes a new room and an exit that leads there and back, or with 'to', an exit to a room that there is already. \
               For words of your own, give both: 'dig ladder/down hayloft'. 'edit DIRECTION' then changes the exit.",
        handler: Handler::Run(dig),
    },
    Verb {
        names: &["build"],
        usage: "build [detail|creature] NAME [like PROTOTYPE] [PLACE]\nbuild room|field NAME\n\
                build prototype NAME [like PROTOTYPE|from THING]\nbuild area NAME[: FIRST ROOM]",
        help: "Writes something new into the files. It is a thing unless you say otherwise: 'build oak table like table near \
               hearth'. The id of a prototype will do for a name: 'build stool at table'. 'spawn' lists the prototypes.",
        handler: Handler::Run(build),
    },
    Verb {
        names: &["copy"],
        usage: "copy THING [as NAME] [PLACE]\ncopy ROOM [as NAME]",
        help: "Writes a second of something into this room, with all that is written in it. A room is copied into this area, \
               without its exits.",
        handler: Handler::Run(copy),
    },
    Verb {
        names: &["delete"],
        usage: "delete THING|DIRECTION|ROOM|AREA\ndelete prototype ID",
        help: "Takes something out of the files, with what is written in it and the exits that lead to it. What was placed at it \
               takes its place. It is refused while a reaction or a lock still names it. 'undo' brings it back.",
        handler: Handler::Run(delete),
    },
];

/// In characters, as in the files.
const LONGEST_NAME: usize = 200;

pub(super) fn new_key(world: &World, outer: &str, name: &str) -> Key {
    fresh_key(&world.definition, outer, name, &|key| {
        world.has_record_of(key)
    })
}

fn name_in(typed: &str) -> Result<&str, Refusal> {
    let name = bare_name(typed);
    if name.is_empty() {
        return Err("Give it a name.".into());
    }
    at_most(LONGEST_NAME, "A name", name)?;
    Ok(name)
}

/// In full, and without the aliases that a MUSH puts after a semicolon.
fn direction_in(typed: &str) -> String {
    let word = typed.split(';').next().unwrap_or(typed).to_lowercase();
    Direction::parse(&word).map_or(word, |known| known.name.to_owned())
}

fn way_back(direction: &str) -> &'static str {
    let step = Direction::parse(direction).map(|known| known.step.map(|part| -part));
    match COMPASS.iter().find(|other| Some(other.step) == step) {
        Some(opposite) => opposite.name,
        None if direction == "out" => "in",
        None => "out",
    }
}

fn dig(context: &mut Context, command: &Command) -> Outcome {
    let edit = read_digging(context, command.me(), command.rest)?;
    context.request_edit(command.actor, edit);
    Ok(())
}

fn read_digging(context: &Context, me: Id, typed: &str) -> Result<Edit, Refusal> {
    let world = &context.world;
    let from = room_key(world, me);
    let (ways, rest) = first_word(typed);
    let (there, back) = ways.split_once('/').unwrap_or((ways, ""));
    let direction = direction_in(there);
    let (word, room) = first_word(rest);
    let is_joining = word.eq_ignore_ascii_case("to") && !room.is_empty();
    if !Direction::is_common(&direction) && !ways.contains('/') && !is_joining && !typed.is_empty()
    {
        if let Some(meant) = COMPASS.iter().find(|way| is_slip_for(&direction, way.name)) {
            let meant = meant.name;
            return Err(format!(
                "Did you mean 'dig {meant}'? For a room with no exit, use 'build room NAME'."
            )
            .into());
        }
        return read_site(world, me, NewKind::Room, typed);
    } else if rest.is_empty() {
        return Err("Try 'dig DIRECTION NAME', or 'dig DIRECTION to ROOM'.".into());
    }
    let (to, name) = if is_joining {
        (destination(world, me, room)?, None)
    } else {
        let name = name_in(rest)?;
        (new_key(world, area_of(&from), name), Some(name.to_owned()))
    };
    let back = direction_in(if back.is_empty() {
        way_back(&direction)
    } else {
        back
    });
    Ok(Edit::Dig {
        from,
        direction,
        to,
        back,
        name,
    })
}

fn build(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let world = &context.world;
    let (word, rest) = first_word(command.rest);
    let edit = match word.to_lowercase().as_str() {
        "" => return Err("Build what? Try 'build NAME', or see 'help build'.".into()),
        "script" => return Err("A script is written in the browser client's editor: 'area open NAME.luau'. For a thing of that name, use 'build thing NAME'.".into()),
        "room" => read_site(world, me, NewKind::Room, rest)?,
        "field" => read_site(world, me, NewKind::Field, rest)?,
        "exit" => read_digging(context, me, rest)?,
        "area" => read_area(rest)?,
        "prototype" => read_prototype(context, me, rest)?,
        "thing" => read_item(context, me, Some(NewKind::Thing), rest)?,
        "detail" => read_item(context, me, Some(NewKind::Detail), rest)?,
        "creature" => read_item(context, me, Some(NewKind::Creature), rest)?,
        _ => read_item(context, me, None, command.rest)?,
    };
    context.request_edit(command.actor, edit);
    Ok(())
}

/// A name, and the one word after "like" if that ends it.
fn name_and_model(typed: &str) -> (&str, Option<String>) {
    match around(typed, "like") {
        Some((name, model)) if !model.is_empty() && !model.contains(' ') => {
            (name, Some(model.to_lowercase()))
        }
        _ => (typed, None),
    }
}

fn read_site(world: &World, me: Id, kind: NewKind, typed: &str) -> Result<Edit, Refusal> {
    let (name, like) = name_and_model(typed);
    let name = name_in(name)?;
    Ok(Edit::Create(NewEntry {
        kind,
        key: new_key(world, area_of(&room_key(world, me)), name),
        name: Some(name.to_owned()),
        like,
        place: None,
    }))
}

fn read_item(
    context: &Context,
    me: Id,
    kind: Option<NewKind>,
    typed: &str,
) -> Result<Edit, Refusal> {
    let world = &context.world;
    let prototypes = &world.library().prototypes;
    let (typed, place) = split_place(context, me, typed)?;
    let (name, like) = match name_and_model(typed) {
        ("", like @ Some(_)) => (None, like),
        (name, None) if let Some(id) = prototype_called(world.library(), name) => (None, Some(id)),
        (name, like) => {
            check_holds_no_place(name)?;
            (Some(name_in(name)?), like)
        }
    };
    let model = like.as_ref().and_then(|like| prototypes.get(like));
    let called = name
        .or(model.map(|model| model.name.text()))
        .or(like.as_deref());
    Ok(Edit::Create(NewEntry {
        kind: kind.unwrap_or(model.map_or(NewKind::Thing, |model| kind_for(model.kind))),
        key: new_key(world, &room_key(world, me), called.unwrap_or_default()),
        name: name.map(String::from),
        like,
        place,
    }))
}

/// A name that ends in a place which is not here is more often a slip than meant.
fn check_holds_no_place(name: &str) -> Outcome {
    if name.starts_with('"') {
        return Ok(());
    }
    for (_, rest) in cuts(name) {
        let words = Words::new(rest);
        let words = words.list();
        if let Some((_, length)) = Prep::leading(&words).filter(|(_, length)| *length < words.len())
        {
            return Err(format!(
                "Nothing here is called \"{}\". If that is part of the name, put the whole name in double quotes.",
                excerpt(bare_name(&words[length..].join(" ")))
            )
            .into());
        }
    }
    Ok(())
}

pub(super) fn kind_for(kind: Kind) -> NewKind {
    if kind == Kind::Creature {
        NewKind::Creature
    } else {
        NewKind::Thing
    }
}

fn read_area(typed: &str) -> Result<Edit, Refusal> {
    let (name, room) = typed.split_once(':').unwrap_or((typed, typed));
    let name = name_in(name)?;
    let room = name_in(room)?;
    Ok(Edit::CreateArea {
        name: name.to_owned(),
        room: NewEntry {
            kind: NewKind::Room,
            key: format!("{}/{}", id_from(name), id_from(room)).into(),
            name: Some(room.to_owned()),
            like: None,
            place: None,
        },
    })
}

fn read_prototype(context: &Context, me: Id, typed: &str) -> Result<Edit, Refusal> {
    let (name, model) = match (name_and_model(typed), around(typed, "from")) {
        ((name, Some(like)), _) => (name, PrototypeModel::Like(like)),
        (_, Some((name, thing))) => (name, PrototypeModel::Entry(keyed(context, me, thing)?)),
        _ => (typed, PrototypeModel::Nothing),
    };
    let name = name_in(name)?;
    Ok(Edit::CreatePrototype {
        area: area_of(&room_key(&context.world, me)).to_owned(),
        id: id_from(name),
        name: name.to_owned(),
        model,
    })
}

fn copy(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let world = &context.world;
    if command.rest.is_empty() {
        return Err("Copy what? Try 'copy THING', or 'copy here as NAME'.".into());
    }
    let (typed, place) = split_place(context, me, command.rest)?;
    let (original, name) = match around(typed, "as") {
        Some((original, name)) => (original, Some(name_in(name)?)),
        None => (typed, None),
    };
    let from = keyed(context, me, original)?;
    let entry = world
        .authored(&from)
        .ok_or("The files say nothing of that, so there is nothing to copy.")?;
    let room = room_key(world, me);
    let is_site = block_key(&from) == &*from;
    if is_site && place.is_some() {
        return Err("A room has no place. Try 'copy ROOM as NAME'.".into());
    }
    let outer = if is_site { area_of(&room) } else { &room };
    let is_from_here = from
        .rsplit_once('/')
        .is_some_and(|(home, _)| *home == *room);
    // A hand or a seat may have no room for a second.
    let is_roomy = |(_, parent): &(_, Key)| {
        world
            .authored(parent)
            .is_some_and(|parent| !parent.def.kind.is_alive() && parent.def.seats == 0)
    };
    let beside = if is_from_here {
        entry.place.clone().filter(is_roomy)
    } else {
        None
    };
    let edit = Edit::Copy {
        to: new_key(world, outer, name.unwrap_or(entry.def.name.text())),
        from,
        name: name.map(String::from),
        place: place.or(beside),
    };
    context.request_edit(command.actor, edit);
    Ok(())
}

fn delete(context: &mut Context, command: &Command) -> Outcome {
    if command.rest.is_empty() {
        return Err("Delete what? Try 'delete THING'. For one of your characters, it is 'character delete NAME'.".into());
    }
    let subject = subject(context, command.me(), command.rest)?;
    context.request_edit(command.actor, Edit::Delete(subject));
    Ok(())
}
