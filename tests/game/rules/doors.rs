//! Locks, bolts, knocking, listening at doors, and an exit's one state.

use earshot::game::Role;
use earshot::transcript::Table;

use super::support::*;
use crate::{compile, reads, seated};

const KEYS: &str = r#"things: [
    (id: "key", name: "iron key", returns: 600, restocks: 60), (id: "toy", name: "toy key"), (id: "ring", name: "ring"),
    (id: "bag", name: "bag", container: (lid: Open), wear: [(layer: Accessory, on: [Back])]),
    (id: "coach", name: "coach", bulk: 5000, fixed: true, key: "key", inside: (door: Open)),
],"#;

fn locked_gate(more: &str) -> Table {
    hall_with_exit(KEYS, &format!(r#"door: Locked, key: "key", {more}"#))
}

/// As `hall_with_exit`, with fields on the yard's end.
fn gate_with_far_end(exit: &str, end: &str) -> Table {
    let world = compile(&format!(
        r#"(start: "hall", rooms: [(id: "hall", name: "hall"), (id: "yard", name: "yard", description: "Cobbles.")],
            exits: [(name: "gate", {exit}, from: (room: "hall", direction: "north"), to: (room: "yard", direction: "south", {end}))])"#
    ));
    seated(&world, &["Ann", "Bob"])
}

#[test]
fn only_the_right_key_opens_a_lock_wherever_it_is_carried() {
    let ways_to_carry: [&[&str]; 3] = [
        &[],
        &["wear bag", "put iron key in bag", "close bag"],
        &["get ring", "put iron key attached to ring"],
    ];
    for stowing in ways_to_carry {
        let mut table = locked_gate("");
        does(&mut table, "Bob", &["get toy key"]);
        assert_has(
            &answer(&mut table, "Bob", "unlock gate with key"),
            "doesn't fit",
        );
        assert_has(&answer(&mut table, "Bob", "north"), "is locked");
        does(&mut table, "Ann", &["get iron key"]);
        does(&mut table, "Ann", stowing);
        let going = answer(&mut table, "Ann", "north");
        assert_has(&going, "You unlock the gate with the iron key.");
        assert_has(&going, "Cobbles");
        does(&mut table, "Ann", &["lock gate"]);
        table.restart();
        assert_has(&answer(&mut table, "Bob", "open gate"), "is locked");
    }
}

#[test]
fn a_key_that_is_logged_out_with_is_restocked_and_the_copy_fits() {
    let mut table = locked_gate("");
    does(&mut table, "Cai", &["get iron key", "quit"]);
    table.wait(61_000);
    does(&mut table, "Ann", &["get iron key"]);
    assert_has(&answer(&mut table, "Ann", "north"), "Cobbles");
}

#[test]
fn a_prototype_fits_all_that_is_like_it() {
    let world = compile(
        r#"(start: "hall", prototypes: [(id: "pass", name: "pass key"), (id: "gilt", like: "pass", name: "gilt key")],
            rooms: [(id: "hall", name: "hall", things: [
                (id: "mine", like: "gilt"), (id: "fake", name: "pass key"),
                (id: "safe", name: "safe", fixed: true, key: "pass", container: (lid: Locked)),
            ])])"#,
    );
    let mut table = seated(&world, &["Ann"]);
    does(&mut table, "Ann", &["get pass key"]);
    assert_has(
        &answer(&mut table, "Ann", "unlock safe"),
        "no key that fits",
    );
    does(&mut table, "Ann", &["get gilt key"]);
    assert_has(
        &answer(&mut table, "Ann", "open safe"),
        "You open the safe.",
    );
}

