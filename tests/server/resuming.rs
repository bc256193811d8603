//! A page's token: how it is kept, what it brings back, and all that ends it.

use std::net::TcpStream;

use rusqlite::Connection;
use rustix::process::Signal;
use serde_json::{Value, json};

use crate::storage::prepared_with;
use crate::support::*;
use crate::transports::{Messages, web_client};

pub const WEB: &str = r#"web: (listen: "127.0.0.1:0")"#;

/// Speaks as the server's own page does.
pub struct Page(pub Client<Messages<TcpStream>>);

impl Page {
    fn open(server: &Server) -> Self {
        let mut page = Self(web_client(server.socket("http"), "http://localhost:4080").unwrap());
        page.0.send(b"\xff\xfd\xc9");
        page.call(json!({ "call": "hello" }));
        page.wait_for("Welcome");
        page
    }

    /// With its token.
    pub fn log_in(server: &Server, name: &str) -> (Self, Value) {
        let mut page = Self::open(server);
        page.call(json!({ "call": "log_in", "name": name, "password": PASSWORD, "tab": 1 }));
        let token = page.wait_for("Entered")["token"].clone();
        page.0.until("aproom");
        (page, token)
    }

    pub fn resume(server: &Server, token: &Value, tab: i64) -> Self {
        Self::resume_after(server, token, tab, i64::MAX)
    }

    /// `seen` is the number of the last text that it has.
    pub fn resume_after(server: &Server, token: &Value, tab: i64, seen: i64) -> Self {
        let mut page = Self::open(server);
        page.call(
            json!({ "call": "resume", "token": token, "tab": tab, "seen": seen, "insist": false }),
        );
        page
    }

    fn call(&mut self, body: Value) {
        let message = format!("Earshot.Page.Call {body}");
        self.0
            .send([b"\xff\xfa\xc9", message.as_bytes(), b"\xff\xf0"].concat());
    }

    /// Returns the receipt.
    pub fn run(&mut self, id: i64, line: &str) -> Value {
        self.call(json!({ "call": "line", "id": id }));
        self.0.send(format!("{line}\r\n"));
        self.wait_for("Taken")
    }

    #[track_caller]
    pub fn wait_for(&mut self, package: &str) -> Value {
        self.0.until(&format!("Earshot.Page.{package} "));
        let body = self.0.bytes_until(b"\xff\xf0");
        serde_json::from_slice(&body[..body.len() - 2]).unwrap()
    }
}

fn database(server: &Server) -> Connection {
    let db = Connection::open(server.path("data/earshot.db")).unwrap();
    db.busy_timeout(PATIENCE).unwrap();
    db
}

#[test]
fn a_token_is_kept_only_as_a_hash_and_outlasts_a_crash_with_its_last_line_and_character() {
    let mut server = Server::with("", WEB);
    server.create("Ann").run("character new Cora");
    let (mut page, token) = Page::log_in(&server, "Ann");
    assert_eq!(page.run(7, "mail")["character"]["name"], "Ann");
    assert_eq!(page.run(8, &format!("say {PASSWORD}"))["private"], true);
    assert_eq!(page.run(9, "character Cora")["character"]["name"], "Cora");
    server.stop(Signal::KILL);

    let secret = token.as_str().unwrap();
    assert_lacks(&server.log(), secret);
    for file in std::fs::read_dir(server.path("data")).unwrap().flatten() {
        let bytes = std::fs::read(file.path()).unwrap_or_default();
        assert!(!contains(&bytes, secret.as_bytes()));
    }
    server.start();
    let mut page = Page::resume(&server, &token, 1);
    let entered = page.wait_for("Entered");
    assert_eq!(entered["line"], 9);
    assert_eq!(entered["character"]["name"], "Cora");
    assert_eq!(page.run(10, &format!("say {PASSWORD}"))["private"], true);
    assert_eq!(page.run(11, "IDLE")["line"], 11);
    Page::resume(&server, &json!("0".repeat(64)), 1).wait_for("Ended");
}

