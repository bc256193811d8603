//! Length decides what fits a mouth, and mass what is held and carried.

use super::support::{answer, assert_has, assert_lacks, does, hall_of};

const POT: &str = r#"(id: "pot", name: "pot", fixed: true, container: (mouth: 20, capacity: 2))"#;

#[test]
fn a_container_takes_up_to_its_mouth_and_its_capacity() {
    // The pot already holds one and a half of its two kilograms.
    for (size, fits) in [
        ("length: 20, mass: 0.5", true),
        ("length: 21, mass: 0.1", false),
        ("length: 1, mass: 0.6", false),
        ("length: 20, mass: 0.5, bulk: 900", true),
    ] {
        let mut table = hall_of(&format!(
            r#"{POT}, (id: "lead", name: "weight", mass: 1.5, place: In("pot")), (id: "rod", name: "rod", {size})"#
        ));
        does(&mut table, "Ann", &["get rod", "put rod in pot"]);
        let place = answer(&mut table, "Ann", "where rod");
        assert_eq!(
            place.contains("The rod is in the pot"),
            fits,
            "{size}: {place}"
        );
    }
}

#[test]
fn a_container_weighs_what_is_in_it_too() {
    let mut table = hall_of(&format!(
        r#"{POT}, (id: "bag", name: "bag", mass: 0.5, container: (mouth: 20, capacity: 9)),
           (id: "lead", name: "weight", mass: 1.6, place: In("bag"))"#
    ));
    does(&mut table, "Ann", &["get bag", "put bag in pot"]);
    assert_has(&answer(&mut table, "Ann", "where bag"), "held by you");
    does(
        &mut table,
        "Ann",
        &["get weight from bag", "put bag in pot"],
    );
    assert_has(
        &answer(&mut table, "Ann", "where bag"),
        "The bag is in the pot",
    );
}

#[test]
fn get_uses_a_free_hand_and_then_a_worn_container_that_the_thing_fits() {
    let mut table = hall_of(
        r#"(id: "purse", like: "purse"), (id: "apple", name: "apple"), (id: "pear", name: "pear"),
           (id: "nut", name: "nut", length: 2, mass: 0.1), (id: "pole", name: "pole", length: 200)"#,
    );
    does(
        &mut table,
        "Ann",
        &[
            "get purse",
            "wear purse",
            "get apple",
            "get pear",
            "get pole",
            "get nut",
        ],
    );
    let inventory = answer(&mut table, "Ann", "inventory");
    assert_has(&inventory, "holding an apple and a pear");
    assert_has(&inventory, "In the purse is a nut");
    assert_lacks(&inventory, "pole");
}

#[test]
fn forty_kilograms_are_carried_without_penalty() {
    for (mass, is_slowed) in [(40, false), (41, true)] {
        let mut table = hall_of(&format!(r#"(id: "anvil", name: "anvil", mass: {mass})"#));
        does(&mut table, "Ann", &["get anvil"]);
        let arrives_at_once = answer(&mut table, "Ann", "north").contains("Cobbles.");
        assert_eq!(arrives_at_once, !is_slowed, "{mass}");
    }
}

#[test]
fn a_full_seat_gives_whoever_joins_a_place_near_it() {
    let mut table = hall_of(r#"(id: "sofa", like: "sofa", seats: 2, place: Near("wall"))"#);
    does(&mut table, "Ann", &["sit on sofa"]);
    does(&mut table, "Bob", &["join ann"]);
    does(&mut table, "Cai", &["join ann"]);
    assert_has(&answer(&mut table, "Bob", "where"), "on the sofa");
    assert_has(&answer(&mut table, "Cai", "where"), "near the sofa");
}

#[test]
fn a_command_that_would_make_a_circle_is_refused_whole() {
    let mut table =
        hall_of(r#"(id: "sack", like: "sack"), (id: "basket", like: "basket", place: In("sack"))"#);
    does(&mut table, "Ann", &["get sack", "put sack in basket"]);
    assert_has(
        &answer(&mut table, "Ann", "where basket"),
        "The basket is in the sack, which is held by you",
    );
}
