//! A character who is not in the world is in the archive, and comes back as if they had only slept.

use earshot::archive::{ArchiveChange, Archived, Query};
use earshot::game::{AccountChange, Role};
use earshot::transcript::Table;
use earshot::world::absentee_key;

use super::village::*;
use crate::{HOUSE, seated};

fn returns(table: &mut Table, name: &str) -> String {
    table.read();
    table.connect(name, Role::Player, Default::default());
    read_by(table, name)
}

fn read_by(table: &mut Table, name: &str) -> String {
    let mut read = table.read().into_iter();
    let own = read.find(|(reader, _)| reader == name);
    own.unwrap_or_default().1
}

fn count_of(table: &Table, name: &str) -> usize {
    let world = table.game.world();
    let all = world.everything();
    all.filter(|&id| world.true_name(id) == name).count()
}

fn key_of(table: &Table, name: &str) -> String {
    let character = table.game.world().cast().called(name).unwrap();
    character.key.to_string()
}

#[test]
fn they_leave_no_entity_and_no_record_and_come_back_just_as_they_were() {
    let mut table = played();
    does(
        &mut table,
        "Ann",
        &["stand", "alias w wind clock", "set pronouns she"],
    );
    let inventory = does(&mut table, "Ann", &["inventory"]);
    let before = table.restored(Files::village().world());
    let ann = key_of(&table, "Ann");
    does(&mut table, "Ann", &["quit"]);
    for name in ["Ann", "alarm clock", "tin whistle"] {
        assert_eq!(count_of(&table, name), 0, "{name}");
    }
    let mut left: Vec<_> = table.game.world().records();
    left.retain(|record| record.key.ends_with(&ann) || record.key.starts_with("/made/2"));
    let left: Vec<&str> = left.iter().map(|record| &*record.key).collect();
    assert_eq!(left, [format!("/cast{ann}")]);
    returns(&mut table, "Ann");
    assert_eq!(table.game.world().first_difference(before.world()), None);
    assert_eq!(does(&mut table, "Ann", &["inventory"]), inventory);
    let archived = table.archive.read(&Query::keys([absentee_key(&ann)]));
    assert_eq!(archived.records, []);
}

#[test]
fn an_authored_thing_that_is_away_is_neither_at_home_nor_lost() {
    let mut table = played();
    does(&mut table, "Ann", &["quit"]);
    table.connect("Dee", Role::Builder, Default::default());
    does(&mut table, "Dee", &["north", "reset"]);
    assert_eq!(count_of(&table, "alarm clock"), 0);
    for way in WAYS {
        for files in [Files::village().without("mill"), Files::village()] {
            way(&mut table, files.world());
            does(&mut table, "Dee", &["finger ann", "reset"]);
            assert_eq!(count_of(&table, "alarm clock"), 0);
        }
    }
    returns(&mut table, "Ann");
    assert_eq!(count_of(&table, "alarm clock"), 1);
    assert_reads(&mut table, "Ann", "inventory", "alarm clock");
    assert_reads(&mut table, "Ann", "where me", "mill floor");
    assert_reads(&mut table, "Ann", "blow whistle", "It shrills.");
}

#[test]
fn what_the_files_have_lost_is_a_keepsake_until_they_have_it_again() {
    for way in WAYS {
        let mut table = played();
        does(&mut table, "Ann", &["stand", "quit"]);
        way(&mut table, Files::village().without("mill").world());
        assert!(
            returns(&mut table, "Ann")
                .to_lowercase()
                .contains("village green")
        );
        assert_reads(&mut table, "Ann", "inventory", "alarm clock");
        does(&mut table, "Ann", &["quit"]);
        way(&mut table, Files::village().world());
        returns(&mut table, "Ann");
        assert_reads(&mut table, "Ann", "where me", "mill floor");
        assert_eq!(count_of(&table, "alarm clock"), 1);
        assert_all_still_works(&mut table);
    }
}

#[test]
fn a_made_thing_that_is_away_keeps_its_number() {
    let mut table = played();
    does(&mut table, "Ann", &["quit"]);
    table.restart();
    table.connect("Dee", Role::Builder, Default::default());
    does(&mut table, "Dee", &["spawn playbox", "spawn playbox"]);
    returns(&mut table, "Ann");
    assert_eq!(count_of(&table, "toy crate"), 3);
    assert_reads(&mut table, "Ann", "look in sack", "tin whistle");
}

#[test]
fn what_came_due_meanwhile_is_over_when_they_return() {
    let mut table = played();
    does(&mut table, "Ann", &["quit"]);
    table.wait(700_000);
    let mut read = returns(&mut table, "Ann");
    table.wait(1000);
    read += &read_by(&mut table, "Ann");
    assert!(
        !read.contains("soot") && !read.contains("ticking stops"),
        "{read}"
    );
    assert!(!does(&mut table, "Ann", &["look me"]).contains("Soot"));
}