#[test]
fn whoever_a_builders_lock_shuts_in_is_told_of_home_and_it_works() {
    let mut table = locked_gate(r#"reactions: [(on: Verb("bar"), then: [Lock])]"#);
    does(&mut table, "Ann", &["get iron key", "open gate"]);
    does(&mut table, "Bob", &["north"]);
    assert_has(&bob_reads(&mut table, "bar gate"), "'home'");
    assert_has(&answer(&mut table, "Bob", "south"), "'home'");
    assert_lacks(&answer(&mut table, "Cai", "north"), "'home'");
    table.type_line("Bob", "home");
    table.wait(30_000);
    assert_has(&answer(&mut table, "Bob", "look"), "Boards");
}

#[test]
fn no_player_can_lock_another_in_with_a_key_or_a_bolt() {
    for mut table in [locked_gate(""), hall_with_bolt()] {
        does(&mut table, "Ann", &["get iron key", "open gate"]);
        does(&mut table, "Bob", &["north"]);
        assert_has(&bob_reads(&mut table, "lock gate"), "from this side");
        table.restart();
        let leaving = answer(&mut table, "Bob", "south");
        assert_has(&leaving, "You slip the catch of the gate.");
        assert_has(&leaving, "Boards");
    }
}

fn hall_with_bolt() -> Table {
    let world = compile(
        r#"(start: "hall", rooms: [(id: "hall", name: "hall", description: "Boards."), (id: "yard", name: "yard")],
            exits: [(name: "gate", door: Closed, from: (room: "hall", direction: "north", bolt: true), to: (room: "yard", direction: "south"))])"#,
    );
    seated(&world, &["Ann", "Bob"])
}

#[test]
fn being_locked_in_opens_no_door_that_leads_farther_in() {
    let world = compile(
        r#"(start: "hall", prototypes: [(id: "pass", name: "pass key")],
            rooms: [(id: "hall", name: "hall", description: "Boards.", things: [(id: "key", like: "pass")]),
                (id: "office", name: "office"), (id: "vault", name: "vault")],
            exits: [
                (name: "gate", door: Open, key: "pass", from: (room: "hall", direction: "north"), to: (room: "office", direction: "south")),
                (name: "grille", door: Open, key: "pass", from: (room: "office", direction: "north"), to: (room: "vault", direction: "south")),
            ])"#,
    );
    let mut table = seated(&world, &["Ann", "Bob", "Cai"]);
    does(&mut table, "Bob", &["north"]);
    does(&mut table, "Cai", &["north", "north"]);
    let locking_up = ["get key", "north", "lock grille", "south", "lock gate"];
    does(&mut table, "Ann", &locking_up);
    assert_has(&answer(&mut table, "Bob", "north"), "is locked");
    does(&mut table, "Cai", &["south"]);
    assert_has(&answer(&mut table, "Cai", "south"), "Boards");
    does(&mut table, "Ann", &["lock gate"]);
    assert_has(&answer(&mut table, "Cai", "north"), "is locked");
}

#[test]
fn a_locked_coach_keeps_people_out_but_nobody_in() {
    let mut table = locked_gate("");
    does(&mut table, "Bob", &["enter coach"]);
    does(&mut table, "Ann", &["get iron key", "lock coach"]);
    assert_has(&answer(&mut table, "Cai", "enter coach"), "is locked");
    assert_has(&answer(&mut table, "Bob", "out"), "Boards");
}

#[test]
fn a_bolt_works_from_one_side_and_only_while_someone_is_there() {
    let mut table = gate_with_far_end("door: Open", "bolt: true");
    assert_has(
        &answer(&mut table, "Bob", "lock gate"),
        "no lock on this side",
    );
    does(&mut table, "Ann", &["north", "lock gate"]);
    assert_has(&answer(&mut table, "Ann", "look gate"), "bolted");
    assert_lacks(&answer(&mut table, "Bob", "look gate"), "bolt");
    table.restart();
    assert_has(&answer(&mut table, "Bob", "north"), "is locked");
    does(&mut table, "Ann", &["quit"]);
    table.wait(600_000);
    assert_has(&answer(&mut table, "Bob", "north"), "Cobbles");
}

