//! `earshot init`, `check`, `test` and `map`, through the binary.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

const AREA: &str = "world/cottage.ron";
const SCENE: &str = "world/cottage.scene";

/// A folder in which `earshot init` has been run.
struct Workshop(TempDir);

impl Workshop {
    fn new() -> Self {
        let workshop = Self(tempfile::tempdir().unwrap());
        workshop.succeeds("init .");
        workshop
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    fn write(&self, file: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(file), bytes).unwrap();
    }

    fn edit(&self, file: &str, from: &str, to: &str) {
        assert!(self.read(file).contains(from));
        self.write(file, self.read(file).replace(from, to));
    }

    /// All that the command printed.
    #[track_caller]
    fn exits_with(&self, code: i32, arguments: &str) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_earshot"));
        let output = command
            .args(arguments.split(' '))
            .current_dir(self.0.path())
            .env_clear()
            .output()
            .unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(code), "{printed}");
        printed
    }

    #[track_caller]
    fn succeeds(&self, arguments: &str) -> String {
        self.exits_with(0, arguments)
    }

    #[track_caller]
    fn fails(&self, arguments: &str, words: &[&str]) {
        assert_has(&self.exits_with(1, arguments), words);
    }
}

#[track_caller]
fn assert_has(text: &str, words: &[&str]) {
    for words in words {
        assert!(text.contains(words), "no `{words}` in\n{text}");
    }
}

#[test]
fn init_writes_a_sound_world_whose_scene_passes() {
    let workshop = Workshop::new();
    assert_has(&workshop.succeeds("check"), &["is sound: 1 area, 3 rooms"]);
    assert_has(&workshop.succeeds("test"), &["1 passed, 0 failed."]);
}

#[test]
fn init_overwrites_nothing() {
    let workshop = Workshop::new();
    workshop.write(AREA, "mine");
    workshop.fails("init .", &["nothing was written"]);
    assert_eq!(workshop.read(AREA), "mine");
}

#[test]
fn init_writes_a_world_beside_a_config_that_is_there_already() {
    let workshop = Workshop::new();
    let config = r#"(listen: "0.0.0.0:4000")"#;
    workshop.write("config/earshot.ron", config);
    for command in ["init .", "init --town ."] {
        fs::remove_dir_all(workshop.path("world")).unwrap();
        assert!(!workshop.succeeds(command).contains("earshot.ron"));
        assert_has(&workshop.succeeds("check"), &["in world is sound"]);
        assert_eq!(workshop.read("config/earshot.ron"), config);
    }
}

#[test]
fn every_tool_points_at_a_fault_in_the_world() {
    let workshop = Workshop::new();
    workshop.edit(AREA, "In(\"nook\")", "In(\"nok\")");
    for tool in ["check", "test", "test --record", "map"] {
        workshop.fails(tool, &["world/cottage.ron:29:", "did you mean `nook`?"]);
    }
    let report: serde_json::Value =
        serde_json::from_str(&workshop.exits_with(1, "check --format json")).unwrap();
    assert_eq!(
        (&report["errors"], &report["diagnostics"][0]["line"]),
        (&1.into(), &29.into())
    );
}

#[test]
fn a_changed_world_fails_its_scene_until_that_is_recorded() {
    let workshop = Workshop::new();
    let before = workshop.read(SCENE);
    workshop.edit(AREA, "jangles", "tinkles");
    workshop.fails(
        "test",
        &[
            "-   Bob: A bell jangles.",
            "+   Bob: A bell tinkles.",
            "0 passed, 1 failed.",
        ],
    );
    assert_eq!(workshop.read(SCENE), before);
    assert_has(&workshop.succeeds("test --record"), &["1 recorded"]);
    assert_eq!(workshop.read(SCENE), before.replace("jangles", "tinkles"));
    workshop.succeeds("test");
}

