//! What people are in the middle of outlasts an orderly stop, once, and only as it was.

use earshot::game::AccountChange;
use earshot::transcript::Table;

use super::support::{
    FURNISHED, answer, assert_has, assert_lacks, does, gaming_table, hall, hall_of,
};
use crate::{compile, reads, seated};

const THINGS: &str = r#"(id: "mug", name: "mug"), (id: "cup", name: "cup"), (id: "stool", like: "stool"),
    (id: "mask", name: "visor", wear: [(on: [Face])]), (id: "hat", name: "hat", wear: [(on: [Head])]),
    (id: "cart", name: "cart", bulk: 1500, mass: 200, fixed: true, vehicle: true, inside: (name: "cart"))"#;

/// Stops the game, and starts it so much later with nobody connected.
fn down_for(table: &mut Table, length: u64) {
    table.stop();
    table.clear_seats();
    table.now += length;
    table.restart();
    table.read();
}

/// What someone is shown as they reconnect.
fn back(table: &mut Table, name: &str) -> String {
    table.read();
    table.connect(name, Default::default(), Default::default());
    let mut read = table.read();
    assert_eq!(read.len(), 1, "others noticed: {read:?}");
    read.remove(0).1
}

fn restart(table: &mut Table) {
    down_for(table, 60_000);
    for name in ["Ann", "Bob", "Cai"] {
        back(table, name);
    }
}

fn with_an_offer() -> Table {
    let mut table = hall_of(THINGS);
    does(&mut table, "Ann", &["get mug"]);
    table.type_line("Ann", "give mug to bob");
    table
}

#[test]
fn a_request_keeps_its_number_and_the_time_that_was_left() {
    let mut table = with_an_offer();
    table.wait(200_000);
    down_for(&mut table, 600_000);
    assert_has(
        &back(&mut table, "Ann"),
        "You are still waiting for Bob's answer.",
    );
    assert_has(
        &back(&mut table, "Bob"),
        "Request 1 is still waiting: Ann offers you a mug.\nY)es or N)o?",
    );
    table.wait(99_999);
    assert_has(&answer(&mut table, "Bob", "requests"), "1. Ann");
    table.wait(1);
    assert_has(&answer(&mut table, "Bob", "yes 1"), "already ended");
}

#[test]
fn every_kind_of_request_is_answered_as_it_would_have_been() {
    let plain = || hall_of(THINGS);
    let gaming = || gaming_table(&[]);
    type Case<'a> = (&'a dyn Fn() -> Table, &'a [&'a str], &'a [&'a str]);
    let cases: [Case; 12] = [
        (&plain, &[], &["approach close to bob"]),
        (&plain, &[], &["gently kiss bob \"Hello.\""]),
        (&plain, &[], &["follow bob"]),
        (&plain, &[], &["get mug", "give mug to bob"]),
        (
            &plain,
            &["get cup"],
            &["get mug", "trade mug for bob's cup"],
        ),
        (&plain, &["get cup"], &["get cup from bob"]),
        (&plain, &[], &["get hat", "put hat on bob"]),
        (
            &plain,
            &["get visor", "wear visor"],
            &["take visor from figure"],
        ),
        (&plain, &["sit on stool"], &["get stool"]),
        (&plain, &["enter cart"], &["enter cart", "drive north"]),
        (
            &gaming,
            &[],
            &["contest bob wits against 2d6 for the last bun"],
        ),
        (
            &gaming,
            &["get bag", "wear bag"],
            &["get ring", "put ring in bag"],
        ),
    ];
    for (make, bobs, anns) in cases {
        let play = |restarts: bool| {
            let mut table = make();
            does(&mut table, "Bob", bobs);
            does(&mut table, "Ann", anns);
            if restarts {
                restart(&mut table);
            }
            let listed = answer(&mut table, "Bob", "requests");
            assert!(listed.starts_with("1. "), "{anns:?}: {listed}");
            let outcome = reads(&mut table, "Ann", "Bob", &["accept 1"]);
            assert_lacks(&outcome, "lapses");
            // The dice are not the same after a start.
            (listed, (!anns[0].starts_with("contest")).then_some(outcome))
        };
        assert_eq!(play(true), play(false), "{anns:?}");
    }
}

#[test]
fn a_crash_after_a_restart_brings_back_nothing() {
    for (name, ending) in [("Bob", "no"), ("Ann", "withdraw"), ("Cai", "look")] {
        let mut table = with_an_offer();
        restart(&mut table);
        table.type_line(name, ending);
        table.restart();
        assert_has(&answer(&mut table, "Bob", "yes 1"), "already ended");
        assert_lacks(&answer(&mut table, "Bob", "recall"), "offers");
    }
}

#[test]
fn after_half_an_hour_requests_and_following_lapse_and_recall_stays() {
    let mut table = with_an_offer();
    does(&mut table, "Cai", &["follow ann"]);
    does(&mut table, "Ann", &["yes"]);
    down_for(&mut table, 30 * 60_000 + 1);
    assert_has(&back(&mut table, "Ann"), "your request lapses");
    assert_has(&back(&mut table, "Bob"), "the request lapses");
    assert_has(&back(&mut table, "Cai"), "no longer following");
    assert_has(
        &answer(&mut table, "Bob", "recall"),
        "Ann offers you a mug.",
    );
}