#[test]
fn a_reaction_to_unlock_is_asked_by_every_wording() {
    for line in ["unlock gate", "open gate", "north", "enter gate"] {
        let mut table = locked_gate(r#"reactions: [(on: Verb("unlock"), then: [Tell("Rust.")])]"#);
        does(&mut table, "Ann", &["get iron key"]);
        assert_has(&answer(&mut table, "Ann", line), "Rust.");
        assert_has(&answer(&mut table, "Bob", "north"), "is locked");
    }
}

#[test]
fn reactions_lock_and_unlock_and_closing_does_neither() {
    let mut table = locked_gate(
        r#"reactions: [(on: Verb("tug"), when: [Locked], then: [Unlock]), (on: Verb("tug"), then: [Lock]), (on: Verb("slam"), then: [Close])]"#,
    );
    does(
        &mut table,
        "Ann",
        &["tug gate", "open gate", "tug gate", "slam gate"],
    );
    assert_has(&answer(&mut table, "Ann", "north"), "is locked");
    does(&mut table, "Ann", &["tug gate"]);
    assert_has(&answer(&mut table, "Ann", "north"), "Cobbles");
}

#[test]
fn an_exit_has_one_state_whether_or_not_it_is_mirrored_by_hand() {
    let shared = r#"Add("n", 1)"#;
    let by_hand = r#"As("hall/gate", [Add("n", 1)]), As("yard/gate", [Add("n", 1)])"#;
    for (count, more, expected) in [
        (shared, "", "Once"),
        (by_hand, "", "Once"),
        (shared, "state_per_end: true,", "Never"),
    ] {
        let mut table = hall_with_exit(
            "",
            &format!(
                r#"id: "gate", {more} reactions: [(on: Verb("notch"), then: [{count}])],
                notes: [(text: "Never.", when: [Is("n", 0)]), (text: "Once.", when: [Is("n", 1)])]"#
            ),
        );
        does(&mut table, "Ann", &["notch gate", "north"]);
        table.restart();
        assert_has(&answer(&mut table, "Ann", "look gate"), expected);
    }
}

#[test]
fn a_timer_that_runs_at_both_ends_counts_once() {
    let world = compile(
        r#"(start: "path", rooms: [(id: "path", name: "path"), (id: "hall", name: "hall"), (id: "yard", name: "yard")],
            exits: [
                (name: "arch", from: (room: "path", direction: "east"), to: (room: "hall", direction: "west")),
                (name: "gate", from: (room: "hall", direction: "north"), to: (room: "yard", direction: "south"),
                    reactions: [(on: Every(100), then: [Add("n", 1)])], notes: [(text: "Twice.", when: [Is("n", 2)])]),
            ])"#,
    );
    // The far end wakes later, so the two never run together.
    let mut table = seated(&world, &["Ann"]);
    table.wait(30_000);
    table.type_line("Ann", "east");
    table.wait(220_000);
    assert_has(&answer(&mut table, "Ann", "look gate"), "Twice");
}

#[test]
fn a_knock_is_heard_on_both_sides_within_limits() {
    let mut table = hall_with_exit("", "door: Open");
    does(&mut table, "Bob", &["north", "close gate"]);
    assert_eq!(
        bob_reads(&mut table, "knock").trim(),
        "Someone knocks on the gate."
    );
    assert_has(
        &reads(&mut table, "Cai", "Ann", &["knock on gate"]),
        "Ann knocks",
    );
    assert_has(&bob_reads(&mut table, "rap on gate"), "knocks");
    assert_eq!(bob_reads(&mut table, "knock"), "");
    table.wait(30_000);
    does(&mut table, "Bob", &["block ann"]);
    assert_eq!(bob_reads(&mut table, "knock"), "");
    assert_has(&reads(&mut table, "Bob", "Cai", &["knock"]), "knocks");
}

