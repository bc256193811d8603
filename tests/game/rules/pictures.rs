//! A client's picture of the room follows whatever changes.

use earshot::game::DataWish;
use earshot::transcript::Table;
use serde_json::{Value, json};

use super::support::{
    FURNISHED, LAMPLIT, answer, assert_has, bob_reads, does, hall, hall_of, hall_with_exit,
    latest_data,
};

/// The picture that Ann has been sent, a tenth of a second on.
fn redrawn(table: &mut Table) -> Value {
    table.wait(100);
    latest_data(table, "Ann", "Earshot.Room").expect("a new picture is sent")
}

fn entry<'a>(picture: &'a Value, name: &str) -> &'a Value {
    let mut places = picture["places"].as_array().unwrap().iter();
    places
        .find(|place| place["name"] == name)
        .unwrap_or_else(|| panic!("no {name} in {picture}"))
}

/// Ann, whose client takes data, is at the table. Bob is at the desk, and Cai across the room.
fn spread_out(hall_fields: &str) -> Table {
    let mut table = hall(hall_fields);
    does(&mut table, "Ann", &["sit at table"]);
    does(&mut table, "Bob", &["sit at desk"]);
    does(&mut table, "Cai", &["approach wall"]);
    table.want_data("Ann");
    table
}

fn add_guests(table: &mut Table, count: u8) -> Vec<String> {
    let name = |n: u8| format!("Gu{}{}", (b'a' + n / 26) as char, (b'a' + n % 26) as char);
    let names: Vec<String> = (0..count).map(name).collect();
    for name in &names {
        table.connect(name, Default::default(), Default::default());
    }
    names
}

#[test]
fn it_tells_of_words_half_caught() {
    let picture = redrawn(&mut spread_out(FURNISHED));
    let bob = entry(&picture, "Bob");
    // In the vicinity a whisper is 30 - 40, and 20 more to a listener.
    let labels = ["hears", "catches", "could_hear", "could_catch"].map(|field| bob[field].clone());
    assert_eq!(labels, ["say", "say", "say", "whisper"]);
}

#[test]
fn it_follows_a_scene() {
    let mut table = spread_out(FURNISHED);
    assert_eq!(entry(&redrawn(&mut table), "Cai")["hears"], "shout");
    table.type_line("Ann", "scene on");
    assert_eq!(entry(&redrawn(&mut table), "Cai")["hears"], "say");
    table.type_line("Ann", "scene off");
    assert_eq!(entry(&redrawn(&mut table), "Cai")["hears"], "shout");
}

#[test]
fn it_follows_an_organ() {
    let organ = r#"things: [(id: "organ", name: "organ", place: Near("corner"),
        events: [(id: "fugue", seconds: 60, ambient: 64, during: (sons: 64, text: "It plays."))],
        reactions: [(on: Verb("play"), then: [Start("fugue")])]),"#;
    let mut table = spread_out(&FURNISHED.replace("things: [", organ));
    table.type_line("Cai", "play organ");
    assert_ne!(entry(&redrawn(&mut table), "Bob")["hears"], "say");
    table.wait(60_000);
    assert_eq!(entry(&redrawn(&mut table), "Bob")["hears"], "say");
}

#[test]
fn it_follows_a_talking_crowd_and_its_fading_and_then_rests() {
    let mut table = spread_out(FURNISHED);
    let guests = add_guests(&mut table, 16);
    assert_eq!(entry(&redrawn(&mut table), "Bob")["hears"], "say");
    for guest in &guests {
        table.type_line(guest, "say Rhubarb.");
    }
    assert_eq!(entry(&redrawn(&mut table), "Bob")["hears"], "shout");
    table.wait(30_000);
    assert_eq!(entry(&redrawn(&mut table), "Bob")["hears"], "say");
    assert!(
        table
            .game
            .next_deadline()
            .is_none_or(|due| due > table.now + 10_000)
    );
}

#[test]
fn it_follows_seeing_through_a_disguise() {
    // Luck adds up to 20, so some quality from -20 on fools a glance and not a stare.
    for quality in -20..=0 {
        let mut table = hall_of(&format!(
            r#"(id: "beard", name: "beard", wear: [(on: [Neck])], disguise: (appearance: "old sailor", quality: {quality}))"#
        ));
        does(&mut table, "Bob", &["get beard", "wear beard"]);
        table.want_data("Ann");
        if redrawn(&mut table).to_string().contains("sailor") {
            table.type_line("Ann", "watch sailor");
            return assert_eq!(entry(&redrawn(&mut table), "Bob")["words"], "Bob");
        }
    }
    panic!("no beard fools Ann");
}

