//! Characters who are away, in a real store.

use std::fs;

use rustix::process::Signal;

use crate::support::*;

const DATABASE: &str = "data/earshot.db";

fn leave_with_spoon(server: &Server) {
    let mut bob = server.create("Bob");
    bob.send("get spoon\r\ndescribe Tall and stooping.\r\nquit\r\n");
    bob.rest();
}

fn keys_like(server: &Server, pattern: &str) -> usize {
    let db = rusqlite::Connection::open(server.path(DATABASE)).unwrap();
    let count = "SELECT count(*) FROM records WHERE key LIKE ?";
    let count: u32 = db.query_row(count, [pattern], |row| row.get(0)).unwrap();
    count as usize
}

#[test]
fn what_they_left_with_outlasts_a_kill_and_a_backup_and_is_exported() {
    let mut server = Server::new();
    leave_with_spoon(&server);
    server.stop(Signal::KILL);
    server.operate(&["backup", "copy.db"]);
    server.operate(&["restore", "copy.db"]);
    server.start();
    assert_eq!(keys_like(&server, "/player/%"), 0);
    assert_lacks(&server.create("Ann").run("look"), "spoon");
    let export = server.operate(&["account", "export", "bob"]);
    assert_has(&export, "Tall and stooping.");
    assert_has(&export, "inn/taproom/spoon");
    assert_has(&server.connect("Bob").run("inventory"), "spoon");
    assert_eq!(keys_like(&server, "/archive/%"), 0);
}

#[test]
fn a_deletion_without_a_server_reaches_the_archive() {
    let mut server = Server::new();
    leave_with_spoon(&server);
    server.stop(Signal::TERM);
    server.operate(&["account", "delete", "bob"]);
    assert_eq!(keys_like(&server, "/archive/%"), 0);
    server.start();
    let mut ann = server.create("Ann");
    assert_has(
        &ann.run("get spoon\r\ninventory"),
        "You are holding a spoon.",
    );
}

#[test]
fn more_lines_than_the_game_would_hold_are_all_answered_in_order() {
    let server = Server::new();
    leave_with_spoon(&server);
    let lines: Vec<String> = (0..300)
        .map(|n| format!("finger bob\r\nxyzzy{n}x"))
        .collect();
    let answers = server.create("Ann").run(&lines.join("\r\n"));
    let between: Vec<&str> = answers.split("is not on").skip(1).collect();
    assert_eq!(between.len(), 300);
    for (n, answer) in between.iter().enumerate() {
        assert_has(answer, &format!("xyzzy{n}x"));
    }
}

#[test]
fn damage_to_a_large_archive_stops_the_server_that_has_started_on_it() {
    let mut server = Server::new();
    server.stop(Signal::TERM);
    let db = rusqlite::Connection::open(server.path(DATABASE)).unwrap();
    db.execute_batch(
        "WITH RECURSIVE numbers(n) AS (VALUES (10000) UNION ALL SELECT n + 1 FROM numbers WHERE n < 29999)
         INSERT INTO records SELECT '/archive/log/' || n, hex(zeroblob(300)) FROM numbers",
    )
    .unwrap();
    drop(db);
    let mut bytes = fs::read(server.path(DATABASE)).unwrap();
    let middle = bytes.len() / 8192 * 4096;
    bytes[middle..middle + 100].fill(0xAB);
    server.write(DATABASE, bytes);
    let failure = server.run(&[], "").unwrap_err();
    assert_has(&failure, "cannot go on using");
    assert_has(&failure, "damaged");
}
