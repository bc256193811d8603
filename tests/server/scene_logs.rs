//! Scenes' logs in a real store: a kill, an export and a deletion.

use rustix::process::Signal;

use crate::support::*;

fn archived(server: &Server) -> String {
    let db = rusqlite::Connection::open(server.path("data/earshot.db")).unwrap();
    let all = "SELECT coalesce(group_concat(key || value), '') FROM records WHERE key LIKE '/archive/log/%'";
    db.query_row(all, [], |row| row.get(0)).unwrap()
}

#[test]
fn a_log_outlasts_a_kill_is_exported_and_goes_with_its_accounts() {
    let mut server = Server::new();
    let mut ann = server.create("Ann");
    let mut bob = server.create("Bob");
    ann.run("sit at round table\r\nscene start");
    bob.run("scene join");
    ann.run("say marmalade\r\nwhisper quince");
    server.stop(Signal::KILL);
    server.start();
    let mut ann = server.connect("Ann");
    let mut bob = server.connect("Bob");
    ann.run("scene stop\r\nscene share\r\nscene agree");
    assert_has(&bob.run("scene share\r\nscene agree"), "is published");
    assert_has(&archived(&server), "log/shared/");
    assert_has(&server.operate(&["account", "export", "ann"]), "quince");
    let export = server.operate(&["account", "export", "bob"]);
    assert_has(&export, "marmalade");
    assert_lacks(&export, "quince");

    server.operate(&["account", "delete", "ann"]);
    let left = archived(&server);
    assert_lacks(&left, "quince");
    assert_lacks(&left, "log/shared/");
    assert_has(&bob.run("scene log 1"), "marmalade");
    server.stop(Signal::TERM);
    server.operate(&["account", "delete", "bob"]);
    assert_lacks(&archived(&server), "log/head");
    assert_lacks(&archived(&server), "marmalade");
}

#[test]
fn a_download_link_leads_to_ones_own_log_and_the_next_ends_it() {
    let server = Server::with("", r#"web: (listen: "127.0.0.1:0")"#);
    let mut ann = server.create("Ann");
    ann.run("scene start\r\nsay marmalade");
    let mut link = || {
        let answer = ann.answer("set width off\r\nscene download", ".html");
        let from = answer.find("/download/").expect(&answer);
        answer[from..].lines().next().unwrap().trim().to_owned()
    };
    let first = link();
    assert_has(&server.get(&first), "marmalade");
    let second = link();
    assert_has(&server.get(&second.replace(".txt", ".html")), "marmalade");
    assert!(server.get(&first).starts_with("HTTP/1.1 404 "));
    assert!(server.get("/logs/1").starts_with("HTTP/1.1 404 "));
}

#[test]
fn at_the_games_limit_a_new_scene_keeps_no_log_and_an_old_log_stays() {
    let server = Server::with("log_bytes: 100,", "");
    let mut ann = server.create("Ann");
    assert_lacks(
        &ann.run("scene start\r\nsay marmalade\r\nscene stop"),
        "limit",
    );
    assert_has(&ann.run("scene start\r\nsay quince"), "no room for more");
    assert_lacks(&archived(&server), "quince");
    assert_has(&ann.run("scene stop\r\nscene log 1"), "marmalade");
    assert_lacks(&ann.run("scene discard 1 yes\r\nscene start"), "limit");
}
