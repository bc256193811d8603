//! The worlds of the loads, as RON, and the ways to their places.

/// Ends the description of every room that is played in, so it answers a `look` or a move.
pub const ROOM_MARK: u8 = b'$';
pub const FIELD_CELLS: usize = 100_000;
/// In a town, every so many rooms there is an exit from the room where characters begin.
const ROOMS_PER_GATE: usize = 10;
const TABLES_PER_DETAIL: usize = 10;

pub fn description() -> String {
    format!(
        "A low room with a sanded floor, where the smoke of the fire hangs under the beams. {}",
        ROOM_MARK as char
    )
}

/// Where players are put. Those in one group all hear each other.
#[derive(Clone, Copy)]
pub enum Layout {
    /// So many rooms on a ring, in each of which everyone is nearby.
    Ring(usize),
    /// So many tables in one room, with the din on.
    Tables(usize),
    /// So many places in a field, each far from the rest.
    Scattered(usize),
}

impl Layout {
    pub fn groups(self) -> usize {
        let (Self::Ring(groups) | Self::Tables(groups) | Self::Scattered(groups)) = self;
        groups
    }

    pub fn garbles(self) -> bool {
        matches!(self, Self::Tables(_))
    }

    /// A move, and the group that it leads to.
    pub fn step(self, group: usize, eastward: bool) -> (&'static str, usize) {
        match self {
            Self::Ring(rooms) if eastward => ("east", (group + 1) % rooms),
            Self::Ring(rooms) => ("west", (group + rooms - 1) % rooms),
            // Always onto new ground.
            _ => (if eastward { "east" } else { "north" }, group),
        }
    }

    /// The commands that take a new character to a group.
    pub fn route(self, group: usize) -> Vec<String> {
        match self {
            Self::Ring(_) => route_in("town", group),
            Self::Tables(_) => vec![format!("stand at t{group} table")],
            Self::Scattered(_) => vec![format!("moor{group}")],
        }
    }

    pub fn world(self) -> Vec<Area> {
        match self {
            Self::Ring(rooms) => vec![lobby(), ring("town", rooms)],
            Self::Tables(tables) => vec![ballroom(tables)],
            Self::Scattered(gates) => vec![lobby(), moor(gates)],
        }
    }
}

pub struct Area {
    pub id: String,
    pub ron: String,
}

impl Area {
    pub fn new(id: &str, fields: String) -> Self {
        Self {
            id: id.to_owned(),
            ron: format!("(\n{fields}\n)\n"),
        }
    }
}

/// Entries for a RON list.
pub fn each(count: usize, entry: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| entry(index) + ",\n").collect()
}

pub fn exit(from: &str, direction: &str, to: &str, back: &str) -> String {
    format!(
        r#"(name: "arch", from: (room: "{from}", direction: "{direction}"), to: (room: "{to}", direction: "{back}"))"#
    )
}

fn lobby() -> Area {
    Area::new(
        "lobby",
        r#"start: "hall", rooms: [(id: "hall", name: "lobby")]"#.into(),
    )
}

pub fn ring(id: &str, rooms: usize) -> Area {
    let text = description();
    let room = |n| {
        format!(
            r#"(id: "r{n}", name: "room {n}", description: "{text}", farthest: Nearby, din: 0)"#
        )
    };
    let street = |n| {
        exit(
            &format!("r{n}"),
            "east",
            &format!("r{}", (n + 1) % rooms),
            "west",
        )
    };
    let gate = |n| {
        exit(
            "lobby/hall",
            &format!("{id}{n}"),
            &format!("r{}", n * ROOMS_PER_GATE),
            "out",
        )
    };
    let streets = each(if rooms > 1 { rooms } else { 0 }, street);
    let gates = each(rooms.div_ceil(ROOMS_PER_GATE), gate);
    Area::new(
        id,
        format!("rooms: [{}], exits: [{streets}{gates}]", each(rooms, room)),
    )
}

pub fn route_in(ring: &str, room: usize) -> Vec<String> {
    let steps = std::iter::repeat_n("east".to_owned(), room % ROOMS_PER_GATE);
    [format!("{ring}{}", room / ROOMS_PER_GATE)]
        .into_iter()
        .chain(steps)
        .collect()
}

/// Entries for a room's `details` and `things`.
pub fn bays_and_tables(tables: usize) -> (String, String) {
    let bay = |n| format!(r#"(id: "b{n}", name: "b{n} bay")"#);
    let table = |n| {
        format!(
            r#"(id: "t{n}", like: "table", name: "t{n} table", place: In("b{}"))"#,
            n / TABLES_PER_DETAIL
        )
    };
    (
        each(tables.div_ceil(TABLES_PER_DETAIL), bay),
        each(tables, table),
    )
}

fn ballroom(tables: usize) -> Area {
    let (text, (bays, tables)) = (description(), bays_and_tables(tables));
    let room = format!(
        r#"id: "hall", name: "ballroom", description: "{text}", details: [{bays}], things: [{tables}]"#
    );
    Area::new("ball", format!(r#"start: "hall", rooms: [({room})]"#))
}

fn moor(gates: usize) -> Area {
    let (text, side) = (description(), gates.isqrt() + 1);
    let gate = |n| {
        let [east, north] = [n % side, n / side].map(|at| at * (FIELD_CELLS / side));
        let to = format!(r#"(room: "moor", cell: ({east}, {north}, 0), direction: "in")"#);
        format!(r#"(name: "gate", from: (room: "lobby/hall", direction: "moor{n}"), to: {to})"#)
    };
    let heath = format!(
        r#"(id: "heath", name: "open heath", description: "{text}", variations: ["A grouse flies up.", "Sedge nods."])"#
    );
    let field = format!(
        r#"(id: "moor", name: "moor", cells: ({FIELD_CELLS}, {FIELD_CELLS}, 1), terrains: [{heath}])"#
    );
    Area::new(
        "moor",
        format!("fields: [{field}], exits: [{}]", each(gates, gate)),
    )
}
