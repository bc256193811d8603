//! No list, block or count is a way to learn who a figure or a voice is, or who is hidden.

use super::support::{answer, assert_has, assert_lacks, does, hall, hall_of};

const MASKS: &str = r#"(id: "owl", name: "owl mask", wear: [(on: [Face])]), (id: "fox", name: "fox mask", wear: [(on: [Face])])"#;
const DARK: &str = r#"context: {"light": "dark"}"#;

/// All that Ann reads for these commands, when the owl is this one and the fox the other.
fn trying_the_owl(owl: &str, fox: &str, before: (&str, &str), commands: &[&str]) -> String {
    let mut table = hall_of(MASKS);
    does(&mut table, before.0, &[before.1]);
    does(&mut table, owl, &["get owl mask", "wear owl mask"]);
    does(&mut table, fox, &["get fox mask", "wear fox mask"]);
    table.read();
    does(&mut table, "Ann", commands);
    let read = table.read().into_iter().filter(|(name, _)| name == "Ann");
    read.map(|(_, text)| text).collect()
}

#[test]
fn what_is_tried_on_a_figure_reads_the_same_whoever_made_the_block() {
    for block in [("Ann", "block bob"), ("Bob", "block ann")] {
        for command in [
            "approach owl",
            "approach near owl",
            "follow owl",
            "hug owl",
            "look owl",
        ] {
            let on_bob = trying_the_owl("Bob", "Cai", block, &[command]);
            assert_has(&on_bob, "owl mask");
            assert_eq!(
                on_bob,
                trying_the_owl("Cai", "Bob", block, &[command]),
                "{block:?}"
            );
        }
    }
}

#[test]
fn a_masked_blocker_is_never_asked_and_never_agrees() {
    let mut table = hall_of(MASKS);
    does(
        &mut table,
        "Bob",
        &[
            "consent accept everyone",
            "block ann",
            "get owl mask",
            "wear owl mask",
        ],
    );
    table.read();
    does(&mut table, "Ann", &["hug owl", "where me"]);
    for (name, text) in table.read() {
        assert!(name != "Bob" && !text.contains("You hug"), "{name}: {text}");
    }
}

#[test]
fn a_block_takes_a_day_to_lift_among_masks_and_voices_and_no_time_otherwise() {
    let mut plain = hall_of(MASKS);
    does(&mut plain, "Ann", &["block bob"]);
    assert_has(&answer(&mut plain, "Ann", "unblock bob"), "You unblock Bob");

    let mut masked = hall_of(MASKS);
    does(&mut masked, "Cai", &["get owl mask", "wear owl mask"]);
    let mut dark = hall(DARK);
    does(&mut dark, "Cai", &["say boo"]);
    for mut table in [masked, dark] {
        does(&mut table, "Ann", &["block bob"]);
        assert_has(&answer(&mut table, "Ann", "unblock bob"), "will end in");
        table.wait(23 * 3_600_000);
        assert_has(&answer(&mut table, "Ann", "block"), "Bob");
        table.wait(3_600_000);
        assert_has(&answer(&mut table, "Ann", "block"), "nobody");
    }
}

#[test]
fn blocking_a_voice_blocks_its_owner_for_a_day_at_least() {
    let mut table = hall(DARK);
    does(&mut table, "Bob", &["describe Inky cuffs.", "say boo"]);
    assert_lacks(&answer(&mut table, "Ann", "block voice"), "Bob");
    table.read();
    table.type_line("Bob", "say boo again");
    assert!(table.read().iter().all(|(name, _)| name != "Ann"));
    for name in ["Ann", "Bob"] {
        does(&mut table, name, &["north"]);
    }
    assert_lacks(&answer(&mut table, "Ann", "look bob"), "Inky cuffs.");
    assert_has(&answer(&mut table, "Ann", "unblock voice"), "will end in");
}

#[test]
fn a_refusal_by_name_does_not_pick_out_a_masked_follower() {
    let mut table = hall_of(MASKS);
    does(
        &mut table,
        "Bob",
        &["get owl mask", "wear owl mask", "follow ann"],
    );
    does(&mut table, "Ann", &["accept", "consent avoid bob", "north"]);
    assert_has(&answer(&mut table, "Bob", "look"), "Cobbles.");
}

#[test]
fn a_welcome_by_name_does_not_hold_for_a_figure() {
    let before = ("Bob", "consent accept ann");
    let mut table = hall_of(MASKS);
    does(&mut table, before.0, &[before.1]);
    does(
        &mut table,
        "Ann",
        &["get owl mask", "wear owl mask", "approach near bob"],
    );
    assert_has(&answer(&mut table, "Ann", "hug bob"), "wait for an answer");
}

#[test]
fn a_full_mailbox_stays_full_when_its_owner_comes_in_hidden() {
    let mut table = hall("");
    does(&mut table, "Bob", &["set hidden on", "quit"]);
    does(&mut table, "Ann", &["page bob hello"; 10]);
    let refusal = answer(&mut table, "Ann", "page bob hello");
    assert_has(&refusal, "no more of your pages");
    table.connect("Bob", Default::default(), Default::default());
    assert_eq!(answer(&mut table, "Ann", "page bob hello"), refusal);
    does(&mut table, "Bob", &["quit"]);
    assert_eq!(answer(&mut table, "Ann", "page bob hello"), refusal);
}

#[test]
fn who_shows_no_idle_time_to_a_player() {
    let mut table = hall("");
    let before = answer(&mut table, "Ann", "who");
    table.wait(600_000);
    does(&mut table, "Bob", &["look"]);
    assert_eq!(answer(&mut table, "Ann", "who"), before);
}

#[test]
fn a_refusal_for_weight_does_not_tell_what_is_in_anothers_bag() {
    let putting = |contents: &str| {
        let mut table = hall_of(&format!(
            r#"(id: "bag", name: "bag", container: (mouth: 30, capacity: 10)), (id: "brick", name: "brick", mass: 6), {contents}"#
        ));
        does(&mut table, "Bob", &["get bag"]);
        does(&mut table, "Ann", &["get brick", "approach near bob"]);
        answer(&mut table, "Ann", "put brick in bob's bag")
    };
    let into_empty = putting("");
    assert_has(&into_empty, "wait for an answer");
    assert_eq!(
        putting(r#"(id: "gold", name: "ingot", mass: 6, place: In("bag"))"#),
        into_empty
    );
}
