//! heard = source - 20 * band + gains. Of twenty words, one survives for each decibel above ambient - 40.

use earshot::transcript::Table;

use super::support::{
    FURNISHED, answer, assert_has, assert_lacks, bob_reads, does, hall, hall_with_exit, words_heard,
};
use crate::{compile, seated};

/// Ann is at the table, and Bob is where this takes him.
fn apart(fields: &str, bobs_place: &str) -> Table {
    let mut table = hall(fields);
    does(&mut table, "Ann", &["sit at table"]);
    does(&mut table, "Bob", &[bobs_place]);
    table
}

fn with_detail(detail: &str) -> String {
    FURNISHED.replace("details: [", &format!("details: [{detail},"))
}

#[test]
fn quietly_and_loudly_are_ten_decibels() {
    for (place, opening, expected) in [
        ("sit at table", "quietly whisper", 0), // 30 - 10 - 20
        ("sit at table", "loudly whisper", 20), // 30 + 10 - 20
        ("sit at desk", "quietly say", 10),     // 60 - 10 - 40
        ("approach wall", "loudly say", 10),    // 60 + 10 - 60
        ("north", "loudly shout", 20),          // 90 + 10 - 80
    ] {
        assert_eq!(
            words_heard(&mut apart(FURNISHED, place), opening),
            expected,
            "{opening}"
        );
    }
}

#[test]
fn the_share_of_words_is_rounded_down() {
    let heard = bob_reads(
        &mut apart(FURNISHED, "sit at table"),
        "whisper fig fig fig fig fig fig fig",
    );
    assert_eq!(heard.matches("fig").count(), 3);
}

#[test]
fn a_voice_is_wordless_at_the_threshold_and_silent_below_it() {
    let mut table = apart(FURNISHED, "approach wall");
    assert_eq!(bob_reads(&mut table, "quietly say plum"), ""); // 50 - 60
    let heard = bob_reads(&mut table, "say plum"); // 60 - 60
    assert_has(&heard, "Ann");
    assert_lacks(&heard, "plum");
}

#[test]
fn attention_and_address_add_twenty_once() {
    // A whisper in the vicinity is 30 - 40.
    for (bob_types, opening) in [
        ("listen to ann", "whisper"),
        ("look", "whisper to bob"),
        ("listen to ann", "whisper to bob"),
    ] {
        let mut table = apart(FURNISHED, "sit at desk");
        does(&mut table, "Bob", &[bob_types]);
        assert_eq!(
            words_heard(&mut table, opening),
            10,
            "{bob_types}, {opening}"
        );
    }
}

#[test]
fn attention_to_another_costs_ten_until_they_leave() {
    let mut table = apart(FURNISHED, "sit at desk");
    does(&mut table, "Bob", &["watch cai"]);
    assert_eq!(words_heard(&mut table, "say"), 10); // 60 - 40 - 10
    does(&mut table, "Cai", &["north"]);
    assert_eq!(words_heard(&mut table, "say"), 20);
}

