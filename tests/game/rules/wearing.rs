//! Positions, layers and ranks, and what hides what.

use earshot::transcript::Table;

use super::support::{answer, assert_has, assert_lacks, bob_reads, does, hall_of};

const WARDROBE: &str = r#"
    (id: "shirt", name: "shirt", wear: [(layer: Clothing, on: [Chest, Back, LeftArm, RightArm])]),
    (id: "vest", name: "vest", wear: [(layer: Clothing, rank: 1, on: [Chest, Back])]),
    (id: "mail", name: "hauberk", wear: [(layer: Armor, on: [Chest, Back, LeftArm, RightArm])]),
    (id: "bow", name: "bow", wear: [(layer: Accessory, on: [Chest, Back], sheer: true)]),
    (id: "ring", name: "ring", wear: [(on: [LeftFinger]), (on: [RightFinger])]),
    (id: "signet", name: "signet", wear: [(on: [LeftFinger]), (on: [RightFinger])]),
    (id: "gloves", name: "gloves", wear: [(layer: Armor, on: [LeftHand, RightHand], hides: [LeftFinger, RightFinger])]),
    (id: "mask", name: "fox mask", wear: [(layer: Accessory, on: [Face])]),
    (id: "pack", name: "pack", container: (mouth: 40, capacity: 5), wear: [(layer: Accessory, rank: 1, on: [Back], sheer: true)]),
    (id: "apple", name: "apple"),
    (id: "pear", name: "pear")"#;

/// Ann has put these on, in this order.
fn dressed(garments: &[&str]) -> Table {
    let mut table = hall_of(WARDROBE);
    for garment in garments {
        does(
            &mut table,
            "Ann",
            &[&format!("get {garment}"), &format!("wear {garment}")],
        );
    }
    table
}

#[test]
fn a_garment_is_hidden_when_all_its_positions_are() {
    for (worn, shown) in [
        (&["shirt", "vest"][..], &["shirt", "vest"][..]),
        (&["shirt", "vest", "hauberk"], &["hauberk"]),
        (&["vest", "bow"], &["vest", "bow"]),
        (&["ring", "gloves"], &["gloves"]),
    ] {
        let look = answer(&mut dressed(worn), "Bob", "look ann");
        for garment in worn {
            assert_eq!(
                look.contains(garment),
                shown.contains(garment),
                "{garment}: {look}"
            );
        }
    }
}

#[test]
fn what_is_hidden_is_to_others_as_what_is_not_there() {
    let mut table = dressed(&["ring", "gloves"]);
    for verb in ["look", "get", "where"] {
        let hidden = answer(&mut table, "Bob", &format!("{verb} ann's ring"));
        let absent = answer(&mut table, "Bob", &format!("{verb} ann's tiara"));
        assert_eq!(hidden.replace("ring", "tiara"), absent);
    }
    assert_has(&answer(&mut table, "Ann", "inventory"), "ring");
}

#[test]
fn placements_are_tried_in_order() {
    let look = answer(&mut dressed(&["signet", "ring"]), "Bob", "look ann");
    assert_has(&look, "left hand is a signet");
    assert_has(&look, "right hand a ring");
}

#[test]
fn an_outer_layer_blocks_wearing_and_removing_and_is_named() {
    for (outer, command) in [
        ("hauberk", "remove shirt"),
        ("hauberk", "wear vest"),
        ("vest", "remove shirt"),
    ] {
        let mut table = dressed(&["shirt", outer]);
        does(&mut table, "Ann", &["get vest"]);
        let before = answer(&mut table, "Ann", "inventory");
        assert_has(&answer(&mut table, "Ann", command), outer);
        assert_eq!(answer(&mut table, "Ann", "inventory"), before);
    }
}

#[test]
fn what_is_held_never_blocks_dressing() {
    let mut table = dressed(&[]);
    does(
        &mut table,
        "Ann",
        &["get apple", "get gloves", "wear gloves"],
    );
    let inventory = answer(&mut table, "Ann", "inventory");
    assert_has(&inventory, "holding an apple.");
    assert_has(&inventory, "wearing some gloves");
}

#[test]
fn what_is_taken_off_goes_to_a_hand_or_a_worn_container_or_stays_on() {
    for (worn, held, ring_is) in [
        (&["ring", "pack"][..], &["get apple"][..], "held by you"),
        (&["ring", "pack"], &["get apple", "get pear"], "in the pack"),
        (&["ring"], &["get apple", "get pear"], "worn by you"),
    ] {
        let mut table = dressed(worn);
        does(&mut table, "Ann", held);
        does(&mut table, "Ann", &["remove ring"]);
        assert_has(
            &answer(&mut table, "Ann", "where ring"),
            &format!("The ring is {ring_is}"),
        );
    }
}

#[test]
fn a_hidden_face_hides_the_name_until_it_is_shown() {
    let mut table = dressed(&["mask"]);
    let said = bob_reads(&mut table, "say hello");
    assert_has(&said, "fox mask");
    assert_lacks(&said, "Ann");
    assert_lacks(&answer(&mut table, "Bob", "look ann"), "fox mask");
    assert_has(&bob_reads(&mut table, "remove mask"), "Ann");
}

#[test]
fn a_place_needs_no_preposition_and_a_name_that_ends_in_one_is_still_a_name() {
    let mut table =
        hall_of(r#"(id: "ring", like: "ring"), (id: "belt", like: "belt", name: "leather belt")"#);
    does(
        &mut table,
        "Ann",
        &["wear ring right finger", "wear leather belt"],
    );
    let worn = answer(&mut table, "Ann", "inventory");
    assert_has(&worn, "ring on your right finger");
    assert_has(&worn, "leather belt on your");
}
