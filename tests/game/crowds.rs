//! The din of a crowd, and what a crowd looks like.

use earshot::transcript::Table;

use crate::{HOUSE, edited_house, reads, seated};

const SENTENCE: &str = "one two three four five six seven eight nine ten";

/// A hall with its din on. The first two are at the table, the third at the desk in the same corner.
fn crowded(count: usize) -> (Table, Vec<String>) {
    let names: Vec<String> = (0..count).map(|n| format!("Guest{n}")).collect();
    let world = edited_house(&[("din: 0, volume: 400", "volume: 400")]);
    let mut table = seated(
        &world,
        &names.iter().map(String::as_str).collect::<Vec<_>>(),
    );
    for (name, command) in names
        .iter()
        .zip(["sit at table", "sit at table", "sit at desk"])
    {
        table.type_line(name, command);
    }
    (table, names)
}

/// Whether the table and the vicinity each get a sentence whole.
fn heard_whole(table: &mut Table) -> [bool; 2] {
    table.read();
    table.type_line("Guest0", &format!("say {SENTENCE}"));
    let read = table.read();
    [1, 2].map(|at| read[at].1.contains(SENTENCE))
}

#[test]
fn six_people_never_garble_each_other_however_they_talk() {
    let (mut table, names) = crowded(6);
    for name in names.iter().cycle().take(60) {
        table.type_line(name, "scream look at this");
        assert_eq!(heard_whole(&mut table), [true, true]);
    }
}

#[test]
fn fifty_people_garble_the_vicinity_but_not_a_table_whether_they_talk_or_not() {
    let (mut table, names) = crowded(50);
    assert_eq!(heard_whole(&mut table), [true, false]);
    for name in &names {
        table.type_line(name, "say and another thing");
    }
    assert_eq!(heard_whole(&mut table), [true, false]);
}

#[test]
fn the_din_of_twenty_talkers_fades() {
    let (mut table, names) = crowded(20);
    assert_eq!(heard_whole(&mut table), [true, true]);
    for name in &names {
        table.type_line(name, "say and another thing");
        table.wait(200);
    }
    assert_eq!(heard_whole(&mut table), [true, false]);
    table.wait(30_000);
    assert_eq!(heard_whole(&mut table), [true, true]);
}

#[test]
fn a_crowd_is_summarised_but_ones_own_table_is_named() {
    let (mut table, names) = crowded(150);
    names[100..]
        .iter()
        .for_each(|name| table.type_line(name, "stand on stage"));
    let look = reads(&mut table, "Guest0", "Guest0", &["look"]);
    let company = "You and Guest1 are sitting at the long table. A crowd fills the place: about a hundred in the middle of the hall, \
                   some fifty by the low stage and Guest2 by the far corner.";
    assert!(look.contains(company), "{look}");
    let everyone = reads(&mut table, "Guest0", "Guest0", &["look people"]);
    assert!(names[1..].iter().all(|name| everyone.contains(name)));
}

#[test]
fn a_chain_of_people_stops_at_the_depth_limit() {
    let names: Vec<String> = (0..66).map(|n| format!("Guest{n}")).collect();
    let mut table = seated(
        &HOUSE,
        &names.iter().map(String::as_str).collect::<Vec<_>>(),
    );
    for pair in names.windows(2) {
        table.read();
        table.type_line(&pair[1], &format!("approach near {}", pair[0]));
        table.wait(8000);
    }
    let world = table.game.world();
    assert_eq!(
        world.everything().map(|id| world.chain(id).count()).max(),
        Some(world.limits.nesting_depth)
    );
}
