//! New rooms, exits, things, prototypes and areas, and copies.

use super::edit::{NewEntry, NewKind, PrototypeModel};
use super::folio::Folio;
use super::ids::{called, check_id, id_of, outer_of};
use super::locating::{Location, cell_text};
use super::manuscript::{Manuscript, PathStep};
use super::mending::place_text;
use super::revision::Revision;
use super::showing::in_brief;
use super::writing::quoted;
use crate::content::format::EntryRole;
use crate::content::{CHILDREN, Node};
use crate::english::Noun;
use crate::grammar::{Direction, Prep};
use crate::world::definition::{Definition, Key, area_of, block_key, parse_cell_key};

const NEW_FIELD_CELLS: [i32; 3] = [10, 10, 1];

/// The list that an entry of a role is written in.
fn list_for(role: EntryRole) -> Option<&'static str> {
    match role {
        EntryRole::Room => Some("rooms"),
        EntryRole::Field => Some("fields"),
        EntryRole::Detail => Some("details"),
        EntryRole::Thing => Some("things"),
        EntryRole::Creature => Some("creatures"),
        _ => None,
    }
}

fn record(fields: &[(&str, Option<String>)]) -> String {
    let given = fields
        .iter()
        .filter_map(|(name, value)| Some(format!("{name}: {}", value.as_ref()?)));
    format!("({})", given.collect::<Vec<_>>().join(", "))
}

/// The `room` of an end of an exit that is written in an area's file, and its `cell`.
pub(super) fn site_texts(area: &str, key: &str) -> (String, Option<String>) {
    let (site, cell) = parse_cell_key(key).unzip();
    let site = site.unwrap_or(key);
    let written = if area_of(site) == area {
        id_of(site)
    } else {
        site
    };
    (quoted(written), cell.map(cell_text))
}

pub(super) fn check_has_exits(room: &str) -> Result<(), String> {
    if block_key(room) != room {
        return Err("The inside of a thing has no exit but its own way out.".into());
    }
    Ok(())
}

/// "On the table", or "in the cellar".
pub(super) fn whereabouts(
    definition: &Definition,
    outer: &str,
    place: Option<&(Prep, Key)>,
) -> String {
    match place {
        Some((prep, parent)) if place_text(definition, place).is_some() => {
            format!("{} {}", prep.text(), called(definition, parent))
        }
        _ => format!("in {}", called(definition, outer)),
    }
}

fn write_entry(folio: &mut Folio, new: &NewEntry) -> Result<(), String> {
    folio.check_free("", &new.key)?;
    let role = match new.kind {
        NewKind::Room => EntryRole::Room,
        NewKind::Field => EntryRole::Field,
        NewKind::Detail => EntryRole::Detail,
        NewKind::Thing => EntryRole::Thing,
        NewKind::Creature => EntryRole::Creature,
    };
    let text = record(&[
        ("id", Some(quoted(id_of(&new.key)))),
        ("like", new.like.as_deref().map(quoted)),
        ("name", new.name.as_deref().map(quoted)),
        (
            "cells",
            (role == EntryRole::Field).then(|| cell_text(NEW_FIELD_CELLS)),
        ),
        ("place", place_text(folio.definition, new.place.as_ref())),
    ]);
    folio.add_entry(outer_of(&new.key), role, &text).map(drop)
}

impl Folio<'_> {
    /// Writes an entry in a room or an area.
    pub fn add_entry(
        &mut self,
        outer: &str,
        role: EntryRole,
        text: &str,
    ) -> Result<Location, String> {
        let list = list_for(role)
            .ok_or("That can be done only to a room, a field, a detail, a thing or a creature.")?;
        let mut location = self.locate(outer)?;
        let is_large = location.role == EntryRole::Area;
        location.path =
            self.area(&location.area)?
                .append_entry(&location.field(list), text, is_large);
        location.role = role;
        Ok(location)
    }

    pub fn put_place(
        &mut self,
        entry: &Location,
        place: Option<&(Prep, Key)>,
    ) -> Result<(), String> {
        let text = place_text(self.definition, place);
        let is_nested = matches!(entry.path[..], [.., PathStep::Field(list), _, _, _] if CHILDREN.contains(&list));
        let manuscript = self.area(&entry.area)?;
        match text {
            Some(text) => manuscript.put(&entry.field("place"), &text),
            // Without one, it would be at the entry that it is written in.
            None if is_nested => manuscript.put(&entry.field("place"), "In(\"middle\")"),
            None => _ = manuscript.erase(&entry.field("place")),
        }
        Ok(())
    }
}

