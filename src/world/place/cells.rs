//! The cells of fields, which are rooms for as long as they hold something.

use std::sync::Arc;

use crate::world::definition::{Block, Cell, FieldDef, Kind, cell_key, parse_cell_key};
use crate::world::{Id, Room, World};

impl World {
    /// The landmarks of the field that a room is a cell of, with the way to each.
    pub(crate) fn landmarks_from(&self, room: Id) -> Vec<(Id, Cell)> {
        if self.cell_of(room).is_none() {
            return Vec::new();
        }
        let mut found: Vec<_> = self
            .landmarks
            .iter()
            .filter_map(|&id| Some((id, self.way(room, self[id].node())?)))
            .collect();
        found.sort_by_key(|(id, way)| (way.iter().map(|part| part.abs()).max(), &self[*id].key));
        found
    }

    /// The steps from one cell to another of the same field.
    pub(crate) fn way(&self, from: Id, to: Id) -> Option<Cell> {
        let ((field, from), (other, to)) = (self.cell_of(from)?, self.cell_of(to)?);
        (field == other).then(|| [0, 1, 2].map(|axis| to[axis] - from[axis]))
    }

    /// The field that a room is a cell of, and where in it.
    pub fn cell_of(&self, room: Id) -> Option<(Id, Cell)> {
        let cell = self[room].def.node.as_ref()?.cell?;
        Some((self.outer(room)?, cell))
    }

    pub fn field(&self, field: Id) -> &FieldDef {
        self.node_def(field)
            .field
            .as_ref()
            .expect("a cell lies in a field")
    }

    pub(crate) fn cell(&self, field: Id, cell: Cell) -> Option<Id> {
        self.cells.get(&(field, cell)).copied()
    }

    pub fn cells_in_memory(&self) -> usize {
        self.cells.len()
    }

    /// The other cells that exist within so many steps of a room, with the way to each.
    pub(crate) fn cells_within(&self, room: Id, steps: i32) -> Vec<(Id, Cell)> {
        let Some((field, here)) = self.cell_of(room) else {
            return Vec::new();
        };
        let layers = self.field(field).cells[2];
        let ups = (-steps).max(-here[2])..=steps.min(layers - 1 - here[2]);
        let side = 2.0 * f64::from(steps) + 1.0;
        let mut found: Vec<(Id, Cell)> = if side * side * ups.clone().count() as f64
            > self.cells.len() as f64
        {
            let all = self.cells.iter().filter(|((of, _), _)| *of == field);
            let ways =
                all.map(|((_, cell), id)| (*id, [0, 1, 2].map(|axis| cell[axis] - here[axis])));
            ways.filter(|(_, way)| way.iter().all(|part| part.abs() <= steps))
                .collect()
        } else {
            let flat =
                (-steps..=steps).flat_map(|east| (-steps..=steps).map(move |north| (east, north)));
            let ways = flat.flat_map(|(east, north)| ups.clone().map(move |up| [east, north, up]));
            ways.filter_map(|way| {
                Some((
                    self.cell(field, [0, 1, 2].map(|axis| here[axis] + way[axis]))?,
                    way,
                ))
            })
            .collect()
        };
        found.retain(|(id, _)| *id != room);
        found.sort_by_key(|(_, way)| *way);
        found
    }

    /// The room at a cell, which is made if nothing is there yet.
    pub(crate) fn open_cell(&mut self, field: Id, cell: Cell) -> Id {
        if let Some(room) = self.cell(field, cell) {
            return room;
        }
        let field_key = &self[field].key;
        let def = self.field(field).cell_def(field_key, cell);
        let block = Block::bare(cell_key(field_key, cell), Arc::new(def));
        self.raise(&block)
    }

    /// As [`Self::find`], but the key may lie in a cell that has still to be made.
    pub(crate) fn find_or_open(&mut self, key: &str) -> Option<Id> {
        self.find(key).or_else(|| {
            let (field, cell) = parse_cell_key(key)?;
            let field = self
                .find(field)
                .filter(|&field| self[field].kind() == Kind::Field)?;
            self.field(field)
                .contains(cell)
                .then(|| self.open_cell(field, cell))?;
            self.find(key)
        })
    }

    /// Lets a cell go if nothing was authored in it and nothing is left there. What it has saved, such
    /// as a fog that has yet to lift, is laid over it again when it is next made.
    pub(crate) fn close_cell_if_empty(&mut self, room: Id) {
        let Some(Room { middle, edge, .. }) = self
            .entities
            .get(room)
            .and_then(|room| room.room.as_deref())
        else {
            return;
        };
        let parts = [*middle, *edge, room];
        let empty = [*middle, *edge]
            .iter()
            .all(|&part| self.all_children(part).next().is_none());
        if empty
            && self.node_def(room).cell.is_some()
            && !self.definition.blocks.contains_key(&self[room].key)
        {
            parts.into_iter().for_each(|id| self.retire(id));
        }
    }
}