#[test]
fn an_ear_at_a_door_gets_half_of_speech_and_no_whisper_however_thin_it_is() {
    for door in [
        "door: Closed",
        r#"door: Closed, when_closed: {"sound": 0.9}"#,
    ] {
        let mut table = hall_with_exit(FURNISHED, door);
        does(&mut table, "Bob", &["north", "close gate"]);
        does(&mut table, "Ann", &["sit on oak stool"]);
        assert_eq!(words_heard(&mut table, "say"), 0);
        let before = answer(&mut table, "Ann", "earshot");
        assert_has(&before, "other side of the gate");
        assert_eq!(reads(&mut table, "Ann", "Bob", &["listen at gate"]), "");
        assert_eq!(answer(&mut table, "Ann", "earshot"), before);
        assert_eq!(words_heard(&mut table, "say"), 10);
        assert_eq!(words_heard(&mut table, "shout"), 20);
        assert_eq!(bob_reads(&mut table, "whisper plum"), "");
    }
}

#[test]
fn nobody_listens_at_a_door_without_being_seen_to() {
    for other in ["pose holding a cup", "watch gate", "stop", "leave"] {
        let mut table = hall_with_exit("", "door: Closed");
        does(&mut table, "Ann", &["north", "close gate"]);
        assert_has(
            &reads(&mut table, "Cai", "Bob", &["listen at gate"]),
            "Bob puts an ear to the gate.",
        );
        assert_has(&answer(&mut table, "Cai", "look"), "with an ear to it");
        does(&mut table, "Bob", &[other]);
        assert_lacks(&answer(&mut table, "Cai", "look"), "an ear");
        assert_eq!(words_heard(&mut table, "say"), 0, "{other}");
    }
}

#[test]
fn explain_shows_what_an_ear_at_the_door_adds() {
    let mut table = hall_with_exit("", "door: Closed");
    table.connect("Dee", Role::Builder, Default::default());
    does(
        &mut table,
        "Bob",
        &["north", "close gate", "listen at gate"],
    );
    let sums = reads(&mut table, "Dee", "Dee", &["say plum", "explain"]);
    assert_has(
        &sums,
        "60 - 80 bordering - 30 exits and shelters + 60 ear to the door = 10",
    );
}

#[test]
fn a_context_that_prevents_unlocking_holds_for_opening_too() {
    let world = compile(
        r#"(start: "hall", effects: [(id: "cold", states: [(id: "mild"), (id: "bitter", prevents: {"unlock": "Numb fingers."})])],
            rooms: [(id: "hall", name: "hall", context: {"cold": "bitter"}, things: [
                (id: "key", name: "key", returns: 60), (id: "safe", name: "safe", key: "key", container: (lid: Locked)),
            ])])"#,
    );
    let mut table = seated(&world, &["Ann"]);
    does(&mut table, "Ann", &["get key"]);
    for line in ["unlock safe", "open safe"] {
        assert_has(&answer(&mut table, "Ann", line), "Numb fingers.");
    }
}

#[test]
fn of_several_doors_the_one_at_hand_is_meant() {
    let world = compile(
        r#"(start: "hall", rooms: [(id: "hall", name: "hall"), (id: "yard", name: "yard")], exits: [
            (name: "gate", door: Closed, from: (room: "hall", direction: "north"), to: (room: "yard", direction: "south")),
            (name: "hatch", door: Closed, from: (room: "hall", direction: "up"), to: (room: "yard", direction: "down"))])"#,
    );
    let mut table = seated(&world, &["Ann"]);
    assert_has(&answer(&mut table, "Ann", "knock"), "Knock on what?");
    does(&mut table, "Ann", &["approach hatch"]);
    assert_eq!(
        answer(&mut table, "Ann", "knock"),
        "You knock on the hatch."
    );
}

#[test]
fn a_key_is_used_as_in_an_adventure_game() {
    for line in ["use key on gate", "use iron key on gate"] {
        let mut table = locked_gate("");
        does(&mut table, "Ann", &["get iron key"]);
        assert_has(&answer(&mut table, "Ann", line), "You unlock the gate");
        assert_has(
            &answer(&mut table, "Ann", "look through keyhole"),
            "listen at door",
        );
    }
}
