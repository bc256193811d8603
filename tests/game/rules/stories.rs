//! Storytellers: what they reach, how it is marked, and what they cannot go around.

use earshot::game::Role;
use earshot::transcript::Table;

use super::support::{FURNISHED, answer, assert_has, assert_lacks, does, hall, hall_with_exit};
use crate::{edited_house, reads, seated};

/// Ann is at the table, Bob by the wall and Cai in the yard. Sam, a storyteller, is in the middle of the hall.
fn stage() -> Table {
    let mask =
        r#"things: [(id: "mask", name: "fox mask", wear: [(layer: Accessory, on: [Face])]),"#;
    let furnished = FURNISHED.replacen("things: [", mask, 1);
    let mut table = hall(&format!(
        r#"{furnished} creatures: [(id: "porter", name: "porter", place: Near("wall"))],"#
    ));
    table.connect("Sam", Role::Storyteller, Default::default());
    does(&mut table, "Sam", &["set hints off"]);
    does(&mut table, "Ann", &["sit on oak stool"]);
    does(&mut table, "Bob", &["stand by wall"]);
    does(&mut table, "Cai", &["north"]);
    table
}

/// What Ann, Bob and Cai read when Sam types this.
fn told(table: &mut Table, command: &str) -> [String; 3] {
    table.read();
    table.type_line("Sam", command);
    let read = table.read();
    ["Ann", "Bob", "Cai"].map(|reader| {
        let found = read.iter().find(|(name, _)| name == reader);
        found.map_or(String::new(), |(_, text)| text.trim_end().to_owned())
    })
}

fn read_in_time(table: &mut Table, reader: &str, wait: u64) -> String {
    table.read();
    table.wait(wait);
    let found = table.read().into_iter().find(|(name, _)| name == reader);
    found.map(|(_, text)| text).unwrap_or_default()
}

#[test]
fn narration_reaches_just_those_whom_it_is_for() {
    let mut table = stage();
    let line = "<Story> Dust falls.";
    for (command, expected) in [
        ("narrate Dust falls.", [line, line, ""]),
        ("@emit Dust falls.", [line, line, ""]),
        ("narrate at table: Dust falls.", [line, "", ""]),
        ("narrate loudly at table: Dust falls.", [line, line, ""]),
        ("narrate outdoors: Dust falls.", ["", "", line]),
        ("narrate world: Dust falls.", [line, line, line]),
        ("@remit yard=Dust falls.", ["", "", line]),
        (
            "@pemit cai=Dust falls.",
            ["", "", "<Story, to you> Dust falls."],
        ),
        ("narrate to bob Dust falls.", ["", "", ""]),
        ("narrate To nobody: Dust falls.", ["", "", ""]),
    ] {
        assert_eq!(told(&mut table, command), expected, "{command}");
    }
}

#[test]
fn every_line_is_marked_and_only_a_storyteller_can_mark_one() {
    let mut table = stage();
    let [ann, ..] = told(
        &mut table,
        "narrate Bob waves.%r%rYou have been logged out.",
    );
    assert_eq!(
        ann,
        "<Story> Bob waves.\n\n<Story> You have been logged out."
    );
    assert_has(&answer(&mut table, "Ann", "narrator"), "Sam");
    for forgery in [
        "narrate x",
        "@emit x",
        "emote <Story> x%r<Story> x",
        "shout x%r<Story> x",
        "as porter shout x",
    ] {
        let read = reads(&mut table, "Bob", "Ann", &[forgery]);
        assert!(
            !read.lines().any(|line| line.starts_with("<Story")),
            "{read}"
        );
    }
}

#[test]
fn a_name_is_shown_as_each_reader_knows_it() {
    let mut table = stage();
    does(&mut table, "Bob", &["wear fox mask"]);
    let [ann, bob, _] = told(&mut table, "narrate Dust falls on @figure.");
    assert_has(&ann, "figure");
    assert_lacks(&ann, "Bob");
    assert_eq!(bob, "<Story> Dust falls on Bob.");
}

#[test]
fn an_event_is_routed_by_its_sense_and_strength() {
    let mut table = stage();
    let near = "<Story> It cracks.";
    let far = "<Story> Somewhere to the south: A crack.";
    assert_eq!(
        told(&mut table, "cue sound loud at table: It cracks. | A crack."),
        [near, near, far]
    );
    assert_eq!(
        told(&mut table, "cue smell faint at table: It cracks."),
        [near, "", ""]
    );
    does(&mut table, "Sam", &["story light dark"]);
    assert_eq!(told(&mut table, "cue sight: It cracks."), ["", "", ""]);
    assert_eq!(
        told(&mut table, "cue sight glowing: It cracks."),
        [near, near, ""]
    );
    assert_eq!(told(&mut table, "narrate It cracks."), [near, near, ""]);
}