#[test]
fn a_token_ends_with_a_ban_a_deletion_any_new_password_or_age() {
    let age = |column: &str, days: u32| {
        format!("UPDATE tickets SET {column} = {column} - {days} * 86400")
    };
    let endings: [&dyn Fn(&Server); 7] = [
        &|server| {
            server.operate(&["ban", "Ann"]);
            server.operate(&["unban", "Ann"]);
        },
        &|server| _ = server.operate(&["account", "delete", "Ann"]),
        &|server| {
            let reset = server.run(&["account", "password", "Ann"], "another-password\n");
            reset.unwrap();
        },
        &|server| {
            let mut ann = server.connect("Ann");
            ann.run(&format!("password {PASSWORD} another-password"));
        },
        &|server| {
            let (mut other, _) = Page::log_in(server, "Ann");
            other.call(json!({ "call": "password", "old": PASSWORD, "new": "another-password" }));
            other.wait_for("Entered");
        },
        &|server| database(server).execute_batch(&age("used", 7)).unwrap(),
        &|server| database(server).execute_batch(&age("issued", 30)).unwrap(),
    ];
    for end in endings {
        let mut server = Server::with("", WEB);
        server.create("Ann");
        let (_page, token) = Page::log_in(&server, "Ann");
        // So that it is not the closing of its connection that ends it.
        server.stop(Signal::TERM);
        server.start();
        end(&server);
        Page::resume(&server, &token, 1).wait_for("Ended");
    }
}

#[test]
fn a_token_ends_with_a_logout_and_with_a_ban_of_its_address() {
    let mut server = Server::with("", WEB);
    server.create("Ann");
    let (mut page, after_quit) = Page::log_in(&server, "Ann");
    page.run(1, "quit");
    page.wait_for("Ended");
    Page::resume(&server, &after_quit, 1).wait_for("Ended");
    let (mut page, after_ban) = Page::log_in(&server, "Ann");
    server.operate(&["ban", "127.0.0.1"]);
    page.wait_for("Ended");
    server.operate(&["unban", "127.0.0.1"]);
    server.stop(Signal::TERM);
    server.start();
    for token in [after_quit, after_ban] {
        Page::resume(&server, &token, 1).wait_for("Ended");
    }
}

#[test]
fn a_logout_by_a_new_connection_ends_the_token_and_the_old_connection() {
    let server = Server::with("", WEB);
    server.create("Ann");
    let (mut old, token) = Page::log_in(&server, "Ann");
    let mut new = Page::open(&server);
    new.call(json!({ "call": "log_out", "token": "0".repeat(64) }));
    old.run(1, "look");
    new.call(json!({ "call": "log_out", "token": token }));
    old.0.until("Goodbye");
    Page::resume(&server, &token, 1).wait_for("Ended");
}

#[test]
fn resuming_takes_a_character_only_from_its_own_tab() {
    let mut server = Server::with("", WEB);
    server.create("Ann");
    let (mut page, token) = Page::log_in(&server, "Ann");
    Page::resume(&server, &token, 2).wait_for("Elsewhere");
    page.run(1, "look");
    let mut again = Page::resume(&server, &token, 1);
    assert_eq!(again.wait_for("Entered")["line"], 1);
    page.wait_for("Elsewhere");
    again.run(2, "look");

    server.stop(Signal::TERM);
    server.start();
    let mut by_telnet = server.connect("Ann");
    Page::resume(&server, &token, 1).wait_for("Elsewhere");
    assert_has(&by_telnet.run("look"), "aproom");
}

#[test]
fn a_token_from_schema_5_is_still_good() {
    let mut server = prepared_with(include_str!("fixtures/schema-5.sql"));
    server.flags = vec!["--web", "127.0.0.1:0"];
    let renewed = "UPDATE tickets SET issued = unixepoch(), used = unixepoch()";
    database(&server).execute_batch(renewed).unwrap();
    server.start();
    let entered = Page::resume(&server, &json!("5".repeat(64)), 1).wait_for("Entered");
    assert_eq!(entered["character"]["name"], "Ann");
    assert_eq!(entered["line"], 12);
}
