//! Where socials, stances and joining put a person.

use earshot::transcript::Table;

use super::support::{answer, assert_has, assert_lacks, does, hall, hall_of};

const THINGS: &str = r#"(id: "altar", name: "altar", fixed: true, bulk: 500, place: Near("wall")),
    (id: "table", like: "table"), (id: "chair", like: "chair"), (id: "rug", like: "rug"),
    (id: "dust", name: "dust"), (id: "rabbit", name: "rabbit"), (id: "hat", name: "hat", container: ())"#;

fn where_after(table: &mut Table, commands: &[&str]) -> String {
    does(table, "Ann", commands);
    answer(table, "Ann", "where me")
}

#[test]
fn a_social_takes_its_place_but_not_its_target() {
    for (command, place) in [
        ("pray before altar", "standing before the altar"),
        ("dance on table", "standing on the table"),
        ("read in the chair", "sitting in the chair"),
        ("lounge on chair", "sitting on the chair"),
        ("cower under table", "crouching under the table"),
        ("hide under table", "crouching under the table"),
        ("wait beyond altar", "standing beyond the altar"),
        ("point at altar", "in the middle"),
        ("pray to altar", "in the middle"),
        ("weep over rabbit", "in the middle"),
        ("stand under table", "in the middle"),
    ] {
        let found = where_after(&mut hall_of(THINGS), &[command]);
        assert!(found.contains(place), "{command}: {found}");
    }
}

#[test]
fn a_place_that_is_missing_or_too_low_is_named() {
    let mut table = hall_of(THINGS);
    assert_has(&answer(&mut table, "Ann", "dance on piano"), "\"piano\"");
    does(&mut table, "Ann", &["sit under table"]);
    assert_has(&answer(&mut table, "Ann", "lean"), "table is too low");
}

#[test]
fn builders_are_asked_about_the_place_of_a_social() {
    let throne = r#"(id: "throne", like: "chair", name: "throne", reactions: [(on: Verb("sit"), then: [Tell("No.")])])"#;
    assert_lacks(
        &where_after(&mut hall_of(throne), &["doze on throne"]),
        "throne",
    );
}

#[test]
fn other_verbs_put_things_away() {
    let mut table = hall_of(THINGS);
    does(
        &mut table,
        "Ann",
        &["brush dust under rug", "hide rabbit in hat"],
    );
    assert_has(&answer(&mut table, "Ann", "where dust"), "under the rug");
    assert_has(&answer(&mut table, "Ann", "where rabbit"), "in the hat");
}

#[test]
fn an_adverb_lasts_as_long_as_its_stance() {
    for command in [
        "lean idly against wall",
        "idly lean against wall",
        "lean against wall idly",
    ] {
        let mut table = hall_of(THINGS);
        assert_has(&where_after(&mut table, &[command]), "leaning idly against");
        table.restart();
        assert_has(
            &answer(&mut table, "Bob", "look ann"),
            "leaning idly against",
        );
        assert_lacks(&where_after(&mut table, &["sit"]), "idly");
    }
}

#[test]
fn joining_stops_short_of_a_post() {
    let mut table = hall(
        r#"details: [(id: "pulpit", name: "pulpit", no_guests: [In])],
        things: [(id: "bar", like: "counter", name: "bar")],
        creatures: [(id: "keep", name: "barkeep", place: Behind("bar"))]"#,
    );
    assert_has(
        &where_after(&mut table, &["approach barkeep"]),
        "at the bar",
    );
    assert_has(
        &where_after(&mut table, &["stand behind bar"]),
        "behind the bar",
    );
    does(&mut table, "Bob", &["stand in pulpit"]);
    assert_has(&where_after(&mut table, &["join bob"]), "near the pulpit");
    // Nor is it inherited from the one who was there.
    does(&mut table, "Ann", &["approach bob"]);
    does(&mut table, "Bob", &["approach bar"]);
    assert_has(&where_after(&mut table, &[]), "near the pulpit");
}

#[test]
fn outside_a_booth_is_not_within_its_curtain() {
    // Speech is 60, and 40 is lost over two bands. The curtain would take 20 more, and leave none of it clear.
    for (place, is_clear) in [("stand outside of booth", true), ("stand in booth", false)] {
        let mut table = hall(
            r#"details: [(id: "corner", name: "corner"), (id: "booth", name: "booth", sound_out: 0.25, place: In("corner"))]"#,
        );
        does(&mut table, "Bob", &["approach corner"]);
        does(&mut table, "Ann", &[place]);
        let heard = super::support::bob_reads(&mut table, "say plum plum plum");
        assert_eq!(heard.contains("plum plum plum"), is_clear, "{place}");
    }
}

#[test]
fn a_silver_spoon_outshines_a_spoon_but_not_a_fork() {
    // One adjective makes 1.25, which is short of 4/3.
    for (other, flips) in [("spoon", true), ("fork", false)] {
        let mut table = hall_of(&format!(
            r#"(id: "silver", name: "silver spoon"), (id: "plain", name: "{other}", place: Near("wall"))"#
        ));
        does(
            &mut table,
            "Ann",
            &[
                "get silver spoon",
                &format!("put silver spoon beside {other}"),
            ],
        );
        let place = answer(&mut table, "Ann", "where silver spoon");
        assert_eq!(place.contains("spoon is near the wall"), flips, "{place}");
    }
}

#[test]
fn sitting_beside_someone_does_not_get_round_the_seat_that_one_is_on() {
    let throne = r#"(id: "throne", like: "chair", name: "throne", reactions: [(on: Verb("sit"), then: [Tell("No.")])])"#;
    let mut table = hall_of(throne);
    does(&mut table, "Ann", &["stand on throne"]);
    does(&mut table, "Bob", &["approach near ann"]);
    assert_has(
        &where_after(&mut table, &["sit beside bob"]),
        "standing on the throne",
    );
}

#[test]
fn a_figure_is_unmasked_without_its_mask_being_named_twice() {
    let mut table = hall_of(r#"(id: "mask", name: "velvet mask", wear: [(on: [Face])])"#);
    does(&mut table, "Bob", &["get mask", "wear mask"]);
    does(&mut table, "Ann", &["get figure's mask"]);
    let read = crate::reads(&mut table, "Ann", "Bob", &["yes"]);
    assert_has(&read, "You help the figure in a velvet mask to unmask.");
}