/// The game knows only the prototypes that it can make. One with an inside, such as a wardrobe, is found in the files.
fn with_model(folio: &mut Folio, mut new: NewEntry) -> Result<NewEntry, String> {
    if let (NewKind::Thing, None, Some(name)) = (new.kind, &new.like, &new.name)
        && check_id(name).is_ok()
        && folio
            .lineage(name)?
            .iter()
            .any(|(_, text)| Node::leading(text).get("inside").is_some())
    {
        new.like = new.name.take();
    }
    Ok(new)
}

pub(super) fn create(folio: &mut Folio, new: &NewEntry) -> Result<Revision, String> {
    let new = &with_model(folio, new.clone())?;
    write_entry(folio, new)?;
    let definition = folio.definition;
    let model = new
        .like
        .as_ref()
        .and_then(|like| definition.library.prototypes.get(like));
    let noun = match (&new.name, model) {
        (None, Some(model)) => model.name.clone(),
        (name, _) => Noun::new(name.as_deref().unwrap_or(id_of(&new.key))),
    };
    let what = format!(
        "{} {}",
        noun.indefinite(),
        whereabouts(definition, outer_of(&new.key), new.place.as_ref())
    );
    let id = id_of(&new.key);
    let advice = match new.kind {
        NewKind::Room => format!(" No way leads there yet: 'dig DIRECTION to {id}' makes one."),
        NewKind::Field => format!(" 'goto {id} 0 0' takes you there."),
        _ => String::new(),
    };
    let reply = format!(
        "{} Its id is {id}.{advice}",
        in_brief(&format!("There is now {what}."))
    );
    folio.finish(in_brief(&format!("made {what}")), reply)
}

pub(super) fn dig(
    folio: &mut Folio,
    ends: [(&Key, &String); 2],
    name: Option<&String>,
) -> Result<Revision, String> {
    let [(from, direction), (to, back)] = ends;
    let definition = folio.definition;
    let area = area_of(from);
    let mut written = Vec::new();
    for (room, direction) in ends {
        check_has_exits(room)?;
        let entries = definition
            .blocks
            .get(room)
            .into_iter()
            .flat_map(|block| &block.entries);
        let mut exits = entries.filter_map(|entry| folio.exit_at(&entry.key));
        if exits.any(|exit| exit.direction == *direction) {
            return Err(in_brief(&format!(
                "A way leads {direction} from {} already.",
                called(definition, room)
            )));
        }
        folio.free_direction(&format!("{room}/:{direction}"), "")?;
        let (room, cell) = site_texts(area, room);
        written.push(record(&[
            ("room", Some(room)),
            ("cell", cell),
            ("direction", Some(quoted(direction))),
        ]));
    }
    if let Some(name) = name {
        let room = NewEntry {
            kind: NewKind::Room,
            key: to.clone(),
            name: Some(name.clone()),
            like: None,
            place: None,
        };
        write_entry(folio, &room)?;
    }
    let is_outdoors = |room: &Key| {
        let node = definition
            .authored(room)
            .and_then(|entry| entry.def.node.as_ref());
        parse_cell_key(room).is_some() || node.is_some_and(|node| node.outdoors)
    };
    let way = match direction.as_str() {
        _ if is_outdoors(from) && is_outdoors(to) => "path",
        "up" | "down" => "staircase",
        _ => "doorway",
    };
    let exit = format!(
        "(name: {}, from: {}, to: {})",
        quoted(way),
        written[0],
        written[1]
    );
    folio
        .area(area)?
        .append_entry(&[PathStep::Field("exits")], &exit, true);
    let there = name.map_or_else(
        || called(definition, to),
        |name| Noun::new(name).definite().to_owned(),
    );
    let summary = format!(
        "dug {direction} from {} to {there}",
        called(definition, from)
    );
    let id = if name.is_some() {
        format!(" The new room's id is {}.", id_of(to))
    } else {
        String::new()
    };
    let reply = if Direction::is_common(direction) && Direction::is_common(back) {
        format!("A {way} now leads {direction} to {there}, and {back} leads back.{id}")
    } else {
        format!(
            "A {way} now leads to {there}. Type '{direction}' to go there, and '{back}' to come back.{id}"
        )
    };
    folio.finish(in_brief(&summary), in_brief(&reply))
}

