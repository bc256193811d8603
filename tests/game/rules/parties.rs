//! Followers go as one party, though each takes their own step.

use earshot::transcript::Table;

use super::support::{answer, assert_has, assert_lacks, does, hall, hall_with_exit};
use crate::{HOUSE, reads, seated};

/// Bob follows Ann, and Cai follows Bob.
fn fall_in(table: &mut Table) {
    for (follower, leader) in [("Bob", "Ann"), ("Cai", "Bob")] {
        does(table, follower, &[&format!("follow {leader}")]);
        does(table, leader, &["yes"]);
    }
}

fn with_dee(mut table: Table) -> Table {
    table.connect("Dee", Default::default(), Default::default());
    table
}

#[test]
fn an_onlooker_reads_one_line_each_way() {
    let mut table = with_dee(hall(""));
    fall_in(&mut table);
    assert_eq!(
        reads(&mut table, "Dee", "Ann", &["north"]),
        "Ann, Bob and Cai go north by the gate."
    );
    assert_eq!(
        reads(&mut table, "Dee", "Ann", &["south"]),
        "Ann, Bob and Cai arrive from the north, by the gate."
    );
}

#[test]
fn a_follower_whom_a_builder_stops_stays_behind_with_those_who_follow_them() {
    let toll = r#"reactions: [(on: Verb("go"), when: [Of("actor", Stance(Kneeling))], then: [Tell("Not on your knees.")])]"#;
    let mut table = with_dee(hall_with_exit("", toll));
    fall_in(&mut table);
    does(&mut table, "Bob", &["kneel"]);
    assert_eq!(
        reads(&mut table, "Bob", "Ann", &["north"]),
        "You go over to the gate.\nNot on your knees.\nAnn goes north by the gate."
    );
    assert_has(&answer(&mut table, "Cai", "where me"), "hall");
}

#[test]
fn a_member_who_is_not_seen_is_not_counted() {
    let mut table = with_dee(hall(
        r#"details: [(id: "nook", name: "nook", context: {"light": "dark"})]"#,
    ));
    fall_in(&mut table);
    does(&mut table, "Cai", &["approach nook"]);
    assert_eq!(
        reads(&mut table, "Dee", "Ann", &["north"]),
        "Ann and Bob go north by the gate."
    );
}

#[test]
fn two_who_are_close_stay_so_but_nobody_is_carried_on_a_lap() {
    for (command, stays) in [("escort ann", true), ("sit on ann", false)] {
        let mut table = hall("");
        fall_in(&mut table);
        does(&mut table, "Bob", &[command]);
        does(&mut table, "Ann", &["yes", "north"]);
        let place = answer(&mut table, "Bob", "where me");
        assert_has(&place, "yard");
        assert_eq!(place.contains("Ann"), stays, "{place}");
    }
}

#[test]
fn the_steps_of_a_journey_pass_without_a_word() {
    let mut table = seated(&HOUSE, &["Ann", "Bob", "Cai"]);
    fall_in(&mut table);
    does(&mut table, "Ann", &["north", "north"]);
    table.type_line("Ann", "travel to cairn");
    table.read();
    table.wait(3000);
    assert_eq!(table.read(), []);
    assert_has(
        &reads(&mut table, "Cai", "Ann", &["say Nearly there."]),
        "Nearly there.",
    );
    table.wait(20_000);
    let read = table.read();
    assert_eq!(read.len(), 3);
    for (_, text) in read {
        assert_eq!(text.matches("You have arrived.").count(), 1, "{text}");
        assert_lacks(&text, "You pass");
    }
}

#[test]
fn those_on_a_journey_can_take_an_arm_without_stopping() {
    let mut table = seated(&HOUSE, &["Ann", "Bob", "Cai"]);
    fall_in(&mut table);
    does(&mut table, "Ann", &["north", "north"]);
    // The cairn is at least six steps off, and coming near takes five seconds.
    table.type_line("Bob", "escort ann");
    table.type_line("Ann", "travel to cairn");
    table.wait(5000);
    assert_eq!(answer(&mut table, "Ann", "yes"), "Bob takes your arm.");
    assert_has(&answer(&mut table, "Ann", "pat bob"), "You move to pat Bob");
    table.wait(20_000);
    assert_has(&table.read()[0].1, "You have arrived.");
    assert_has(&answer(&mut table, "Bob", "yes"), "Ann pats you.");
}
