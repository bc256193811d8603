//! Who is in a scene, who is told of it, and what its members can do.

use earshot::game::{Record, Role};
use earshot::transcript::Table;

use super::support::{answer, assert_has, assert_lacks, does};
use crate::{HOUSE, edited_house, reads, seated};

pub const DAY: u64 = 24 * 60 * 60 * 1000;
pub const SECRET: &str = "whisper alpha bravo charlie delta echo foxtrot";

/// Ann runs a scene in the hall, and Bob is in it with her. Cai is there too, and is not.
pub fn playing() -> Table {
    let mut table = seated(&HOUSE, &["Ann", "Bob", "Cai"]);
    does(&mut table, "Ann", &["scene start The Reckoning"]);
    does(&mut table, "Bob", &["scene join"]);
    table
}

/// Has someone fetch a mask from the closet, and come back in it.
pub fn go_and_mask(table: &mut Table, name: &str) {
    does(table, name, &["east", "wear fox mask", "west"]);
}

fn all_read(table: &mut Table, name: &str) -> String {
    let read = table.read().into_iter().find(|(reader, _)| reader == name);
    read.unwrap_or_default().1
}

#[test]
fn the_room_and_each_who_comes_in_is_told_of_the_log_and_of_no_member() {
    let mut table = seated(&HOUSE, &["Ann", "Bob", "Cai"]);
    does(&mut table, "Cai", &["north"]);
    let told = reads(&mut table, "Bob", "Ann", &["stand in nook", "scene start"]);
    assert_has(&told, "keep a log");
    assert_lacks(&told, "Ann");
    assert_has(&answer(&mut table, "Cai", "south"), "keep a log");
    assert_lacks(&answer(&mut table, "Cai", "sit on sofa"), "keep a log");
    does(&mut table, "Cai", &["quit"]);
    table.connect("Cai", Role::Player, Default::default());
    assert_has(&all_read(&mut table, "Cai"), "keep a log");
    does(&mut table, "Bob", &["scene join"]);
    assert_lacks(
        &(answer(&mut table, "Bob", "scene") + &answer(&mut table, "Bob", "pose/order")),
        "Ann",
    );
}

#[test]
fn a_member_plays_to_the_room_and_a_whisper_carries_no_further() {
    let mut table = playing();
    does(&mut table, "Ann", &["sit at table"]);
    does(&mut table, "Bob", &["sit on sofa"]);
    assert_has(
        &reads(&mut table, "Bob", "Ann", &["say one two three four"]),
        "one two three four",
    );
    assert_eq!(reads(&mut table, "Bob", "Ann", &[SECRET]), "");
    assert_lacks(
        &reads(
            &mut table,
            "Bob",
            "Ann",
            &["scene off", "say one two three four"],
        ),
        "one two three four",
    );
}

#[test]
fn catching_up_has_what_reached_a_lost_link_and_nothing_from_out_of_the_room() {
    let mut table = playing();
    assert_has(&answer(&mut table, "Bob", "north"), "You step out");
    does(&mut table, "Ann", &["shout he has gone"]);
    assert_has(&answer(&mut table, "Bob", "south"), "You are in scene 1");
    table.disconnect("Bob");
    does(&mut table, "Ann", &["say he looks faint"]);
    table.wait(600_000);
    does(&mut table, "Ann", &["say he has vanished"]);
    table.restart();
    table.connect("Bob", Role::Player, Default::default());
    does(&mut table, "Ann", &["say welcome back"]);
    let recap = answer(&mut table, "Bob", "scene/repose");
    assert_has(&recap, "he looks faint");
    assert_has(&recap, "welcome back");
    assert_lacks(&recap, "gone");
    assert_lacks(&recap, "vanished");
}

#[test]
fn coming_back_in_a_mask_does_not_give_away_a_member() {
    let mut table = playing();
    does(&mut table, "Bob", &[":bows."]);
    go_and_mask(&mut table, "Bob");
    assert_has(&answer(&mut table, "Ann", "scene"), "nobody else");
    assert_has(
        &reads(&mut table, "Ann", "Bob", &["scene join"]),
        "fox mask joins",
    );
    assert_has(
        &answer(&mut table, "Ann", "scene order"),
        "fox mask: no pose",
    );
}

