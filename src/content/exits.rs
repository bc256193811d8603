//! Exits, each of which becomes a detail in two rooms.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::area::Area;
use super::atlas::{Atlas, Site};
use super::country;
use super::entry::{Entry, EntryRole};
use super::former_ids::FormerId;
use super::items::{Item, WrittenPlace};
use super::reader::Reader;
use super::rooms::Builder;
use super::rules::Rule;
use crate::english::Noun;
use crate::world::definition::{Def, Key, Kind, cell_key};

/// The exits that have been read so far.
#[derive(Default)]
pub(super) struct Exits<'a> {
    /// By the key of the room or cell.
    pub ends: FxHashMap<Key, Vec<Item<'a>>>,
    /// The pairs of rooms and fields that people can pass between.
    pub ways: Vec<[Key; 2]>,
    directions: FxHashSet<(Key, String)>,
}

/// One end of an exit, with its room found.
struct End<'a> {
    entry: Entry<'a>,
    /// The room, or the field that the cell is in.
    site: Key,
    room: Key,
    direction: String,
    key: Key,
}

impl<'a> Exits<'a> {
    pub fn read(&mut self, builder: &mut Builder<'_, 'a>, atlas: &Atlas, area: &Area<'a>) {
        let reader = builder.reader;
        for node in area.entry.list(reader, "exits") {
            let Some(entry) = builder.prototypes.entry(reader, node, EntryRole::Exit) else {
                continue;
            };
            let id: Option<String> = entry.value(reader, "id", Rule::Id);
            let ends = ["from", "to"]
                .map(|side| read_end(reader, atlas, area, &entry, side, id.as_deref()));
            if ends
                .iter()
                .flatten()
                .any(|end| end.entry.get("name").is_none())
            {
                entry.require(reader, "name");
            }
            let (mut shared, script) = builder
                .defs
                .build(&entry, Def::new(Kind::Detail, Noun::default()));
            shared.exit = Some(builder.defs.exit(&entry, &shared.extra, "", Key::default()));
            if let [Some(from), Some(to)] = &ends
                && shared.exit.as_ref().is_some_and(|exit| exit.passable)
            {
                self.ways.push([from.site.clone(), to.site.clone()]);
            }
            for (end, other) in [(&ends[0], &ends[1]), (&ends[1], &ends[0])] {
                let Some(end) = end else { continue };
                if !self
                    .directions
                    .insert((end.room.clone(), end.direction.clone()))
                {
                    let message = format!(
                        "the direction `{}` is used twice in `{}`",
                        end.direction, end.room
                    );
                    reader.faults.error(
                        end.entry.at("direction"),
                        message,
                        "give one of the exits another direction",
                    );
                }
                let mut def = shared.clone();
                builder.defs.name(&end.entry, &mut def);
                if let Some(exit) = &mut def.exit {
                    exit.direction.clone_from(&end.direction);
                    exit.other_end = other
                        .as_ref()
                        .map(|other| other.key.clone())
                        .unwrap_or_default();
                }
                let def = Arc::new(def);
                builder.own(&end.key, Some(&end.room), &def, script.clone());
                let siblings = format!("{}/", end.room);
                builder
                    .former_ids
                    .extend(FormerId::of_item(reader, &entry, &end.key, &siblings));
                builder
                    .former_ids
                    .extend(FormerId::of_end(reader, &end.entry, &end.key, &end.room));
                let id_at = entry.get("id").unwrap_or(end.entry.at("direction"));
                let items = self
                    .ends
                    .entry(end.room.clone())
                    .or_insert_with(|| Vec::with_capacity(2));
                items.push(Item {
                    place: WrittenPlace::read(reader, end.entry.get("place"), false),
                    ..Item::top_level(end.key.clone(), def, id_at)
                });
            }
        }
    }
}

fn read_end<'a>(
    reader: &Reader,
    atlas: &Atlas,
    area: &Area,
    exit: &Entry<'a>,
    side: &str,
    id: Option<&str>,
) -> Option<End<'a>> {
    exit.require(reader, side);
    let entry = Entry::read(reader, exit.get(side)?, EntryRole::End, &[])?;
    let direction: Option<String> = entry.required(reader, "direction", Rule::Direction);
    entry.require(reader, "room");
    let (site, room) = match atlas.find(reader, area, entry.get("room")?)? {
        (key, Site::Field(field)) => (
            key.clone(),
            cell_key(key, country::cell(reader, &entry, field)?),
        ),
        (key, Site::Room) => {
            if let Some(cell) = entry.get("cell") {
                reader.faults.error(
                    cell,
                    format!("`{key}` is a room, and has no cells"),
                    "take `cell` out",
                );
            }
            (key.clone(), key.clone())
        }
    };
    let direction = direction?;
    let key = id
        .map_or_else(
            || format!("{room}/:{direction}"),
            |id| format!("{room}/{id}"),
        )
        .into();
    Some(End {
        entry,
        site,
        room,
        direction,
        key,
    })
}
