//! Stats: who sees and sets them, when a change counts, and what becomes of them when the files change.

use earshot::game::Role;
use earshot::transcript::Table;

use super::support::{answer, assert_has, assert_lacks, does, gaming_house, gaming_table};

fn sheet(table: &mut Table) -> String {
    answer(table, "Ann", "sheet")
}

#[test]
fn each_reader_sees_only_their_share() {
    let mut table = gaming_table(&[]);
    assert_eq!(
        answer(&mut table, "Bob", "sheet ann"),
        "Ann's sheet\n  Wits: 1 of 5\n  Archery: 4 of 9\n  Luck: 55 of 100"
    );
    assert_has(&sheet(&mut table), "Nerve: 1 of 5 (secret)");
    assert_lacks(&sheet(&mut table), "Doom");
    assert_has(&answer(&mut table, "Ann", "sheet wits"), "For noticing.");
    assert_lacks(&answer(&mut table, "Ann", "sheet doom"), "Doom:");
    table.connect("Dee", Role::Builder, Default::default());
    assert_has(&answer(&mut table, "Dee", "sheet ann"), "Doom: 0 of 9");
    assert_has(&answer(&mut table, "Dee", "sheet ogre"), "Wits: 5 of 5");
    does(&mut table, "Ann", &["get mask", "wear mask"]);
    for name in ["Bob", "Dee"] {
        assert_has(&answer(&mut table, name, "sheet figure"), "own name");
    }
}

#[test]
fn an_owner_sets_only_what_is_theirs_within_range_and_points() {
    let mut table = gaming_table(&[]);
    for (command, reply) in [
        ("wits 6", "from 0 to 5"),
        ("wits 5", "one point short"),
        ("nerve 0", "leaves you four points"),
        ("wits=5", "5 in wits. That leaves you no points"),
        ("archery 9", "9 in archery"),
        ("luck 99", "cannot set your own"),
        ("doom 1", "no stat called"),
        ("ann luck 99", "only your own"),
    ] {
        assert_has(
            &answer(&mut table, "Ann", &format!("sheet set {command}")),
            reply,
        );
    }
}

#[test]
fn a_stat_cannot_be_raised_just_before_a_roll() {
    let mut table = gaming_table(&[]);
    does(
        &mut table,
        "Ann",
        &["sheet set nerve 4", "roll nerve", "sheet set nerve 1"],
    );
    assert_has(
        &answer(&mut table, "Ann", "sheet set wits 4"),
        "in ten minutes",
    );
    assert_has(&answer(&mut table, "Ann", "sheet set nerve 2"), "short");
    table.wait(599_000);
    table.restart();
    assert_has(&answer(&mut table, "Ann", "roll wits"), "] + 1.");
    table.wait(1000);
    assert_has(&answer(&mut table, "Ann", "roll wits"), "] + 4.");

    does(&mut table, "Ann", &["contest bob wits"]);
    assert_has(&answer(&mut table, "Bob", "sheet set wits 4"), "will rise");
    does(&mut table, "Cai", &["sheet set wits 2"]);
    table.wait(15 * 60_000);
    assert_has(&answer(&mut table, "Cai", "sheet set wits 3"), "will rise");
}

#[test]
fn what_staff_and_reactions_give_counts_at_once_and_costs_no_points() {
    let mut table = gaming_table(&[]);
    assert_has(&answer(&mut table, "Ann", "solve riddle"), "Stumped.");
    does(&mut table, "Ann", &["study riddle"]);
    assert_has(&answer(&mut table, "Ann", "study riddle"), "No more.");
    assert_has(&answer(&mut table, "Ann", "solve riddle"), "Solved.");
    assert_has(&sheet(&mut table), "Wits: 4 of 5");
    assert_has(
        &answer(&mut table, "Ann", "sheet set wits 0"),
        "only from 3 to 5",
    );
    table.connect("Dee", Role::Admin, Default::default());
    let told = |table: &mut Table, command| crate::reads(table, "Ann", "Dee", &[command]);
    assert_has(
        &told(&mut table, "sheet set ann nerve 5"),
        "nerve from 1 to 5",
    );
    assert_eq!(told(&mut table, "sheet set ann doom 5"), "");
    assert_has(&sheet(&mut table), "Nerve: 5 of 5");
    assert_has(&sheet(&mut table), "Three points left");
}

#[test]
fn a_stat_outlasts_being_narrowed_removed_and_renamed() {
    let mut table = gaming_table(&[]);
    does(
        &mut table,
        "Ann",
        &["sheet set archery 9", "sheet set wits 4"],
    );
    table.reload(gaming_house(&[
        ("range: (0, 9), start: 4", "range: (0, 6), start: 4"),
        ("points: 3", "points: 1"),
    ]));
    assert_has(&sheet(&mut table), "Archery: 6 of 6");
    assert_has(
        &answer(&mut table, "Ann", "sheet set nerve 2"),
        "three points short",
    );
    assert_has(&answer(&mut table, "Ann", "sheet set wits 3"), "3 in wits");
    table.restart_with(gaming_house(&[("archery", "fencing")]));
    assert_lacks(&sheet(&mut table), "Archery");
    table.reload(gaming_house(&[]));
    assert_has(&sheet(&mut table), "Archery: 9 of 9");
    table.reload(gaming_house(&[(
        r#"id: "archery""#,
        r#"id: "bows", was: "archery""#,
    )]));
    assert_has(&sheet(&mut table), "Bows: 9 of 9");
}
