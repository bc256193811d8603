//! Those who are being asked for something when the upgrade comes.

use super::rig::*;
use crate::support::*;

#[test]
fn a_login_goes_on_from_its_question_with_nothing_said_twice() {
    let server = start("", "");
    drop([server.create("Ann"), server.create("Bob")]);
    let [mut silent, mut named, mut typing, mut new] = [(); 4].map(|()| {
        let mut client = server.client();
        client.bytes_until(b"Name: \xff\xf9");
        client
    });
    named.send("Ann\r\n");
    named.bytes_until(b"Password: \xff\xf9");
    half_type(&mut typing, format!("connect Bob {}", &PASSWORD[..5]));
    new.answer("Dora", "(yes or no): ");
    upgrade(&server);

    let room = silent.run(&format!("create Cy {PASSWORD}"));
    assert_has(&room, "Low beams");
    assert_lacks(&room, "Type a name");
    named.send(format!("{PASSWORD}\r\n"));
    let shown = named.bytes_until(b"Low beams");
    assert!(contains(&shown, b"\xff\xfc\x01") && !contains(&shown, b"Password"));
    typing.enter(&PASSWORD[5..]);
    new.answer("yes", "Choose a password: ");
}

#[test]
fn a_password_that_was_given_is_asked_for_again_and_is_in_no_file() {
    let server = start("", "");
    let mut ann = server.create("Ann");
    ann.answer("password", "present password");
    ann.answer(PASSWORD, "New password: ");
    let mut dora = server.client();
    dora.answer("create Dora", "Choose a password: ");
    dora.answer("a-secret-of-doras", "again: ");
    upgrade(&server);

    assert_has(&dora.until("Choose a password: "), "upgraded");
    dora.answer("a-secret-of-doras", "again: ");
    dora.answer("a-secret-of-doras", "Pronouns");
    assert_has(&ann.until("present password"), "upgraded");
    ann.answer(PASSWORD, "New password: ");
    ann.answer("another-secret", "again: ");
    ann.answer("another-secret", "Your password is changed.");

    let mut written = server.log().into_bytes();
    for entry in walkdir::WalkDir::new(server.path("")) {
        let entry = entry.unwrap();
        if entry.file_type().is_file() {
            written.extend(std::fs::read(entry.path()).unwrap());
        }
    }
    assert!(!contains(&written, PASSWORD.as_bytes()) && !contains(&written, b"secret"));
}

#[test]
fn logins_that_are_under_way_or_come_meanwhile_all_get_in() {
    let server = start("", "");
    std::thread::scope(|scope| {
        let upgrades = scope.spawn(|| (0..3).for_each(|_| upgrade(&server)));
        let mut players = Vec::new();
        while !upgrades.is_finished() && players.len() < 500 {
            players.push(server.create(&format!("Pat{}", players.len())));
        }
        for player in &mut players {
            assert_has(&player.run("inventory"), "You");
        }
    });
}