#[test]
fn the_turn_is_of_whoever_posed_longest_ago() {
    let mut table = playing();
    does(&mut table, "Ann", &[":bows."]);
    assert_has(
        &answer(&mut table, "Ann", "pose/order"),
        "It is Bob's turn.",
    );
    does(&mut table, "Bob", &["say hello"]);
    does(&mut table, "Ann", &["roll 2d6", "ooc one moment"]);
    assert_has(&answer(&mut table, "Ann", "pose/order"), "It is your turn.");
}

#[test]
fn a_private_scene_and_a_removal_each_need_an_invitation() {
    let mut table = playing();
    assert_has(
        &answer(&mut table, "Bob", "scene private"),
        "Only whoever runs",
    );
    does(&mut table, "Ann", &["scene private"]);
    assert_has(
        &answer(&mut table, "Cai", "scene join"),
        "need an invitation",
    );
    assert_has(
        &reads(&mut table, "Cai", "Ann", &["scene/invite cai"]),
        "Ann invites you",
    );
    assert_has(&answer(&mut table, "Cai", "scene join"), "You join");
    assert_has(
        &reads(
            &mut table,
            "Cai",
            "Ann",
            &["scene open", "scene remove cai"],
        ),
        "removed",
    );
    assert_has(
        &answer(&mut table, "Cai", "scene join"),
        "need an invitation",
    );
    assert_has(&answer(&mut table, "Cai", "scene on"), "You start scene 2");
}

#[test]
fn the_owner_tells_the_story_to_members_only_and_the_office_passes_on() {
    let mut table = playing();
    assert_has(
        &reads(&mut table, "Bob", "Ann", &["narrate The fire sinks."]),
        "<Story> The fire sinks.",
    );
    assert_eq!(
        reads(&mut table, "Cai", "Ann", &["narrate The fire dies."]),
        ""
    );
    assert_has(
        &answer(&mut table, "Bob", "narrate Rain."),
        "Only a storyteller",
    );
    does(&mut table, "Cai", &["north"]);
    for line in ["invite cai", "visit cai"] {
        assert_eq!(reads(&mut table, "Cai", "Ann", &[line]), "");
    }
    assert_has(
        &reads(&mut table, "Bob", "Ann", &["as tapster say Time!"]),
        "Time!",
    );
    does(&mut table, "Ann", &["scene owner bob"]);
    assert_has(&answer(&mut table, "Bob", "as tapster say Out!"), "Out!");
    assert_has(
        &answer(&mut table, "Ann", "narrate Rain."),
        "Only a storyteller",
    );
    does(&mut table, "Bob", &["north"]);
    assert_has(
        &answer(&mut table, "Bob", "narrate Rain."),
        "Only a storyteller",
    );
    assert_has(
        &answer(&mut table, "Ann", "scene owner me"),
        "a quarter of an hour",
    );
    table.wait(15 * 60_000);
    assert_has(&answer(&mut table, "Ann", "scene owner me"), "You now run");
    assert_has(
        &reads(&mut table, "Bob", "Ann", &["scene leave"]),
        "You now run",
    );
}

#[test]
fn three_days_of_silence_end_a_scene_even_across_a_restart() {
    let mut table = playing();
    table.wait(2 * DAY);
    table.type_line("Bob", ":stirs.");
    table.restart();
    table.wait(3 * DAY - 1);
    assert_eq!(table.game.world().scenes.all().count(), 1);
    table.read();
    table.wait(1);
    assert_has(&all_read(&mut table, "Ann"), "after three days of silence");
    assert_has(&answer(&mut table, "Ann", "scene log"), "Bob stirs.");
}

