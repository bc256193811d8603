//! What must not be given away: who is listening, what is done behind a curtain, and a name.

use earshot::content::{self, SourceFile};
use earshot::transcript::Table;

use super::support::{FURNISHED, answer, assert_has, bob_reads, does, hall, hall_of};
use crate::{TOWN, seated};

/// Ann's picture of the room, as a client that has just asked for data gets it.
fn picture(table: &mut Table) -> String {
    table.read();
    table.want_data("Ann");
    let (_, sent) = table.read().remove(0);
    let picture = sent.lines().find(|line| line.starts_with("Earshot.Room "));
    picture.expect("a picture is sent").to_owned()
}

#[test]
fn earshot_and_the_picture_never_tell_who_is_listening() {
    let mut table = hall(FURNISHED);
    does(&mut table, "Ann", &["sit at table"]);
    does(&mut table, "Bob", &["sit at desk"]);
    does(&mut table, "Cai", &["sit at desk"]);
    let report = answer(&mut table, "Ann", "earshot");
    // In the vicinity a whisper is 30 - 40, and 20 more to a listener.
    assert_eq!(
        report,
        "Nobody in sight would make out a whisper.\nBob and Cai would make out an ordinary word.\n\
         By listening closely, Bob and Cai could catch some of a whisper."
    );
    let drawn = picture(&mut table);
    for command in ["listen to ann", "watch cai"] {
        does(&mut table, "Bob", &[command]);
        assert_eq!(picture(&mut table), drawn);
        assert_eq!(answer(&mut table, "Ann", "earshot"), report);
    }
}

#[test]
fn the_picture_says_what_a_listener_could_hear() {
    let mut table = hall(FURNISHED);
    does(&mut table, "Ann", &["sit at table"]);
    does(&mut table, "Bob", &["sit at table"]);
    let drawn = picture(&mut table);
    let room: serde_json::Value = serde_json::from_str(drawn.split_once(' ').unwrap().1).unwrap();
    for (name, hears, could_hear) in [("Bob", "say", "whisper"), ("Cai", "shout", "say")] {
        let places = room["places"].as_array().unwrap();
        let place = places.iter().find(|place| place["name"] == name).unwrap();
        assert_eq!([&place["hears"], &place["could_hear"]], [hears, could_hear]);
    }
}

/// Whether Bob, from the table, sees Ann take a cup in a booth in the same corner. That is 30 - 40, and 20 for watching.
fn is_seen_in_booth(booth: &str) -> bool {
    let fields = FURNISHED
        .replace(
            "details: [",
            &format!(r#"details: [(id: "booth", name: "booth", place: In("corner"), {booth}),"#),
        )
        .replace(
            "things: [",
            r#"things: [(id: "cup", name: "cup", place: In("booth")),"#,
        );
    let mut table = hall(&fields);
    does(&mut table, "Ann", &["sit in booth"]);
    does(&mut table, "Bob", &["sit at table", "watch ann"]);
    bob_reads(&mut table, "get cup").contains("cup")
}

#[test]
fn a_shelter_dims_sight_as_much_as_sound_unless_its_builder_says_otherwise() {
    assert!(is_seen_in_booth(""));
    assert!(is_seen_in_booth("sound_out: 0.5"));
    assert!(!is_seen_in_booth("sound_out: 0.25"));
    assert!(is_seen_in_booth("sound_out: 0.25, sight_out: 1"));
    assert!(!is_seen_in_booth("sight_out: 0.25"));
    assert!(is_seen_in_booth("sound_in: 0.25, sight_in: 0.25"));
}

#[test]
fn a_shelter_dims_what_is_seen_from_it_and_a_sounding_board_shows_nothing_more() {
    // Ann takes a cup in the vicinity, which is 30 - 40.
    for (bay, bob_types, is_seen) in [
        ("sound_in: 4", "look", false),
        ("sight_in: 4", "look", true),
        ("sound_in: 0.25", "watch ann", false),
        ("sound_in: 0.25, sight_in: 1", "watch ann", true),
    ] {
        let fields = FURNISHED
            .replace(
                "details: [",
                &format!(r#"details: [(id: "bay", name: "bay", place: In("corner"), {bay}),"#),
            )
            .replace(
                "things: [",
                r#"things: [(id: "cup", name: "cup", place: On("table")),"#,
            );
        let mut table = hall(&fields);
        does(&mut table, "Ann", &["sit at table"]);
        does(&mut table, "Bob", &["stand in bay", bob_types]);
        assert_eq!(
            bob_reads(&mut table, "get cup").contains("cup"),
            is_seen,
            "{bay}"
        );
    }
}

#[test]
fn the_shipped_booth_keeps_its_secrets_from_the_next_table() {
    let mut table = seated(&TOWN, &["Ann", "Bob", "Cai"]);
    does(&mut table, "Ann", &["sit in booth"]);
    does(&mut table, "Cai", &["sit in booth"]);
    does(&mut table, "Bob", &["sit at round table", "watch ann"]);
    for command in [
        "remove shoes",
        "drop shoes",
        "get shoes",
        "nod",
        "whisper the key is under the mat",
    ] {
        table.read();
        table.type_line("Ann", command);
        let readers: Vec<String> = table.read().into_iter().map(|(name, _)| name).collect();
        assert_eq!(readers, ["Ann", "Cai"], "{command}");
    }
}

#[test]
fn those_who_have_logged_out_are_in_no_list_that_a_look_or_a_picture_walks() {
    let mut table = hall_of(r#"(id: "lamp", like: "lantern", starts_lit: true)"#);
    does(&mut table, "Bob", &["get lantern", "quit"]);
    let alone = (answer(&mut table, "Ann", "look"), picture(&mut table));
    for n in 0..100 {
        let name = format!("Guest{n}");
        table.connect(&name, Default::default(), Default::default());
        table.type_line(&name, "quit");
    }
    table.wait(10_000);
    let look = answer(&mut table, "Ann", "look");
    assert_eq!((look, picture(&mut table)), alone);

    let world = table.game.world();
    let room = world.room(world[world.player("Ann").unwrap()].node());
    assert_eq!(
        (room.people.len(), world[room.middle].children().len()),
        (2, 2)
    );
}

/// The fields of a hall whose bell has parts and a condition nested this deep.
fn nested(depth: usize) -> [String; 2] {
    let part = format!(
        r#"{}(text: "It rings.", sons: 4){}"#,
        "(parts: [".repeat(depth),
        "])".repeat(depth)
    );
    let condition = format!("{}Open{}", "Not(Not(".repeat(depth), "))".repeat(depth));
    [
        format!("then: [Show({part})]"),
        format!(r#"when: [{condition}], then: [Tell("It rings.")]"#),
    ]
    .map(|reaction| {
        format!(
            r#"things: [(id: "bell", name: "bell", reactions: [(on: Verb("ring"), {reaction})])]"#
        )
    })
}

#[test]
fn parts_and_conditions_nest_only_to_a_checked_depth() {
    for fields in nested(10) {
        assert_has(&answer(&mut hall(&fields), "Ann", "ring bell"), "It rings.");
    }
    for fields in nested(5000) {
        let world = format!(
            r#"(name: "Rules", start: "hall", rooms: [(id: "hall", name: "hall", {fields})])"#
        );
        let report = content::compile(&[SourceFile {
            path: "deep.ron".into(),
            bytes: world.into_bytes(),
        }]);
        assert!(report.definition.is_none());
        assert_has(&report.to_string(), "nested");
    }
}
