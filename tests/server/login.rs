use std::net::Shutdown;

use rustix::process::Signal;

use crate::support::*;

const HIDE: &[u8] = b"\xff\xfb\x01";
const SHOW: &[u8] = b"\xff\xfc\x01";

#[test]
fn a_name_is_one_persons_in_any_letter_case() {
    let server = Server::new();
    let _ann = server.create("ann");
    let mut other = server.client();
    assert_has(
        &other.run("create ANN another-password"),
        "The name Ann is taken",
    );
    assert_has(&other.run("connect Ann another-password"), "wrong");
    assert_has(
        &other.run("connect Nemo another-password"),
        "Nobody here has that name",
    );
    assert_has(
        &other.run("create Everyone another-password"),
        "cannot be a name",
    );
    assert_has(&other.run("create Bob short"), "at least 8");
    other.enter(&format!("  CONNECT   aNN  {PASSWORD} "));
}

#[test]
fn no_new_character_passes_for_staff_or_a_creature_but_an_old_one_still_logs_in() {
    let mut server = Server::new();
    server.create("Goose");
    let creatures = r#"creatures: [(id: "goose", name: "grey goose"),
        (id: "tom", name: "Tom Garrity", aliases: ["landlord"])], things: ["#;
    server.write("world/inn.ron", WORLD.replace("things: [", creatures));
    server.signal(Signal::HUP);
    server.logged("the world is reloaded");
    let mut newcomer = server.client();
    for name in [
        "Staff",
        "gm_2",
        "Xe",
        "GreyGoose",
        "tom",
        "Garrity",
        "Landlord",
    ] {
        let create = format!("create {name} {PASSWORD}");
        assert_has(&newcomer.run(&create), "cannot be a name");
        assert_has(&server.client().run(name), "cannot be a name");
    }
    newcomer.enter(&format!("create Grey {PASSWORD}"));
    server.connect("Goose");

    // An account of the first release, which a crash left without a character.
    server.stop(Signal::TERM);
    let db = rusqlite::Connection::open(server.path("data/earshot.db")).unwrap();
    let older =
        r#"INSERT INTO records VALUES ('/cast/player/staff', '{"name":"Staff","account":1}')"#;
    db.execute(older, []).unwrap();
    server.start();
    assert_has(&server.connect("Staff").run("look"), "beams");
}

#[test]
fn of_many_who_want_one_name_at_once_only_one_gets_it() {
    let server = Server::new();
    let mut rivals: Vec<_> = (0..8).map(|_| server.client()).collect();
    rivals
        .iter_mut()
        .for_each(|rival| rival.send(format!("create Ann {PASSWORD}\r\n")));
    assert_eq!(
        rivals
            .iter_mut()
            .map(|rival| rival.run(""))
            .filter(|got| got.contains("is taken"))
            .count(),
        7
    );
}

#[test]
fn the_guided_path_makes_a_character_with_the_password_hidden() {
    let server = Server::new();
    let mut ann = server.client();
    ann.answer("ann", "(yes or no): ");
    ann.send("y\r\n");
    assert!(contains(
        &ann.bytes_until(b"Choose a password: \xff\xf9"),
        HIDE
    ));
    assert_lacks(&ann.answer("hush", "at least 8"), "hush");
    ann.answer("a pass phrase", "again: ");
    ann.answer("a pass phase", "differ");
    ann.answer("a pass phrase", "again: ");
    ann.send("a pass phrase\r\n");
    assert!(contains(&ann.bytes_until(b"Pronouns"), SHOW));
    ann.answer("ze/zir", "five words");
    ann.answer("she", "Hair");
    ann.answer("Dark red", "Eye");
    assert_has(&ann.enter("").run("pronouns"), "she/her");
    assert_has(&server.create("Bob").run("look at ann"), "dark red");

    let mut again = server.client();
    again.send("Ann\r\n");
    assert!(contains(&again.bytes_until(b"Password: "), HIDE));
    again.enter("a pass phrase");
}

#[test]
fn no_question_swallows_a_whole_command() {
    let server = Server::new();
    server.create("Ann");
    let secret = format!("Bob\nyes\n{PASSWORD}\n{PASSWORD}\n");
    for before in [
        "Ann\n",
        "Bob\n",
        "Bob\nyes\n",
        &secret,
        &format!("{secret}he\n"),
    ] {
        server
            .client()
            .enter(&format!("{before}connect Ann {PASSWORD}"));
        let mut leaver = server.client();
        leaver.send(format!("{before}quit\n"));
        assert_has(&leaver.rest(), "Goodbye");
    }
}

#[test]
fn help_at_a_question_about_looks_is_about_that_question() {
    let server = Server::new();
    let mut client = server.client();
    client.send(format!("Bob\nyes\n{PASSWORD}\n{PASSWORD}\nhelp\nquit\n"));
    assert_has(&client.rest(), "how others read of you");
}

#[test]
fn an_unknown_line_is_answered_without_showing_what_may_be_a_password() {
    let answer = Server::new().client().run("conect Ann hunter-two");
    assert_has(&answer, "\"conect...\" is not a name or a command");
    assert_lacks(&answer, "hunter");
}

