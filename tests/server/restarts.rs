//! A scene across a real stop.

use rustix::process::Signal;

use crate::support::*;

/// A server that was stopped while Bob had Ann's offer to answer.
fn stopped_with_an_offer() -> Server {
    let mut server = Server::new();
    let mut ann = server.create("Ann");
    let mut bob = server.create("Bob");
    ann.run("say Mind the step.\r\nget spoon\r\ngive spoon to bob");
    bob.until("Y)es or N)o?");
    assert!(server.stop(Signal::TERM));
    server
}

#[test]
fn a_request_and_recall_outlast_a_stop_and_no_later_kill_brings_them_back() {
    let mut server = stopped_with_an_offer();
    server.start();
    let mut bob = server.connect("Bob");
    assert_has(&bob.run("requests"), "1. Ann offers you a spoon.");
    assert_has(&bob.run("recall"), "Mind the step.");
    assert_has(&bob.run("no 1"), "You quietly turn Ann down.");
    server.stop(Signal::KILL);
    server.start();
    assert_has(&server.connect("Bob").run("yes 1"), "already ended");
}

#[test]
fn a_backup_of_a_stopped_game_has_neither() {
    let mut server = stopped_with_an_offer();
    server.operate(&["backup", "copy.db"]);
    let copy = std::fs::read(server.path("copy.db")).unwrap();
    assert!(!contains(&copy, b"Mind the step."));
    server.operate(&["restore", "copy.db"]);
    server.start();
    assert_has(&server.connect("Bob").run("yes 1"), "already ended");
}

#[test]
fn deleting_an_account_meanwhile_takes_its_words_and_its_request() {
    let mut server = stopped_with_an_offer();
    server.operate(&["account", "delete", "ann"]);
    server.start();
    let mut bob = server.connect("Bob");
    assert_lacks(&bob.run("recall"), "Mind the step.");
    assert_has(&bob.run("yes 1"), "already ended");
}
