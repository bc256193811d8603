//! The shapes that dimensions make, and the walls that lie along the sides of cells.

use std::cmp::Ordering;

use crate::grammar::Prep;
use crate::world::definition::{CELL_METRES, Cell, CellSide, Def};
use crate::world::{Id, Prox, World};

/// In centimetres.
const TOO_HIGH_TO_CROSS: f32 = 150.0;

/// The rough shape of a thing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Silhouette {
    Tower,
    Pillar,
    Rod,
    Slab,
    /// Thin, and too high and too long to step over or around.
    Barrier,
    Panel,
    Bar,
    Mass,
    Block,
}

impl Silhouette {
    /// From a width, a height and a thickness in centimetres.
    pub fn of([width, height, thickness]: [f32; 3]) -> Self {
        let long = width.max(thickness);
        let short = width.min(thickness);
        let is_tall = height > 2.5 * long;
        let is_flat = long > 6.0 * height && short > 4.0 * height;
        let is_thin = long > 4.0 * short && height > 3.0 * short;
        if is_tall && height > 800.0 {
            Self::Tower
        } else if is_tall && long > 15.0 {
            Self::Pillar
        } else if is_tall {
            Self::Rod
        } else if is_flat {
            Self::Slab
        } else if is_thin && height >= TOO_HIGH_TO_CROSS && long >= 300.0 {
            Self::Barrier
        } else if is_thin {
            Self::Panel
        } else if long > 4.0 * height.max(short) {
            Self::Bar
        } else if height > 300.0 {
            Self::Mass
        } else {
            Self::Block
        }
    }
}

fn spans_a_cell(def: &Def) -> bool {
    let Some(size @ [width, _, thickness]) = def.extra.dimensions else {
        return false;
    };
    def.fixed
        && width.max(thickness) >= CELL_METRES * 100.0
        && Silhouette::of(size) == Silhouette::Barrier
}

fn is_barrier(def: &Def) -> bool {
    def.extra.side.is_some() || spans_a_cell(def)
}

impl World {
    /// The side of its cell that something bars, if it is a barrier. One whose builder named none runs east and
    /// west along the north side, unless its dimensions or its neighbours say that it runs north and south.
    pub(crate) fn barred_side(&self, id: Id) -> Option<CellSide> {
        let def = &self[id].def;
        if !is_barrier(def) {
            return None;
        }
        let (field, cell) = self.cell_of(self[id].node())?;
        if def.extra.side.is_some() {
            return def.extra.side;
        }
        let [width, _, thickness] = def.extra.dimensions?;
        let goes_on = |side: CellSide| {
            [side, side.opposite()]
                .iter()
                .any(|side| !self.barriers_in(field, side.beyond(cell)).is_empty())
        };
        if thickness > width || (goes_on(CellSide::North) && !goes_on(CellSide::East)) {
            Some(CellSide::East)
        } else {
            Some(CellSide::North)
        }
    }

    /// What bars a step from one cell to the next. A diagonal step is free if either way round the corner is.
    pub(crate) fn barrier_between(&self, field: Id, from: Cell, to: Cell) -> Option<Id> {
        let side = |axis: usize, more: CellSide| match to[axis].cmp(&from[axis]) {
            Ordering::Greater => Some(more),
            Ordering::Less => Some(more.opposite()),
            Ordering::Equal => None,
        };
        let barring = |cell: Cell, side: CellSide| {
            let mut walls = self.barriers_in(field, cell).into_iter();
            walls.find(|&wall| self.barred_side(wall) == Some(side))
        };
        let by_corner = |first: CellSide, second: CellSide| {
            let [east, north, _] = first.beyond(from);
            let in_corner = |up: i32| {
                let corner = [east, north, up];
                barring(corner, first.opposite()).or_else(|| barring(corner, second))
            };
            barring(from, first)
                .or_else(|| barring(to, second.opposite()))
                .or_else(|| (from[2].min(to[2])..=from[2].max(to[2])).find_map(in_corner))
        };
        match (side(0, CellSide::East), side(1, CellSide::North)) {
            (None, None) => None,
            (Some(side), None) | (None, Some(side)) => {
                barring(from, side).or_else(|| barring(to, side.opposite()))
            }
            (Some(across), Some(along)) => {
                by_corner(across, along).and_then(|_| by_corner(along, across))
            }
        }
    }

    /// The barriers of the next cells that lie along the sides of this one.
    pub(crate) fn barriers_alongside(&self, room: Id) -> Vec<Id> {
        let Some((field, cell)) = self.cell_of(room) else {
            return Vec::new();
        };
        let mut found = Vec::new();
        for side in [
            CellSide::North,
            CellSide::East,
            CellSide::South,
            CellSide::West,
        ] {
            let mut walls = self.barriers_in(field, side.beyond(cell));
            walls.retain(|&wall| self.barred_side(wall) == Some(side.opposite()));
            found.extend(walls);
        }
        found
    }

    /// Whether a prox would take a walker to the other side of a barrier, or to the top of a high one.
    pub(super) fn crosses_barrier(&self, prox: Prox) -> bool {
        let size = self[prox.parent].def.extra.dimensions;
        let is_crossing = match prox.prep.family() {
            Prep::Behind | Prep::Beyond => true,
            Prep::On => size.is_some_and(|[_, height, _]| height >= TOO_HIGH_TO_CROSS),
            _ => false,
        };
        is_crossing && self.barred_side(prox.parent).is_some()
    }

    fn barriers_in(&self, field: Id, cell: Cell) -> Vec<Id> {
        // Only builders raise walls, so the many cells that they left bare cost one look-up.
        let Some(room) = self.cell(field, cell) else {
            return Vec::new();
        };
        if !self.definition.blocks.contains_key(&self[room].key) {
            return Vec::new();
        }
        let mut standing = self.descend(room, |id| {
            self[id].def.fixed || !self[id].children().is_empty()
        });
        standing.retain(|&id| is_barrier(&self[id].def));
        standing
    }
}
