//! Exits, each of which becomes a detail in two rooms.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::area::Area;
use super::atlas::{AreaSites, Atlas, Site};
use super::country;
use super::entry::{Entry, EntryRole};
use super::fingerprint::Fingerprint;
use super::former_ids::FormerId;
use super::guards::{self, WrittenGuards};
use super::items::{Item, WrittenPlace};
use super::node::Node;
use super::reachability::Ways;
use super::reader::Reader;
use super::rooms::Builder;
use super::rules::Rule;
use super::scripts::WrittenScript;
use crate::english::Noun;
use crate::world::definition::{Def, Key, Kind, area_of, cell_key};

/// The exits of one area.
#[derive(Default)]
pub(super) struct Exits<'a> {
    /// Their ends in that area.
    pub own_ends: Vec<ExitEnd<'a>>,
    /// Their ends in others.
    pub far_ends: Vec<ExitEnd<'a>>,
    /// Where they lead.
    pub ways: Ways,
}

/// One end of an exit, on its way to its room.
#[derive(Clone)]
pub(super) struct ExitEnd<'a> {
    /// The key of the room or cell.
    pub room: Key,
    /// Stands for all the text that it was made from.
    pub print: Fingerprint,
    /// What is to be placed.
    pub item: Item<'a>,
    direction_at: Node<'a>,
}

impl ExitEnd<'_> {
    /// The same, as if all of it were written at one place.
    pub fn at<'b>(&self, node: Node<'b>) -> ExitEnd<'b> {
        let Item {
            key, def, place, ..
        } = &self.item;
        let place = place.as_ref().map(|place| WrittenPlace {
            node,
            prep: place.prep,
            target: place.target.clone(),
        });
        ExitEnd {
            room: self.room.clone(),
            print: self.print,
            item: Item {
                place,
                ..Item::top_level(key.clone(), def.clone(), node)
            },
            direction_at: node,
        }
    }
}

/// The ends that other areas' exits have in one area.
#[derive(Default)]
pub(super) struct Arrivals<'e, 'a> {
    /// Stands for all of them.
    pub print: Fingerprint,
    /// From the areas whose files come before its own.
    earlier: Vec<&'e ExitEnd<'a>>,
    later: Vec<&'e ExitEnd<'a>>,
}

impl<'e, 'a> Arrivals<'e, 'a> {
    pub fn add(&mut self, end: &'e ExitEnd<'a>, is_from_earlier: bool) {
        self.print = self.print.joined(end.print).and([is_from_earlier.into()]);
        if is_from_earlier {
            self.earlier.push(end);
        } else {
            self.later.push(end);
        }
    }
}

/// All the ends in one area, by the key of the room or cell, in the order in which they are written.
pub(super) fn ends_by_room<'a>(
    reader: &Reader,
    arrivals: &Arrivals<'_, 'a>,
    own: Vec<ExitEnd<'a>>,
) -> FxHashMap<Key, Vec<ExitEnd<'a>>> {
    let earlier = arrivals.earlier.iter().copied().cloned();
    let later = arrivals.later.iter().copied().cloned();
    let mut by_room: FxHashMap<Key, Vec<ExitEnd>> = FxHashMap::default();
    for end in earlier.chain(own).chain(later) {
        let ends = by_room.entry(end.room.clone());
        ends.or_insert_with(|| Vec::with_capacity(2)).push(end);
    }
    let mut directions = FxHashSet::default();
    for (room, ends) in &by_room {
        directions.clear();
        for end in ends {
            if let Some(exit) = &end.item.def.exit
                && !directions.insert(&exit.direction)
            {
                let message = format!(
                    "the direction `{}` is used twice in `{room}`",
                    exit.direction
                );
                let help = "give one of the exits another direction";
                reader.faults.error(end.direction_at, message, help);
            }
        }
    }
    by_room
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
    pub fn read(
        &mut self,
        builder: &mut Builder<'_, 'a>,
        atlas: &Atlas,
        area: &Area<'a>,
        sites: &AreaSites,
    ) {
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
            guards::check_lock(reader, &entry, &shared);
            let flag = |name| entry.value(reader, name, Rule::Plain).unwrap_or(false);
            let is_one_way = flag("one_way");
            let mut shared_guards = WrittenGuards::default();
            if let Some(exit) = &mut shared.exit {
                exit.shares_state = !flag("state_per_end");
                exit.admission = shared_guards.read_admission(reader, &entry);
                if exit.passable {
                    self.note_ways(sites, &ends, is_one_way);
                } else if is_one_way {
                    let help = "take out `one_way` or `passable`";
                    reader.faults.error(
                        entry.at("one_way"),
                        "nobody can pass this either way",
                        help,
                    );
                }
            }
            for (end, other, is_second) in [(&ends[0], &ends[1], false), (&ends[1], &ends[0], true)]
            {
                let Some(end) = end else { continue };
                let mut def = shared.clone();
                builder.defs.name(&end.entry, &mut def);
                let mut written = shared_guards.clone();
                read_own_guards(reader, &end.entry, &mut def, &mut written);
                if let Some(exit) = &mut def.exit {
                    exit.is_second_end = is_second;
                    exit.is_arrival_only = is_second && is_one_way;
                    exit.passable &= !exit.is_arrival_only;
                    exit.direction.clone_from(&end.direction);
                    exit.other_end = other
                        .as_ref()
                        .map(|other| other.key.clone())
                        .unwrap_or_default();
                }
                let def = builder.defs.share(def);
                builder.own(&end.key, Some(&end.room), &def, script.clone());
                builder.own(
                    &end.key,
                    Some(&end.room),
                    &def,
                    WrittenScript::of_guards(written),
                );
                let siblings = format!("{}/", end.room);
                builder
                    .former_ids
                    .extend(FormerId::of_item(reader, &entry, &end.key, &siblings));
                builder
                    .former_ids
                    .extend(FormerId::of_end(reader, &end.entry, &end.key, &end.room));
                let id_at = entry.get("id").unwrap_or(end.entry.at("direction"));
                let ends = if area_of(&end.room) == area.id {
                    &mut self.own_ends
                } else {
                    &mut self.far_ends
                };
                ends.push(ExitEnd {
                    room: end.room.clone(),
                    print: Fingerprint::of(node.text)
                        .and(&area.id)
                        .and([is_second.into()]),
                    item: Item {
                        place: WrittenPlace::read(reader, end.entry.get("place"), false),
                        ..Item::top_level(end.key.clone(), def, id_at)
                    },
                    direction_at: end.entry.at("direction"),
                });
            }
        }
    }

    fn note_ways(&mut self, sites: &AreaSites, ends: &[Option<End>; 2], is_one_way: bool) {
        let [Some(from), Some(to)] = ends else { return };
        self.ways.add(sites, &from.site, &to.site);
        if !is_one_way {
            self.ways.add(sites, &to.site, &from.site);
        }
    }
}

/// What one end says of bolts, hiding and conditions takes the place of what its exit says.
fn read_own_guards<'a>(
    reader: &Reader,
    end: &Entry<'a>,
    def: &mut Def,
    written: &mut WrittenGuards<'a>,
) {
    if end.get("when").is_some() {
        written.conditions.clear();
    }
    if let Some(exit) = &mut def.exit {
        exit.has_bolt = guards::read_bolt(reader, end, exit.door.is_some());
        if let Some(admission) = written.read_admission(reader, end) {
            exit.admission = Some(admission);
        }
    }
    if let Some(node) = end.get("hidden") {
        Arc::make_mut(&mut def.nature_mut().extra).hidden = written.read_hiding(reader, node);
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
