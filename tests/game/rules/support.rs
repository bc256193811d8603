//! Small worlds, and ways to play in them.

use std::sync::Arc;

use earshot::transcript::Table;
use earshot::world::definition::Definition;

use crate::{compile, reads, seated};

/// A corner with a table, two stools and a desk, and a wall across the room.
pub const FURNISHED: &str = r#"
    details: [(id: "corner", name: "corner"), (id: "wall", name: "wall")],
    things: [
        (id: "table", like: "table", place: Near("corner")),
        (id: "oak", like: "stool", name: "oak stool", place: At("table")),
        (id: "elm", like: "stool", name: "elm stool", place: At("table")),
        (id: "desk", like: "desk", place: Near("corner")),
    ],"#;

/// Ann, Bob and Cai in a hall with these fields. A yard lies to the north, by an exit with those.
pub fn hall_with_exit(hall: &str, exit: &str) -> Table {
    let world = compile(&format!(
        r#"(name: "Rules", start: "hall",
            rooms: [
                (id: "hall", name: "hall", description: "Boards.", {hall}),
                (id: "yard", name: "yard", description: "Cobbles.", outdoors: true),
            ],
            exits: [(name: "gate", from: (room: "hall", direction: "north"), to: (room: "yard", direction: "south"), {exit})])"#
    ));
    seated(&world, &["Ann", "Bob", "Cai"])
}

/// A world with a stat of every kind. `edits` replace pieces of its file.
pub fn gaming_house(edits: &[(&str, &str)]) -> Arc<Definition> {
    let mut ron = r#"(name: "Rules", start: "hall",
        sheet: (points: 3, settles: 600, pickpocket: ("wits+20", "nerve")),
        stats: [
            (id: "wits", range: (0, 5), start: 1, seen_by: Everyone, set_by: Points, help: "For noticing."),
            (id: "nerve", range: (0, 5), start: 1, set_by: Points),
            (id: "archery", range: (0, 9), start: 4, seen_by: Everyone, set_by: Owner, dice: Pool("d10>=8")),
            (id: "luck", range: (0, 100), start: 55, seen_by: Everyone, dice: Under("d100")),
            (id: "doom", range: (0, 9), seen_by: Staff, dice: Never),
        ],
        rooms: [(id: "hall", name: "hall", description: "Boards.",
            details: [(id: "wall", name: "wall")],
            things: [
                (id: "mask", like: "mask"), (id: "ring", name: "gold ring", bulk: 0.01, mass: 0.01, length: 2),
                (id: "bag", name: "bag", mass: 0.1, container: (mouth: 20, capacity: 5, lid: Open), wear: [(layer: Accessory, on: [LeftWrist])]),
                (id: "riddle", name: "riddle", reactions: [
                    (on: Verb("solve"), when: [Of("actor", Roll("d2+wits", 5))], then: [Tell("Solved.")], otherwise: "Stumped."),
                    (on: Verb("study"), when: [Not(Of("actor", Stat("wits", 4)))], then: [As("actor", [Adjust("wits", 3)])], otherwise: "No more."),
                ]),
            ],
            creatures: [(id: "ogre", name: "ogre", stats: {"wits": 5}, consent: {"": Accept})],
        )])"#
        .to_owned();
    for (old, new) in edits {
        assert!(ron.contains(old), "there is no {old}");
        ron = ron.replace(old, new);
    }
    compile(&ron)
}

/// Ann, Bob and Cai in the [`gaming_house`].
pub fn gaming_table(edits: &[(&str, &str)]) -> Table {
    seated(&gaming_house(edits), &["Ann", "Bob", "Cai"])
}

pub fn hall(fields: &str) -> Table {
    hall_with_exit(fields, "")
}

/// A hall with these things in it.
pub fn hall_of(things: &str) -> Table {
    hall(&format!(
        r#"details: [(id: "wall", name: "wall")], things: [{things}]"#
    ))
}

/// Types the commands, and lets each run its course.
pub fn does(table: &mut Table, name: &str, commands: &[&str]) {
    for command in commands {
        table.type_line(name, command);
        table.wait(10_000);
    }
}

/// What someone is told in answer to their own command.
pub fn answer(table: &mut Table, name: &str, command: &str) -> String {
    reads(table, name, name, &[command])
}

/// What Bob reads when Ann types this.
pub fn bob_reads(table: &mut Table, command: &str) -> String {
    reads(table, "Bob", "Ann", &[command])
}

/// How many of twenty words Bob makes out, when Ann begins them so. Each is a decibel above silence.
pub fn words_heard(table: &mut Table, opening: &str) -> usize {
    let command = format!("{opening} {}", ["plum"; 20].join(" "));
    bob_reads(table, &command).matches("plum").count()
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in {text:?}");
}

#[track_caller]
pub fn assert_lacks(text: &str, part: &str) {
    assert!(
        !text.is_empty() && !text.contains(part),
        "{part:?} in {text:?}"
    );
}

/// A dark hall with a lantern in it, which is not yet lit.
pub const LAMPLIT: &str =
    r#"context: {"light": "dark"}, things: [(id: "lantern", like: "lantern")]"#;

/// The last of one GMCP package that someone has been sent since anything was read.
pub fn latest_data(table: &mut Table, name: &str, package: &str) -> Option<serde_json::Value> {
    let (_, sent) = table
        .read()
        .into_iter()
        .find(|(reader, _)| reader == name)?;
    let json = sent
        .lines()
        .rev()
        .find_map(|line| line.strip_prefix(package))?;
    Some(serde_json::from_str(json).unwrap())
}