pub(super) fn create_area(
    folio: &mut Folio,
    name: &str,
    room: &NewEntry,
) -> Result<Revision, String> {
    let area = area_of(&room.key);
    check_id(area)?;
    folio.check_new_area(area)?;
    let room_id = id_of(&room.key);
    let text = format!(
        "(\n    name: {},\n    rooms: [\n        (\n            id: {},\n            name: {},\n        ),\n    ],\n)\n",
        quoted(name),
        quoted(room_id),
        quoted(room.name.as_deref().unwrap_or(room_id)),
    );
    folio.add_file(folio.files.path_for(area), text.into_bytes());
    let key = &room.key;
    let reply = format!(
        "There is now an area {area}, with one room. 'goto {key}' takes you there, and 'dig DIRECTION to {key}' joins it to this one."
    );
    folio.finish(format!("made the area {area}"), reply)
}

/// Takes each `was` out of a new copy and of the entries in it, since only one thing can take over from an id.
fn forget_former_ids(manuscript: &mut Manuscript, path: &[PathStep]) {
    let mut entries = Vec::new();
    let mut waiting: Vec<Node> = manuscript.find(path).into_iter().collect();
    while let Some(entry) = waiting.pop() {
        entries.extend(
            entry
                .get("was")
                .map(|was| (manuscript.span(was).start, manuscript.span(entry).start)),
        );
        waiting.extend(entry.get("inside").map(Node::without_some));
        for list in CHILDREN.into_iter().chain(["places"]) {
            waiting.extend(
                entry
                    .get(list)
                    .into_iter()
                    .flat_map(|list| list.without_some().items()),
            );
        }
    }
    entries.sort_unstable();
    for (_, entry) in entries.into_iter().rev() {
        manuscript.erase_from(entry, &PathStep::Field("was"));
    }
}

pub(super) fn copy(
    folio: &mut Folio,
    [from, to]: [&Key; 2],
    name: Option<&String>,
    place: Option<&(Prep, Key)>,
) -> Result<Revision, String> {
    folio.check_free("", to)?;
    let original = folio.locate(from)?;
    if original.role == EntryRole::Exit {
        return Err("An exit needs two rooms of its own. 'dig' makes another.".into());
    }
    let text = folio
        .text_at(&original.area, &original.path)?
        .unwrap_or_default();
    let copy = folio.add_entry(outer_of(to), original.role, &text)?;
    let manuscript = folio.area(&copy.area)?;
    forget_former_ids(manuscript, &copy.path);
    manuscript.put_text(&copy.path, "id", id_of(to));
    if let Some(name) = name {
        manuscript.put_text(&copy.path, "name", name);
        manuscript.erase(&copy.field("article"));
        manuscript.erase(&copy.field("plural"));
    }
    folio.put_place(&copy, place)?;
    if original.role == EntryRole::Room {
        folio.unplace_at_exits(from, &copy)?;
    }
    let definition = folio.definition;
    let what = format!(
        "{} {}",
        called(definition, from),
        whereabouts(definition, outer_of(to), place)
    );
    let reply = format!("There is now a copy of {what}. Its id is {}.", id_of(to));
    folio.finish(
        in_brief(&format!("made a copy of {what}")),
        in_brief(&reply),
    )
}

pub(super) fn create_prototype(
    folio: &mut Folio,
    area: &str,
    id: &str,
    name: &str,
    model: &PrototypeModel,
) -> Result<Revision, String> {
    check_id(id)?;
    if !folio.lineage(id)?.is_empty() {
        return Err(format!("There is a prototype called {id} already."));
    }
    let list = [PathStep::Field("prototypes")];
    let mut fields = vec![("id", Some(quoted(id))), ("name", Some(quoted(name)))];
    match model {
        PrototypeModel::Nothing => {
            _ = folio
                .area(area)?
                .append_entry(&list, &record(&fields), false)
        }
        PrototypeModel::Like(like) => {
            fields.insert(1, ("like", Some(quoted(like))));
            folio
                .area(area)?
                .append_entry(&list, &record(&fields), false);
        }
        PrototypeModel::Entry(key) => {
            let original = folio.locate(key)?;
            let text = folio
                .text_at(&original.area, &original.path)?
                .unwrap_or_default();
            let manuscript = folio.area(area)?;
            let mut prototype = Location::of_area(area);
            prototype.path =
                manuscript.append_entry(&list, Node::leading(&text).after_name(), false);
            forget_former_ids(manuscript, &prototype.path);
            for field in ["place", "from", "to"] {
                manuscript.erase(&prototype.field(field));
            }
            manuscript.put_text(&prototype.path, "id", id);
            manuscript.put_text(&prototype.path, "name", name);
            if original.role != EntryRole::Thing {
                manuscript.put(&prototype.field("kind"), &format!("{:?}", original.role));
            }
        }
    }
    let made = format!("made the prototype {id}");
    let reply = format!(
        "There is now a prototype {id}. 'edit prototype {id}' shows it, and 'build {id}' uses it."
    );
    folio.finish(made, reply)
}
