//! What crosses rooms: heard = source - 20 * (3 + exits) + gains. And the walls along the sides of cells.

use earshot::game::Role;
use earshot::transcript::Table;

use super::support::{answer, assert_has, assert_lacks, bob_reads, does, hall, words_heard};
use crate::{compile, seated};

/// A row of rooms to the east, with Ann in the first and Bob so many exits away. `ring bell` shows the event.
fn row(exits_apart: usize, room: &str, exit: &str, event: &str) -> Table {
    let bell = format!(
        r#"things: [(id: "bell", name: "bell", reactions: [(on: Verb("ring"), then: [Show({event})])])]"#
    );
    let mut rooms = format!(r#"(id: "0", name: "lawn", {room} {bell}),"#);
    let mut exits = String::new();
    for n in 1..=exits_apart {
        rooms += &format!(r#"(id: "{n}", name: "lawn", {room}),"#);
        exits += &format!(
            r#"(name: "gap", from: (room: "{}", direction: "e"), to: (room: "{n}", direction: "w"), {exit}),"#,
            n - 1
        );
    }
    let world = compile(&format!(
        r#"(start: "0", rooms: [{rooms}], exits: [{exits}])"#
    ));
    let mut table = seated(&world, &["Ann"]);
    table.connect("Bob", Role::Builder, Default::default());
    does(&mut table, "Bob", &[&format!("goto {exits_apart}")]);
    table
}

fn carries(exits_apart: usize, room: &str, exit: &str, event: &str) -> bool {
    let event = format!(r#"text: "Bang {{direction}}.", {event}"#);
    let read = bob_reads(&mut row(exits_apart, room, exit, &event), "ring bell");
    assert!(read.is_empty() || read == "Bang to the west.", "{read}");
    !read.is_empty()
}

#[test]
fn each_further_exit_is_one_more_band() {
    let sound = |strength: i32| format!(r#"sense: "sound", strength: {strength}"#);
    for (exits, exit, least) in [
        (1, "", 80),
        (2, "", 100),
        (5, "", 160),
        (2, "door: Closed", 160),                 // 100 + 2 * 30
        (3, r#"when_open: {"sound": 0.5}"#, 150), // 120 + 3 * 10
    ] {
        assert!(carries(exits, "", exit, &sound(least)), "{exits} {exit}");
        assert!(
            !carries(exits, "", exit, &sound(least - 1)),
            "{exits} {exit}"
        );
    }
}

#[test]
fn only_what_glows_or_overwhelms_is_seen_from_lawn_to_lawn() {
    let outdoors = "outdoors: true,";
    let flash = "strength: 100, glows: true";
    assert!(carries(2, outdoors, "", flash));
    assert!(carries(2, outdoors, "", "notice: Overwhelming"));
    assert!(!carries(3, outdoors, "", flash));
    assert!(!carries(1, outdoors, "", "strength: 159"));
    assert!(!carries(1, "", "", flash));
    assert!(!carries(
        1,
        outdoors,
        "door: Closed",
        "notice: Overwhelming"
    ));
    assert!(!carries(1, outdoors, r#"when_open: {"sight": 0}"#, flash));
    assert!(!carries(
        2,
        r#"outdoors: true, context: {"air": "foggy"},"#,
        "",
        flash
    ));
}

#[test]
fn an_event_goes_on_to_a_thousand_rooms_and_no_more() {
    let reaches = |exits: usize| {
        let rooms: String = (1..=exits)
            .map(|n| format!(r#"(id: "{n}", name: "cave"),"#))
            .collect();
        let ways: String = (0..exits)
            .map(|n| format!(r#"(name: "gap", from: (room: "{n}", direction: "e"), to: (room: "{}", direction: "w")),"#, n + 1))
            .collect();
        let world = compile(&format!(
            r#"(start: "0", senses: [(id: "dread", falloff: 0, through_open: 1)], exits: [{ways}], rooms: [{rooms}
                (id: "0", name: "cave", reactions: [(on: Verb("invoke"), then: [Show(text: "Dread.", sense: "dread")])])])"#
        ));
        let mut table = seated(&world, &["Ann"]);
        table.connect("Bob", Role::Builder, Default::default());
        does(&mut table, "Bob", &[&format!("goto {exits}")]);
        bob_reads(&mut table, "invoke") == "Dread."
    };
    assert!(reaches(1000));
    assert!(!reaches(1001));
}

#[test]
fn what_fills_a_room_gets_into_a_wardrobe_as_its_door_allows() {
    let fields = r#"things: [(id: "press", name: "press", bulk: 2000, fixed: true, inside: (door: Open))],
        reactions: [(on: Verb("invoke"), then: [Show(text: "Flash.", scope: Room, glows: true),
            Show(text: "Shudder.", sense: "vibration", scope: Room)])],"#;
    let mut table = hall(fields);
    does(&mut table, "Bob", &["enter press"]);
    assert_eq!(bob_reads(&mut table, "invoke"), "Flash.\nShudder.");
    does(&mut table, "Bob", &["close door"]);
    assert_eq!(bob_reads(&mut table, "invoke"), "Shudder.");
}

#[test]
fn a_room_damps_or_amplifies_what_is_in_it_and_what_crosses_its_walls() {
    // A whisper to someone nearby is 30 - 20.
    for (room, expected) in [
        ("", 10),
        ("sound_within: 1.5,", 16),
        ("sound_within: 0.7,", 5),
    ] {
        assert_eq!(words_heard(&mut hall(room), "whisper"), expected, "{room}");
    }
    // A shout next door is 90 - 80.
    for (room, expected) in [
        ("sound_out: 1.5,", 16),
        ("sound_in: 0.7,", 5),
        ("sound_within: 4,", 10),
    ] {
        assert_eq!(
            words_heard(&mut row(1, room, "", r#"text: "Ting.""#), "shout"),
            expected,
            "{room}"
        );
    }
}

#[test]
fn only_the_named_kind_of_sound_is_absorbed() {
    let music = r#"sons: 16, timbre: "music""#; // 80 - 80
    assert!(carries(1, "", r#"absorbs: {"voice": 0}"#, music));
    assert!(!carries(1, "", r#"absorbs: {"music": 0.9}"#, music));
    assert_eq!(
        words_heard(&mut hall(r#"absorbs: {"voice": 0.7},"#), "whisper"),
        5
    );
    assert_eq!(
        words_heard(&mut hall(r#"absorbs: {"music": 0},"#), "whisper"),
        10
    );
}

#[test]
fn fifty_silent_beasts_make_fifty_decibels() {
    let herd = |count: usize| {
        let beasts: String = (0..count)
            .map(|n| format!(r#"(id: "{n}", name: "bison"),"#))
            .collect();
        hall(&format!("creatures: [{beasts}],"))
    };
    // With three players. A loud whisper to someone nearby is 40 - 20, less the noise above 40.
    assert_eq!(words_heard(&mut herd(47), "loudly whisper"), 10);
    assert_eq!(words_heard(&mut herd(17), "loudly whisper"), 20);
}

#[test]
fn a_look_tells_of_noise_only_when_a_table_would_lose_words() {
    assert_lacks(&answer(&mut hall("ambient: 4,"), "Ann", "look"), "noisy"); // 60
    assert_has(&answer(&mut hall("ambient: 4.3,"), "Ann", "look"), "noisy"); // 61
}

/// Whether Ann can take one step from a cell, where these cells have these walls.
fn can_step(walls: &[(&str, &str)], from: &str, step: &str) -> bool {
    let places: String = walls
        .iter()
        .map(|(cell, wall)| {
            format!(
                r#"(cell: ({cell}, 0), things: [(id: "wall", name: "wall", fixed: true, {wall})]),"#
            )
        })
        .collect();
    let world = compile(&format!(
        r#"(start: "hut", rooms: [(id: "hut", name: "hut")], fields: [(id: "moor", name: "moor", cells: (9, 9, 1), places: [{places}])])"#
    ));
    let mut table = Table::new(world, 1);
    table.connect("Ann", Role::Builder, Default::default());
    does(&mut table, "Ann", &[&format!("goto moor {from}")]);
    let read = answer(&mut table, "Ann", step);
    assert_ne!(
        read.contains("blocks the way"),
        read.starts_with("Moor"),
        "{read}"
    );
    read.starts_with("Moor")
}

#[test]
fn a_barrier_blocks_only_the_steps_across_its_side() {
    let one = [("4, 4", "side: North")];
    for (from, step, is_free) in [
        ("4 4", "north", false),
        ("4 5", "south", false),
        ("4 3", "north", true),
        ("4 4", "east", true),
        ("3 4", "east", true),
        ("4 4", "northeast", true),
    ] {
        assert_eq!(can_step(&one, from, step), is_free, "{from} {step}");
    }
    let two = [("4, 4", "side: North"), ("5, 5", "side: South")];
    assert!(!can_step(&two, "4 4", "northeast"));
    assert!(!can_step(&two, "4 5", "southeast"));
}

#[test]
fn a_barrier_with_no_side_runs_as_its_dimensions_or_its_neighbours_do() {
    let wide = "dimensions: (7000, 300, 6)";
    assert!(!can_step(&[("4, 4", wide)], "4 4", "north"));
    assert!(!can_step(
        &[("4, 4", "dimensions: (6, 300, 7000)")],
        "4 4",
        "east"
    ));
    let column = [("4, 4", wide), ("4, 5", wide)];
    assert!(!can_step(&column, "4 4", "east"));
    assert!(can_step(&column, "4 4", "north"));
}
