//! What a world says of new characters: what they may wear, and where they wait to be approved.

use super::area::Area;
use super::atlas::{Atlas, Site};
use super::library::declarations;
use super::node::Node;
use super::reader::Reader;
use super::rules::PROTOTYPE;
use crate::world::definition::{Key, Library};

pub(super) fn read_outfits(reader: &Reader, areas: &[Area], library: &mut Library) {
    for area in areas {
        let usual = garments(reader, library, area.entry.list(reader, "outfit"));
        library.outfit.extend(usual);
    }
    for (id, node) in declarations(reader, areas, "outfits", "id") {
        reader.fields(node, &[&["id", "garments"]]);
        match node.get("garments") {
            Some(list) => {
                let garments = garments(reader, library, reader.list(list));
                library.outfits.insert(id, garments);
            }
            None => reader.missing(node, "garments"),
        }
    }
}

fn garments<'a>(
    reader: &Reader,
    library: &Library,
    nodes: impl Iterator<Item = Node<'a>>,
) -> Vec<String> {
    let mut garments = Vec::new();
    for node in nodes {
        let Some(id) = reader.read::<String>(node, PROTOTYPE) else {
            continue;
        };
        if library
            .prototypes
            .get(&id)
            .is_some_and(|garment| garment.wear.is_empty())
        {
            reader.faults.error(
                node,
                format!("`{id}` cannot be worn"),
                "give the prototype a `wear`",
            );
        }
        garments.push(id);
    }
    garments
}

/// With where it is named.
pub(super) fn waiting_room<'a>(
    reader: &Reader,
    areas: &[Area<'a>],
    atlas: &Atlas,
) -> Option<(Key, Node<'a>)> {
    let mut waiting_room = None;
    for area in areas {
        let Some(node) = area.entry.get("waiting_room") else {
            continue;
        };
        if waiting_room.is_some() {
            reader.faults.error(
                node,
                "another area has a `waiting_room` already",
                "keep one of them",
            );
        }
        match atlas.find(reader, area, node) {
            Some((key, Site::Room)) => waiting_room = Some((key.clone(), node)),
            Some((key, Site::Field(_))) => {
                reader
                    .faults
                    .error(node, format!("`{key}` is a field"), "name a room")
            }
            None => {}
        }
    }
    waiting_room
}