#[test]
fn a_closed_door_takes_thirty_unless_its_builder_says_otherwise() {
    // A loud scream next door is 110 - 80, and an ordinary one 100 - 80.
    for (exit, door, expected) in [
        ("door: Open", "look", [20, 20]),
        ("door: Open", "close gate", [0, 0]),
        (
            r#"door: Open, when_closed: {"sound": 0.25}"#,
            "close gate",
            [10, 0],
        ),
        (r#"when_open: {"sound": 0.5}"#, "look", [20, 10]),
    ] {
        let mut table = hall_with_exit(FURNISHED, exit);
        does(&mut table, "Bob", &["north", door]);
        let heard = ["loudly scream", "scream"].map(|opening| words_heard(&mut table, opening));
        assert_eq!(heard, expected, "{exit}, {door}");
    }
}

#[test]
fn a_shelter_has_one_factor_in_and_another_out() {
    let fields = with_detail(r#"(id: "stage", name: "stage", sound_in: 0.5, sound_out: 4)"#);
    let mut table = apart(&fields, "stand on stage");
    assert_eq!(words_heard(&mut table, "quietly shout"), 10); // 80 - 60 - 10
    does(&mut table, "Bob", &["sit at table"]);
    does(&mut table, "Ann", &["stand on stage"]);
    assert_eq!(words_heard(&mut table, "quietly say"), 10); // 50 - 60 + 20
}

#[test]
fn a_shelter_counts_only_when_just_one_is_in_it() {
    let fields = with_detail(
        r#"(id: "booth", name: "booth", place: In("corner"), sound_in: 0.25, sound_out: 0.25)"#,
    );
    let mut table = apart(&fields, "sit in booth");
    assert_eq!(words_heard(&mut table, "loudly say"), 10); // 70 - 40 - 20
    does(&mut table, "Ann", &["sit in booth"]);
    assert_eq!(words_heard(&mut table, "whisper"), 10); // 30 - 20
}

#[test]
fn shelters_add_up() {
    let fields = with_detail(
        r#"(id: "booth", name: "booth", place: In("corner"), sound_out: 0.5),
           (id: "bay", name: "bay", place: In("corner"), sound_in: 0.5),
           (id: "niche", name: "niche", place: In("bay"), sound_in: 0.25)"#,
    );
    let mut table = apart(&fields, "stand in niche");
    does(&mut table, "Ann", &["sit in booth"]);
    assert_eq!(words_heard(&mut table, "shout"), 10); // 90 - 40 - 10 - 10 - 20
}

#[test]
fn a_thing_shelters_what_is_in_or_under_it_but_not_what_is_near() {
    let tent = r#"things: [(id: "tent", name: "tent", bulk: 3000, fixed: true, sound_in: 0.5, place: Near("corner")),"#;
    let fields = FURNISHED.replace("things: [", tent);
    for (place, expected) in [
        ("sit in tent", 10),
        ("sit under tent", 10),
        ("sit near tent", 20),
    ] {
        assert_eq!(
            words_heard(&mut apart(&fields, place), "say"),
            expected,
            "{place}"
        );
    }
}

#[test]
fn noise_is_a_power_sum_and_never_less_than_forty() {
    // Speech in the vicinity is heard at 20 dB.
    for (room, corner, wall, expected) in [
        (0.25, 0, 0, 20),  // 20 dB counts as 40
        (2.0, 0, 0, 10),   // 50 dB
        (4.0, 0, 0, 0),    // 60 dB
        (1.0, 2, 0, 10),   // 40 and 50 make 50
        (2.0, 2, 0, 7),    // 50 and 50 make 53
        (1.0, 0, 128, 10), // 110 - 60 and 40 make 50
        (2.0, 2, 128, 5),  // three of 50 make 55
    ] {
        let fields = FURNISHED
            .replace(
                r#"name: "corner""#,
                &format!(r#"name: "corner", ambient: {corner}"#),
            )
            .replace(
                r#"name: "wall""#,
                &format!(r#"name: "wall", ambient: {wall}"#),
            );
        let mut table = apart(&format!("ambient: {room}, {fields}"), "sit at desk");
        assert_eq!(
            words_heard(&mut table, "say"),
            expected,
            "{room}, {corner}, {wall}"
        );
    }
}

#[test]
fn a_shelter_keeps_out_the_noise_of_the_room() {
    let fields = with_detail(r#"(id: "booth", name: "booth", sound_in: 0.25)"#);
    let mut table = apart(&format!("ambient: 4, {fields}"), "sit at table");
    assert_eq!(words_heard(&mut table, "whisper"), 0); // 10 against 60
    does(&mut table, "Ann", &["sit in booth"]);
    does(&mut table, "Bob", &["sit in booth"]);
    assert_eq!(words_heard(&mut table, "whisper"), 10); // 10 against 40
}

#[test]
fn a_speaker_always_hears_themself() {
    let mut table = hall("ambient: 64");
    assert_has(
        &answer(&mut table, "Ann", "quietly whisper ripe red plums"),
        "ripe red plums",
    );
}

#[test]
fn the_din_is_multiplied_by_the_rooms_own_factor() {
    let names: Vec<String> = (0..48).map(|n| format!("Guest{n}")).collect();
    let everyone: Vec<&str> = names
        .iter()
        .map(String::as_str)
        .chain(["Ann", "Bob"])
        .collect();
    let [none, halved, usual] = [0.0, 0.5, 1.0].map(|din| {
        let world = format!(r#"(name: "Rules", start: "hall", rooms: [(id: "hall", name: "hall", din: {din}, {FURNISHED})])"#);
        let mut table = seated(&compile(&world), &everyone);
        does(&mut table, "Ann", &["sit at table"]);
        does(&mut table, "Bob", &["sit at desk"]);
        for name in &everyone {
            table.type_line(name, "say rhubarb");
        }
        words_heard(&mut table, "say")
    });
    // Fifty talkers garble the vicinity, and half their din is ten decibels less.
    assert_eq!(none, 20);
    assert!(usual < 20 && usual < halved, "{usual}, {halved}");
}
