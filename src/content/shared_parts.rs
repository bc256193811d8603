//! Builds what belongs to no one area: the prototypes and the world's own node, and finds the start.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::area::Area;
use super::area_work::node_def;
use super::atlas::{Atlas, Site};
use super::entry::{Entry, EntryRole};
use super::former_ids::FormerId;
use super::node::Node;
use super::reader::Reader;
use super::rooms::Builder;
use super::rules::Rule;
use crate::english::Noun;
use crate::world::definition::*;

/// Checks every prototype, and returns those that can be made in play.
pub(super) fn prototypes(builder: &mut Builder) -> BTreeMap<String, Arc<Def>> {
    let reader = builder.reader;
    let mut makeable = BTreeMap::new();
    for (id, entry) in builder.prototypes.all() {
        let (def, script) = match entry.role {
            EntryRole::Room => {
                let base = node_def(Kind::Room, Noun::default(), None);
                let (def, script) = builder.defs.build(entry, base);
                (Arc::new(def), script)
            }
            _ => builder.defs.shared(entry),
        };
        if entry.role == EntryRole::Exit {
            builder.defs.exit(entry, &def.extra, "", Key::default());
        }
        builder.check_children(entry);
        entry.value::<String>(reader, "was", Rule::Id);
        let former_id = FormerId::declared(IdSort::Prototype, "", id, entry.node);
        builder.former_ids.extend(former_id);
        // The reactions of any other may lean on what its users add, so they are checked where it is used.
        if !reader.known.unmakeable.contains_key(id) {
            builder.own(&prototype_key(id), None, &def, script);
            makeable.insert(id.clone(), def);
        }
    }
    makeable
}

pub(super) fn world<'a>(builder: &mut Builder<'_, 'a>, areas: &[Area<'a>]) -> Block {
    let reader = builder.reader;
    let mut world = (node_def(Kind::World, Noun::new("world"), None), None);
    let written = areas.iter().filter_map(|area| area.entry.get("world"));
    for (index, node) in written.enumerate() {
        if index > 0 {
            reader.faults.error(
                node,
                "another area has a `world` already",
                "put the two together in one area",
            );
        }
        if let Some(entry) = Entry::read(reader, node, EntryRole::World, &[]) {
            world = builder.defs.build(&entry, world.0);
        }
    }
    builder.node(&WORLD_KEY.into(), world)
}

/// The area that has the start, and the key of that room.
pub(super) fn start<'r, 'a>(
    reader: &Reader,
    areas: &'r [Area<'a>],
    atlas: &Atlas,
    first_file: Node,
) -> Option<(&'r Area<'a>, Key)> {
    let faults = &reader.faults;
    let mut start = None;
    let mut first_area = None;
    for area in areas {
        let Some(node) = area.entry.get("start") else {
            continue;
        };
        match first_area {
            None => first_area = Some(&area.id),
            Some(first) => faults.error(
                node,
                format!("the area `{first}` has a `start` already"),
                "keep one of them",
            ),
        }
        match atlas.find(reader, area, node) {
            Some((key, Site::Room)) => start = Some((area, key.clone())),
            Some((key, Site::Field(_))) => {
                faults.error(node, format!("`{key}` is a field"), "start in a room")
            }
            None => {}
        }
    }
    if first_area.is_none() && atlas.unread.is_empty() {
        let help = "name the room where new characters appear, in one area: `start: \"hall\"`";
        faults.error(first_file, "no area has a `start`", help);
    }
    start
}
