//! A disk that fails or hangs, and a wall clock that is wrong.

use std::fs;
use std::os::unix::fs::FileExt;
use std::time::Duration;

use rustix::process::Signal;

use crate::support::*;

const LOG: &str = "data/earshot.db-wal";
const YEAR_S: i64 = 365 * 24 * 3600;

fn faulty_server() -> Server {
    let mut server = Server::prepare("", r#"monitor: (listen: "127.0.0.1:0")"#);
    server.allow_faults();
    server
}

fn started_with_ann() -> (Server, Client) {
    let mut server = faulty_server();
    server.start();
    let ann = server.create("Ann");
    (server, ann)
}

/// Returns once the flush of one more change has failed.
fn break_the_disk(server: &Server, ann: &mut Client) {
    server.write("flushes-fail", "");
    ann.send("get candle\r\n");
    server.logged("play is paused until it can: cannot flush");
    ann.until("as soon as it can.\r\n");
    assert!(server.get("/healthz").starts_with("HTTP/1.1 503 "));
}

#[test]
fn a_crash_while_the_database_is_first_made_leaves_no_empty_one() {
    let mut server = faulty_server();
    server.write("flushes-kill", "");
    server.run(&[], "").unwrap_err();
    assert!(server.path("data/earshot.db.new").exists());
    assert!(!server.path("data/earshot.db").exists());
    server.remove("flushes-kill");
    server.start();
    server.create("Ann");
}

#[test]
fn a_failed_flush_pauses_play_until_the_log_has_been_written_again() {
    let (mut server, mut ann) = started_with_ann();
    break_the_disk(&server, &mut ann);
    ann.send("get spoon\r\n");
    let refusal = server.client().run(&format!("create Bob {PASSWORD}"));
    assert_has(&refusal, "nothing has changed");
    assert!(ann.is_silent_for(Duration::from_millis(300)));

    // Nothing else writes at the start of the log, and a mere second flush would not either.
    let written_before = server.bytes_written();
    let log_bytes = fs::metadata(server.path(LOG)).unwrap().len();
    server.remove("flushes-fail");
    ann.until("spoon");
    assert!(server.bytes_written() - written_before >= log_bytes);
    assert!(server.get("/healthz").starts_with("HTTP/1.1 200 "));
    server.stop(Signal::KILL);
    server.start();
    assert_has(&server.connect("Ann").run("inventory"), "spoon");
}

#[test]
fn play_does_not_go_on_over_a_log_that_the_disk_has_lost_part_of() {
    let (mut server, mut ann) = started_with_ann();
    break_the_disk(&server, &mut ann);
    wait_for("the hole to be found", || {
        let log = fs::File::options().write(true).open(server.path(LOG));
        let log = log.unwrap();
        let end = log.metadata().unwrap().len();
        log.write_all_at(&[0xAB; 512], end - 512).unwrap();
        server.log().contains("restart the server").then_some(())
    });
    server.remove("flushes-fail");
    ann.send("get spoon\r\n");
    assert!(ann.is_silent_for(Duration::from_secs(1)));
    assert!(server.get("/healthz").starts_with("HTTP/1.1 503 "));
    server.stop(Signal::KILL);
    server.start();
    assert_lacks(&server.connect("Ann").run("inventory"), "spoon");
}

#[test]
fn play_waits_for_a_disk_that_is_over_a_second_behind() {
    let (server, mut ann) = started_with_ann();
    server.write("flushes-hang", "");
    ann.send("get candle\r\n");
    // A slow machine can only put the disk further behind.
    ann.until("candle");
    std::thread::sleep(Duration::from_millis(1100));
    ann.until("\n");
    ann.send("get spoon\r\n");
    assert!(ann.is_silent_for(Duration::from_millis(300)));
    server.remove("flushes-hang");
    ann.until("spoon");
}

#[test]
fn timers_run_while_the_wall_clock_is_set_back() {
    let (server, mut ann) = started_with_ann();
    let _bob = server.create("Bob");
    ann.run("sit at table");
    server.write("clock-error", "-3600");
    ann.answer("approach bob", "You take a place");
}

#[test]
fn a_mute_keeps_its_length_whatever_the_wall_clock_does_in_a_run_or_between_two() {
    let (mut server, mut ann) = started_with_ann();
    let mut bob = server.create("Bob");
    server.operate(&["account", "role", "Ann", "admin"]);
    server.write("clock-error", YEAR_S.to_string());
    ann.run("mute bob 30");
    server.remove("clock-error");
    assert_has(&bob.run("say hello"), " minutes");
    let restarts = [
        (Signal::KILL, -YEAR_S),
        (Signal::TERM, YEAR_S),
        (Signal::KILL, 0),
    ];
    for (signal, error_s) in restarts {
        server.stop(signal);
        server.write("clock-error", error_s.to_string());
        server.start();
        let mut bob = server.connect("Bob");
        assert_has(&bob.run("say hello"), " minutes");
    }
}
