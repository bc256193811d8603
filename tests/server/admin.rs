use rustix::process::Signal;

use crate::support::*;

fn with_admin(sections: &str) -> (Server, Client) {
    let server = Server::with("", sections);
    let mut first = server.create("Ann");
    assert_lacks(&first.run("bans"), "Nobody is banned");
    server
        .run(&["account", "role", "ann", "admin"], "")
        .unwrap();
    let admin = server.connect("Ann");
    (server, admin)
}

#[test]
fn the_operator_lists_accounts_and_resets_passwords_while_it_runs() {
    let (server, _ann) = with_admin("");
    server.create("Bob");
    let list = server.run(&["account", "list"], "").unwrap();
    let rows: Vec<Vec<_>> = list
        .lines()
        .map(|line| line.split_whitespace().take(2).collect())
        .collect();
    assert_eq!(rows, [["Ann", "admin"], ["Bob", "player"]]);
    assert_has(
        &server.run(&["account", "password", "Cy"], "").unwrap_err(),
        "no character called Cy",
    );
    assert_has(
        &server
            .run(&["account", "password", "bob"], "short\n")
            .unwrap_err(),
        "at least 8",
    );
    server
        .run(&["account", "password", "bob"], "a new secret\r\n")
        .unwrap();
    server.client().enter("connect Bob a new secret");
    let audit = server.run(&["audit", "--last", "1"], "").unwrap();
    assert!(
        audit.ends_with("(operator)  reset the password of Bob\n") && audit.lines().count() == 1,
        "{audit}"
    );
}

#[test]
fn a_ban_disconnects_outlives_a_crash_and_can_be_lifted() {
    let (mut server, mut ann) = with_admin("");
    let bob = server.create("Bob");
    ann.answer("ban nemo", "not a player");
    ann.answer("ban 127.0.0.0/8", "fall on you too");
    ann.answer("ban bob spitting", "Bob is banned");
    assert_has(&bob.rest(), "banned from this server: spitting");

    server.stop(Signal::KILL);
    server.start();
    assert_has(
        &server.client().run(&format!("connect Bob {PASSWORD}")),
        "banned",
    );
    let mut ann = server.connect("Ann");
    assert_has(&ann.run("bans"), "Bob, by Ann: spitting");
    ann.answer("unban BOB", "lifted");
    ann.answer("unban bob", "no such ban");
    server.connect("Bob");
    assert_eq!(
        server
            .run(&["audit"], "")
            .unwrap()
            .matches("Ann  ban Bob spitting")
            .count(),
        1
    );
}

#[test]
fn behind_a_proxy_bans_and_limits_see_the_true_address() {
    let server = Server::behind_proxy("connections_per_address: 2");
    let from = |address| server.client_at(address);
    let _first = from("192.0.2.1").enter(&format!("create Ann {PASSWORD}"));
    server
        .run(&["account", "role", "Ann", "admin"], "")
        .unwrap();
    let mut ann = from("192.0.2.2").enter(&format!("connect Ann {PASSWORD}"));
    let pair =
        ["Bob", "Cy"].map(|name| from("198.51.100.7").enter(&format!("create {name} {PASSWORD}")));
    assert_has(&from("198.51.100.7").rest(), "too many connections");

    ann.answer("ban 198.51.100.0/24", "closed two connections");
    pair.into_iter()
        .for_each(|banned| assert_has(&banned.rest(), "banned"));
    assert_has(&from("198.51.100.99").rest(), "banned");
    let mut direct = server.client();
    direct.send(format!("connect Ann {PASSWORD}\r\n"));
    assert_eq!(direct.rest(), "");
}

#[test]
fn a_proxy_header_from_anyone_else_is_only_a_line() {
    let server = Server::with("", r#"proxy_from: ["10.0.0.1"]"#);
    assert_has(
        &server
            .client()
            .run("PROXY TCP4 192.0.2.1 10.0.0.1 5000 4000"),
        "not a name or a command",
    );
}

#[test]
fn an_admin_can_stop_the_server_and_it_is_audited() {
    let (mut server, mut ann) = with_admin("");
    let bob = server.create("Bob");
    ann.send("shutdown now\r\n");
    assert_has(&bob.rest(), "The server is stopping");
    assert!(server.wait());
    let audit = server.run(&["audit", "--last", "1"], "").unwrap();
    assert_has(&audit, "Ann  shut");
}
