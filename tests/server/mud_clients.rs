//! What particular clients, mappers and crawlers send and need.

use crate::support::*;

#[test]
fn a_keep_alive_does_nothing_at_any_prompt() {
    let server = Server::new();
    server.create("Ann");
    let mut ann = server.client();
    ann.until("Name: ");
    let seen = ann.answer(&format!("IDLE\n@@\nAnn\nIDLE\n@@\n{PASSWORD}"), "Low beams");
    assert_lacks(&seen, "Name: ");
    assert_eq!(seen.matches("Password: ").count(), 1);
    ann.run("say one");
    assert_eq!(ann.run("IDLE\r\n@@"), "");
    assert_has(&ann.run("again").to_lowercase(), "one");
    assert_has(&ann.run("idle"), "away");
}

#[test]
fn a_crawler_can_ask_for_the_listing_in_plain_text() {
    let server = Server::new();
    let _ann = server.create("Ann");
    let mut crawler = server.client();
    crawler.answer("MSSP-REQUEST", "\r\nMSSP-REPLY-START\r\n");
    let facts = crawler.until("\r\nMSSP-REPLY-END\r\n");
    assert_has(&facts, "\r\nNAME\tThe Test Inn\r\nPLAYERS\t1\r\n");

    let unlisted = Server::with("", "protocols: (mssp: false)");
    assert_lacks(&unlisted.client().run("MSSP-REQUEST"), "MSSP-REPLY");
}

#[test]
fn who_works_before_login_and_leaves_out_the_hidden() {
    let server = Server::new();
    let mut visitor = server.client();
    assert_has(&visitor.run("who"), "Nobody is on just now.");
    let mut players = ["Ann", "Bob", "Cy"].map(|name| server.create(name));
    players[1].run("set hidden on");
    assert_has(&visitor.run("WHO"), "Two players are on: Ann and Cy.");
}

#[test]
fn a_mapper_can_have_a_line_of_exits_and_a_prompt() {
    let server = Server::new();
    let mut ann = server.create("Ann");
    assert_lacks(&ann.run("look"), "Exits:");
    ann.run("set exits on");
    ann.send("set prompt on\r\n");
    ann.bytes_until(b"prompt: on\r\n> \xff\xf9");
    ann.send("north\r\n");
    ann.bytes_until(b"\r\nExits: south\r\n");
    ann.bytes_until(b"> \xff\xf9");

    // What comes unasked begins a line of its own.
    server.create("Bob").run("page ann=hello");
    assert_eq!(ann.bytes_until(b"\n"), b"\r\n");
    let again = server.client().run(&format!("connect Ann {PASSWORD}"));
    assert_has(&again, "Exits: south");
}

#[test]
fn a_player_can_choose_windows_1252_and_nothing_is_guessed() {
    let server = Server::new();
    let (mut old, mut new) = (server.create("Ann"), server.create("Bob"));
    old.send(b"say 1 caf\xe9\r\n");
    new.until("1 caf\u{FFFD}");
    assert_has(&old.run("set charset klingon"), "'windows-1252'");
    assert_has(&old.run("set charset cp1252"), "Windows-1252");
    old.send(b"say 2 caf\xe9 \x80\x80\x085 \x96 \xff\xff\r\n");
    new.until("2 café €5 – ÿ");

    let mut old = server.connect("Ann");
    new.run("say 3 œuf…");
    old.bytes_until(b"3 \x9cuf\x85");
}

#[test]
fn a_link_that_is_wider_than_the_screen_arrives_whole() {
    let server = Server::new();
    let (mut ann, mut bob) = (server.create("Ann"), server.create("Bob"));
    let link = format!("https://example.org/{}", "page/".repeat(30));
    ann.run(&format!("ooc see {link} for more"));
    assert_has(&bob.run(""), &link);
}

#[test]
fn removing_a_gmcp_module_first_leaves_the_others() {
    let server = Server::new();
    let mut ann = server.client();
    ann.send(b"\xff\xfd\xc9\xff\xfa\xc9Core.Supports.Remove [\"Earshot\"]\xff\xf0");
    let seen = ann.run(&format!("create Ann {PASSWORD}\r\nnorth"));
    assert_has(&seen, "Room.Info");
    assert_lacks(&seen, "Earshot.Room");
}
