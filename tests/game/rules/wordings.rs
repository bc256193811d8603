//! Builders' rules are asked about the action, whatever words it was typed in.

use earshot::transcript::Table;

use super::support::{answer, assert_has, assert_lacks, does, hall, hall_of, hall_with_exit};
use crate::{compile, seated};

const ZAP: &str = "A spark leaps.";

fn reacting_to(verb: &str) -> String {
    format!(r#"reactions: [(on: Verb("{verb}"), then: [Show(text: "{ZAP}")])]"#)
}

/// Each wording is tried on a fresh table, after the same preparation.
#[track_caller]
fn assert_all_react(table: impl Fn() -> Table, preparation: &[&str], wordings: &[&str]) {
    for wording in wordings {
        let mut table = table();
        does(&mut table, "Ann", preparation);
        let text = answer(&mut table, "Ann", wording);
        assert_eq!(text.matches(ZAP).count(), 1, "{wording}: {text}");
    }
}

fn idol_on_a_table(verb: &str) -> Table {
    hall_of(&format!(
        r#"(id: "table", like: "table", place: Near("wall")),
           (id: "idol", name: "idol", place: On("table"), {})"#,
        reacting_to(verb)
    ))
}

#[test]
fn every_way_of_picking_up_is_get_and_is_take() {
    let wordings = [
        "get idol",
        "take idol",
        "pick up idol",
        "pick idol up",
        "get all",
        "get idol from table",
        "put idol under table",
    ];
    for verb in ["get", "take"] {
        assert_all_react(|| idol_on_a_table(verb), &["approach table"], &wordings);
    }
}

#[test]
fn a_thing_whose_reaction_replaces_get_stays_where_it_is() {
    let mut table = idol_on_a_table("get");
    does(&mut table, "Ann", &["get all", "pick up idol"]);
    assert_lacks(&answer(&mut table, "Ann", "inventory"), "idol");
}

#[test]
fn every_way_of_putting_on_the_ground_is_drop() {
    let wordings = [
        "drop idol",
        "drop all",
        "put idol down",
        "put idol on floor",
        "put idol near me",
        "put idol under table",
        "throw idol at wall",
    ];
    assert_all_react(|| idol_on_a_table("drop"), &["get idol"], &wordings);
    let mut table = idol_on_a_table("drop");
    does(&mut table, "Ann", &["get idol"]);
    assert_lacks(&answer(&mut table, "Ann", "put idol on table"), ZAP);
}

#[test]
fn a_narrower_word_waits_to_be_typed() {
    for (verb, other) in [
        ("examine", "look idol"),
        ("read", "look idol"),
        ("pick", "get idol"),
    ] {
        assert_all_react(|| idol_on_a_table(verb), &[], &[&format!("{verb} idol")]);
        assert_lacks(&answer(&mut idol_on_a_table(verb), "Ann", other), ZAP);
    }
}

#[test]
fn taking_off_is_remove_and_wearing_from_the_floor_is_get() {
    let hat = |verb: &str| {
        hall_of(&format!(
            r#"(id: "hat", like: "hat", place: Near("wall"), {})"#,
            reacting_to(verb)
        ))
    };
    let wordings = ["remove hat", "take off hat", "take hat off"];
    assert_all_react(|| hat("remove"), &["get hat", "wear hat"], &wordings);
    assert_all_react(|| hat("get"), &[], &["wear hat", "put on hat"]);
}

#[test]
fn every_way_of_taking_a_seat_is_sit_and_is_approach() {
    let stool = |verb: &str| {
        hall_of(&format!(
            r#"(id: "stool", like: "stool", place: Near("wall"), {})"#,
            reacting_to(verb)
        ))
    };
    assert_all_react(
        || stool("sit"),
        &[],
        &["sit stool", "sit on stool", "sit down on stool"],
    );
    assert_all_react(
        || stool("sit"),
        &["stand on stool"],
        &["sit", "sit down", "lounge"],
    );
    assert_all_react(
        || stool("approach"),
        &[],
        &["approach stool", "stand near stool", "sit on stool"],
    );
}

#[test]
fn every_way_through_an_exit_is_go() {
    let wordings = [
        "north",
        "n",
        "go north",
        "walk north",
        "go gate",
        "enter gate",
    ];
    assert_all_react(|| hall_with_exit("", &reacting_to("go")), &[], &wordings);
}

#[test]
fn a_follower_sets_off_the_same_rule() {
    let guard = r#"reactions: [(on: Verb("go"), when: [Of("actor", Has("idol"))], then: [Show(text: "A spark leaps.")])]"#;
    let mut table = hall_with_exit(r#"things: [(id: "idol", name: "idol")]"#, guard);
    does(&mut table, "Bob", &["get idol", "follow ann"]);
    does(&mut table, "Ann", &["accept", "north"]);
    assert_has(&answer(&mut table, "Bob", "look"), "Boards.");
}

fn preventing(verb: &str) -> Table {
    let world = compile(&format!(
        r#"(name: "Rules", start: "hall",
            effects: [(id: "web", states: [(id: "none"), (id: "thick", from: 1, prevents: {{"{verb}": "{ZAP}"}})])],
            rooms: [
                (id: "hall", name: "hall", description: "Boards.", context: {{"web": "thick"}},
                 things: [(id: "stool", like: "stool"), (id: "idol", name: "idol")]),
                (id: "yard", name: "yard", description: "Cobbles."),
            ],
            exits: [(name: "gate", from: (room: "hall", direction: "north"), to: (room: "yard", direction: "south"))])"#
    ));
    seated(&world, &["Ann"])
}

#[test]
fn what_a_context_prevents_is_prevented_in_any_wording() {
    assert_all_react(
        || preventing("go"),
        &[],
        &["north", "enter gate", "go gate"],
    );
    assert_all_react(
        || preventing("sit"),
        &[],
        &["sit", "sit down on stool", "lounge"],
    );
    assert_all_react(
        || preventing("take"),
        &[],
        &["get idol", "pick up idol", "get all"],
    );
    assert_all_react(
        || preventing("drop"),
        &["get idol"],
        &["drop idol", "put idol on floor"],
    );
}

#[test]
fn the_ways_out_of_trouble_cannot_be_prevented_or_replaced() {
    for command in ["home", "quit", "block ann", "deny", "report ann rude"] {
        let verb = command.split(' ').next().unwrap();
        assert_lacks(&answer(&mut preventing(verb), "Ann", command), ZAP);
        assert_lacks(&answer(&mut hall(&reacting_to(verb)), "Bob", command), ZAP);
    }
}
