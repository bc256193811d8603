//! Nobody moves or confines another player without their consent.

use earshot::transcript::Table;

use super::support::{answer, assert_has, assert_lacks, bob_reads, does, hall_of};

const THINGS: &str = r#"
    (id: "stool", like: "stool"),
    (id: "cart", name: "cart", bulk: 1500, mass: 200, fixed: true, vehicle: true, seats: 2, surface: true, inside: (name: "cart", outdoors: true)),
    (id: "wardrobe", like: "wardrobe"),"#;

fn is_in_the_yard(table: &mut Table, name: &str) -> bool {
    does(table, name, &["out"]);
    answer(table, name, "look").contains("Cobbles.")
}

#[test]
fn a_seat_is_moved_only_when_its_sitter_has_agreed_and_got_up() {
    for command in ["get stool", "put stool near wall"] {
        let mut table = hall_of(THINGS);
        does(&mut table, "Bob", &["sit on stool"]);
        assert_has(&bob_reads(&mut table, command), "asks you to get up");
        does(&mut table, "Bob", &["deny"]);
        assert_has(
            &answer(&mut table, "Bob", "where me"),
            "sitting on the stool",
        );
        table.wait(60_000);
        table.type_line("Ann", command);
        assert_has(&answer(&mut table, "Bob", "accept"), "You get up");
    }
    let mut table = hall_of(THINGS);
    does(&mut table, "Bob", &["sit on stool"]);
    does(&mut table, "Ann", &["get all"]);
    assert_has(
        &answer(&mut table, "Bob", "where me"),
        "sitting on the stool",
    );
}

#[test]
fn a_passenger_who_was_aboard_first_is_asked_and_one_who_came_later_is_not() {
    for (reply, goes) in [("accept", true), ("deny", false)] {
        let mut table = hall_of(THINGS);
        does(&mut table, "Bob", &["enter cart"]);
        does(&mut table, "Ann", &["enter cart"]);
        assert_has(
            &bob_reads(&mut table, "north"),
            "whether you will ride along",
        );
        does(&mut table, "Bob", &[reply]);
        assert_eq!(is_in_the_yard(&mut table, "Bob"), goes);
    }
    let mut table = hall_of(THINGS);
    does(&mut table, "Ann", &["enter cart"]);
    does(&mut table, "Bob", &["enter cart"]);
    does(&mut table, "Ann", &["north"]);
    assert!(is_in_the_yard(&mut table, "Bob"));
}

#[test]
fn a_passenger_who_has_logged_out_is_left_behind() {
    let mut table = hall_of(THINGS);
    does(&mut table, "Bob", &["enter cart", "quit"]);
    does(&mut table, "Ann", &["enter cart", "north"]);
    assert!(is_in_the_yard(&mut table, "Ann"));
    table.connect("Bob", Default::default(), Default::default());
    assert_has(&answer(&mut table, "Bob", "look"), "Boards.");
}

#[test]
fn someone_who_sits_on_a_vehicle_is_asked_to_get_down() {
    let mut table = hall_of(THINGS);
    does(&mut table, "Bob", &["sit on cart"]);
    does(&mut table, "Ann", &["enter cart"]);
    assert_lacks(&answer(&mut table, "Ann", "north"), "You steer");
    does(&mut table, "Bob", &["accept"]);
    assert_has(&answer(&mut table, "Bob", "look"), "Boards.");
    assert!(is_in_the_yard(&mut table, "Ann"));
}

#[test]
fn a_closed_door_opens_for_whoever_goes_through_it() {
    let mut table = hall_of(THINGS);
    does(&mut table, "Bob", &["enter wardrobe"]);
    does(&mut table, "Ann", &["close wardrobe"]);
    assert_has(&answer(&mut table, "Bob", "out"), "Boards.");
}

#[test]
fn nobody_is_shut_in_by_someone_whom_they_have_blocked() {
    let mut table = hall_of(THINGS);
    does(&mut table, "Bob", &["block ann", "enter wardrobe"]);
    assert_has(
        &answer(&mut table, "Ann", "close wardrobe"),
        "Bob holds it open",
    );
}

#[test]
fn a_block_stops_what_is_done_to_a_seat_and_what_is_thrown_from_next_door() {
    let mut table = hall_of(&format!(r#"{THINGS} (id: "ball", name: "ball")"#));
    does(&mut table, "Bob", &["sit on stool", "block ann"]);
    does(&mut table, "Ann", &["get ball", "approach stool"]);
    for command in [
        "put ball under stool",
        "get ball",
        "touch stool",
        "kneel before stool",
    ] {
        assert_eq!(bob_reads(&mut table, command), "", "{command}");
    }
    does(&mut table, "Ann", &["north"]);
    table.read();
    table.type_line("Ann", "throw ball south");
    let readers: Vec<String> = table.read().into_iter().map(|(name, _)| name).collect();
    assert_eq!(readers, ["Ann", "Cai"]);
}

#[test]
fn a_shut_vehicle_follows_the_context_of_the_room_around_it() {
    let fair = crate::compile(include_str!("../../worlds/fair/fair.ron"));
    let mut table = crate::seated(&fair, &["Ann", "Bob"]);
    does(&mut table, "Bob", &["southeast"]);
    does(
        &mut table,
        "Ann",
        &["enter cart", "drive southeast", "close door"],
    );
    assert_has(
        &answer(&mut table, "Ann", "leave"),
        "The mud holds you fast.",
    );
    table.type_line("Bob", "crank sluice");
    assert_has(&answer(&mut table, "Ann", "leave"), "You open the door.");
}

#[test]
fn a_seat_that_was_set_out_for_is_not_taken_where_sitting_is_prevented() {
    let fair = crate::compile(include_str!("../../worlds/fair/fair.ron"));
    let mut table = crate::seated(&fair, &["Ann", "Bob"]);
    does(&mut table, "Bob", &["consent accept ann"]);
    does(&mut table, "Ann", &["follow bob", "leave bob"]);
    table.type_line("Ann", "sit beside bob");
    table.type_line("Bob", "northwest");
    table.read();
    table.wait(10_000);
    assert_eq!(table.read()[0], ("Ann".into(), "Not here.".into()));
}
