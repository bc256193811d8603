//! Sets rooms out on a grid, so that exits are short, seldom cross, and have north up wherever they allow it.
//!
//! Rooms are first laid down by walking the exits, which is exact for a world that fits a grid.
//! Most do not, so they are then shaken down by simulated annealing.

use std::cmp::Reverse;
use std::collections::VecDeque;

use rustc_hash::FxHashMap;

/// East and north.
pub type Square = [i32; 2];

/// East, north and up. It is all zeros for a direction such as "in".
pub type Step = [i32; 3];

/// A room, the room that it leads to, and the step there.
pub type GridWay = (usize, usize, Step);

const TRIES_PER_WAY: usize = 4000;
/// A try compares the ways of a room with all the others, so a larger map gets fewer.
const MOST_LOOKS: usize = 100_000_000;
const FIRST_HEAT: f32 = 3.0;

/// What these cost, where a square of length costs 2.
const CROSSING: i32 = 5;
const STRAY: i32 = 5;

/// Rooms on squares, as they are being arranged.
#[derive(Clone)]
struct Grid<'w> {
    ways: &'w [GridWay],
    squares: Vec<Square>,
    rooms: FxHashMap<Square, usize>,
}

pub fn arrange(rooms: usize, ways: &[GridWay]) -> Vec<Square> {
    let walked = Grid::walked(rooms, ways);
    let shaken = walked.clone().shaken();
    std::cmp::min_by_key(walked, shaken, |grid| grid.strain(|_| true)).squares
}

impl<'w> Grid<'w> {
    fn walked(rooms: usize, ways: &'w [GridWay]) -> Self {
        let mut onward = vec![Vec::new(); rooms];
        for &(from, to, [east, north, up]) in ways {
            onward[from].push((to, [east, north + up]));
            onward[to].push((from, [-east, -north - up]));
        }
        let mut busiest_first: Vec<usize> = (0..rooms).collect();
        busiest_first.sort_by_key(|&room| Reverse(onward[room].len()));
        let mut grid = Self {
            ways,
            squares: vec![[0; 2]; rooms],
            rooms: FxHashMap::default(),
        };
        let mut is_placed = vec![false; rooms];
        for first in busiest_first {
            let mut waiting = VecDeque::from([(first, [0; 2])]);
            while let Some((room, wanted)) = waiting.pop_front() {
                if !std::mem::replace(&mut is_placed[room], true) {
                    let square = grid.nearest_free(wanted);
                    grid.put(room, square);
                    waiting.extend(
                        onward[room]
                            .iter()
                            .map(|&(next, step)| (next, sum(square, step))),
                    );
                }
            }
        }
        grid
    }

    fn nearest_free(&self, wanted: Square) -> Square {
        let ring = |reach: i32| {
            (-reach..=reach)
                .flat_map(move |at| [[at, reach], [at, -reach], [reach, at], [-reach, at]])
        };
        let mut squares = (0..).flat_map(ring).map(|step| sum(wanted, step));
        squares
            .find(|square| !self.rooms.contains_key(square))
            .expect("the grid has no end")
    }

    fn put(&mut self, room: usize, square: Square) {
        self.squares[room] = square;
        self.rooms.insert(square, room);
    }

    /// How long the ways of some rooms are, how far they stray from their directions, and how many they cross.
    fn strain(&self, counts: impl Fn(usize) -> bool) -> i32 {
        let line = |&(from, to, _): &GridWay| [self.squares[from], self.squares[to]];
        let strain = |way @ &(_, _, [east, north, up]): &GridWay| {
            let [from, to] = line(way);
            let [across, along] = [to[0] - from[0], to[1] - from[1]];
            let strays = match (east, north) {
                (0, 0) => (along.signum() - up).abs() * up.abs(),
                _ => STRAY * ((across.signum() - east).abs() + (along.signum() - north).abs()),
            };
            let crossings = self
                .ways
                .iter()
                .filter(|other| cross([from, to], line(other)))
                .count() as i32;
            2 * across.abs().max(along.abs())
                + across.abs().min(along.abs())
                + strays
                + CROSSING * crossings
        };
        self.ways
            .iter()
            .filter(|(from, to, _)| counts(*from) || counts(*to))
            .map(strain)
            .sum()
    }

    /// Moves a room, and gives its old square to whichever was there.
    fn swap(&mut self, room: usize, square: Square) {
        let left = self.squares[room];
        self.rooms.remove(&left);
        if let Some(&other) = self.rooms.get(&square) {
            self.put(other, left);
        }
        self.put(room, square);
    }

    fn shaken(mut self) -> Self {
        let mut dice = fastrand::Rng::with_seed(0);
        let ways_of = |room: usize| {
            self.ways
                .iter()
                .filter(|way| way.0 == room || way.1 == room)
                .count()
        };
        let looks_per_try =
            self.ways.len() * (0..self.squares.len()).map(ways_of).max().unwrap_or(0);
        let tries = (TRIES_PER_WAY * self.ways.len()).min(MOST_LOOKS / looks_per_try.max(1));
        for tried in 0..tries {
            let (from, to, _) = self.ways[dice.usize(..self.ways.len())];
            let [room, beside] = [(); 2].map(|()| if dice.bool() { from } else { to });
            let left = self.squares[room];
            let square = self.squares[beside].map(|at| at + dice.i32(-1..=1));
            let other = self.rooms.get(&square).copied();
            let is_moved = |each: usize| each == room || Some(each) == other;
            let before = self.strain(is_moved);
            self.swap(room, square);
            let heat = FIRST_HEAT * (1.0 - tried as f32 / tries as f32);
            if dice.f32() > ((before - self.strain(is_moved)) as f32 / heat).exp() {
                self.swap(room, left);
            }
        }
        self
    }
}

fn sum(a: Square, b: Square) -> Square {
    [a[0] + b[0], a[1] + b[1]]
}

/// Whether two lines cross, or one runs through an end of the other.
fn cross(a: [Square; 2], b: [Square; 2]) -> bool {
    let side = |[p, q]: [Square; 2], r: Square| {
        ((q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])).signum()
    };
    let parts = |line, [p, q]: [Square; 2]| side(line, p) * side(line, q) < 0;
    let is_between = |[p, q]: [Square; 2], r: Square| {
        (p[0] - r[0]) * (q[0] - r[0]) + (p[1] - r[1]) * (q[1] - r[1]) < 0
    };
    let meets = |line, ends: [Square; 2]| {
        ends.into_iter()
            .any(|end| is_between(line, end) && side(line, end) == 0)
    };
    (parts(a, b) && parts(b, a)) || meets(a, b) || meets(b, a)
}
