//! A block stops all that either aims at the other or wrote, and is no test of who a figure is.

use earshot::perception::{PerceptionCache, route};
use earshot::transcript::Table;
use earshot::world::definition::Notice;
use earshot::world::event::Event;

use super::support::{answer, assert_has, assert_lacks, bob_reads, does, hall_of};
use crate::reads;

const THINGS: &str = r#"(id: "ball", name: "ball"), (id: "hat", like: "hat"), (id: "mask", name: "visor", wear: [(on: [Face])])"#;

/// Who blocks whom: each way round must do the same.
const EITHER_WAY: [(&str, &str); 2] = [("Bob", "block ann"), ("Ann", "block bob")];

/// Ann has written in every field that she can.
fn with_anns_words() -> Table {
    let mut table = hall_of(THINGS);
    let fields = [
        "describe Inky cuffs.",
        "pose humming",
        "set hair auburn",
        "set eyes hazel",
        "pronouns zog/zog/zogs/zogs/zogself",
    ];
    does(&mut table, "Ann", &fields);
    table
}

#[test]
fn what_is_aimed_at_the_other_or_their_things_does_not_reach_them() {
    for (blocker, block) in EITHER_WAY {
        for command in ["throw ball at bob", "throw ball at bob's hat"] {
            let mut table = hall_of(THINGS);
            does(&mut table, "Bob", &["get hat", "wear hat"]);
            does(&mut table, "Ann", &["get ball"]);
            assert_has(&bob_reads(&mut table, command), "Ann");
            does(&mut table, "Ann", &["get ball"]);
            does(&mut table, blocker, &[block]);
            assert_eq!(bob_reads(&mut table, command), "", "{block}, {command}");
        }
    }
}

#[test]
fn what_is_aimed_elsewhere_is_still_seen() {
    let mut table = hall_of(THINGS);
    does(&mut table, "Bob", &["block ann"]);
    assert_has(&bob_reads(&mut table, "get ball"), "Ann picks up a ball");
    assert_has(&bob_reads(&mut table, "drop ball"), "Ann puts down a ball");
    // A throw is expression, like a social, or it could be aimed at the table that Bob sits at.
    does(&mut table, "Ann", &["get ball"]);
    assert_eq!(bob_reads(&mut table, "throw ball at cai"), "");
}

#[test]
fn an_approach_from_across_the_room_is_not_announced() {
    for (blocker, block) in EITHER_WAY {
        let mut table = hall_of(THINGS);
        does(&mut table, "Bob", &["approach wall"]);
        assert_has(&reads(&mut table, "Bob", "Cai", &["approach bob"]), "Cai");
        does(&mut table, blocker, &[block]);
        assert_eq!(bob_reads(&mut table, "approach bob"), "", "{block}");
    }
}

#[test]
fn a_crowd_keeps_one_percept_and_only_the_target_is_left_out() {
    for (blocker, block) in EITHER_WAY {
        let mut table = hall_of(THINGS);
        for n in 0..30 {
            table.connect(&format!("Guest{n}"), Default::default(), Default::default());
        }
        does(&mut table, blocker, &[block]);
        does(&mut table, "Cai", &["block guest0"]);
        let world = table.game.world();
        let [ann, bob] = ["Ann", "Bob"].map(|name| world.player(name).unwrap());
        let sizes = |event: &Event| {
            let audiences = route(world, &PerceptionCache::default(), event);
            let mut sizes: Vec<usize> = audiences
                .iter()
                .map(|(_, audience)| audience.players.len())
                .collect();
            sizes.sort_unstable();
            sizes
        };
        let wave = Event::act(ann, Notice::Dramatic, "{actor} [wave].");
        assert_eq!(sizes(&wave), [1, 32]);
        assert_eq!(
            sizes(&Event {
                personal: true,
                ..wave.clone()
            }),
            [1, 31]
        );
        assert_eq!(sizes(&wave.clone().aimed_at(bob)), [1, 31]);
        assert_eq!(sizes(&wave.aimed_at(bob).known_to(bob)), [1, 1, 31]);
    }
}

#[test]
fn nothing_that_the_other_wrote_is_read_by_any_field() {
    for (blocker, block) in EITHER_WAY {
        let mut table = with_anns_words();
        does(&mut table, blocker, &[block]);
        let [bobs, cais] = ["Bob", "Cai"]
            .map(|name| answer(&mut table, name, "look ann") + &answer(&mut table, name, "look"));
        for word in ["Inky", "humming", "auburn", "hazel", "zog"] {
            assert_lacks(&bobs, word);
            assert_has(&cais, word);
        }
    }
}

#[test]
fn the_others_own_pronouns_read_as_they_in_events_too() {
    for (blocker, block) in EITHER_WAY {
        let bell = r#"(id: "bell", name: "bell", reactions: [(on: Verb("ring"), then: [Show((text: "{actor} [cover] {actor.their} ears.", sons: 4))])])"#;
        let mut table = hall_of(bell);
        does(&mut table, blocker, &[block]);
        for (pronouns, bob_has, cai_has) in [
            ("zog/zog/zogs/zogs/zogself", "their", "zogs"),
            ("she", "her", "her"),
        ] {
            does(&mut table, "Ann", &[&format!("pronouns {pronouns}")]);
            assert_eq!(
                bob_reads(&mut table, "ring bell"),
                format!("Ann covers {bob_has} ears.")
            );
            assert_eq!(
                reads(&mut table, "Cai", "Ann", &["ring bell"]),
                format!("Ann covers {cai_has} ears.")
            );
        }
    }
}

#[test]
fn a_figure_looks_the_same_to_a_blocker_whoever_is_blocked() {
    let look_after = |blocker: &str, block: &str| {
        let mut table = with_anns_words();
        does(&mut table, blocker, &[block]);
        does(
            &mut table,
            "Ann",
            &["get visor", "wear visor", "pose humming"],
        );
        answer(&mut table, "Bob", "look figure")
    };
    let unblocked = look_after("Cai", "block bob");
    let blocked = look_after("Bob", "block ann");
    for word in ["humming", "auburn"] {
        assert_has(&unblocked, word);
        assert_lacks(&blocked, word);
    }
    assert_eq!(look_after("Bob", "block cai"), blocked);
    assert_eq!(look_after("Ann", "block bob"), blocked);
}

#[test]
fn a_block_from_behind_a_mask_lets_nobody_nearer_than_an_avoid_did() {
    let mut table = hall_of(r#"(id: "mask", like: "mask")"#);
    does(
        &mut table,
        "Ann",
        &["get mask", "wear mask", "consent avoid bob", "block bob"],
    );
    does(&mut table, "Bob", &["approach near figure"]);
    assert_lacks(&answer(&mut table, "Bob", "where me"), "figure");
}