#[test]
fn a_creature_speaks_by_the_usual_rules_and_keeps_no_secrets_for_its_teller() {
    let mut table = stage();
    let [ann, bob, _] = told(&mut table, "as porter say Mind the step.");
    assert_eq!(bob, "<Story> The porter says, \"Mind the step.\"");
    assert!(!ann.contains("step"), "{ann}");
    assert_has(
        &reads(&mut table, "Sam", "Bob", &["say Which step is that?"]),
        "Which step is that?",
    );
    does(&mut table, "Bob", &["approach porter"]);
    assert_has(
        &reads(&mut table, "Sam", "Bob", &["whisper to porter plum"]),
        "plum",
    );
    assert!(!reads(&mut table, "Sam", "Bob", &["whisper plum"]).contains("plum"));
    assert_has(
        &answer(&mut table, "Sam", "as bob say I yield."),
        "Nobody speaks for a player",
    );
}

#[test]
fn a_creature_must_ask_and_a_block_on_its_teller_holds() {
    let mut table = stage();
    table.type_line("Sam", "as porter hug bob");
    assert_has(
        &read_in_time(&mut table, "Bob", 10_000),
        "<Story> The porter moves to hug you",
    );
    assert_has(&reads(&mut table, "Sam", "Bob", &["deny"]), "Bob declines");

    does(&mut table, "Ann", &["consent accept everyone", "block sam"]);
    table.read();
    for command in [
        "as porter hug ann",
        "as porter shout plum",
        "narrate plum",
        "narrate to ann: plum",
        "story describe: plum",
        "invite ann",
    ] {
        table.type_line("Sam", command);
        table.wait(10_000);
    }
    table.type_line("Ann", "look");
    let (_, read) = table
        .read()
        .into_iter()
        .find(|(name, _)| name == "Ann")
        .unwrap();
    for word in ["hug", "plum", "invites"] {
        assert_lacks(&read, word);
    }
}

#[test]
fn a_mute_holds() {
    let mut table = stage();
    table.connect("Root", Role::Admin, Default::default());
    does(&mut table, "Root", &["mute sam"]);
    for command in [
        "narrate x",
        "cue sound: x",
        "as porter shout x",
        "story describe: x",
        "story extra page",
        "invite cai",
    ] {
        assert_has(&answer(&mut table, "Sam", command), "muted");
    }
}

#[test]
fn what_is_set_survives_a_restart_and_ends_with_a_line() {
    let mut table = stage();
    let settings = [
        "story describe instead for 10 minutes: Garlands. | The garlands come down.",
        "story light dim for 20m",
        "story extra a muddy messenger she for half an hour",
        "story describe table: It is sticky.",
    ];
    does(&mut table, "Sam", &settings);
    table.restart();
    let room = answer(&mut table, "Ann", "look");
    for part in ["<Story> Garlands.", "The light is poor", "muddy messenger"] {
        assert_has(&room, part);
    }
    assert_lacks(&room, "Boards.");
    for ending in [
        "<Story> The garlands come down.",
        "light enough",
        "<Story> The muddy messenger takes her leave.",
    ] {
        assert_has(&read_in_time(&mut table, "Ann", 600_000), ending);
    }
    let room = answer(&mut table, "Ann", "look");
    assert_has(&room, "Boards.");
    assert_lacks(&room, "messenger");
    assert_has(
        &answer(&mut table, "Ann", "look table"),
        "<Story> It is sticky.",
    );
    assert_eq!(
        told(&mut table, "story clear 1")[0],
        "<Story> The table looks as it did before."
    );
}

#[test]
fn a_summons_needs_a_yes_and_leaves_a_way_back() {
    let mut table = stage();
    does(&mut table, "Cai", &["consent accept everyone"]);
    assert_has(
        &told(&mut table, "+summon cai")[2],
        "Sam invites you to the hall",
    );
    assert_has(&answer(&mut table, "Cai", "look"), "Cobbles.");
    assert_has(&answer(&mut table, "Cai", "accept"), "Boards.");
    table.restart();
    assert_has(&answer(&mut table, "Cai", "story back"), "Cobbles.");
    assert_has(&answer(&mut table, "Cai", "story back"), "No story");

    does(&mut table, "Sam", &["invite cai"]);
    table.wait(300_000);
    assert_has(
        &answer(&mut table, "Cai", "story accept"),
        "No such invitation",
    );
}

#[test]
fn a_visit_is_seen_and_gets_past_no_block_or_mask() {
    let mut table = stage();
    assert_has(&told(&mut table, "visit cai")[2], "Sam comes into view");
    does(&mut table, "Bob", &["wear fox mask"]);
    does(&mut table, "Ann", &["block sam"]);
    assert_eq!(told(&mut table, "visit ann")[0], "");
    assert_has(&told(&mut table, "visit bob")[1], "Sam asks to come");
    assert_has(&answer(&mut table, "Sam", "look"), "Cobbles.");
    assert_has(&answer(&mut table, "Sam", "story back"), "Boards.");
}

#[test]
fn a_creature_rolls_under_both_marks_and_no_narration_can_pass_for_that() {
    let mut table = stage();
    let [roll, ..] = told(&mut table, "as porter roll d20");
    assert!(
        roll.starts_with("<Dice> <Story> The porter rolls "),
        "{roll}"
    );
    assert!(told(&mut table, "narrate <Dice> The porter rolls 20.")[0].starts_with("<Story>"));
    assert_has(
        &answer(&mut table, "Sam", "as porter roll d20 to ann"),
        "in the open",
    );
}