#[test]
fn nobody_comes_back_beside_a_player_or_with_what_was_carried_off() {
    let mut table = played();
    returns(&mut table, "Bob");
    assert_reads(&mut table, "Bob", "where me", "near the low stool");

    let mut table = seated(&HOUSE, &["Ann", "Bob"]);
    let room = |table: &Table, name: &str| {
        let world = table.game.world();
        world[world[world.player(name).unwrap()].node()].key.clone()
    };
    let start = room(&table, "Ann");
    does(&mut table, "Ann", &["sit on stool", "quit"]);
    does(&mut table, "Bob", &["get stool", "east", "drop stool"]);
    assert_ne!(room(&table, "Bob"), start);
    returns(&mut table, "Ann");
    assert_eq!(room(&table, "Ann"), start);
    assert_reads(&mut table, "Ann", "where me", "standing");
}

#[test]
fn two_who_page_one_absentee_at_once_are_both_heard_and_their_lines_keep_their_order() {
    let mut table = seated(&HOUSE, &["Ann", "Bob", "Cai"]);
    does(&mut table, "Cai", &["quit"]);
    table.answers_late = true;
    for line in ["page cai first", "xyzzy", "page cai third", "quit"] {
        table.type_line("Ann", line);
    }
    table.type_line("Bob", "page cai next");
    assert_eq!(table.read(), []);
    while table.answer_reads() {}
    let read = read_by(&mut table, "Ann");
    let places = ["first", "xyzzy", "third"].map(|word| read.find(word).unwrap());
    assert!(places.is_sorted(), "{read}");
    table.answers_late = false;
    let read = returns(&mut table, "Cai");
    let places = ["first", "next", "third"].map(|word| read.find(word).unwrap());
    assert!(places.is_sorted(), "{read}");
}

#[test]
fn a_stale_answer_doubles_nobody_and_loses_nothing() {
    let mut table = seated(&HOUSE, &["Ann", "Bob"]);
    does(&mut table, "Bob", &["quit"]);
    table.answers_late = true;
    table.type_line("Ann", "page bob hello");
    table.answers_late = false;
    returns(&mut table, "Bob");
    does(&mut table, "Bob", &["get spoon", "quit"]);
    assert!(table.answer_reads());
    assert!(returns(&mut table, "Bob").contains("hello"));
    assert_reads(&mut table, "Bob", "inventory", "spoon");
    assert_eq!(count_of(&table, "silver spoon"), 1);
}

#[test]
fn only_so_many_lines_wait() {
    let mut table = seated(&HOUSE, &["Ann", "Bob"]);
    does(&mut table, "Bob", &["quit"]);
    table.answers_late = true;
    table.type_line("Ann", "finger bob");
    for _ in 0..300 {
        table.type_line("Ann", "inventory");
    }
    while table.answer_reads() {}
    let read = read_by(&mut table, "Ann");
    assert_eq!(read.matches("Your hands are empty").count(), 256);
    assert!(read.ends_with("the last of them were not used."), "{read}");
}

#[test]
fn to_look_at_an_absentee_writes_nothing() {
    let mut table = played();
    does(&mut table, "Ann", &["quit"]);
    let writes = table.writes;
    assert_reads(&mut table, "Dee", "finger ann", "is not on");
    assert_eq!(table.writes, writes);
}

#[test]
fn a_record_that_cannot_be_read_is_left_alone_and_said_to_be_so() {
    let mut table = seated(&HOUSE, &["Ann", "Bob"]);
    does(&mut table, "Bob", &["quit"]);
    table.archive.save(&[ArchiveChange::Put(Archived {
        key: absentee_key(&key_of(&table, "Bob")),
        json: "{{".into(),
    })]);
    let archive = table.archive.clone();
    assert_reads(&mut table, "Ann", "page bob hello", "could not be read");
    assert!(returns(&mut table, "Bob").starts_with("Your character could not be read"));
    assert!(!table.is_seated("Bob"));
    assert_eq!((table.warnings.len(), &table.archive), (1, &archive));
}

#[test]
fn deleting_an_absentee_sends_their_authored_things_home() {
    let mut table = played();
    does(&mut table, "Bob", &["quit"]);
    does(&mut table, "Ann", &["quit"]);
    table
        .game
        .change_account("Ann", &AccountChange::Deleted)
        .unwrap();
    table.collect();
    assert_eq!(count_of(&table, "alarm clock"), 1);
    let left: Vec<_> = table.archive.records().map(|record| record.key).collect();
    assert_eq!(left, [absentee_key(&key_of(&table, "Bob"))]);
}

#[test]
fn what_was_heard_before_logging_out_can_still_be_reported() {
    let mut table = seated(&HOUSE, &["Ann", "Bob"]);
    does(&mut table, "Bob", &["page ann you will be sorry", "quit"]);
    does(&mut table, "Ann", &["quit"]);
    returns(&mut table, "Ann");
    does(&mut table, "Ann", &["report Bob has threatened me"]);
    table.connect("Root", Role::Admin, Default::default());
    assert_reads(&mut table, "Root", "reports 1", "you will be sorry");
}