#[test]
fn a_scene_waits_in_an_empty_cell_goes_with_a_vehicle_and_ends_with_its_room() {
    let mut table = seated(&HOUSE, &["Ann", "Bob"]);
    does(&mut table, "Ann", &["north", "north", "north"]);
    table.wait(60_000);
    does(&mut table, "Ann", &["scene start", ":waits.", "south"]);
    table.wait(60_000);
    table.restart();
    does(&mut table, "Ann", &["north"]);
    table.wait(60_000);
    assert_has(&answer(&mut table, "Ann", "scene"), "You run scene 1");

    does(
        &mut table,
        "Bob",
        &[
            "north",
            "enter cart",
            "scene start",
            ":waits.",
            "drive north",
        ],
    );
    table.wait(60_000);
    assert_has(&answer(&mut table, "Bob", "scene"), "You run scene 2");
    table.reload(edited_house(&[(
        r#", vehicle: true, inside: (name: "dog cart", outdoors: true)"#,
        "",
    )]));
    assert_has(&all_read(&mut table, "Bob"), "its room is gone");
    assert_has(&answer(&mut table, "Bob", "scene log"), "Bob waits.");
}

#[test]
fn a_scene_goes_on_when_its_room_is_given_another_id() {
    let mut table = seated(&HOUSE, &["Ann"]);
    does(&mut table, "Ann", &["scene start"]);
    let was = ("id: \"parlour\",", "id: \"parlour\", was: \"hall\",");
    table.reload(edited_house(&[("\"hall\"", "\"parlour\""), was]));
    does(&mut table, "Ann", &[":waits."]);
    assert_has(&answer(&mut table, "Ann", "scene"), "You run scene 1");
    assert_has(&answer(&mut table, "Ann", "scene log"), "Ann waits.");
}