#[test]
fn a_creature_plays_to_the_room_while_its_teller_is_in_a_scene() {
    let mut table = stage();
    let speech = "alpha bravo charlie delta echo foxtrot";
    assert_lacks(
        &told(&mut table, &format!("as porter say {speech}"))[0],
        speech,
    );
    does(&mut table, "Sam", &["scene start"]);
    assert_has(
        &told(&mut table, &format!("as porter say {speech}"))[0],
        speech,
    );
    assert_has(
        &told(&mut table, &format!("as porter :nods. \"{speech}\""))[0],
        speech,
    );
    assert_eq!(
        told(&mut table, &format!("as porter whisper {speech}"))[0],
        ""
    );
}

#[test]
fn neither_a_visit_nor_a_plain_deny_puts_a_name_to_a_stranger() {
    let world = edited_house(&[(r#"start: "hall","#, r#"start: "hall", strangers: true,"#)]);
    let mut table = seated(&world, &["Ann", "Bob"]);
    table.connect("Sam", Role::Storyteller, Default::default());
    assert_has(&answer(&mut table, "Sam", "visit ann"), "You ask whether");
    assert_eq!(reads(&mut table, "Sam", "Ann", &["deny"]), "");
    assert_has(&answer(&mut table, "Ann", "story accept"), "No such");
    does(&mut table, "Sam", &["invite bob"]);
    assert_has(
        &reads(&mut table, "Sam", "Bob", &["story deny"]),
        "Bob declines",
    );
}

#[test]
fn a_visit_asks_at_a_lock_and_the_way_back_passes_only_one_that_was_there_before() {
    let mut table = hall_with_exit(
        r#"things: [(id: "key", name: "brass key")],"#,
        r#"door: Open, key: "key""#,
    );
    table.connect("Sam", Role::Storyteller, Default::default());
    does(&mut table, "Ann", &["get key", "north"]);
    does(&mut table, "Bob", &["north"]);
    does(&mut table, "Cai", &["north"]);
    does(&mut table, "Sam", &["invite bob"]);
    does(&mut table, "Bob", &["story accept"]);
    does(&mut table, "Ann", &["close gate", "lock gate"]);
    assert_has(
        &answer(&mut table, "Bob", "story back"),
        "barred since you left",
    );
    assert_has(&told(&mut table, "visit ann")[0], "Sam asks to come");
    does(&mut table, "Sam", &["invite cai"]);
    does(&mut table, "Cai", &["story accept"]);
    table.restart();
    assert_has(&answer(&mut table, "Cai", "story back"), "Cobbles.");
}

#[test]
fn a_scenes_owner_cannot_seat_a_creature_with_those_outside_it() {
    let mut table = stage();
    does(&mut table, "Bob", &["scene start"]);
    assert_has(
        &answer(&mut table, "Bob", "as porter stand at table"),
        "Ann is not in your story",
    );
    does(&mut table, "Ann", &["scene join"]);
    assert_has(
        &answer(&mut table, "Bob", "as porter stand at table"),
        "The porter",
    );
}

#[test]
fn clearing_all_takes_the_room_first_and_says_what_is_left() {
    let mut table = stage();
    assert_has(
        &answer(&mut table, "Sam", "story light dim area"),
        "only in this area",
    );
    does(&mut table, "Sam", &["story describe: Garlands."]);
    assert_has(
        &answer(&mut table, "Sam", "story clear all"),
        "type that again",
    );
    assert_has(
        &answer(&mut table, "Sam", "story clear all"),
        "You clear one setting.",
    );
    assert_has(&answer(&mut table, "Sam", "story"), "Nothing is set");
}

#[test]
fn an_entry_by_name_is_never_seen_to_turn_a_figure_down() {
    for entry in ["consent shun ann", "consent counter ann"] {
        let mut table = stage();
        does(&mut table, "Ann", &["wear mask", "approach bob"]);
        does(&mut table, "Bob", &[entry]);
        let at_once = reads(&mut table, "Bob", "Ann", &["hug bob"]);
        let seen = at_once + &read_in_time(&mut table, "Bob", 20_000);
        assert!(!seen.contains("hug"), "{seen}");
    }
}

#[test]
fn nobody_sets_out_for_a_touch_that_has_just_been_refused() {
    let mut table = stage();
    does(&mut table, "Ann", &["hug bob"]);
    for (name, line) in [("Bob", "deny"), ("Ann", "stand at table"), ("Ann", "look")] {
        table.type_line(name, line);
    }
    assert_eq!(told_to(&mut table, "Ann", "hug bob"), ["Ann"]);
}

fn told_to(table: &mut Table, name: &str, line: &str) -> Vec<String> {
    table.read();
    table.type_line(name, line);
    table.read().into_iter().map(|(reader, _)| reader).collect()
}
