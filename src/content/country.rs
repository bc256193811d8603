//! Fields: roomless country, with its terrains and regions.

use rustc_hash::FxHashSet;

use super::entry::Entry;
use super::node::Node;
use super::reader::Reader;
use super::rules::{COORDINATE, Rule};
use crate::world::definition::{Cell, Def, FieldDef, Region, Shape, Terrain};

const MOST_CELLS_ACROSS: i32 = 1_000_000_000;

/// The lie of a field. `def` gives the generic terrain of one that names none.
pub(super) fn read(reader: &Reader, entry: &Entry, def: &Def) -> FieldDef {
    let cells = entry.required(
        reader,
        "cells",
        Rule::Between(1.0, MOST_CELLS_ACROSS as f64),
    );
    let mut terrains = Vec::new();
    let mut ids = FxHashSet::default();
    let mut symbols = FxHashSet::default();
    for node in entry.list(reader, "terrains") {
        if let Some(id) = node
            .get("id")
            .and_then(Node::word)
            .filter(|id| !ids.insert(id.clone()))
        {
            reader.duplicate(node.field("id"), "id", &id);
        }
        let symbol = node
            .get("symbol")
            .and_then(|symbol| reader.read::<Option<char>>(symbol, Rule::Plain)?);
        if let Some(symbol) = symbol.filter(|symbol| !symbols.insert(*symbol)) {
            reader.duplicate(node.field("symbol"), "symbol", &symbol.to_string());
        }
        let terrain: Option<Terrain> = reader.read(node, Rule::Plain);
        if terrain
            .as_ref()
            .is_some_and(|terrain| terrain.name.is_empty())
            && node.get("name").is_none()
        {
            reader.missing(node, "name");
        }
        terrains.extend(terrain);
    }
    if terrains.is_empty() {
        terrains.push(Terrain {
            name: def.name.text().into(),
            description: def.description.to_string(),
            prep: entry
                .get("prep")
                .and(def.node.as_ref())
                .map(|node| node.prep),
            ambient: entry.get("ambient").map(|_| def.ambient),
            ..Terrain::default()
        });
    }

    // A field whose size is miswritten is taken to be as large as any, so that no cell is falsely outside it.
    let cells: Cell = cells.unwrap_or([MOST_CELLS_ACROSS; 3]);
    let mut regions = Vec::new();
    for node in entry.list(reader, "regions") {
        let Some(region) = reader.read::<Region>(node, Rule::Plain) else {
            continue;
        };
        if let Some(terrain) = region
            .terrain
            .as_ref()
            .filter(|terrain| !ids.contains(*terrain))
        {
            reader
                .faults
                .unknown(node.field("terrain"), "terrain", terrain, &ids);
        }
        if region.height.is_some_and(|height| height >= cells[2]) {
            let help = format!(
                "the field is {} high, counting from 0: raise the last of its `cells`",
                cells[2]
            );
            reader.faults.error(
                node.field("height"),
                "this ground is above the top of the field",
                help,
            );
        }
        if let Shape::Map(_, rows) = &region.shape {
            for (row, at) in rows.iter().zip(node.field("shape").item(1).items()) {
                if let Some(stray) = row
                    .chars()
                    .find(|symbol| *symbol != ' ' && !symbols.contains(symbol))
                {
                    reader.faults.unknown(
                        at,
                        "symbol",
                        &stray.to_string(),
                        symbols.iter().map(char::to_string),
                    );
                }
            }
        }
        regions.push(region);
    }
    FieldDef {
        cells,
        seed: entry.value(reader, "seed", Rule::Plain).unwrap_or(0),
        terrains,
        regions,
    }
}

/// The `cell` of a place or of an exit's end, if it is in the field.
pub(super) fn cell(reader: &Reader, entry: &Entry, field: &FieldDef) -> Option<Cell> {
    let cell = entry.required(reader, "cell", COORDINATE)?;
    if !field.contains(cell) {
        let [east, north, up] = field.cells.map(|size| size - 1);
        let help = format!("its cells run from (0, 0, 0) to ({east}, {north}, {up})");
        reader.faults.error(
            entry.at("cell"),
            "this cell is out of range for the field",
            help,
        );
    }
    field.contains(cell).then_some(cell)
}