#[test]
fn a_scene_passes_however_it_was_saved() {
    let workshop = Workshop::new();
    let clean = workshop.read(SCENE);
    let marked = format!("\u{FEFF}{clean}");
    let saved: [Vec<u8>; 6] = [
        marked.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        clean.replace('\n', " \t\n").into(),
        clean.replace("\n  ", "\n\t").into(),
        clean.trim_end().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for (number, bytes) in saved.iter().enumerate() {
        workshop.write(&format!("world/{number}.SCENE"), bytes);
    }
    workshop.write("world/.#cottage.scene", "litter");
    assert_has(
        &workshop.succeeds("test --record"),
        &["7 passed, 0 recorded"],
    );
    assert_eq!(fs::read(workshop.path("world/0.SCENE")).unwrap(), saved[0]);
}

#[test]
fn a_scene_that_cannot_be_played_is_named_and_left_as_it_is() {
    let workshop = Workshop::new();
    workshop.write("world/a.scene", "players Ann\nBob> look\n");
    workshop.write("world/b.scene", b"# Caf\xE9\n");
    workshop.write("world/c.scene", "");
    let causes = [
        "a.scene: FAILED: line 2: Bob is not connected",
        "not UTF-8",
        "is empty",
        "1 passed",
        "3 failed",
    ];
    workshop.fails("test --record", &causes);
    assert_eq!(workshop.read("world/a.scene"), "players Ann\nBob> look\n");
    workshop.fails("test absent.scene", &["absent.scene: FAILED"]);
    workshop.fails("test config", &["holds no .scene files"]);
    workshop.succeeds("test world/cottage.scene");
}

#[test]
fn an_area_is_drawn_with_north_up_and_each_exit_once() {
    let picture = Workshop::new().succeeds("map cottage");
    let position = |room: &str| {
        let line = picture.lines().find(|line| line.contains(room)).unwrap();
        let (east, north) = line
            .split(['"', '!'])
            .nth(1)
            .unwrap()
            .split_once(',')
            .unwrap();
        [east, north].map(|inches| inches.parse::<f32>().unwrap())
    };
    let (kitchen, garden) = (position("cottage/kitchen"), position("cottage/garden"));
    assert!(
        kitchen[0] == garden[0] && kitchen[1] > garden[1],
        "{picture}"
    );
    assert_eq!(picture.matches(" -- ").count(), 2);
    assert_has(&picture, &["stable door", "trapdoor"]);
}

/// The words in each cell of the row of a room's table that is for that place.
fn hearing(picture: &str, place: &str) -> Vec<String> {
    let row = picture
        .lines()
        .find(|line| line.contains("<tr>") && line.contains(place))
        .unwrap();
    let words = |cell: &str| {
        cell.split('<')
            .filter_map(|part| Some(part.split_once('>')?.1))
            .collect::<String>()
    };
    row.split("<td").skip(3).map(words).collect()
}

#[test]
fn a_room_is_drawn_with_who_hears_whom_even_in_the_dark() {
    let workshop = Workshop::new();
    let details = r#"details: [(id: "booth", name: "booth", sound_in: 0.25, sound_out: 0.25),
        (id: "stage", name: "stage", sound_out: 4)]"#;
    for light in ["lumens: 5000", "lumens: 0"] {
        workshop.write(AREA, crate::inn(&format!("{light}, {details}"), ""));
        let picture = workshop.succeeds("map hall");
        assert_eq!(
            hearing(&picture, "the middle"),
            ["whisper50%", "shout50%", "shout"]
        );
        assert_eq!(
            hearing(&picture, "the booth"),
            ["shout50%", "whisper50%", "shout50%"]
        );
        assert_eq!(
            hearing(&picture, "the stage"),
            ["say", "shout", "whisper50%"]
        );
    }
}

#[test]
fn names_cannot_break_out_of_a_picture() {
    let workshop = Workshop::new();
    for name in ["\"The Cottage\"", "\"stable door\"", "\"scrubbed table\""] {
        workshop.edit(AREA, name, r#""<img>&\\N\"]""#);
    }
    for subject in ["map cottage", "map kitchen"] {
        let picture = workshop.succeeds(subject);
        assert!(
            !picture.contains("<img") && picture.contains(r"&lt;img&gt;&amp;\\N"),
            "{picture}"
        );
    }
}

#[test]
fn map_says_what_it_could_have_drawn() {
    let workshop = Workshop::new();
    workshop.fails("map nowhere", &["`cottage`"]);
    workshop.fails("map cottage/nowhere", &["`cottage/garden`"]);
    workshop.fails("map cottage/kitchen/bell", &["`cottage/kitchen`"]);
    workshop.write(
        "world/manor.ron",
        r#"(rooms: [(id: "kitchen", name: "kitchen")])"#,
    );
    workshop.fails("map Kitchen", &["`cottage/kitchen` or `manor/kitchen`"]);
}

#[test]
fn check_warns_of_a_file_that_was_meant_to_be_an_area() {
    let workshop = Workshop::new();
    for name in ["cottage.ron.bak", "attic.ron.off"] {
        workshop.write(&format!("world/{name}"), "(rooms: [])");
    }
    workshop.write("world/notes.txt", "Ideas (for later), rooms: an attic");
    assert!(!workshop.succeeds("check").contains("warning"));
    workshop.write("world/attic.ron.txt", "");
    workshop.write("world/cellar.rno", "// Below.\n(rooms: [])");
    assert_has(
        &workshop.succeeds("check"),
        &["2 warnings", "`attic.ron`", "`cellar.ron`"],
    );
}

#[test]
fn check_and_test_use_the_operators_limits() {
    let workshop = Workshop::new();
    let chest = |count| {
        let beads: String = (0..count)
            .map(|n| format!(r#"(id: "b{n}", name: "bead", mass: 0),"#))
            .collect();
        let things = format!(
            r#"things: [(id: "mug", like: "mug"), (id: "chest", name: "chest", container: (), things: [{beads}])]"#
        );
        workshop.write(AREA, crate::inn(&things, ""));
    };
    let limit = |most| {
        workshop.write(
            "config/earshot.ron",
            format!("(limits: (things_per_container: {most}))"),
        )
    };
    chest(1001);
    workshop.fails("check", &["at most 1000"]);
    limit(2000);
    assert!(!workshop.succeeds("check").contains("warning"));

    chest(3);
    workshop.write(SCENE, "players Ann\nrestart\nAnn> put mug in chest\n");
    workshop.succeeds("test --record");
    workshop.succeeds("test");
    limit(2);
    assert_has(&workshop.succeeds("check"), &["warning", "at most 2"]);
    workshop.fails("test", &["FAILED"]);
}

#[test]
fn the_town_and_the_examples_have_no_warnings() {
    let examples = fs::read_dir("examples")
        .unwrap()
        .map(|entry| entry.unwrap().path());
    for folder in examples.chain(["world".into()]) {
        let files = earshot::world_files::read(Some(&folder), u64::MAX).unwrap();
        let report = earshot::content::compile(&files);
        assert!(report.diagnostics.is_empty(), "{report}");
    }
}