#[test]
fn a_request_lapses_if_the_files_have_changed_what_it_was_for() {
    let ron = r#"(name: "Rules", start: "hall", rooms: [(id: "hall", name: "hall", things: [(id: "mug", name: "mug")])],
        socials: [(verb: "daub", group: "affection", reach: Intimate, needs_target: true, asks: "daub {target's} cheek")])"#;
    for (line, old, new, survives) in [
        ("daub bob", "cheek", "thigh", false),
        ("daub bob", "\"daub\"", "\"anoint\"", false),
        ("give mug to bob", "name: \"mug\"", "name: \"viper\"", false),
        ("give mug to bob", "cheek", "thigh", true),
    ] {
        let mut table = seated(&compile(ron), &["Ann", "Bob"]);
        does(&mut table, "Ann", &["get mug", line]);
        table.stop();
        table.restart_with(compile(&ron.replace(old, new)));
        assert_eq!(
            answer(&mut table, "Bob", "requests").starts_with("1. "),
            survives,
            "{line}, {new}"
        );
    }
}

#[test]
fn a_withheld_request_stays_withheld() {
    let mut table = hall_of(THINGS);
    does(&mut table, "Bob", &["get visor", "wear visor", "block ann"]);
    does(&mut table, "Ann", &["get mug", "give mug to figure"]);
    down_for(&mut table, 1000);
    assert_lacks(&back(&mut table, "Bob"), "waiting");
    assert_has(&back(&mut table, "Ann"), "still waiting");
}

#[test]
fn an_approach_waits_for_both_to_be_back() {
    let mut table = hall(FURNISHED);
    does(&mut table, "Bob", &["sit at table"]);
    table.type_line("Ann", "hug bob");
    down_for(&mut table, 5000);
    table.wait(30_000);
    assert_has(
        &back(&mut table, "Ann"),
        "You will go on towards Bob once they are back, unless you 'stop'.",
    );
    table.wait(30_000);
    assert_eq!(table.read(), []);
    back(&mut table, "Bob");
    table.wait(10_000);
    assert_has(&answer(&mut table, "Bob", "accept 1"), "Ann hugs you.");
}

#[test]
fn a_walk_goes_on_with_the_time_that_was_left() {
    let mut table = hall(FURNISHED);
    does(&mut table, "Ann", &["north"]);
    table.type_line("Ann", "home");
    table.wait(20_000);
    down_for(&mut table, 5000);
    table.wait(60_000);
    assert_has(&back(&mut table, "Ann"), "You go on your way");
    table.wait(9999);
    assert_has(&answer(&mut table, "Ann", "look"), "Cobbles");
    table.wait(1);
    assert_has(&answer(&mut table, "Ann", "look"), "Boards");
}

#[test]
fn closeness_following_grace_and_attention_go_on() {
    let mut table = hall_of(THINGS);
    does(&mut table, "Bob", &["get visor", "wear visor"]);
    does(&mut table, "Cai", &["follow figure"]);
    does(&mut table, "Bob", &["yes"]);
    does(&mut table, "Ann", &["approach close to figure"]);
    does(&mut table, "Bob", &["yes"]);
    does(&mut table, "Cai", &["listen to figure"]);
    restart(&mut table);
    assert_has(&answer(&mut table, "Ann", "where me"), "close to");
    let world = table.game.world();
    assert_eq!(
        world.attention(world.player("Cai").unwrap()),
        world.player("Bob")
    );
    table.type_line("Ann", "leave");
    restart(&mut table);
    does(&mut table, "Ann", &["approach close to figure"]);
    assert_has(&answer(&mut table, "Ann", "where me"), "close to");
    assert_has(&reads(&mut table, "Cai", "Bob", &["north"]), "Cobbles");
}

#[test]
fn whoever_does_not_come_back_takes_their_requests_with_them() {
    let mut table = with_an_offer();
    down_for(&mut table, 1000);
    back(&mut table, "Bob");
    table.wait(180_000);
    assert_has(&answer(&mut table, "Bob", "yes 1"), "already ended");
}

#[test]
fn recall_is_its_owners_alone_and_what_was_missed_is_still_replayed() {
    let mut table = hall(FURNISHED);
    does(&mut table, "Bob", &["sit at table"]);
    does(&mut table, "Cai", &["approach wall"]);
    does(
        &mut table,
        "Ann",
        &[
            "sit at table",
            "whisper to bob The key is under the mat.",
            "think Never.",
        ],
    );
    let before = ["Ann", "Bob"].map(|name| answer(&mut table, name, "recall"));
    table.disconnect("Cai");
    table.stop();
    table.restart();
    assert_eq!(
        ["Ann", "Bob"].map(|name| answer(&mut table, name, "recall")),
        before
    );
    table.type_line("Ann", "shout Supper!");
    down_for(&mut table, 1000);
    assert_has(
        &back(&mut table, "Cai"),
        "While your link was lost:\nAnn shouts, \"Supper!\"",
    );
    assert_lacks(&answer(&mut table, "Cai", "recall"), "mat");
    assert_lacks(&back(&mut table, "Bob"), "While your link was lost");
}

#[test]
fn deleting_an_account_ends_only_what_it_had_a_part_in() {
    let mut table = with_an_offer();
    does(&mut table, "Cai", &["get cup", "give cup to bob"]);
    table.type_line("Ann", "home");
    table
        .game
        .change_account("Cai", &AccountChange::Deleted)
        .unwrap();
    table.collect();
    assert_has(&answer(&mut table, "Bob", "yes 2"), "already ended");
    assert_has(&answer(&mut table, "Bob", "yes 1"), "Ann gives you a mug");
    let world = table.game.world();
    assert!(world.person(world.player("Ann").unwrap()).task().is_some());
}

#[test]
fn a_record_of_the_stop_that_cannot_be_read_is_dropped() {
    let table = with_an_offer();
    let mut records = table.game.world().records();
    records.push(earshot::game::Record {
        key: "/stop/intermission".into(),
        value: Some("[1]".into()),
    });
    let mut table = Table::from_records(table.game.world().definition.clone(), records);
    table.collect();
    table.restart();
    assert_eq!(table.warnings.len(), 1);
}
