//! Which areas an edit causes to be compiled, and what a builder is told of it.

use std::path::Path;

use earshot::game::Role;
use earshot::transcript::Table;
use earshot::world::Limits;
use earshot::world_files::LoadedWorld;

use super::folder::Folder;

const HUB: &str = r#"(start: "hall", prototypes: [(id: "wand", name: "wand")],
    rooms: [(id: "hall", name: "hall", things: [(id: "bell", name: "bell")])])"#;
const EAST: &str = r#"(rooms: [(id: "lane", name: "lane", things: [(id: "wand", like: "wand",
        reactions: [(on: Verb("wave"), then: [Run("magic.spark"), As("hub/hall/bell", [Destroy])])])])],
    exits: [(name: "arch", from: (room: "hub/hall", direction: "east"), to: (room: "lane", direction: "west"))])"#;
const WEST: &str = r#"(rooms: [(id: "yard", name: "yard")],
    exits: [(name: "arch", from: (room: "hub/hall", direction: "west"), to: (room: "yard", direction: "east"))])"#;
const MAGIC: &str = "return { spark = function() end }";

fn town() -> Folder {
    Folder::with([
        ("hub.ron", HUB),
        ("east.ron", EAST),
        ("west.ron", WEST),
        ("magic.luau", MAGIC),
    ])
}

fn compiled(world: &LoadedWorld) -> Vec<&str> {
    let stems = world.compiled_areas().iter().map(Path::new);
    stems
        .filter_map(|path| path.file_stem()?.to_str())
        .collect()
}

#[test]
fn an_edit_compiles_only_the_areas_that_it_bears_on() {
    let with_shed = WEST
        .replace("rooms: [", r#"rooms: [(id: "shed", name: "shed"), "#)
        .replace("exits: [", r#"exits: [(name: "door", from: (room: "yard", direction: "in"), to: (room: "shed", direction: "out")), "#);
    let cases: [(&str, &str, &[&str]); 8] = [
        (
            "hub.ron",
            &HUB.replace(r#"name: "hall""#, r#"name: "lobby""#),
            &["hub"],
        ),
        ("east.ron", &EAST.replace("wave", "shake"), &["east"]),
        ("west.ron", &with_shed, &["west"]),
        ("west.ron", &WEST.replace("arch", "gate"), &["hub", "west"]),
        (
            "north.ron",
            &WEST.replace("west", "north"),
            &["hub", "north"],
        ),
        (
            "away.ron",
            r#"(rooms: [(id: "isle", name: "isle")])"#,
            &["away"],
        ),
        (
            "magic.luau",
            "return { spark = function() return {} end }",
            &[],
        ),
        (
            "hub.ron",
            &HUB.replace(r#"name: "wand""#, r#"name: "rod""#),
            &["east", "hub", "west"],
        ),
    ];
    for (name, text, expected) in cases {
        let folder = town();
        let loaded = folder.load();
        let changes = [folder.change(name, Some(text))];
        assert_eq!(
            compiled(&loaded.with_changes(&changes).unwrap().0),
            expected
        );
        folder.write(&changes);
        assert_eq!(compiled(&loaded.reread().unwrap()), expected);
    }
}

/// A check that took a closed file for a faulty one would cost only time, so nothing else would show it.
#[test]
fn no_area_of_the_shipped_worlds_is_compiled_again_for_nothing() {
    let mut folders = vec!["world".into()];
    let others = std::fs::read_dir("tests/worlds").unwrap();
    folders.extend(others.map(|entry| entry.unwrap().path()));
    for folder in folders {
        let loaded = LoadedWorld::load(Some(&folder), u64::MAX, Limits::default()).unwrap();
        let again = loaded.reread().unwrap();
        assert_eq!(compiled(&again), [""; 0]);
        assert_eq!(again.definition(), loaded.definition());
    }
}

#[test]
fn what_an_edit_breaks_in_another_file_is_shown_there() {
    let folder = town();
    let loaded = folder.load();
    let no_bell = HUB.replace(r#"id: "bell""#, r#"id: "gong""#);
    for (name, text, message, column) in [
        ("hub.ron", &*no_bell, "unknown id `hub/hall/bell`", 70),
        (
            "magic.luau",
            "return { glow = print }",
            "unknown function `spark`",
            51,
        ),
    ] {
        let Err(report) = loaded.with_changes(&[folder.change(name, Some(text))]) else {
            panic!("{name} was accepted");
        };
        let [error] = &report.diagnostics[..] else {
            panic!("{report}");
        };
        assert!(error.file.ends_with("east.ron"));
        assert_eq!(
            (&*error.message, error.line, error.column),
            (message, 2, column)
        );
    }
}

#[test]
fn changes_can_follow_one_another_before_any_is_written() {
    let folder = town();
    let lobby = HUB.replace(r#"name: "hall""#, r#"name: "lobby""#);
    let first = [folder.change("hub.ron", Some(&lobby))];
    let second = [folder.change("west.ron", Some(&WEST.replace("arch", "gate")))];
    let (loaded, _) = folder.load().with_changes(&first).unwrap();
    let (loaded, _) = loaded.with_changes(&second).unwrap();
    assert!(loaded.was_made_from(&first[0].path, lobby.as_bytes()));
    assert!(!loaded.was_made_from(&first[0].path, HUB.as_bytes()));
    folder.write(&first);
    folder.write(&second);
    assert_eq!(loaded.definition(), folder.load().definition());
}

#[test]
fn an_edit_that_needs_a_file_which_has_gone_is_refused() {
    let folder = town();
    let loaded = folder.load();
    folder.write(&[folder.change("hub.ron", None)]);
    let gate = folder.change("west.ron", Some(&WEST.replace("arch", "gate")));
    let report = loaded.with_changes(&[gate]).err().unwrap().to_string();
    assert!(
        report.contains("hub.ron:1:1: error: this file can no longer be read"),
        "{report}"
    );
}

#[test]
fn a_script_counts_as_a_change() {
    let folder = town();
    let loaded = folder.load();
    let mut table = Table::new(loaded.definition().clone(), 0);
    table.connect("Ann", Role::Builder, Default::default());
    table.read();
    let script = "return { spark = function() return {} end }";
    folder.write(&[folder.change("magic.luau", Some(script))]);
    table.reload(loaded.reread().unwrap().definition().clone());
    let told = format!("{:?}", table.read());
    assert!(told.contains("0 added, 1 changed, 0 removed"), "{told}");
}