#[test]
fn in_the_dark_whoever_is_at_ones_side_hears_and_nobody_else_shows() {
    let mut table = hall(LAMPLIT);
    does(
        &mut table,
        "Ann",
        &["get lantern", "light lantern", "approach bob"],
    );
    table.want_data("Ann");
    assert_eq!(redrawn(&mut table)["obscured"], false);
    table.type_line("Ann", "extinguish lantern");
    let picture = redrawn(&mut table);
    assert_eq!(picture["obscured"], true);
    let beside = entry(&picture, "someone");
    assert_eq!([&beside["hears"], &beside["words"]], ["whisper", "someone"]);
    assert!(!picture.to_string().contains("Cai"));
    assert_eq!(
        answer(&mut table, "Ann", "earshot"),
        "Someone would make out a whisper.\nYou cannot see who else might hear you."
    );
}

#[test]
fn a_closed_door_could_have_an_ear_to_it() {
    let mut table = hall_with_exit("", "door: Open");
    table.want_data("Ann");
    assert_eq!(
        entry(&redrawn(&mut table), "gate")["could_catch"],
        json!(null)
    );
    does(&mut table, "Bob", &["north", "close gate"]);
    assert_eq!(entry(&redrawn(&mut table), "gate")["could_catch"], "say");
}

#[test]
fn like_figures_each_have_words_of_their_own_for_commands_and_emotes() {
    let masks =
        ["a", "b"].map(|id| format!(r#"(id: "{id}", name: "half-mask", wear: [(on: [Face])])"#));
    let mut table = hall_of(&masks.join(","));
    for name in ["Cai", "Bob"] {
        does(&mut table, name, &["get half-mask", "wear half-mask"]);
    }
    table.want_data("Ann");
    let picture = redrawn(&mut table);
    let bob = entry(&picture, "the first figure in a half-mask");
    let [words, mention] = ["words", "mention"].map(|field| bob[field].as_str().unwrap());
    assert_has(&bob_reads(&mut table, &format!("nod to {words}")), "to you");
    assert_eq!(
        bob_reads(&mut table, &format!(":eyes {mention}.")),
        "Ann eyes Bob."
    );
}

#[test]
fn a_crowd_is_redrawn_a_few_at_a_time_beginning_with_whoever_moved() {
    let mut table = hall(FURNISHED);
    let guests = add_guests(&mut table, 57);
    for guest in &guests {
        table.want_data(guest);
    }
    table.wait(10_000);
    table.read();
    let mut drawn = Vec::new();
    table.type_line(&guests[56], "sit at table");
    // A picture of sixty people counts as 80, so the thirteenth ends a round of 1,000.
    for round in 1..=5 {
        table.wait(99);
        let sent = table
            .read()
            .into_iter()
            .filter(|(_, text)| text.contains("Earshot.Room"));
        drawn.extend(sent.map(|(name, _)| name));
        assert_eq!(drawn.len(), 57.min(13 * round));
        assert!(drawn.contains(&guests[56]));
        table.now += 1;
    }
}

#[test]
fn a_command_waits_for_one_turn_of_a_round_and_not_for_all_of_it() {
    let mut table = hall(FURNISHED);
    let guests = add_guests(&mut table, 57);
    for guest in &guests {
        table.want_data(guest);
    }
    table.wait(10_000);
    table.read();
    table.type_line(&guests[56], "sit at table");
    table.type_line("Ann", "time");
    // A picture of sixty people is a whole turn's work.
    let mut sent = table.read();
    sent.retain(|(_, text)| text.contains("Earshot.Room"));
    let drawn: Vec<&String> = sent.iter().map(|(name, _)| name).collect();
    assert_eq!(drawn, [&guests[56]]);
}

#[test]
fn none_is_made_for_a_client_that_declines_it() {
    let mut table = hall_with_exit("", "door: Open");
    table.wish_for_data("Ann", DataWish::AllButThePicture);
    table.type_line("Ann", "north");
    table.wait(100);
    let read: String = table.read().into_iter().map(|(_, text)| text).collect();
    assert_has(&read, "Room.Info");
    assert!(!read.contains("Earshot.Room"), "{read}");
}

#[test]
fn it_loses_what_a_reset_of_another_room_takes_back() {
    let mut table = hall_of(r#"(id: "spoon", name: "spoon")"#);
    table.connect("Sam", earshot::game::Role::Admin, Default::default());
    does(
        &mut table,
        "Ann",
        &["get spoon", "north", "put spoon in middle"],
    );
    table.want_data("Ann");
    entry(&redrawn(&mut table), "spoon");
    table.type_line("Sam", "reset");
    assert!(!redrawn(&mut table).to_string().contains("spoon"));
}
