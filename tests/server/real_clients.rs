//! Each client logs in, speaks and is spoken to. They exit well even when they did nothing, so their logs are read.

use std::fs::{self, File};
use std::io::Write;
use std::process::{Child, Command, Stdio};

use crate::support::*;
use crate::transports::{TLS, new_certificate};

const PROTOCOLS: &str = "protocols: (gmcp: true, mssp: true, mccp2: true)";

pub struct Program(Child);

impl Program {
    pub fn start(server: &Server, program: &str, args: &[&str]) -> Self {
        let screen = File::create(server.path("screen.log")).unwrap();
        let mut command = Command::new(program);
        command
            .args(args)
            .current_dir(server.path(""))
            .env("HOME", server.path(""));
        command.envs([("TERM", "xterm"), ("LANG", "C.UTF-8")]);
        command
            .stdin(Stdio::piped())
            .stderr(screen.try_clone().unwrap())
            .stdout(screen);
        Self(
            command
                .spawn()
                .unwrap_or_else(|error| panic!("cannot run {program}: {error}")),
        )
    }

    fn type_line(&mut self, line: &str) {
        self.0
            .stdin
            .as_ref()
            .unwrap()
            .write_all(format!("{line}\n").as_bytes())
            .unwrap();
    }

    fn wait(&mut self) {
        wait_for("the client to end", || self.0.try_wait().unwrap());
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[track_caller]
fn logged(server: &Server, log: &str, wanted: &str) -> String {
    let read = || Some(String::from_utf8_lossy(&fs::read(server.path(log)).ok()?).into_owned());
    wait_for(&format!("{wanted:?} in {log}"), || {
        read().filter(|text| text.contains(wanted))
    })
}

/// Bob waits for the client's "ping", and answers.
fn converse(mut bob: Client) {
    bob.until("1 ping");
    bob.run("say 2 pong");
}

/// Takes the guided path, as a newcomer at a terminal would.
fn type_at(program: &str, flags: &[&str]) {
    let server = Server::with("", PROTOCOLS);
    server.create("Ann");
    let bob = server.create("Bob");
    let port = server.address("telnet").port().to_string();
    let mut client = Program::start(&server, program, &[flags, &[&port]].concat());
    for (cue, line) in [
        ("Name: ", "Ann"),
        ("Password: ", PASSWORD),
        ("Low beams", "say 1 ping café"),
    ] {
        logged(&server, "screen.log", cue);
        client.type_line(line);
    }
    converse(bob);
    let screen = logged(&server, "screen.log", "2 pong");
    assert_has(&screen, "1 ping café");
    assert_has(&screen, "\x1b[33m");
    assert_lacks(&screen, "\u{FFFD}");
}

#[test]
#[ignore = "needs telnet"]
fn telnet() {
    type_at("telnet", &["127.0.0.1"]);
}

#[test]
#[ignore = "needs plink"]
fn plink() {
    type_at("plink", &["-telnet", "127.0.0.1", "-P"]);
}

fn tintin(command: &str, scheme: &str) {
    let mut server = Server::prepare("", &format!("{PROTOCOLS}, {TLS}"));
    new_certificate(&server);
    server.start();
    let bob = server.create("Bob");
    let port = server.address(scheme).port();
    server.write(
        "run.tin",
        format!(
            r"#config {{charset}} {{UTF-8}}
            #config {{log mode}} {{plain}}
            #event {{SESSION DISCONNECTED}} {{#end}}
            #event {{IAC WILL GMCP}} {{#send {{\xFF\xFD\xC9\}}}}
            #event {{IAC SB GMCP}} {{#line log gmcp.log {{%0 %2}}}}
            #action {{to leave}} {{#send {{create Ann {PASSWORD}}}}}
            #action {{Low beams}} {{#send {{say 1 ping café}}}}
            #action {{2 pong}} {{#info mccp;#send chat goodbye;#send quit}}
            {command} m 127.0.0.1 {port}
            #log overwrite tt.log
            "
        ),
    );
    let mut client = Program::start(&server, "/usr/games/tt++", &["-G", "-H", "run.tin"]);
    converse(bob);
    client.wait();
    assert_has(&logged(&server, "tt.log", "2 pong"), "1 ping café");
    assert_has(
        &logged(&server, "gmcp.log", "Room.Info"),
        "Comm.Channel.Text",
    );
    assert_has(&logged(&server, "screen.log", "2 pong"), "MCCP2: TOTAL IN");
}

#[test]
#[ignore = "needs tintin++"]
fn tintin_with_gmcp_and_mccp2() {
    tintin("#session", "telnet");
}

#[test]
#[ignore = "needs tintin++"]
fn tintin_over_tls() {
    tintin("#ssl", "telnets");
}

#[test]
#[ignore = "needs tf5"]
fn tinyfugue_with_mccp2() {
    let server = Server::with("", PROTOCOLS);
    let bob = server.create("Bob");
    let port = server.address("telnet").port();
    let script = [
        "/def -hDISCONNECT bye = /quit -y",
        &format!("/def -mglob -t\"*to leave*\" enter = /send create Ann {PASSWORD}"),
        "/def -mglob -t\"*Low beams*\" speak = /send say 1 ping",
        "/def -mglob -t\"*2 pong*\" part = /send quit",
        "/log tf.log",
        &format!("/connect 127.0.0.1 {port}\n"),
    ];
    server.write("run.tf", script.join("\n"));
    let mut client = Program::start(&server, "tf5", &["-n", "-v", "-frun.tf"]);
    converse(bob);
    client.wait();
    assert_has(&logged(&server, "tf.log", "2 pong"), "1 ping");
}

#[test]
#[ignore = "needs Chromium, Node.js, and `npm ci` in .ci/browser"]
fn chromium() {
    play_in_a_browser(&["login", "link", "writing", "reading", "editor", "upgrade"]);
}

#[test]
#[ignore = "needs Firefox ESR, Node.js, and `npm ci` in .ci/browser"]
fn firefox() {
    play_in_a_browser(&["firefox"]);
}

/// These scripts start servers of their own, so that they can stop them too.
fn play_in_a_browser(scripts: &[&str]) {
    let status = Command::new("node")
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.ci/browser"))
        .env("EARSHOT", env!("CARGO_BIN_EXE_earshot"))
        .args(["--test", "--test-concurrency=1", "--test-reporter=spec"])
        .args(scripts.iter().map(|name| format!("{name}.test.js")))
        .status();
    assert!(status.unwrap().success());
}

#[test]
#[ignore = "needs Chromium, Node.js, and `npm ci` in .ci/browser"]
fn chromium_site() {
    let server = crate::site::roomy_server();
    let mut members = crate::site::scene(&server);
    let unbroken = "w".repeat(200);
    members[0].run(&format!(
        "say {unbroken}\r\nprofile set Hooks={unbroken}\r\nprofile web on"
    ));
    members[1].run(&format!("event new Ball=tomorrow noon/{unbroken}"));
    crate::site::share(&mut members);
    browse(&server, "read.js");
}

fn browse(server: &Server, script: &str) {
    let status = Command::new("node")
        .arg(format!(
            "{}/.ci/browser/{script}",
            env!("CARGO_MANIFEST_DIR")
        ))
        .arg(format!("http://{}/", server.address("http")))
        .status();
    assert!(status.unwrap().success());
}
