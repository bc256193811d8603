//! Who owns which files.

use super::naming::{all_files, existing_file};
use crate::commands::community::character_named;
use crate::commands::verb::Command;
use crate::context::Context;
use crate::english::{and_list, counted};
use crate::grammar::first_word;
use crate::resolve::{Outcome, Refusal};
use crate::text::Style;
use crate::world::definition::{FileName, Key, Kind};
use crate::world::{Id, World};

const MOST_LISTED: usize = 100;
const MOST_OWNERS: usize = 32;

const HOW_TO_SHARE: &str = "Type 'area owner AREA add NAME', or 'area owner AREA remove NAME'.";

fn owned_by(world: &World, file: &FileName) -> String {
    let owners = world.owners_of(file);
    let names: Vec<&str> = owners.iter().map(|owner| owner.name.text()).collect();
    if names.is_empty() {
        "with no owner".to_owned()
    } else {
        format!("owned by {}", and_list(&names))
    }
}

fn title(world: &World, file: &FileName) -> String {
    match file.area().and_then(|area| world.find(area)) {
        Some(area) => world[area].def.name.text().to_owned(),
        None => "a script".to_owned(),
    }
}

pub(super) fn describe(context: &Context, me: Id, typed: &str) -> Result<String, Refusal> {
    let world = &context.world;
    let file = existing_file(world, me, typed)?;
    let mut text = format!("The file {file} holds {}", title(world, &file));
    if let Some(area) = file.area() {
        let prefix = format!("{area}/");
        let blocks = world.definition.blocks.areas.get(area).into_iter();
        let blocks = blocks.flat_map(|blocks| blocks.iter());
        let within = blocks.filter(|(_, block)| block.entries[0].def.kind == Kind::Room);
        let rooms: Vec<&str> = within.map(|(key, _)| &key[prefix.len()..]).collect();
        text += &format!(
            ", {}. It has {}",
            owned_by(world, &file),
            counted(rooms.len(), "room")
        );
        if (1..=MOST_LISTED).contains(&rooms.len()) {
            text += &format!(": {}", and_list(&rooms));
        }
    } else {
        text += &format!(", {}", owned_by(world, &file));
    }
    if context
        .commission(me)
        .is_some_and(|builder| builder.covers(&file))
    {
        Ok(text + ". You may edit it.")
    } else {
        Ok(text + ". You may read it, but not edit it.")
    }
}

/// The builder's own come first.
pub(super) fn list(context: &mut Context, command: &Command) -> Outcome {
    let world = &context.world;
    let wanted = command.rest.to_lowercase();
    let mut files = all_files(world);
    files.retain(|file| {
        file.word().contains(&wanted) || title(world, file).to_lowercase().contains(&wanted)
    });
    if files.is_empty() {
        return Err("No area or script has that in its name.".into());
    }
    let owned = context
        .commission(command.me())
        .map(|builder| builder.owned);
    files.sort_by_key(|file| !owned.as_ref().is_some_and(|owned| owned.contains(file)));
    let mut lines = Vec::new();
    for file in files.iter().take(MOST_LISTED) {
        let word = Style::Command.paint(file.word());
        lines.push(format!(
            "  {word}: {}, {}.",
            title(world, file),
            owned_by(world, file)
        ));
    }
    if files.len() > MOST_LISTED {
        let rest = files.len() - MOST_LISTED;
        lines.push(format!(
            "There are {rest} more. 'areas WORD' lists those with that word in their names."
        ));
    }
    context.tell(
        command.me(),
        format!("The world's files:\n{}", lines.join("\n")),
    );
    Ok(())
}

/// An owner may share a file or give it up. Only an admin takes it from someone else.
pub(super) fn change(context: &mut Context, command: &Command, typed: &str) -> Outcome {
    let me = command.me();
    let world = &context.world;
    let is_an_order = |word: &str| ["add", "remove"].contains(&&*word.to_lowercase());
    let (area, rest) = match first_word(typed) {
        (word, _) if is_an_order(word) => ("", typed),
        split => split,
    };
    let (order, name) = first_word(rest);
    if rest.is_empty() {
        let about = describe(context, me, area)?;
        context.tell(me, about);
        return Ok(());
    } else if !is_an_order(order) || name.is_empty() {
        return Err(HOW_TO_SHARE.into());
    }
    let file = existing_file(world, me, area)?;
    let builder = context
        .commission(me)
        .filter(|builder| builder.covers(&file));
    let builder = builder.ok_or(format!(
        "Only an admin or an owner of {file} can say who owns it."
    ))?;
    let character = match world.character_of(me) {
        Some(own) if name.eq_ignore_ascii_case("me") => own,
        _ => character_named(world, name)?,
    };
    let (key, name) = (character.key.clone(), character.name.text().to_owned());
    let mut owners: Vec<Key> = world
        .owners_of(&file)
        .iter()
        .map(|owner| owner.key.clone())
        .collect();
    let is_adding = order.eq_ignore_ascii_case("add");
    let is_for_another = is_adding && character.account != builder.account;
    match (is_adding, owners.contains(&key)) {
        (true, true) => return Err(format!("{name} owns {file} already.").into()),
        (false, false) => return Err(format!("{name} does not own {file}.").into()),
        (true, false) if character.account.is_a_guests() => {
            return Err("A guest cannot own a file.".into());
        }
        (true, false) if owners.len() >= MOST_OWNERS => {
            return Err(format!("A file can have up to {MOST_OWNERS} owners.").into());
        }
        (true, false) => owners.push(key),
        (false, true) if !builder.is_admin && character.account != builder.account => {
            return Err("Only an admin can take a file from another of its owners.".into());
        }
        (false, true) if !builder.is_admin && owners.len() == 1 && file.script().is_some() => {
            return Err("A script with no owner can act anywhere, so only an admin can leave it without one.".into());
        }
        (false, true) => owners.retain(|owner| *owner != key),
    }
    context.world.set_owners(&file, owners);
    let now = owned_by(&context.world, &file);
    context.audit(command.actor, format!("{file} is now {now}"));
    let mut told = format!("That leaves {file} {now}.");
    if is_for_another {
        told += &format!(" {name} can edit it while they have the role of builder.");
    }
    context.tell(me, told);
    Ok(())
}
