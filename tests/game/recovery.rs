//! Panics, restarts, edited world files, and what costs nothing.

use earshot::game::{Record, Role};
use earshot::transcript::Table;
use earshot::world::{Limits, Timers, World};

use crate::{HOUSE, edited_house, reads, seated};

const TABLE: &str = "(id: \"table\", name: \"long table\", bulk: 300, fixed: true, surface: true, place: Near(\"corner\")),";
const ROCK: &str = "(id: \"rock\", name: \"grey rock\", place: Under(\"sofa\")),";

fn ann(table: &mut Table, commands: &[&str]) -> String {
    reads(table, "Ann", "Ann", commands)
}

/// Runs a check after a reload, and again after a restart with the same edited files.
fn after_edits(setup: &[&str], edits: &[(&str, &str)], check: impl Fn(&mut Table)) {
    for change in [Table::reload, Table::restart_with] {
        let mut table = seated(&HOUSE, &["Ann"]);
        ann(&mut table, setup);
        change(&mut table, edited_house(edits));
        check(&mut table);
        table.restart();
        check(&mut table);
    }
}

#[test]
fn whoever_loses_their_parent_moves_to_the_nearest_ancestor() {
    let edits = [
        (TABLE, ""),
        ("At(\"table\")", "Near(\"wall\")"),
        ("On(\"table\")", "On(\"desk\")"),
    ];
    after_edits(&["sit at table"], &edits, |table| {
        assert_eq!(
            ann(table, &["where me"]),
            "You are sitting near the far corner in the hall."
        );
        assert!(ann(table, &["where plate"]).contains("on the writing desk"));
    });
}

#[test]
fn what_was_carried_off_is_neither_doubled_nor_lost() {
    after_edits(
        &["get rock", "east"],
        &[("Under(\"sofa\")", "On(\"desk\")")],
        |table| {
            assert_eq!(ann(table, &["inventory"]), "You are holding a grey rock.");
            assert!(!ann(table, &["west", "look desk"]).contains("rock"));
            ann(table, &["east"]);
        },
    );
    after_edits(&["get rock"], &[(ROCK, "")], |table| {
        assert_eq!(ann(table, &["inventory"]), "You are holding a grey rock.")
    });
}

#[test]
fn whoever_loses_their_room_comes_to_the_start_with_their_things() {
    after_edits(
        &["east", "wear shirt"],
        &[("\"closet\"", "\"lobby\"")],
        |table| {
            assert_eq!(
                ann(table, &["where me"]),
                "You are standing in the middle of the hall."
            );
            assert!(ann(table, &["inventory"]).contains("wearing a linen shirt"));
        },
    );
}

#[test]
fn a_thing_that_returns_to_the_files_comes_back_as_it_was_left() {
    let mut table = seated(&HOUSE, &["Ann"]);
    ann(&mut table, &["put rock on desk"]);
    table.reload(edited_house(&[(ROCK, "")]));
    assert!(!ann(&mut table, &["look desk"]).contains("rock"));
    table.restart_with(HOUSE.clone());
    assert!(ann(&mut table, &["where rock"]).contains("on the writing desk"));
}

#[test]
fn the_records_of_the_first_release_open_whole() {
    let (records, archived) = crate::first_release();
    let mut table = Table::from_records(HOUSE.clone(), records);
    table.archive.save(&archived);
    table.connect("Bob", Role::Admin, Default::default());
    assert!(table.read()[0].1.contains("Ann paged you"));
    table.connect("Ann", Role::Player, Default::default());
    let expected = [
        ("where me", "sitting on the oak stool"),
        ("look me", "reading"),
        ("look me", "Ink on zir cuffs."),
        ("look me", "A gash runs"),
        ("inventory", "In the canvas pack is a mug of ale."),
        ("look candle", "It is lit."),
        ("look trapdoor", "It is open."),
        ("consent", "You avoid any 'hug' from Bob."),
        ("block", "a figure in a fox mask"),
        ("alias", "whisper to"),
        ("set width", "60"),
        ("channel history public", "[public] Ann: Hello."),
    ];
    for (command, text) in expected {
        let reply = ann(&mut table, &[command]);
        assert!(reply.contains(text), "{command}: {reply}");
    }
    assert!(reads(&mut table, "Bob", "Bob", &["reports"]).contains("A test."));
    assert!(
        reads(&mut table, "Bob", "Bob", &["reports 1"])
            .contains("[Cai] A figure in a fox mask arrives")
    );
    assert!(reads(&mut table, "Bob", "Bob", &["inspect house/hall/bell"]).contains("rung = 1"));
    assert!(reads(&mut table, "Bob", "Bob", &["goto yard"]).contains("A bank of fog"));
    assert!(reads(&mut table, "Bob", "Bob", &["goto moor 2 1"]).contains("grey rock"));
}

#[test]
fn an_unreadable_record_is_refused_without_quoting_it() {
    let record = Record {
        key: "/profile/player/ann".into(),
        value: Some("{\"brief\":\"a secret\"}".into()),
    };
    let error = World::new(
        HOUSE.clone(),
        Timers::default(),
        Limits::default(),
        vec![record],
        0,
        0,
    )
    .err()
    .unwrap();
    assert!(
        error.contains("/profile/player/ann") && !error.contains("secret"),
        "{error}"
    );
}

#[test]
fn commands_that_change_nothing_write_nothing() {
    let mut table = seated(&HOUSE, &["Ann", "Bob"]);
    let writes = table.writes;
    ann(
        &mut table,
        &[
            "look",
            "say hello",
            "whisper to bob psst",
            "nod",
            ":waits",
            "who",
            "help",
            "earshot",
            "look bob",
            "xyzzy",
            "get wall",
        ],
    );
    assert_eq!(table.writes, writes);
    ann(&mut table, &["sit at table"]);
    assert_eq!(table.writes, writes + 1);
}

#[test]
fn a_world_without_players_has_no_deadline() {
    let mut table = seated(&HOUSE, &["Ann"]);
    ann(&mut table, &["north", "swing censer", "quit"]);
    table.wait(600_000);
    assert_eq!(table.game.next_deadline(), None);
}

#[test]
fn a_long_walk_leaves_only_the_cells_that_hold_something() {
    let mut table = seated(&HOUSE, &["Ann"]);
    ann(
        &mut table,
        &["get rock", "north", "north", "east", "drop rock"],
    );
    let held = |table: &Table| {
        (
            table.game.world().cells_in_memory(),
            table.game.world().records().len(),
        )
    };
    ann(&mut table, &["north"]);
    let before = held(&table);
    ann(&mut table, &["north"; 500]);
    assert_eq!(held(&table), before);
    table.restart();
    assert!(ann(&mut table, &["south"; 501]).contains("grey rock"));
}