#[test]
fn a_saved_scene_on_puts_its_player_in_a_scene_once() {
    let mut records: Vec<Record> = seated(&HOUSE, &["Ann"]).game.world().records();
    let profile = records
        .iter_mut()
        .find(|record| record.key.starts_with("/profile"));
    profile.unwrap().value = Some(r#"{"projects":true}"#.into());
    let mut table = Table::from_records(HOUSE.clone(), records);
    table.connect("Ann", Role::Player, Default::default());
    assert_has(&all_read(&mut table, "Ann"), "You start scene 1");
    does(&mut table, "Ann", &["scene off", "quit"]);
    table.connect("Ann", Role::Player, Default::default());
    assert!(table.game.world().scenes.is_empty());
    assert!(
        table
            .archive
            .records()
            .all(|record| !record.key.starts_with("log/"))
    );
}

#[test]
fn a_correction_goes_to_those_who_had_the_pose_and_gives_them_no_more_of_it() {
    let mut table = playing();
    does(&mut table, "Cai", &["east"]);
    does(
        &mut table,
        "Ann",
        &[
            "sit at table",
            r#":shurgs and whispers, "The key is under the mat.""#,
        ],
    );
    does(&mut table, "Cai", &["west"]);
    does(&mut table, "Bob", &["sit at table", "listen to ann"]);
    table.read();
    table.type_line(
        "Ann",
        r#"scene/replace shrugs and whispers, "The key is under the mat.""#,
    );
    let read = table.read();
    let names: Vec<&str> = read.iter().map(|(name, _)| &**name).collect();
    assert_eq!(names, ["Ann", "Bob"]);
    assert_has(&read[1].1, "<Corrected> Ann shrugs and whispers something");
    assert_lacks(&answer(&mut table, "Bob", "scene log"), "shurgs");
    assert_has(
        &answer(&mut table, "Bob", "scene log 1 full"),
        "<Withdrawn> Ann shurgs",
    );
    assert_has(&answer(&mut table, "Ann", "scene log"), "under the mat");
    let said = reads(
        &mut table,
        "Bob",
        "Ann",
        &["whisper helo", "scene redo hello"],
    );
    assert_eq!(said, r#"<Corrected> Ann whispers, "hello""#);
}

#[test]
fn a_correction_may_repeat_its_command_but_cannot_become_another() {
    let mut table = playing();
    for (lines, expected) in [
        (
            ["say to bob Helo.", "scene redo say to bob Hello."],
            r#"<Corrected> Ann says to you, "Hello.""#,
        ),
        (
            ["say Say waht?", "scene redo Say what?"],
            r#"<Corrected> Ann asks, "Say what?""#,
        ),
        (
            [":shurgs.", "scene redo emote shrugs."],
            "<Corrected> Ann shrugs.",
        ),
        (
            ["say Oops.", "scene redo whisper bob It is under the mat."],
            "",
        ),
        (
            [":nods.", "scene redo whisper bob It is under the mat."],
            "",
        ),
    ] {
        assert_eq!(reads(&mut table, "Bob", "Ann", &lines), expected);
    }
}

#[test]
fn a_withdrawal_leaves_the_evidence_and_takes_back_no_roll() {
    let mut table = playing();
    table.connect("Dee", Role::Admin, Default::default());
    let told = reads(
        &mut table,
        "Cai",
        "Ann",
        &[":spits an insult.", "roll 1d6", "scene undo"],
    );
    assert_eq!(told, "<Withdrawn> Ann spits an insult.");
    let log = answer(&mut table, "Bob", "scene log");
    assert_lacks(&log, "insult");
    assert_has(&log, "1d6");
    assert_has(
        &answer(&mut table, "Ann", "scene undo"),
        "no pose to change",
    );
    does(&mut table, "Bob", &["report she was rude"]);
    assert_has(&answer(&mut table, "Dee", "reports 1"), "spits an insult");
}

#[test]
fn only_those_who_allow_it_are_found_and_never_in_a_mask() {
    let mut table = playing();
    does(&mut table, "Cai", &["north"]);
    let lists =
        |table: &mut Table| answer(table, "Cai", "+where") + &answer(table, "Cai", "scenes");
    let empty = lists(&mut table);
    assert_lacks(&empty, "hall");
    does(&mut table, "Bob", &["set findable on"]);
    let found = lists(&mut table);
    assert_has(&found, "The hall: Bob");
    assert_has(
        &found,
        r#"Scene 1 ("The Reckoning"), in the hall, with Bob"#,
    );
    assert_lacks(&found, "Ann");
    does(&mut table, "Bob", &["set hidden on"]);
    assert_eq!(lists(&mut table), empty);
    does(&mut table, "Bob", &["set hidden off"]);
    go_and_mask(&mut table, "Bob");
    does(&mut table, "Bob", &["scene join"]);
    assert_eq!(lists(&mut table), empty);
}

#[test]
fn a_block_is_no_bar_to_joining_but_stops_titles_notices_and_invitations() {
    let mut table = playing();
    does(&mut table, "Cai", &["block ann"]);
    does(&mut table, "Ann", &["scene title A Rude Reckoning"]);
    assert_eq!(reads(&mut table, "Cai", "Ann", &["scene invite cai"]), "");
    assert_eq!(reads(&mut table, "Ann", "Cai", &["scene join"]), "");
    assert_lacks(&answer(&mut table, "Cai", "scene"), "Reckoning");
    does(&mut table, "Ann", &["say rudeness"]);
    assert_lacks(&answer(&mut table, "Cai", "scene log"), "rudeness");
}

#[test]
fn what_an_owner_sets_is_there_for_later_members_and_goes_with_the_scene() {
    let mut table = playing();
    does(&mut table, "Ann", &["scene/set Smoke hangs low."]);
    assert_lacks(&answer(&mut table, "Cai", "look"), "Smoke");
    assert_has(
        &reads(&mut table, "Cai", "Cai", &["scene join", "look"]),
        "Smoke",
    );
    assert_lacks(
        &reads(&mut table, "Cai", "Cai", &["scene leave", "look"]),
        "Smoke",
    );
    does(&mut table, "Ann", &["scene stop"]);
    assert_lacks(&answer(&mut table, "Bob", "look"), "Smoke");
}

#[test]
fn a_title_is_no_test_of_who_a_figure_is() {
    let mut table = seated(&HOUSE, &["Ann", "Bob"]);
    go_and_mask(&mut table, "Ann");
    does(&mut table, "Ann", &["scene start The Reckoning"]);
    table.wait(1000);
    does(&mut table, "Bob", &["block ann"]);
    assert_has(&answer(&mut table, "Bob", "scene"), "Reckoning");
}

#[test]
fn a_late_arrival_is_given_the_summary() {
    let mut table = playing();
    does(&mut table, "Ann", &["scene summary The ledger is open."]);
    assert_has(
        &answer(&mut table, "Cai", "scene join"),
        "So far: The ledger is open.",
    );
}
