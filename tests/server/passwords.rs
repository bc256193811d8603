//! Wherever a password is typed, nothing repeats it.

use crate::support::*;

const HIDE: &[u8] = b"\xff\xfb\x01";
const SHOW: &[u8] = b"\xff\xfc\x01";

/// Whether input was hidden or shown at each change, in order.
fn echo_changes(bytes: &[u8]) -> Vec<&[u8]> {
    let changes = bytes
        .windows(3)
        .filter(|three| [HIDE, SHOW].contains(three));
    changes.collect()
}

#[test]
fn a_wrong_password_is_asked_for_again_and_stays_hidden() {
    let server = Server::new();
    server.create("Ann");
    let mut ann = server.client();
    ann.send(format!("Ann\r\nwrong-once\r\noops\r\n{PASSWORD}\r\n"));
    let seen = ann.bytes_until(b"Low beams");
    assert_eq!(echo_changes(&seen), [HIDE, SHOW]);
    let seen = String::from_utf8_lossy(&seen);
    assert_eq!(seen.matches("Password: ").count(), 3);
    assert_eq!(seen.matches("Name: ").count(), 1);

    let mut other = server.client();
    other.answer("Ann\r\nwrong-once", "press Enter");
    other.send("\r\n");
    assert_eq!(echo_changes(&other.bytes_until(b"Name: ")), [SHOW]);
}

#[test]
fn input_stays_hidden_from_one_password_to_the_next() {
    let server = Server::new();
    let mut ann = server.client();
    ann.send(format!(
        "Ann\nyes\nshort\n{PASSWORD}\nanother-one\n{PASSWORD}\n{PASSWORD}\n"
    ));
    assert_eq!(echo_changes(&ann.bytes_until(b"Pronouns")), [HIDE, SHOW]);
    let mut ann = ann.enter("\n\n");
    ann.send(format!(
        "password\n{PASSWORD}\nsecond-secret\nsecond-secert\n{PASSWORD}\nsecond-secret\nsecond-secret\n"
    ));
    assert_eq!(echo_changes(&ann.bytes_until(b"is changed")), [HIDE, SHOW]);
    assert_has(&ann.run("password\n"), "has not changed");
    assert_has(
        &ann.run("@password second-secret=third-secret"),
        "is changed",
    );
}

#[test]
fn the_login_repeats_no_password_that_is_mistyped_misplaced_or_typed_ahead() {
    let mut server = Server::prepare("", "");
    server.flags = vec!["--log-level", "trace"];
    server.start();
    server.create("Ann");
    for secret in [
        "hunter22",
        "Hunter-admin",
        "hunter two!",
        "hunter two three",
    ] {
        for script in [
            "Anm\n#",
            "Anm\nno\n#",
            "Ann\n#\n#\n\n#",
            "Staff\nyes\n#\n#",
            "connect\n#",
            "connect #",
            "connect Ann#",
            "connect # Ann",
            "connect Anm #\n#",
            "connect Ann #x\n#",
            "conect Ann #\n#",
            "connectAnn #",
            "co Ann #",
            "Ann #",
            "Bob\nyes\n#\n#\n#\n\n#\n\n#",
        ] {
            let mut client = server.client();
            client.send(script.replace('#', secret) + "\nquit\n");
            let seen = client.rest().to_lowercase();
            assert!(!seen.contains("hunter"), "{script:?} gave {seen}");
        }
    }
    assert_lacks(&server.log().to_lowercase(), "hunter");
}

#[test]
fn a_long_name_is_checked_once_it_is_known_to_be_one() {
    let server = Server::new();
    let mut newcomer = server.client();
    newcomer.answer("Ann-Moderator", "has that name yet");
    newcomer.answer("yes", "one of the staff");
    newcomer.answer("mary ann smith\r\nyes", "the name as Mary Ann Smith.");
}

#[test]
fn in_the_game_a_line_that_ends_with_the_password_goes_nowhere() {
    let server = Server::new();
    server.create("Ann");
    let mut ann = server.connect("Ann");
    let mut bob = server.create("Bob");
    for before in [
        "",
        "conect Ann ",
        "connect,Ann,",
        "'connect Ann ",
        "chat co Ann ",
        "page bob=",
    ] {
        let answer = ann.run(&format!("{before}{PASSWORD} "));
        assert_has(&answer, "ends with your password");
        assert_lacks(&answer, PASSWORD);
    }
    for line in ["conect Cy other-secret", "pasword other-secret new-secret"] {
        assert_lacks(&ann.run(line), "secret");
    }
    ann.run(&format!("password {PASSWORD} second-secret"));
    assert_has(&ann.run("say second-secret"), "ends with your password");
    let kept = ann.run("again\nrecall") + &bob.run("recall");
    assert_lacks(&kept, PASSWORD);
    assert_lacks(&kept, "secret");
}

#[test]
fn a_password_with_an_accent_works_however_the_accent_is_sent() {
    let server = Server::new();
    server.client().enter("create Ann cafe\u{301}-au-lait");
    let mut ann = server.client().enter("connect Ann caf\u{e9}-au-lait");
    ann.run("set charset windows-1252");
    ann.send(b"password caf\xe9-au-lait th\xe9-au-lait\r\n");
    ann.until("has not changed");
}
