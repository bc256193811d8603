//! Steps across a field, and routes to its landmarks.

use std::collections::VecDeque;

use pathfinding::prelude::astar;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::grammar::COMPASS;
use crate::world::definition::{Cell, Obstacle};
use crate::world::{Id, Millis, World};

/// A route is found this many cells ahead at a time, and the search for each leg gives up after so many cells.
const LEG_CELLS: i64 = 48;
const MOST_SEARCHED: usize = 4000;
/// A landmark that can be reached from fewer cells than this is known to be shut off from all the others.
const LARGEST_ISLAND: usize = 1000;
/// What was found is forgotten after this long, since a barrier may have gone, or when there is this much of it.
const MEMORY_MS: Millis = 600_000;
const MOST_REMEMBERED: usize = 4096;

/// Why a step across a field cannot be taken.
#[derive(Debug, Clone, Copy)]
pub enum StepError<'w> {
    Ground(Obstacle<'w>),
    DeepWater,
    DryLand,
    /// This wall stands across the way.
    Barrier(Id),
}

/// Where a search is for: the field, the landmark's cell, and whether the traveller floats.
type Destination = (Id, Cell, bool);

/// What searches have found, so that asking again costs nothing.
#[derive(Default)]
pub struct RouteMemory {
    legs: FxHashMap<(Destination, Cell), Option<Vec<Cell>>>,
    /// For each destination, all the cells that lead to it, if they are few.
    islands: FxHashMap<Destination, Option<FxHashSet<Cell>>>,
    since: Millis,
}

impl World {
    /// The cell that one step leads to.
    pub(crate) fn step_across(
        &self,
        field: Id,
        from: Cell,
        step: Cell,
        floats: bool,
    ) -> Result<Cell, StepError<'_>> {
        let cell = self
            .field(field)
            .step(from, step)
            .map_err(StepError::Ground)?;
        self.check_water(Some((field, from)), (field, cell), floats)?;
        match self.barrier_between(field, from, cell) {
            Some(wall) => Err(StepError::Barrier(wall)),
            None => Ok(cell),
        }
    }

    /// Keeps walkers out of the water, and boats within a step of it.
    pub(crate) fn check_water(
        &self,
        from: Option<(Id, Cell)>,
        to: (Id, Cell),
        floats: bool,
    ) -> Result<(), StepError<'_>> {
        let is_water =
            |(field, cell): (Id, Cell)| self.field(field).ground(cell[0], cell[1]).terrain.water;
        // Someone who has been left in the water must be able to get out.
        if is_water(to) == floats || from.is_some_and(is_water) {
            Ok(())
        } else if floats {
            Err(StepError::DryLand)
        } else {
            Err(StepError::DeepWater)
        }
    }

    /// The steps of the next leg, last first. It is empty at the landmark, or as near to it as anyone can get.
    pub fn route(
        &self,
        memory: &mut RouteMemory,
        traveller: Id,
        landmark: Id,
    ) -> Option<Vec<Cell>> {
        let (field, start) = self.cell_of(self[traveller].node())?;
        let (other_field, goal) = self.cell_of(self[landmark].node())?;
        if other_field != field {
            return None;
        }
        if self.now > memory.since + MEMORY_MS || memory.legs.len() >= MOST_REMEMBERED {
            *memory = RouteMemory {
                since: self.now,
                ..RouteMemory::default()
            };
        }
        let destination = (field, goal, self[traveller].def.extra.floats);
        let island = memory
            .islands
            .entry(destination)
            .or_insert_with(|| self.island(destination));
        if self.is_usual_ground(start, destination)
            && island.as_ref().is_some_and(|cells| !cells.contains(&start))
        {
            return None;
        }
        memory
            .legs
            .entry((destination, start))
            .or_insert_with(|| self.search_leg(start, destination))
            .clone()
    }

    fn level_steps(
        &self,
        from: Cell,
        (field, _, floats): Destination,
    ) -> impl Iterator<Item = Cell> {
        let level = COMPASS.into_iter().filter(|direction| direction.is_level());
        level
            .filter_map(move |direction| self.step_across(field, from, direction.step, floats).ok())
    }

    /// Whether a journey ends in this cell: at the goal, or beside one that cannot be entered.
    fn is_journeys_end(&self, cell: Cell, (field, goal, floats): Destination) -> bool {
        let step = [
            goal[0].saturating_sub(cell[0]),
            goal[1].saturating_sub(cell[1]),
            0,
        ];
        match step[0].unsigned_abs().max(step[1].unsigned_abs()) {
            0 => true,
            1 => self.step_across(field, cell, step, floats).is_err(),
            _ => false,
        }
    }

    fn search_leg(&self, start: Cell, destination: Destination) -> Option<Vec<Cell>> {
        let goal = destination.1;
        let mut searched = 0;
        let successors = |&cell: &Cell| {
            searched += 1;
            let most = if searched <= MOST_SEARCHED {
                COMPASS.len()
            } else {
                0
            };
            self.level_steps(cell, destination)
                .take(most)
                .map(move |next| (next, walking_cost(cell, next)))
        };
        let is_end = |&cell: &Cell| {
            let gained = walking_cost(start, goal) - walking_cost(cell, goal);
            gained >= 10 * LEG_CELLS || self.is_journeys_end(cell, destination)
        };
        let (cells, _) = astar(&start, successors, |&cell| walking_cost(cell, goal), is_end)?;
        let step = |pair: &[Cell]| [pair[1][0] - pair[0][0], pair[1][1] - pair[0][1], 0];
        Some(cells.windows(2).rev().map(step).collect())
    }

    /// Whether a traveller could be in a cell without having been stranded there.
    fn is_usual_ground(&self, cell: Cell, (field, _, floats): Destination) -> bool {
        let ground = self.field(field).ground(cell[0], cell[1]);
        self.field(field).contains(cell)
            && ground.height == cell[2]
            && (floats || !ground.terrain.water)
    }

    /// Searches outwards from the goal, over the ground. `None` if it does not soon run out of cells.
    fn island(&self, destination: Destination) -> Option<FxHashSet<Cell>> {
        let (field, goal, floats) = destination;
        let ground = self.field(field);
        let around = |cell: Cell| {
            let level = COMPASS.into_iter().filter(|direction| direction.is_level());
            level.map(move |direction| {
                let east = cell[0] + direction.step[0];
                let north = cell[1] + direction.step[1];
                (
                    [east, north, ground.ground(east, north).height],
                    direction.step.map(|part| -part),
                )
            })
        };
        let mut waiting: VecDeque<Cell> = around(goal).map(|(cell, _)| cell).collect();
        waiting.retain(|&cell| {
            self.is_usual_ground(cell, destination) && self.is_journeys_end(cell, destination)
        });
        waiting.push_back(goal);
        let mut found: FxHashSet<Cell> = waiting.iter().copied().collect();
        while let Some(cell) = waiting.pop_front() {
            if found.len() > LARGEST_ISLAND {
                return None;
            }
            for (from, step) in around(cell) {
                if !found.contains(&from)
                    && self.is_usual_ground(from, destination)
                    && self.step_across(field, from, step, floats).is_ok()
                {
                    found.insert(from);
                    waiting.push_back(from);
                }
            }
        }
        Some(found)
    }
}

/// Ten for a straight step, and fourteen for a diagonal one.
fn walking_cost(a: Cell, b: Cell) -> i64 {
    let east = i64::from(a[0].abs_diff(b[0]));
    let north = i64::from(a[1].abs_diff(b[1]));
    10 * east.max(north) + 4 * east.min(north)
}
