//! A handover as an earlier release wrote it. A fixture is never changed: a new format gets a new one.

use std::fs::{self, File};
use std::io::IoSlice;
use std::mem::MaybeUninit;
use std::net::{TcpListener, TcpStream};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixStream;

use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags, sendmsg};
use rustix::process::Signal;
use serde_json::{Value, json};

use super::rig::*;
use crate::resuming::{Page, WEB};
use crate::support::*;

const FIRST_FORMAT: &str = include_str!("../fixtures/handover-1.json");

/// The text's file, the lock and then the others, in a socket.
fn parcel(server: &Server, mut handover: Value, others: &[BorrowedFd]) -> OwnedFd {
    let lock = File::create(server.path("data/lock")).unwrap();
    let identity = lock.metadata().unwrap();
    handover["lock"] = json!({ "device": identity.dev(), "inode": identity.ino() });
    server.write("handover", handover.to_string());
    let text = File::open(server.path("handover")).unwrap();
    let all = [&[text.as_fd(), lock.as_fd()], others].concat();
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(8))];
    let mut control = SendAncillaryBuffer::new(&mut space);
    assert!(control.push(SendAncillaryMessage::ScmRights(&all)));
    let (sender, receiver) = UnixStream::pair().unwrap();
    sendmsg(
        &sender,
        &[IoSlice::new(&[0])],
        &mut control,
        SendFlags::empty(),
    )
    .unwrap();
    receiver.into()
}

/// Whether the check passed, and what it said.
fn check(server: &Server, handover: Value) -> (bool, String) {
    let input = parcel(server, handover, &[]);
    let mut command = server.command();
    let output = command
        .arg("--check-handover")
        .stdin(input)
        .output()
        .unwrap();
    let words = [output.stdout, output.stderr].concat();
    (output.status.success(), String::from_utf8(words).unwrap())
}

fn first_format() -> Value {
    serde_json::from_str(FIRST_FORMAT).unwrap()
}

#[test]
fn the_first_format_is_taken_up() {
    let mut server = start("", WEB);
    let ann = server.create("Ann");
    drop(server.create("Bob"));
    let (bob, token) = Page::log_in(&server, "Bob");
    assert!(server.stop(Signal::TERM));
    drop((ann, bob));

    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let [(mut ann, anns), (caller, callers)] = [(); 2].map(|()| {
        let near = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        near.set_read_timeout(Some(PATIENCE)).unwrap();
        let (far, _) = listener.accept().unwrap();
        far.set_nonblocking(true).unwrap();
        (Client::over(near), far)
    });
    listener.set_nonblocking(true).unwrap();
    let sockets = [listener.as_fd(), anns.as_fd(), callers.as_fd()];
    let input = parcel(&server, first_format(), &sockets);
    server.flags.push("--take-over");
    server.start_reading(input.into());
    assert_eq!(server.address("telnet"), listener.local_addr().unwrap());

    ann.send(b" is open\r\n");
    let read = ann.bytes_until(b"Comm.Channel.Text");
    assert!(read.starts_with(b"Not yet sent.\r\n"));
    assert!(contains(&read, b"The caf\xe9 is open") && contains(&read, b"\x1b["));
    assert_has(&ann.run("bans"), "Nobody is banned");
    assert_has(&ann.run("chargen next"), "hair");
    assert_has(&ann.run(&format!("say {PASSWORD}")), "your password");
    caller.enter(PASSWORD);

    let mut bob = Page::resume_after(&server, &token, 1, 0);
    bob.0.until("Not yet read.");
    assert_eq!(bob.run(1, &format!("say {PASSWORD}"))["private"], true);
}

#[test]
fn unknown_fields_are_ignored_and_an_unknown_format_is_refused() {
    let mut server = start("", "");
    server.stop(Signal::TERM);
    let mut handover = first_format();
    handover["weather"] = json!("fine");
    handover["clients"] = json!([{}, { "hat": 1, "input": { "question": { "asks": "Riddle" } } }]);
    assert!(check(&server, handover.clone()).0);
    handover["format"] = json!(999);
    assert_has(
        &check(&server, handover).1,
        "a newer Earshot wrote the handover",
    );
}

#[test]
fn the_check_tries_the_migrations_on_a_copy() {
    let server = prepare("", "");
    fs::create_dir(server.path("data")).unwrap();
    let path = server.path("data/earshot.db");
    let database = rusqlite::Connection::open(&path).unwrap();
    (database.execute_batch(include_str!("../fixtures/schema-1.sql"))).unwrap();
    drop(database);
    let before = fs::read(&path).unwrap();
    assert_eq!(
        check(&server, first_format()),
        (true, "Earshot can take over.\n".into())
    );
    assert!(fs::read(&path).unwrap() == before);
}
