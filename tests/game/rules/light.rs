//! Lumens to the cubic metre: dark below 1, dim below 10, and bright from 200.

use earshot::transcript::Table;

use super::support::{answer, assert_has, assert_lacks, does, hall, hall_with_exit};

#[derive(Debug, PartialEq)]
enum Light {
    Dark,
    Dim,
    Lit,
    Bright,
}

fn light(table: &mut Table) -> Light {
    let look = answer(table, "Ann", "look");
    if !look.contains("Boards.") {
        Light::Dark
    } else if look.contains("The light is poor") {
        Light::Dim
    } else if look.contains("strong light") {
        Light::Bright
    } else {
        Light::Lit
    }
}

#[test]
fn each_threshold_is_exact() {
    for (lumens, expected) in [
        (299, Light::Dark),
        (300, Light::Dim),
        (2999, Light::Dim),
        (3000, Light::Lit),
        (59_999, Light::Lit),
        (60_000, Light::Bright),
    ] {
        assert_eq!(
            light(&mut hall(&format!("volume: 300, lumens: {lumens}"))),
            expected,
            "{lumens}"
        );
    }
}

#[test]
fn lights_add_to_the_rooms_own() {
    let candle = r#"(id: "candle", name: "candle", lumens: 400)"#;
    let mut table = hall(&format!("volume: 100, lumens: 600, things: [{candle}]"));
    assert_eq!(light(&mut table), Light::Dim);
    does(&mut table, "Ann", &["light candle"]);
    assert_eq!(light(&mut table), Light::Lit);
}

#[test]
fn a_light_gives_none_from_a_closed_container_unless_that_is_clear() {
    for (container, expected) in [
        (
            r#"container: (mouth: 20, capacity: 5, lid: Open)"#,
            Light::Lit,
        ),
        (
            r#"container: (mouth: 20, capacity: 5, lid: Closed)"#,
            Light::Dark,
        ),
        (
            r#"container: (mouth: 20, capacity: 5, lid: Closed), material: "glass""#,
            Light::Lit,
        ),
    ] {
        let mut table = hall(&format!(
            r#"volume: 100, lumens: 0, things: [
                (id: "case", name: "case", {container}),
                (id: "lamp", name: "lamp", lumens: 1000, starts_lit: true, place: In("case")),
            ]"#
        ));
        assert_eq!(light(&mut table), expected, "{container}");
    }
}

#[test]
fn light_crosses_only_an_exit_that_is_said_to_pass_it() {
    // The yard has 50 lumens to the cubic metre.
    for (exit, expected) in [
        ("", Light::Dark),
        ("light_when_open: 0.1", Light::Dim),
        ("light_when_open: 0.2", Light::Lit),
        ("light_when_open: 0.2, door: Closed", Light::Dark),
    ] {
        assert_eq!(
            light(&mut hall_with_exit("lumens: 0", exit)),
            expected,
            "{exit}"
        );
    }
}

#[test]
fn a_context_holds_for_all_beneath_it_and_nothing_else() {
    let mut table = hall(
        r#"details: [(id: "nook", name: "nook", context: {"light": "dark"})],
           things: [(id: "stool", like: "stool", place: In("nook"))]"#,
    );
    assert_has(&answer(&mut table, "Ann", "look"), "Bob");
    does(&mut table, "Bob", &["stand in nook"]);
    let look = answer(&mut table, "Ann", "look");
    assert_has(&look, "Cai");
    assert_lacks(&look, "Bob");
    assert_lacks(&look, "stool");
}

#[test]
fn in_the_dark_only_things_within_reach_can_be_named() {
    let mut table = hall(
        r#"lumens: 0, details: [(id: "wall", name: "wall")], things: [
            (id: "box", name: "box", container: (lid: Closed), things: [(id: "key", name: "key")]),
            (id: "pear", name: "pear"), (id: "rake", name: "rake", place: Near("wall"))],"#,
    );
    does(&mut table, "Bob", &["get pear"]);
    assert_eq!(
        answer(&mut table, "Ann", "feel"),
        "Within reach you can feel a box."
    );
    assert_lacks(&answer(&mut table, "Ann", "look"), "box");
    for (name, is_found) in [
        ("box", true),
        ("key", false),
        ("pear", false),
        ("rake", false),
        ("bob", false),
    ] {
        let read = answer(&mut table, "Ann", &format!("where {name}"));
        assert_eq!(read.contains("in the middle"), is_found, "{read}");
    }
}
