//! Contests, and picking pockets.

use earshot::transcript::Table;

use super::support::{
    answer, assert_has, assert_lacks, bob_reads, does, gaming_house, gaming_table,
};
use crate::reads;

const HOPELESS: (&str, &str) = ("wits+20", "wits-20");

fn with_a_ring_in_bobs_bag(edits: &[(&str, &str)]) -> Table {
    let mut table = gaming_table(edits);
    does(
        &mut table,
        "Bob",
        &["get bag", "wear bag", "get ring", "put ring in bag"],
    );
    table
}

#[test]
fn nothing_is_rolled_until_the_other_agrees() {
    let mut table = gaming_table(&[]);
    assert_eq!(
        bob_reads(
            &mut table,
            "contest bob wits + 20 against nerve for the last word"
        ),
        "Ann challenges you to a contest: Ann's wits+20 against your nerve. (For \"the last word\")\nY)es or N)o?"
    );
    let seen = reads(&mut table, "Cai", "Bob", &["y"]);
    let lines: Vec<&str> = seen.lines().collect();
    assert_has(lines[0], "] + 21.");
    assert_eq!(
        lines[1..],
        [
            "<Dice> Bob rolls nerve.",
            "<Dice> Ann wins the contest with Bob. (For \"the last word\")"
        ]
    );
    does(&mut table, "Ann", &["roll wits against bob's nerve+20"]);
    assert_has(
        &reads(&mut table, "Ann", "Bob", &["y"]),
        "You lose the contest with Bob.",
    );
    does(&mut table, "Ann", &["contest bob d2>5"]);
    assert_has(
        &reads(&mut table, "Ann", "Bob", &["y"]),
        "You draw the contest with Bob.",
    );
    does(&mut table, "Ann", &["roll wits vs bob"]);
    assert_eq!(reads(&mut table, "Ann", "Bob", &["n"]), "Bob declines.");
    assert_has(&answer(&mut table, "Ann", "contest bob wits"), "too soon");
}

#[test]
fn only_a_welcome_that_names_it_covers_a_contest() {
    let mut table = gaming_table(&[]);
    assert_lacks(&answer(&mut table, "Ann", "contest ogre wits"), "<Dice>");
    does(&mut table, "Bob", &["consent accept everyone"]);
    assert_lacks(&bob_reads(&mut table, "contest bob wits"), "<Dice>");
    does(&mut table, "Bob", &["y", "consent accept ann for contest"]);
    assert_has(
        &bob_reads(&mut table, "contest bob wits"),
        "<Dice> You roll wits",
    );
    does(&mut table, "Ann", &["pickpocket bob"]);
    assert_has(
        &answer(&mut table, "Bob", "requests"),
        "picking your pocket",
    );
}

#[test]
fn a_contest_lapses_with_its_stat() {
    let mut table = gaming_table(&[]);
    does(&mut table, "Ann", &["contest bob archery"]);
    table.reload(gaming_house(&[("archery", "fencing")]));
    assert_lacks(&answer(&mut table, "Bob", "accept"), "<Dice>");
}

#[test]
fn a_thief_who_wins_gets_one_thing_and_nobody_else_is_told() {
    let mut table = with_a_ring_in_bobs_bag(&[]);
    does(&mut table, "Ann", &["pickpocket bob"]);
    assert_has(&answer(&mut table, "Bob", "inventory"), "ring");
    table.type_line("Bob", "y");
    let read = table.read();
    assert_eq!(read.len(), 2, "{read:?}");
    for (_, text) in read {
        assert_has(&text, "a gold ring out of");
    }
    assert_has(&answer(&mut table, "Ann", "inventory"), "ring");
    assert_lacks(&answer(&mut table, "Bob", "inventory"), "ring.");
}

#[test]
fn a_closed_bag_keeps_what_is_in_it() {
    let mut table = with_a_ring_in_bobs_bag(&[]);
    does(&mut table, "Bob", &["close bag"]);
    does(&mut table, "Ann", &["pickpocket bob"]);
    assert_has(&reads(&mut table, "Ann", "Bob", &["y"]), "with nothing.");
    table.wait(30_000);
    does(&mut table, "Bob", &["open bag"]);
    does(&mut table, "Ann", &["pick bob's pocket"]);
    assert_has(&reads(&mut table, "Ann", "Bob", &["y"]), "a gold ring");
}

#[test]
fn a_thief_who_loses_is_seen_and_learns_nothing() {
    let attempt = |last_act: &str| {
        let mut table = with_a_ring_in_bobs_bag(&[HOPELESS]);
        does(&mut table, "Bob", &[last_act]);
        does(&mut table, "Ann", &["pickpocket bob"]);
        let text = reads(&mut table, "Ann", "Bob", &["y"]);
        text.lines().skip(1).collect::<Vec<_>>().join("\n")
    };
    assert_eq!(attempt("inventory"), attempt("drop ring"));
    let mut table = with_a_ring_in_bobs_bag(&[HOPELESS]);
    does(&mut table, "Ann", &["pickpocket bob"]);
    assert_eq!(
        reads(&mut table, "Cai", "Bob", &["y"]),
        "<Dice> Ann is caught trying to pick Bob's pocket."
    );
    does(&mut table, "Bob", &["consent accept ann for pickpocket"]);
    assert_has(&answer(&mut table, "Ann", "pickpocket bob"), "too soon");
}
