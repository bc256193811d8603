//! What players keep, and that they notice nothing.

use std::io::Write;

use super::rig::*;
use crate::protocols::Inflating;
use crate::support::*;
use crate::transports::{TLS, new_certificate, secure};

#[test]
fn nobody_reads_anything_of_it_and_play_goes_on() {
    let server = start("", "");
    let (mut ann, mut bob) = (server.create("Ann"), server.create("Bob"));
    bob.run("afk feeding the cat");
    ann.run("");
    for _ in 0..3 {
        upgrade(&server);
        assert_eq!(ann.run("") + &bob.run(""), "");
    }
    assert_has(&ann.run("finger bob"), "feeding the cat");
    ann.run("say Still here");
    assert_eq!(bob.run("").matches("Still here").count(), 1);
    assert_lacks(&server.log(), "disconnected");
}

#[test]
fn an_admin_asks_for_it_by_any_usual_name_and_a_player_cannot() {
    let server = start("", "");
    let mut ann = admin(&server, "Ann");
    let mut bob = server.create("Bob");
    for command in ["upgrade", "copyover", "@restart", "@reboot", "hotboot now"] {
        assert_lacks(&bob.run(command), "making its checks");
        assert_has(&ann.answer(command, "is upgraded"), "making its checks");
    }
    assert_has(&ann.run("restart the music"), "type 'upgrade' alone");
    assert_eq!(server.operate(&["audit"]).matches("upgrade").count(), 5);
    assert_eq!(bob.run(""), "");
}

#[test]
fn a_line_that_is_half_typed_is_finished_afterwards() {
    let server = start("line_bytes: 100", "");
    let [mut ann, mut bob, mut cy] = ["Ann", "Bob", "Cy"].map(|name| server.create(name));
    // It stops within a character.
    half_type(&mut ann, b"say The caf\xc3");
    half_type(&mut bob, format!("say {}", "far ".repeat(30)));
    half_type(&mut cy, "look\r");
    upgrade(&server);
    ann.send(b"\xa9");
    assert_has(&ann.run(" is open"), "The café is open");
    assert_has(&bob.run("say the rest"), "too long");
    assert_lacks(&cy.run("\n"), "the rest");
}

