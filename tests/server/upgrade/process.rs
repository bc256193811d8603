//! The process: its path, signals, descriptors, lock and ports.

use std::fs;
use std::io::Write;
use std::os::unix::fs::symlink;

use rustix::process::Signal;

use super::rig::*;
use crate::support::*;

/// Upgrades as far as the start of the new program, which waits for a line at the gate.
fn stop_halfway(server: &Server) -> fs::File {
    install_wrapper(
        server,
        "[ $stage = --take-over ] && echo waiting >&2 && read < gate",
    );
    let gate = gate(server);
    signal_until(server, "waiting");
    gate
}

#[test]
fn the_same_process_becomes_whatever_the_link_now_leads_to() {
    let server = start("", "");
    let mut ann = server.create("Ann");
    let running = || fs::read_link(format!("/proc/{}/exe", server.pid())).unwrap();
    for release in ["second", "third"] {
        // In a child, since a file that this process had open for writing could not be run.
        let mut copy = std::process::Command::new("cp");
        assert!(
            copy.arg(BINARY)
                .arg(server.path(release))
                .status()
                .unwrap()
                .success()
        );
        symlink(release, server.path("next")).unwrap();
        fs::rename(server.path("next"), &server.program).unwrap();
        upgrade(&server);
        assert_eq!(running().file_name().unwrap(), release);
    }
    assert_has(&ann.run("look"), "Low beams");
}

#[test]
fn between_the_binaries_the_folder_is_locked_and_callers_and_signals_wait() {
    let server = start("", "");
    let mut ann = server.create("Ann");
    let mut gate = stop_halfway(&server);
    assert!(
        fs::File::open(server.path("data/lock"))
            .unwrap()
            .try_lock()
            .is_err()
    );
    let bob = server.client();
    ann.send("say Anyone there?\r\n");
    server.signal(Signal::USR2);
    gate.write_all(b"\n\n").unwrap();

    wait_for("both upgrades", || {
        (server.log().matches(UPGRADED).count() == 2).then_some(())
    });
    assert_has(&ann.run(""), "Anyone there?");
    bob.enter(&format!("create Bob {PASSWORD}"));
    assert!(
        fs::File::open(server.path("data/lock"))
            .unwrap()
            .try_lock()
            .is_err()
    );
}

/// No second upgrade is asked for here, since it could overtake the reload and read the world itself.
#[test]
fn a_sighup_between_the_binaries_reloads_afterwards() {
    let server = start("", "");
    let mut gate = stop_halfway(&server);
    server.signal(Signal::HUP);
    gate.write_all(b"\n").unwrap();
    server.logged(UPGRADED);
    server.logged("the world is reloaded");
}

#[test]
fn a_sigterm_between_the_binaries_is_an_orderly_stop() {
    let mut server = start("", "");
    let ann = server.create("Ann");
    let mut gate = stop_halfway(&server);
    server.signal(Signal::TERM);
    gate.write_all(b"\n").unwrap();
    assert!(server.wait());
    assert_has(&ann.rest(), "Everything has been saved");
}

#[test]
fn no_descriptor_leaks_to_the_check_or_gathers_in_the_server() {
    let server = start("", r#"monitor: (listen: "127.0.0.1:0")"#);
    // More than go in one message.
    let mut waiting: Vec<Client> = (0..300).map(|_| server.client()).collect();
    for client in &mut waiting {
        client.until("Name: ");
    }
    install_wrapper(
        &server,
        "[ $stage = --check-handover ] && /bin/ls -l /proc/$$/fd > held",
    );
    let mut count = || {
        upgrade(&server);
        assert_has(&waiting[299].answer("who", "Name: "), "\n");
        let held = fs::read_to_string(server.path("held")).unwrap();
        assert!(held.matches("socket:").count() <= 4, "{held}");
        assert_lacks(&held, "/data/");
        let open = fs::read_dir(format!("/proc/{}/fd", server.pid())).unwrap();
        open.count()
    };
    assert_eq!(count(), count());
}

#[test]
fn ports_follow_the_new_config_and_lowered_limits_drop_nobody() {
    let server = start("connections: 10", r#"web: (listen: "127.0.0.1:0")"#);
    let (mut ann, mut bob) = (server.create("Ann"), server.create("Bob"));
    let web = server.address("http");
    reconfigure(&server, "connections: 10", "connections: 1");
    // The port has to be given up before it can be opened again.
    let monitor = format!(r#"monitor: (listen: "{web}")"#);
    reconfigure(&server, r#"web: (listen: "127.0.0.1:0")"#, &monitor);
    upgrade(&server);

    assert_eq!(server.operate(&["health"]), "ok\n");
    ann.run("say Both of us");
    assert_has(&bob.run(""), "Both of us");
    assert_has(&server.client().rest(), "The server is full");
}

#[test]
fn bans_and_the_limit_on_an_address_hold_afterwards() {
    let server = start(
        "connections_per_address: 1",
        r#"proxy_from: ["127.0.0.0/8"]"#,
    );
    let ann = (server.client_at("192.0.2.1")).enter(&format!("create Ann {PASSWORD}"));
    server.operate(&["ban", "192.0.2.2"]);
    upgrade(&server);
    assert_has(
        &server.client_at("192.0.2.1").rest(),
        "too many connections",
    );
    assert_has(&server.client_at("192.0.2.2").rest(), "You are banned");
    server.operate(&["ban", "Ann"]);
    assert_has(&ann.rest(), "You are banned");
}
