//! Roomless country, and the lie of its land.

use serde::Deserialize;

use super::Key;
use crate::grammar::Prep;

/// East, north and up, from zero.
pub type Cell = [i32; 3];

pub const CELL_METRES: f32 = 30.0;

/// One of the four sides of a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum CellSide {
    North,
    East,
    South,
    West,
}

impl CellSide {
    pub fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }

    pub fn opposite(self) -> Self {
        [Self::South, Self::West, Self::North, Self::East][self as usize]
    }

    /// The cell on the other side of it.
    pub fn beyond(self, [east, north, up]: Cell) -> Cell {
        match self {
            Self::North => [east, north + 1, up],
            Self::East => [east + 1, north, up],
            Self::South => [east, north - 1, up],
            Self::West => [east - 1, north, up],
        }
    }
}

/// Roomless country: a grid of cells, each of which is a room while anything is in it.
#[derive(Debug, Clone, PartialEq)]
pub struct FieldDef {
    /// Its size.
    pub cells: Cell,
    /// Decides which variation each cell shows.
    pub seed: u64,
    /// The first is the generic one. A field that names none has one made of its own name and description.
    pub terrains: Vec<Terrain>,
    /// Where they overlap, the later wins.
    pub regions: Vec<Region>,
}

/// A kind of ground.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Terrain {
    /// What regions call it.
    pub id: String,
    /// The id that it had before.
    pub was: Option<String>,
    /// Without an article: "open moor".
    pub name: String,
    /// The word for being there (`On`).
    pub prep: Option<Prep>,
    /// What `look` shows in each of its cells.
    pub description: String,
    /// Sentences of which each cell shows one, always the same.
    pub variations: Vec<String>,
    /// Its letter on maps.
    pub symbol: Option<char>,
    /// If nobody can walk into it, the refusal.
    pub impassable: Option<String>,
    /// Only a vehicle that floats goes on it.
    pub water: bool,
    /// Sons (1).
    pub ambient: Option<f32>,
}

/// A part of a field with its own terrain or height.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Region {
    /// The cells that it covers.
    pub shape: Shape,
    /// Not needed with a `Map`, whose letters name the terrain.
    #[serde(default)]
    pub terrain: Option<String>,
    /// The level of the ground, in cells. Below it is solid, and above it is air.
    #[serde(default)]
    pub height: Option<i32>,
    /// How many cells one can go down from the ground, as in a lake.
    #[serde(default)]
    pub depth: i32,
}

/// An outline on a field's map.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub enum Shape {
    /// Two opposite corners, both included.
    Box((i32, i32), (i32, i32)),
    /// A centre and a radius.
    Circle((i32, i32), f32),
    /// The north-west corner, and rows of terrain symbols from north to south. A space changes nothing.
    Map((i32, i32), Vec<String>),
}

/// What lies at one place on the map.
#[derive(Debug, Clone, Copy)]
pub struct Ground<'a> {
    /// What kind of ground it is.
    pub terrain: &'a Terrain,
    /// Its level, in cells.
    pub height: i32,
    /// How many cells one can go down from there.
    pub depth: i32,
}

/// Why a step cannot be taken.
#[derive(Debug, Clone, Copy)]
pub enum Obstacle<'a> {
    /// The end of the field, the sky or solid ground.
    Boundary,
    Steep,
    Terrain(&'a str),
}

impl FieldDef {
    pub fn contains(&self, cell: Cell) -> bool {
        cell.iter()
            .zip(self.cells)
            .all(|(&at, size)| (0..size).contains(&at))
    }

    pub fn ground(&self, east: i32, north: i32) -> Ground<'_> {
        let mut ground = Ground {
            terrain: &self.terrains[0],
            height: 0,
            depth: 0,
        };
        for region in &self.regions {
            let named = || {
                self.terrains
                    .iter()
                    .find(|terrain| Some(&terrain.id) == region.terrain.as_ref())
            };
            let (inside, terrain) = match &region.shape {
                Shape::Box(a, b) => {
                    let between = |at, a: i32, b: i32| (a.min(b)..=a.max(b)).contains(&at);
                    (between(east, a.0, b.0) && between(north, a.1, b.1), named())
                }
                Shape::Circle(centre, radius) => {
                    let apart = |at: i32, from: i32| f64::from(at) - f64::from(from);
                    (
                        apart(east, centre.0).hypot(apart(north, centre.1)) <= f64::from(*radius),
                        named(),
                    )
                }
                Shape::Map(corner, rows) => {
                    let index =
                        |from: i32, to: i32| usize::try_from(i64::from(to) - i64::from(from)).ok();
                    let row = index(north, corner.1).and_then(|row| rows.get(row));
                    let symbol = row.and_then(|row| row.chars().nth(index(corner.0, east)?));
                    let terrain = self
                        .terrains
                        .iter()
                        .find(|terrain| symbol.is_some() && terrain.symbol == symbol);
                    (terrain.is_some(), terrain)
                }
            };
            if inside {
                ground = Ground {
                    terrain: terrain.unwrap_or(ground.terrain),
                    height: region.height.unwrap_or(ground.height),
                    depth: region.depth,
                };
            }
        }
        ground
    }

    /// Where one step leads from a cell: along the ground, up or down a slope of one cell, or through deep water.
    pub fn step(&self, from: Cell, [east, north, up]: Cell) -> Result<Cell, Obstacle<'_>> {
        let east = from[0] + east;
        let north = from[1] + north;
        let Ground {
            terrain,
            height,
            depth,
        } = self.ground(east, north);
        let submerged = from[2] < self.ground(from[0], from[1]).height;
        let level = if up != 0 || (submerged && from[2] >= height - depth) {
            (from[2] + up).min(height + up.max(0))
        } else {
            height
        };
        if !self.contains([east, north, level]) {
            Err(Obstacle::Boundary)
        } else if let Some(refusal) = &terrain.impassable {
            Err(Obstacle::Terrain(refusal))
        } else if !(height - depth..=height).contains(&level) {
            Err(Obstacle::Boundary)
        } else if up == 0 && (level - from[2]).abs() > 1 {
            Err(Obstacle::Steep)
        } else {
            Ok([east, north, level])
        }
    }
}

pub fn cell_key(field: &str, [east, north, up]: Cell) -> Key {
    format!("{field}@{east},{north},{up}").into()
}

/// The field and the cell that a key names, if it names a cell or anything in one.
pub fn parse_cell_key(key: &str) -> Option<(&str, Cell)> {
    let (field, rest) = key.split_once('@').filter(|(field, _)| !field.is_empty())?;
    let mut numbers = rest
        .split('/')
        .next()?
        .split(',')
        .map(|number| number.parse().ok());
    Some((
        field,
        [numbers.next()??, numbers.next()??, numbers.next()??],
    ))
}
