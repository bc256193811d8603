//! One-way, hidden and conditional exits, and hidden things.

use earshot::game::Role;

use super::support::*;
use crate::reads;

#[test]
fn a_one_way_exit_is_no_way_from_its_far_end() {
    let mut table = hall_with_exit("", "one_way: true");
    table.want_data("Ann");
    let arrival = answer(&mut table, "Ann", "north");
    assert_has(&arrival, "Cobbles");
    assert_lacks(&arrival, "south");
    assert_has(&arrival, r#""exits":{}"#);
    for line in [
        "south",
        "back",
        "enter gate",
        "exits",
        "look gate",
        "leave",
        "leave",
        "leave",
        "leave",
    ] {
        let told = answer(&mut table, "Ann", line);
        assert_lacks(&told, "Boards");
        assert_lacks(&told, "south");
    }
    assert_has(&answer(&mut table, "Ann", "exits"), "'home'");
}

#[test]
fn nothing_gives_a_hidden_exit_away() {
    let mut table = hall_with_exit("", r#"hidden: true, door: Open, when_open: {"sight": 1}"#);
    table.want_data("Bob");
    let lines = [
        "look",
        "exits",
        "north",
        "go",
        "open door",
        "knock",
        "earshot",
        "listen",
        "leave",
        "look north",
        "feel",
    ];
    let mut told = table
        .read()
        .into_iter()
        .map(|(_, text)| text)
        .collect::<String>();
    for line in lines {
        told += &answer(&mut table, "Bob", line).replace("\"north\"", "");
    }
    for secret in ["gate", "north", r#""n":"#] {
        assert_lacks(&told, secret);
    }
}

#[test]
fn a_sound_through_a_hidden_exit_has_no_direction() {
    let mut table = hall_with_exit("", "hidden: true, door: Closed");
    does(&mut table, "Bob", &["quit"]);
    table.wait(600_000);
    does(&mut table, "Ann", &["search", "north"]);
    table.connect("Bob", Role::Player, Default::default());
    let heard = bob_reads(&mut table, "scream plum");
    assert_has(&heard, "plum");
    assert_lacks(&heard, "north");
    assert_lacks(&bob_reads(&mut table, "close gate"), "gate");
    assert_lacks(&bob_reads(&mut table, "knock on gate"), "gate");
}

#[test]
fn a_find_is_ones_own_until_one_is_seen_to_use_it() {
    let mut table = hall_with_exit("", "hidden: true");
    assert_has(&answer(&mut table, "Ann", "search"), "You find a gate.");
    table.restart();
    assert_has(&answer(&mut table, "Ann", "exits"), "gate");
    assert_lacks(&answer(&mut table, "Bob", "exits"), "gate");
    assert_has(&bob_reads(&mut table, "north"), "You notice a gate.");
    assert_has(&answer(&mut table, "Bob", "north"), "A gate leads south");
}

#[test]
fn a_find_can_be_for_all_and_for_a_time() {
    let mut table = hall_with_exit("", "hidden: (for_all: true, seconds: 60)");
    assert_has(&bob_reads(&mut table, "search"), "Ann uncovers a gate.");
    assert_has(&answer(&mut table, "Bob", "exits"), "gate");
    table.wait(60_000);
    assert_lacks(&answer(&mut table, "Ann", "north"), "Cobbles");
}

#[test]
fn reactions_reveal_and_conceal_what_no_search_finds() {
    let mut table = hall_with_exit(
        r#"things: [(id: "lever", name: "lever", reactions: [
            (on: Verb("crank"), when: [Of("gate", Found)], then: [As("gate", [Conceal])]),
            (on: Verb("crank"), then: [As("gate", [Reveal])]),
        ])]"#,
        r#"id: "gate", hidden: (by: Reaction)"#,
    );
    assert_has(&answer(&mut table, "Ann", "search"), "nothing hidden");
    does(&mut table, "Ann", &["crank lever"]);
    assert_has(&answer(&mut table, "Ann", "exits"), "gate");
    assert_lacks(&answer(&mut table, "Bob", "exits"), "gate");
    does(&mut table, "Bob", &["crank lever", "crank lever"]);
    assert_lacks(&answer(&mut table, "Ann", "exits"), "gate");
}

#[test]
fn a_hidden_thing_hides_what_is_in_it_until_it_is_moved() {
    let mut table = hall_of(
        r#"(id: "tin", name: "tin", container: (), place: Near("wall"), hidden: (by: CloseSearch), things: [(id: "coin", name: "coin")])"#,
    );
    does(&mut table, "Ann", &["search", "get all", "get coin"]);
    assert_lacks(&answer(&mut table, "Ann", "inventory"), "coin");
    assert_has(&answer(&mut table, "Ann", "search wall"), "You find a tin.");
    does(
        &mut table,
        "Ann",
        &["get tin", "north", "put tin near gate"],
    );
    table.connect("Dee", Role::Player, Default::default());
    assert_has(&answer(&mut table, "Dee", "north"), "tin");
}

#[test]
fn a_condition_holds_for_every_wording_follower_and_passenger() {
    let mut table = hall_with_exit(
        r#"things: [(id: "cart", name: "cart", bulk: 3000, fixed: true, vehicle: true, inside: (outdoors: true))]"#,
        r#"when: [Of("actor", Role(Builder))], refusal: "Staff only.""#,
    );
    table.connect("Dee", Role::Admin, Default::default());
    for line in ["north", "go gate", "enter gate", "gate"] {
        assert_has(&answer(&mut table, "Ann", line), "Staff only.");
    }
    does(&mut table, "Dee", &["consent accept ann"]);
    does(&mut table, "Ann", &["follow dee"]);
    assert_eq!(
        reads(&mut table, "Ann", "Dee", &["north"])
            .matches("Staff only.")
            .count(),
        1
    );
    assert_has(&answer(&mut table, "Dee", "look"), "Cobbles");
    does(&mut table, "Dee", &["south", "enter cart"]);
    does(&mut table, "Bob", &["enter cart"]);
    assert_has(
        &answer(&mut table, "Dee", "drive north"),
        "Not everyone aboard",
    );
    assert_has(&answer(&mut table, "Bob", "drive north"), "Staff only.");
}
