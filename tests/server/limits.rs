use std::io::Write;
use std::time::Instant;

use crate::support::*;

#[test]
fn a_long_line_is_refused_before_and_after_login() {
    let server = Server::new();
    let long = format!("say {}", "x".repeat(16381));
    assert_has(&server.client().run(&long), "too long");
    let mut ann = server.create("Ann");
    let refusal = ann.run(&long);
    assert_has(&refusal, "16384 bytes");
    assert_lacks(&refusal, "xx");
    assert_lacks(&ann.run(&long[..16384]), "16384 bytes");
}

#[test]
fn connections_are_limited_overall_and_by_address() {
    for (limit, refusal) in [
        ("connections: 2", "full"),
        ("connections_per_address: 2", "too many connections"),
    ] {
        let server = Server::with(limit, "");
        let (ann, _bob) = (server.create("Ann"), server.create("Bob"));
        assert_has(&server.client().rest(), refusal);
        drop(ann);
        wait_for("the place to be given back", || {
            server.client().try_run("").ok()
        });
    }
}

#[test]
fn logins_wrong_passwords_and_new_characters_are_each_limited() {
    let (right, wrong) = (
        format!("connect Ann {PASSWORD}"),
        "connect Ann not-the-password".to_owned(),
    );
    for (limit, spend, then, refusal) in [
        ("logins_per_minute: 2", &right, &right, "Too many logins"),
        (
            "failed_logins_per_hour: 1",
            &wrong,
            &right,
            "Too many wrong passwords",
        ),
        (
            "accounts_per_hour: 1",
            &right,
            &format!("create Bob {PASSWORD}"),
            "Too many new characters",
        ),
    ] {
        let server = Server::with(limit, "");
        server.create("Ann");
        assert_lacks(&server.client().run(spend), "Too many");
        assert_has(&server.client().run(then), refusal);
    }
}

#[test]
fn a_guesser_is_throttled_and_locks_out_neither_neighbours_nor_the_owner() {
    let server = Server::behind_proxy("logins_per_minute: 20");
    let right = |name| format!("connect {name} {PASSWORD}");
    for name in ["Ann", "Bob"] {
        (server.client_at("192.0.2.1")).enter(&format!("create {name} {PASSWORD}"));
    }
    let mut guesser = server.client_at("198.51.100.7");
    for _ in 0..20 {
        assert_has(&guesser.run("connect ann a-wrong-guess"), "is wrong");
    }
    assert_has(&guesser.run(&right("ANN")), "Too many wrong passwords");
    server.client_at("198.51.100.7").enter(&right("Bob"));
    server.client_at("203.0.113.9").enter(&right("Ann"));
    server
        .run(&["account", "password", "ann"], PASSWORD)
        .unwrap();
    server.client_at("198.51.100.7").enter(&right("Ann"));
}

#[test]
fn a_sprayer_is_throttled_and_the_regulars_at_that_address_still_get_in() {
    let server = Server::behind_proxy("failed_logins_per_hour: 2");
    let campus = "198.51.100.7";
    for n in 0..7 {
        (server.client_at("192.0.2.1")).enter(&format!("create Pat{n} {PASSWORD}"));
    }
    for regular in ["Ann", "Bob"] {
        (server.client_at(campus)).enter(&format!("create {regular} {PASSWORD}"));
    }
    let mut sprayer = server.client_at(campus);
    let mut guess = |name: &str| sprayer.run(&format!("connect {name} a-wrong-guess"));
    for n in 0..6 {
        assert_has(&guess(&format!("Pat{n}")), "is wrong");
    }
    assert_has(&guess("Pat6"), "Too many wrong passwords");
    for _ in 0..2 {
        assert_has(&guess("Bob"), "is wrong");
    }
    assert_has(&guess("Bob"), "Too many wrong passwords");
    for _ in 0..2 {
        (server.client_at(campus)).enter(&format!("connect Ann {PASSWORD}"));
    }
}

#[test]
fn idle_sockets_give_way_to_a_neighbour_who_logs_in() {
    let server = Server::with("connections_per_address: 3", "");
    let greeted = || {
        let mut client = server.client();
        client.until("Name: ");
        client
    };
    let mut ann = server.create("Ann");
    let mut slow_typist = greeted();
    slow_typist.answer("Bob", "(yes or no): ");
    let mut idle = greeted();
    for _ in 0..5 {
        let displaced = std::mem::replace(&mut idle, greeted());
        assert_has(&displaced.rest(), "too many connections");
    }
    let _cy = server.create("Cy");
    let _bob = slow_typist.enter(&format!("create Bob {PASSWORD}"));
    assert_has(&ann.run("look"), "Low beams");
    assert_has(&server.client().rest(), "Close one and try again");
}

