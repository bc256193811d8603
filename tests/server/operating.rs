use rustix::process::Signal;

use crate::support::*;

#[test]
fn sighup_reloads_a_sound_world_and_ignores_a_broken_one() {
    let server = Server::new();
    let mut ann = server.create("Ann");
    ann.run("get spoon");
    server.write("world/inn.ron", WORLD.replace("description", "descripton"));
    server.signal(Signal::HUP);
    server.logged("not reloaded");
    server.logged("inn.ron:");
    assert_has(&ann.run("look"), "Low beams");

    server.write("world/inn.ron", WORLD.replace("Low beams", "High rafters"));
    server.signal(Signal::HUP);
    server.logged("the world is reloaded");
    assert_has(&ann.run("look"), "High rafters");
    assert_has(&ann.run("inventory"), "spoon");
}

#[test]
fn a_fault_in_the_world_or_the_config_stops_it_starting() {
    let server = Server::prepare("", "colour: true");
    assert_has(&server.run(&[], "").unwrap_err(), "colour");
    server.write("config/earshot.ron", "\u{FEFF}(\r\n)\r\n");
    server.write(
        "world/inn.ron",
        WORLD.replace("Near(\"hearth\")", "Near(\"heath\")"),
    );
    assert_has(&server.run(&[], "").unwrap_err(), "heath");
    assert!(!server.path("data").exists());
}

#[test]
fn the_log_names_the_config_and_one_that_cannot_be_reached_is_not_passed_over() {
    let mut server = Server::new();
    server.logged("using the config config/earshot.ron");
    server.stop(Signal::TERM);

    server.remove("config/earshot.ron");
    server.flags = vec!["--web", "127.0.0.1:0"];
    server.start();
    server.logged("using the built-in config");
    server.stop(Signal::TERM);

    std::os::unix::fs::symlink("gone.ron", server.path("config/earshot.ron")).unwrap();
    let refusal = server.run(&server.flags, "").unwrap_err();
    assert_has(&refusal, "cannot read the config config/earshot.ron");
}

#[test]
fn sigterm_and_ctrl_c_save_tell_everyone_and_stop() {
    let mut server = Server::new();
    server.create("Ann").run("get spoon");
    for signal in [Signal::TERM, Signal::INT] {
        let mut ann = server.connect("Ann");
        assert_has(&ann.run("inventory"), "spoon");
        server.signal(signal);
        assert_has(&ann.rest(), "The server is stopping");
        assert!(server.wait());
        assert!(!server.path("data/earshot.db-wal").exists());
        server.start();
    }
}

#[test]
fn the_monitor_reports_health_and_counts() {
    let server = Server::with("", r#"monitor: (listen: "127.0.0.1:0")"#);
    let _ann = server.create("Ann");
    server.client().run("connect Ann not-the-password");
    assert!(server.get("/healthz").starts_with("HTTP/1.1 200 "));
    let metrics = server.get("/metrics");
    for line in [
        "earshot_players 1\n",
        "earshot_logins_total 1\n",
        "earshot_failed_logins_total 1\n",
    ] {
        assert_has(&metrics, line);
    }
    assert_eq!(
        server
            .run(
                &["health", "--monitor", &server.address("http").to_string()],
                ""
            )
            .as_deref(),
        Ok("ok\n")
    );
}

#[test]
fn the_log_can_be_json() {
    let mut server = Server::prepare("", "");
    server.flags = vec!["--log-format", "json"];
    server.start();
    server.create("Ann");
    server.stop(Signal::TERM);
    let log = server.log();
    let lines: Vec<serde_json::Value> = log
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert!(
        lines
            .iter()
            .any(|line| line["message"] == "logged in" && line["account"] == "Ann"),
        "{log}"
    );
}
