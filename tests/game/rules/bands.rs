//! Bands and anchors, measured by what a voice loses: twenty decibels for each.

use earshot::transcript::Table;

use super::support::{FURNISHED, does, hall, words_heard};

/// Words out of twenty, of a whisper (30 dB), speech (60) and a shout (90).
const ADJACENT: [usize; 3] = [20, 20, 20];
const NEARBY: [usize; 3] = [10, 20, 20];
const VICINITY: [usize; 3] = [0, 20, 20];
const CHAMBER: [usize; 3] = [0, 0, 20];
const BORDERING: [usize; 3] = [0, 0, 10];

fn band(table: &mut Table) -> [usize; 3] {
    ["whisper", "say", "shout"].map(|verb| words_heard(table, verb))
}

/// The band between two places in a hall, which must be the same both ways.
#[track_caller]
fn between(fields: &str, one: &str, other: &str) -> [usize; 3] {
    let [there, back] = [["Ann", "Bob"], ["Bob", "Ann"]].map(|[first, second]| {
        let mut table = hall(fields);
        does(&mut table, first, &[one]);
        does(&mut table, second, &[&other.replace("OTHER", first)]);
        band(&mut table)
    });
    assert_eq!(there, back);
    there
}

#[test]
fn the_first_band_that_holds_is_the_one() {
    for (place, expected) in [
        ("approach near OTHER", ADJACENT),
        ("sit at table", NEARBY),
        ("sit at desk", VICINITY),
        ("approach corner", VICINITY),
        ("approach wall", CHAMBER),
        ("north", BORDERING),
    ] {
        assert_eq!(
            between(FURNISHED, "sit at table", place),
            expected,
            "{place}"
        );
    }
}

#[test]
fn a_seat_at_a_thing_is_no_anchor() {
    assert_eq!(
        between(FURNISHED, "sit on oak stool", "sit on elm stool"),
        NEARBY
    );
    assert_eq!(
        between(FURNISHED, "sit on oak stool", "sit at table"),
        NEARBY
    );
}

#[test]
fn a_seat_at_a_detail_is_an_anchor() {
    let fields = FURNISHED.replace(r#"At("table")"#, r#"Near("corner")"#);
    assert_eq!(
        between(&fields, "sit on oak stool", "sit on elm stool"),
        VICINITY
    );
}

#[test]
fn a_thing_that_rests_on_another_is_no_anchor() {
    let fields = FURNISHED.replace(
        "things: [",
        r#"things: [(id: "vase", name: "vase", fixed: true, place: On("table")),"#,
    );
    assert_eq!(between(&fields, "stand near vase", "sit at table"), NEARBY);
}

#[test]
fn a_person_is_no_anchor() {
    let mut table = hall(FURNISHED);
    does(&mut table, "Ann", &["sit at table"]);
    does(&mut table, "Cai", &["sit at table"]);
    does(&mut table, "Bob", &["approach near cai"]);
    assert_eq!(band(&mut table), NEARBY);
}

#[test]
fn nested_details_share_a_vicinity_at_any_depth() {
    let fields = r#"details: [
        (id: "corner", name: "corner"),
        (id: "bay", name: "bay", place: In("corner")),
        (id: "niche", name: "niche", place: In("bay")),
    ]"#;
    assert_eq!(
        between(fields, "approach niche", "approach corner"),
        VICINITY
    );
}

#[test]
fn a_small_room_caps_the_band_inside_it_only() {
    let fields = format!("farthest: Nearby, {FURNISHED}");
    assert_eq!(between(&fields, "sit at table", "approach wall"), NEARBY);
    assert_eq!(between(&fields, "sit at table", "north"), BORDERING);
}