#[test]
fn work_past_the_budget_waits_and_holds_up_no_other_address() {
    // Five milliseconds in hand. Counted only as lines, the whole flood would be let in at once.
    let server = Server::behind_proxy("commands_per_second: 1000, work_us_per_command: 1");
    let enter =
        |address, name| (server.client_at(address)).enter(&format!("create {name} {PASSWORD}"));
    let mut flooder = enter("192.0.2.1", "Bob");
    flooder.send(format!("{}say ended\r\n", "inventory\r\n".repeat(900)));
    let mut ann = enter("192.0.2.2", "Ann");
    std::thread::sleep(std::time::Duration::from_secs(1));
    assert_lacks(&ann.run("look"), "nded");
}

#[test]
fn a_login_that_takes_too_long_is_ended() {
    assert_has(
        &Server::with("login_ms: 50", "").client().rest(),
        "time to log in has run out",
    );
}

#[test]
fn commands_past_the_rate_wait_and_are_not_lost() {
    let server = Server::with("commands_per_second: 100", "");
    let started = Instant::now();
    let output = server
        .create("Ann")
        .run(&(0..150).map(|n| format!("say {n}\r\n")).collect::<String>());
    assert!(
        started.elapsed().as_millis() >= 500,
        "a slow machine can only make this longer"
    );
    let places: Vec<_> = (0..150).map(|n| output.find(&format!("\"{n}"))).collect();
    assert!(places[0].is_some() && places.is_sorted());
}

#[test]
fn a_flood_does_not_keep_others_waiting_for_its_end() {
    let server = Server::new();
    let (flooder, mut ann) = (server.create("Bob"), server.create("Ann"));
    let (mut sending, mut receiving) = (flooder.stream.try_clone().unwrap(), flooder.stream);
    let flood = format!(
        "say begun\r\n{}say ended\r\n",
        "inventory\r\n".repeat(500_000)
    );
    std::thread::spawn(move || sending.write_all(flood.as_bytes()));
    std::thread::spawn(move || std::io::copy(&mut receiving, &mut std::io::sink()));
    ann.until("egun");
    for _ in 0..5 {
        assert_lacks(&ann.run("look"), "nded");
    }
}

#[test]
fn a_client_that_stops_reading_loses_text_is_told_so_and_delays_nobody() {
    let server = Server::with("output_bytes: 16384", r#"monitor: (listen: "127.0.0.1:0")"#);
    let (mut asleep, mut ann) = (server.create("Bob"), server.create("Ann"));
    let speech = format!("say {}", "many words ".repeat(40));
    wait_for("output to be dropped", || {
        (0..50).for_each(|_| assert_has(&ann.run(&speech), "words"));
        (!server.get("/metrics").contains("dropped_bytes_total 0\n")).then_some(())
    });
    asleep.until("some text was lost");
    assert_has(&asleep.run("look"), "Low beams");
}

#[test]
fn a_client_that_reads_late_loses_no_answer_to_its_own_commands() {
    let server = Server::with("output_bytes: 32768", "");
    let (mut late, mut ann) = (server.create("Bob"), server.create("Ann"));
    late.send("look\r\n".repeat(3000));
    (0..400).for_each(|_| drop(ann.run("where me")));
    assert_eq!(late.run("").matches("Low beams").count(), 3000);
}

#[cfg(target_os = "linux")]
#[test]
fn running_out_of_file_descriptors_is_survived() {
    use rustix::process::{Resource, Rlimit, prlimit};
    let server = Server::new();
    let mut ann = server.create("Ann");
    prlimit(
        Some(server.pid()),
        Resource::Nofile,
        Rlimit {
            current: Some(40),
            maximum: Some(40),
        },
    )
    .unwrap();
    let crowd: Vec<_> = (0..60).map(|_| server.client()).collect();
    server.logged("cannot accept a connection");
    assert_has(&ann.run("north"), "Weeds");
    drop(crowd);
    server.create("Bob");
}