#[test]
fn a_script_that_sends_everything_and_stops_gets_every_answer_in_order() {
    let server = Server::new();
    let mut script = server.client();
    script.send(format!("create Ann {PASSWORD}\nsay one\nnorth\nsay two\n"));
    script.stream.shutdown(Shutdown::Write).unwrap();
    let output = script.rest().to_lowercase();
    let places = ["low beams", "\"one", "weeds", "\"two"].map(|wanted| output.find(wanted));
    assert!(places[0].is_some() && places.is_sorted(), "{output}");
}

#[test]
fn a_password_can_be_changed_and_is_never_shown_logged_or_kept() {
    let mut server = Server::prepare("", "");
    server.flags = vec!["--log-level", "trace"];
    server.start();
    let mut ann = server.create("Ann");
    assert_has(
        &ann.run("password not-this-one second-secret"),
        "has not changed",
    );
    assert_has(
        &ann.run(&format!("password {PASSWORD} second-secret")),
        "is changed",
    );
    assert_has(&ann.run("connect Ann second-secret"), "already connected");
    assert_has(&ann.run("connect wire to pole"), "another character");

    ann.send("say muttered\r\nPassword\r\n");
    let asked = ann.bytes_until(b"present password");
    assert!(contains(&asked, HIDE) && contains(&asked.to_ascii_lowercase(), b"muttered"));
    assert_has(
        &ann.run("second-secret\r\nthird-secret\r\nthird-secret"),
        "is changed",
    );
    assert_has(&server.client().run("connect Ann second-secret"), "wrong");
    server.client().enter("connect Ann third-secret");

    assert!(server.stop(Signal::TERM));
    let kept = server.log()
        + &String::from_utf8_lossy(&std::fs::read(server.path("data/earshot.db")).unwrap());
    assert_has(&kept, "$argon2id$");
    [PASSWORD, "-secret", "not-this-one"]
        .iter()
        .for_each(|password| assert!(!kept.contains(password)));
    assert_lacks(&server.log(), "uttered");
}

#[test]
fn a_second_login_closes_the_first() {
    let server = Server::new();
    let first = server.create("Ann");
    let mut second = server.connect("Ann");
    first.rest();
    assert_has(&second.run("look"), "Low beams");
}

#[test]
fn a_line_that_could_make_either_of_two_names_is_asked_about() {
    let server = Server::new();
    let mut mary = server.client();
    let question = mary.answer("create Mary Jane hunter2secret", "(yes or no)");
    assert_lacks(&question, "Jane");
    assert_has(&mary.run("no\r\ncharacter"), "You are playing Mary Jane");
    let mut bob = server.client();
    bob.answer("create Bob correct batterystaple", "(yes or no)");
    assert_has(&bob.run("yes\r\ncharacter"), "You are playing Bob,");
    server.client().enter("connect bob correct batterystaple");
    server.client().enter("connect mary jane hunter2secret");
    server.client().enter("connect \"Mary Jane\" hunter2secret");
    server
        .client()
        .enter("create \"Éowyn of Rohan\" shield maiden");
    server.client().enter("connect eowyn shield maiden");
    assert_has(
        &server.client().run("conect bob correct batterystaple"),
        "not a name or a command",
    );
}

#[test]
fn the_characters_of_an_account_share_its_password_role_and_ban() {
    let mut server = Server::new();
    let mut ann = server.create("Ann");
    ann.run("character new Réalta O'Hare");
    server.stop(Signal::KILL);
    server.start();
    server.operate(&["account", "role", "realta o'hare", "builder"]);
    let mut ann = server.connect("Ann");
    let mut realta = server.connect("Realta");
    assert_has(
        &ann.run("character"),
        "Réalta O'Hare (on another connection)",
    );
    assert_has(&ann.run("inspect here"), "inn/taproom");
    assert_has(&realta.run("nod"), "You nod");
    let listing = server.operate(&["account", "list"]);
    assert!(
        listing.starts_with("Ann") && listing.ends_with("Réalta O'Hare\n"),
        "{listing}"
    );
    assert_has(&server.operate(&["ban", "Ann"]), "closed two connections");
    assert_has(
        &server.client().run(&format!("connect realta {PASSWORD}")),
        "banned",
    );
}

#[test]
fn a_guest_comes_in_only_where_the_operator_allows_it() {
    assert_has(
        &Server::new().client().run("connect guest"),
        "takes no guests",
    );
    let server = Server::with("guests: 2,", "");
    let mut ann = server.create("Ann");
    server.operate(&["account", "role", "ann", "admin"]);
    let mut guest = server.client().enter("connect guest guest");
    assert_has(
        &guest.run("password old-password new-password"),
        "no password",
    );
    assert_has(&guest.run("password"), "no password");
    assert_has(&ann.run("whois guest1"), "is a guest.");
    let granted = server.run(&["account", "role", "guest1", "admin"], "");
    assert_has(&granted.unwrap_err(), "has no account");
    assert_has(
        &server.client().run(&format!("create Guest2 {PASSWORD}")),
        "taken for a guest",
    );
    guest.send("quit\r\n");
    guest.rest();
    assert_has(&ann.run("finger guest1"), "no player called");
}
