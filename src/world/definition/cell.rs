//! The room that each cell of a field is.

use super::{CELL_METRES, Cell, Def, FieldDef, Ground, Key, Kind, NodeDef, Terrain};
use crate::english::Noun;
use crate::grammar::Prep;

impl FieldDef {
    /// The room that a cell is, before anything is authored in it.
    pub fn cell_def(&self, field: &Key, cell: Cell) -> Def {
        let Ground {
            terrain, height, ..
        } = self.ground(cell[0], cell[1]);
        let (name, prep) = match cell[2].cmp(&height) {
            std::cmp::Ordering::Equal => (terrain.name.clone(), terrain.prep.unwrap_or(Prep::On)),
            std::cmp::Ordering::Greater => (terrain.name.clone(), Prep::Above),
            std::cmp::Ordering::Less => (format!("depths of the {}", terrain.name), Prep::In),
        };
        let description = match self.variation(terrain, cell) {
            Some(variation) => format!("{} {variation}", terrain.description),
            None => terrain.description.clone(),
        };
        let node = NodeDef {
            volume: CELL_METRES.powi(3),
            outdoors: true,
            prep,
            cell: Some(cell),
            ..NodeDef::within(Some(field.clone()))
        };
        let mut def = Def::of_node(Kind::Room, Noun::new(&name), node);
        def.description = description.trim().into();
        def.nature_mut().ambient = terrain.ambient.unwrap_or(1.0);
        def
    }

    /// Cells that share a side draw from different halves of the list, so they never read alike.
    fn variation<'a>(&self, terrain: &'a Terrain, [east, north, up]: Cell) -> Option<&'a String> {
        let half = ((east ^ north ^ up) & 1) as usize;
        let choices: Vec<&String> = terrain.variations.iter().skip(half).step_by(2).collect();
        let place = (east as u64) << 32 ^ north as u64 ^ (up as u64) << 56;
        // SplitMix64's finaliser: a cell must read the same in every release, which no library's hash promises.
        let mut mixed = place ^ self.seed.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        mixed = (mixed ^ mixed >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        choices
            .get(((mixed ^ mixed >> 31) % choices.len().max(1) as u64) as usize)
            .copied()
    }
}
