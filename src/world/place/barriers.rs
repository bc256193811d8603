//! The shapes that dimensions make, and the walls that keep walkers out of a cell.

use crate::world::definition::{CELL_METRES, Def};
use crate::world::{Id, World};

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
        } else if is_thin && height >= 150.0 && long >= 300.0 {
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

impl World {
    /// What stands right across a cell, so that nobody can walk into it.
    pub fn barrier_in(&self, room: Id) -> Option<Id> {
        // Only builders raise walls, so the many cells that they left bare cost one look-up.
        if !self.definition.blocks.contains_key(&self[room].key) {
            return None;
        }
        let standing = self.descend(room, |id| {
            self[id].def.fixed || !self[id].children().is_empty()
        });
        standing.into_iter().find(|&id| spans_a_cell(&self[id].def))
    }
}
