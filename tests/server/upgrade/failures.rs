//! An upgrade that fails changes nothing, and says why.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::symlink;

use rustix::process::{Pid, Signal, test_kill_process};

use super::rig::*;
use crate::support::*;

/// The admin and the log are told, and the player nothing.
#[track_caller]
fn assert_refused(server: &Server, admin: &mut Client, player: &mut Client, why: &str) {
    signal_until(server, NOT_UPGRADED);
    admin.until("The server is not upgraded");
    let told = admin.run("");
    let told: Vec<_> = told.split_whitespace().collect();
    assert_has(&told.join(" "), why);
    server.logged(why);
    assert_eq!(player.run(""), "");
}

fn cast(server: &Server) -> (Client, Client) {
    let mut ann = admin(server, "Ann");
    let bob = server.create("Bob");
    ann.run("");
    (ann, bob)
}

#[test]
fn a_faulty_config_or_world_is_refused_until_it_is_mended() {
    let server = start("", "");
    let (mut ann, mut bob) = cast(&server);
    let mut refused = |why| assert_refused(&server, &mut ann, &mut bob, why);
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let on_taken_port = format!(r#"monitor: (listen: "{}")"#, taken.local_addr().unwrap());
    for (section, why) in [
        ("colour: 3", "colour"),
        (&on_taken_port, "cannot listen on"),
        (r#"tls: (certificate: "no.pem", key: "no.pem")"#, "no.pem"),
        (r#"web: (listen: "127.0.0.1:0", tls: true)"#, "web.tls"),
    ] {
        let faulty = format!("({section}, timers:");
        reconfigure(&server, "(timers:", &faulty);
        refused(why);
        reconfigure(&server, &faulty, "(timers:");
    }
    server.write("world/inn.ron", "(name: ");
    refused("inn.ron:1");
    let elsewhere =
        r#"(name: "Sea", start: "deck", rooms: [(id: "deck", name: "deck", description: "Wet.")])"#;
    server.write("world/inn.ron", elsewhere);
    refused("another world");
    server.write("world/inn.ron", WORLD);
    upgrade(&server);
    assert_eq!(bob.run(""), "");
}

#[test]
fn a_database_that_the_new_binary_cannot_use_is_refused() {
    let server = start("", "");
    let (mut ann, mut bob) = cast(&server);
    let database = rusqlite::Connection::open(server.path("data/earshot.db")).unwrap();
    let version = database.pragma_query_value(None, "user_version", |row| row.get::<_, i32>(0));
    database.pragma_update(None, "user_version", 999).unwrap();
    assert_refused(&server, &mut ann, &mut bob, "a newer Earshot wrote it");
    // The tables of this schema are not those that the migration from the last but two expects.
    database.pragma_update(None, "user_version", 1).unwrap();
    assert_refused(&server, &mut ann, &mut bob, "cannot update");
    (database.pragma_update(None, "user_version", version.unwrap())).unwrap();

    fs::rename(server.path("data"), server.path("moved")).unwrap();
    server.write("data/lock", "");
    assert_refused(&server, &mut ann, &mut bob, "no longer the data folder");
}

#[test]
fn a_program_that_is_missing_broken_or_not_earshot_is_refused() {
    let server = start("", "");
    let (mut ann, mut bob) = cast(&server);
    let mut refused = |why| assert_refused(&server, &mut ann, &mut bob, why);
    server.remove("earshot");
    refused("No such file");
    server.write("earshot", "half a download");
    refused("Permission denied");
    install(&server, "#!/bin/sh\nexit 0\n");
    refused("did not answer as Earshot does");
    install(
        &server,
        "#!/bin/sh\nprintf 'out of \\033[2Jsorts'\nkill -SEGV $$\n",
    );
    refused("SIGSEGV");
    install_wrapper(&server, "echo >> earshot");
    refused("changed while it was being checked");
}

#[test]
fn a_check_that_hangs_is_ended_and_play_goes_on_meanwhile() {
    let server = start("upgrade_check_ms: 2000", "");
    let (mut ann, mut bob) = cast(&server);
    install(&server, "#!/bin/sh\necho $$ > pid\nexec sleep 60\n");
    ann.run("upgrade");
    let pid = wait_for("the check", || {
        let text = fs::read_to_string(server.path("pid")).ok()?;
        Pid::from_raw(text.trim().parse().ok()?)
    });
    assert_has(&bob.run("look"), "Low beams");
    ann.until("did not finish");
    assert!(test_kill_process(pid).is_err());
}

#[test]
fn a_binary_that_passes_its_check_and_then_cannot_be_run_costs_nobody_their_connection() {
    let mut server = start("", r#"monitor: (listen: "127.0.0.1:0")"#);
    let (mut ann, mut bob) = cast(&server);
    let shell = server.path("shell");
    symlink("/bin/sh", &shell).unwrap();
    let script = format!(
        "#!{}\n/bin/rm shell\nexec {BINARY} \"$@\"\n",
        shell.display()
    );
    install(&server, &script);
    half_type(&mut bob, "say Half of");
    signal_until(&server, NOT_UPGRADED);
    assert_has(&ann.until("No such file"), "is not upgraded");
    assert_has(&bob.run(" a line"), "Half of a line");
    assert_has(&server.get("/healthz"), "200 OK");
    // A socket that had been left in the handover would not close.
    bob.send("quit\r\n");
    bob.rest();

    install_wrapper(&server, "");
    upgrade(&server);
    assert_has(&ann.run("look"), "Low beams");
    assert!(server.stop(Signal::TERM));
}

#[test]
fn the_flags_of_a_handover_do_nothing_from_the_command_line() {
    let server = prepare("", "");
    for flag in ["--take-over", "--check-handover"] {
        assert_has(
            &server.run(&[flag], "").unwrap_err(),
            "there is no handover",
        );
    }
    assert!(!server.path("data").exists());
}
