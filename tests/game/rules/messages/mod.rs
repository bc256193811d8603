//! Mail, boards, events, private channels and tickets.

mod boards;
mod channels;
mod events;
mod mail;
mod store;
mod tickets;

use earshot::game::Role;
use earshot::transcript::Table;

use super::support::{answer, assert_has, assert_lacks, does, hall};
use crate::reads;

const DAY: u64 = 24 * 60 * 60 * 1000;

/// Ann, Bob and Cai, with Sam the storyteller and Rita the admin. It is 01:46 UTC on Sunday 9 September 2001.
fn game() -> Table {
    let mut table = hall("");
    table.connect("Sam", Role::Storyteller, Default::default());
    table.connect("Rita", Role::Admin, Default::default());
    table.read();
    table
}

#[track_caller]
fn told(table: &mut Table, name: &str, command: &str, part: &str) {
    assert_has(&answer(table, name, command), part);
}

#[track_caller]
fn not_told(table: &mut Table, name: &str, command: &str, part: &str) {
    assert_lacks(&answer(table, name, command), part);
}

/// What a player reads as they come back.
fn on_return(table: &mut Table, name: &str, role: Role) -> String {
    table.type_line(name, "quit");
    table.read();
    table.connect(name, role, Default::default());
    heard(table, name)
}

fn heard(table: &mut Table, name: &str) -> String {
    let mut all = table.read().into_iter();
    all.find(|(reader, _)| reader == name)
        .map(|(_, text)| text)
        .unwrap_or_default()
}

/// How many records of the archive have some words in them.
fn copies(table: &Table, words: &str) -> usize {
    table
        .archive
        .records()
        .filter(|record| record.json.contains(words))
        .count()
}