#[test]
fn lines_that_are_sent_throughout_each_run_once_and_in_order() {
    let server = start("", "");
    let (mut ann, mut bob) = (server.create("Ann"), server.create("Bob"));
    let mut keys = ann.stream.try_clone().unwrap();
    let (heard, sent) = std::thread::scope(|scope| {
        let upgrades = scope.spawn(|| (0..3).for_each(|_| upgrade(&server)));
        let echo = scope.spawn(|| ann.until("That is all"));
        let heard = scope.spawn(|| bob.until("That is all"));
        let mut sent = 0;
        while !upgrades.is_finished() {
            write!(keys, "ooc number {sent};\r\n").unwrap();
            sent += 1;
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        keys.write_all(b"ooc That is all\r\n").unwrap();
        echo.join().unwrap();
        (heard.join().unwrap(), sent)
    });
    let numbers = heard.split("number ").skip(1);
    let numbers = numbers.map(|rest| rest.split(';').next().unwrap().parse::<usize>().unwrap());
    assert!(numbers.eq(0..sent));
}

#[test]
fn lines_that_wait_for_the_limit_hold_nothing_up_and_are_not_lost() {
    let server = start("commands_per_second: 2", "");
    let mut ann = server.create("Ann");
    let lines: String = (0..8).map(|n| format!("say Number {n}\r\n")).collect();
    ann.send(lines);
    upgrade(&server);
    let said = ann.run("");
    for n in 0..8 {
        assert_eq!(said.matches(&format!("Number {n}")).count(), 1);
    }
}

#[test]
fn output_that_a_slow_client_has_not_taken_still_comes_once() {
    let server = start("output_bytes: 16384", "");
    let mut ann = server.create("Ann");
    // Far more is asked for than the sockets hold, so the server stops reading with a backlog in hand.
    let lines = 600;
    let script: String = (0..lines)
        .map(|n| format!("help\r\nooc [{n}]\r\n"))
        .collect();
    ann.send(script);
    let mut written = 0;
    wait_for("the server to stall", || {
        std::thread::sleep(std::time::Duration::from_millis(300));
        let now = server.bytes_written();
        (std::mem::replace(&mut written, now) == now).then_some(())
    });
    upgrade(&server);
    let all = ann.run("");
    let pieces: Vec<&str> = all.split("OOC").collect();
    assert_eq!(pieces.len(), lines + 1);
    for (n, piece) in pieces[1..lines].iter().enumerate() {
        let (line, help) = piece.split_once('\n').unwrap();
        assert_has(line, &format!("[{n}]"));
        assert_eq!(help, pieces[1].split_once('\n').unwrap().1);
    }
}

#[test]
fn all_that_was_negotiated_holds() {
    let server = start("", r#"proxy_from: ["127.0.0.0/8"]"#);
    let mut ann = server.client_at("192.0.2.7");
    ann.send(b"\xff\xfb\x1f\xff\xfa\x1f\x00\x28\x00\x18\xff\xf0");
    ann.send(b"\xff\xfb\x18\xff\xfa\x18\x00xterm\xff\xf0");
    ann.send(b"\xff\xfd\x2a\xff\xfa\x2a\x02ISO-8859-1\xff\xf0");
    ann.send(b"\xff\xfd\xc9\xff\xfa\xc9Core.Supports.Set [\"Comm 1\", \"Room 1\"]\xff\xf0");
    let mut ann = ann.enter(&format!("create Ann {PASSWORD}"));
    let speak = |ann: &mut Client| {
        ann.send(b"chat The caf\xe9 by the river has shut for the winter\r\nlook\r\nzzq\r\n");
        let bytes = ann.bytes_until(b"zzq");
        ann.until("\n");
        bytes
    };
    speak(&mut ann);
    let before = speak(&mut ann);
    for sign in [&b"caf\xe9"[..], b"\x1b[", b"Comm.Channel.Text", b"\r\n  "] {
        assert!(contains(&before, sign), "{sign:?}");
    }
    upgrade(&server);
    assert_eq!(speak(&mut ann), before);
    assert_lacks(&ann.run(&format!("say {PASSWORD}")), PASSWORD);

    server.operate(&["ban", "192.0.2.7"]);
    assert_has(&ann.rest(), "You are banned");
}

#[test]
fn a_chosen_character_set_and_prompt_hold_from_the_first_line() {
    let server = start("", "");
    let mut ann = server.create("Ann");
    ann.run("set charset latin-1");
    ann.run("set prompt on");
    ann.bytes_until(b"> \xff\xf9");
    install_wrapper(&server, "[ $stage = --take-over ] && read < gate");
    let mut gate = gate(&server);
    signal_until(&server, "handing over");
    ann.send(b"say Caf\xe9\r\n");
    gate.write_all(b"\n").unwrap();
    assert_eq!(
        ann.bytes_until(b"\xff\xf9"),
        b"You say, \"Caf\xe9\"\r\n> \xff\xf9"
    );
}

#[test]
fn an_mccp2_stream_goes_on_unbroken_and_ends_with_the_right_checksum() {
    let server = start("", "protocols: (mccp2: true)");
    let mut ann = server.client();
    ann.send(b"\xff\xfd\x56");
    ann.bytes_until(b"\xff\xfa\x56\xff\xf0");
    let mut ann = (ann.through(Inflating::new)).enter(&format!("create Ann {PASSWORD}"));
    let room = ann.run("look");
    for _ in 0..2 {
        upgrade(&server);
        assert_eq!(ann.run("look"), room);
    }
    ann.send("quit\r\n");
    ann.rest();
}

#[test]
fn the_session_goes_on_as_the_same_character_in_the_same_step() {
    let server = start("guests: 1", "");
    let mut ann = server.create("Ann");
    let mut guest = server.client().enter("connect guest");
    ann.run("character new Beth");
    ann.run("character play Beth");
    ann.run("chargen");
    upgrade(&server);
    assert_has(&ann.run("chargen next"), "hair");
    ann.run("say Which am I?");
    assert_has(&guest.run(""), "Beth asks");
}

#[test]
fn a_tls_client_is_sent_away_and_keeps_its_place() {
    let mut server = prepare("", TLS);
    let trusted = new_certificate(&server);
    server.start();
    let encrypted = || Client::over(secure(server.socket("telnets"), &trusted));
    let ann = encrypted().enter(&format!("create Ann {PASSWORD}"));
    let mut cy = server.create("Cy");

    upgrade(&server);
    assert_has(&ann.rest().replace("\r\n  ", " "), "connect again now");
    assert_eq!(cy.run(""), "");
    assert_has(&cy.run("look"), "Ann");
    cy.run("say While you were out");
    let back = encrypted().run(&format!("connect Ann {PASSWORD}"));
    assert_has(&back, "While you were out");
    assert_eq!(cy.run(""), "");
}

#[test]
fn a_request_following_and_recall_go_on_with_no_reminder() {
    let server = start("", "");
    let [mut ann, mut bob, mut cy] = ["Ann", "Bob", "Cy"].map(|name| server.create(name));
    cy.run("follow ann");
    ann.run("yes");
    ann.run("say Mind the step.\r\nget spoon\r\ngive spoon to bob");
    assert_has(&bob.run(""), "Y)es or N)o?");
    cy.run("");
    upgrade(&server);
    assert_eq!(ann.run("") + &bob.run("") + &cy.run(""), "");
    assert_has(&bob.run("recall"), "Mind the step.");
    bob.run("yes 1");
    assert_has(&bob.run("inventory"), "spoon");
    ann.run("north");
    cy.until("You and Ann go north");
}

#[test]
fn an_approach_goes_on_by_itself() {
    let mut server = prepare("", "");
    reconfigure(&server, "near_ms: 1", "near_ms: 4000");
    server.start();
    let (mut ann, _bob) = (server.create("Ann"), server.create("Bob"));
    ann.answer("approach bob", "You begin to approach");
    upgrade(&server);
    ann.until("You have approached near to Bob");
}
