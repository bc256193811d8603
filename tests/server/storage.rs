use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use rustix::process::Signal;

use crate::support::*;

const BINARY: &str = env!("CARGO_BIN_EXE_earshot");
const NOBODY: u32 = 65534;
const DATABASE: &str = "data/earshot.db";
/// A dump of a database as each version of the schema had it, but for 3, which is only a step on the way to 4. None is ever edited.
const SCHEMAS: &[&str] = &[
    include_str!("fixtures/schema-1.sql"),
    include_str!("fixtures/schema-2.sql"),
    include_str!("fixtures/schema-4.sql"),
    include_str!("fixtures/schema-5.sql"),
];
const PLAYERS: [(&str, &str); 4] = [
    ("Ann", "spoon"),
    ("Bob", "thimble"),
    ("Cy", "candle"),
    ("Di", "button"),
];

/// Step `n` moves the player's thing, so that they hold it if `n` is odd, and then writes `n` down.
fn step(thing: &str, n: u32) -> String {
    format!(
        "{} {thing}\r\ndescribe Step {n}#",
        if n % 2 == 1 { "get" } else { "drop" }
    )
}

/// Plays until the server dies, and returns the last step that was acknowledged.
fn play(mut client: Client, thing: &str, from: u32) -> u32 {
    (from..)
        .find(|&n| client.try_run(&step(thing, n + 1)).is_err())
        .unwrap()
}

/// Set `KILL_ROUNDS` for a longer run.
#[test]
fn kill_9_under_load_loses_and_doubles_nothing() {
    let rounds = std::env::var("KILL_ROUNDS").map_or(4, |rounds| rounds.parse().unwrap());
    let mut random = fastrand::Rng::with_seed(9);
    let mut server = Server::new();
    let mut reached = PLAYERS
        .map(|(name, thing)| server.create(name).run(&step(thing, 1)))
        .map(|_| 1);
    for round in 0..rounds {
        let clients = PLAYERS.map(|(name, _)| server.connect(name));
        let playing: Vec<_> = (clients.into_iter().zip(PLAYERS).zip(reached))
            .map(|((client, (_, thing)), from)| {
                std::thread::spawn(move || play(client, thing, from))
            })
            .collect();
        std::thread::sleep(Duration::from_millis(random.u64(20..200)));
        server.stop(Signal::KILL);
        server.start();

        for ((playing, (name, thing)), reached) in
            playing.into_iter().zip(PLAYERS).zip(&mut reached)
        {
            let acknowledged = playing.join().unwrap();
            let mut client = server.connect(name);
            let looks = client.run("look at me");
            let saved: u32 = looks
                .split("Step ")
                .nth(1)
                .unwrap()
                .split('#')
                .next()
                .unwrap()
                .parse()
                .unwrap();
            assert!(
                [acknowledged, acknowledged + 1].contains(&saved),
                "round {round}: {saved} of {acknowledged}"
            );
            let is_held = client.run("inventory").contains(thing);
            // Only the step that was under way can have moved the thing without being written down.
            assert!(
                is_held == (saved % 2 == 1) || saved == acknowledged,
                "round {round}: the {thing} moved back"
            );
            client.run(&format!("drop {thing}\r\nget {thing}"));
            assert_eq!(
                client.run("inventory").matches(thing).count(),
                1,
                "round {round}: the {thing} is lost"
            );
            assert_lacks(&client.run("look at middle"), thing);
            *reached = saved | 1;
            client.run(&step(thing, *reached));
        }
    }
    println!("{rounds} kills, {} steps", reached.iter().sum::<u32>());
}

pub fn prepared_with(dump: &str) -> Server {
    let server = Server::prepare("", "");
    fs::create_dir(server.path("data")).unwrap();
    let db = rusqlite::Connection::open(server.path(DATABASE)).unwrap();
    db.execute_batch(dump).unwrap();
    server
}

#[test]
fn what_was_archived_under_schema_4_still_opens() {
    let mut server = prepared_with(include_str!("fixtures/schema-4.sql"));
    server.start();
    let mut ann = server.connect("Ann");
    assert_has(&ann.run("character"), "Réalta O'Hare");
    assert_has(&ann.run("mail 1"), "Meet me at the inn.");
    assert_has(&ann.run("scene log 1"), "a toast to the house");
    let mut bob = server.connect("Bob");
    assert_has(&bob.run("inventory"), "thimble");
    assert_has(&bob.run("block"), "Cy");
    assert_has(&bob.run("finger ann"), "Owes the ferryman.");
}

#[test]
fn a_database_of_every_earlier_schema_still_opens() {
    for fixture in SCHEMAS {
        let mut server = prepared_with(fixture);
        server.operate(&["backup", "before.db"]);
        assert_has(&server.operate(&["account", "list"]), "Ann");
        server.start();
        let mut ann = server.connect("Ann");
        assert_has(&ann.run("whois ann"), "127.0.0.1");
        assert_has(&ann.run("inventory"), "spoon");
        assert_has(&ann.run("where me"), "round table");
        ann.answer("bans", "192.0.2.0/24");
        assert_has(
            &server.run(&["audit"], "").unwrap(),
            "gave Ann the role admin",
        );
    }
}

#[test]
fn a_command_that_changes_nothing_leaves_an_older_file_as_it_was() {
    let server = prepared_with(SCHEMAS[0]);
    let before = fs::read(server.path(DATABASE)).unwrap();
    assert_has(&server.operate(&["account", "list"]), "Ann");
    assert_has(&server.operate(&["bans"]), "192.0.2.0/24");
    assert_has(&server.operate(&["audit"]), "gave Ann the role admin");
    for mistyped in [&["kick", "Anm"][..], &["account", "role", "Anm", "admin"]] {
        assert_has(&server.run(mistyped, "").unwrap_err(), "Anm");
    }
    assert!(fs::read(server.path(DATABASE)).unwrap() == before);
}

#[test]
fn an_empty_newer_foreign_or_damaged_file_is_refused_untouched() {
    let mut server = Server::new();
    server.create("Ann").run("get spoon");
    server.stop(Signal::TERM);
    let sound = fs::read(server.path(DATABASE)).unwrap();
    let edited = |sql| {
        server.write("edited.db", &sound);
        rusqlite::Connection::open(server.path("edited.db"))
            .unwrap()
            .execute_batch(sql)
            .unwrap();
        fs::read(server.path("edited.db")).unwrap()
    };
    let mut scribbled = sound.clone();
    scribbled[4096..4200].fill(0xAB);
    for (bytes, why) in [
        (edited("PRAGMA user_version = 999"), "newer Earshot"),
        (
            edited("PRAGMA application_id = 7"),
            "not an Earshot database",
        ),
        (
            edited("UPDATE records SET value = '{{'"),
            "cannot read the saved game",
        ),
        (Vec::new(), "it is empty"),
        (scribbled, "damaged"),
        (sound[..sound.len() / 2].to_vec(), "damaged"),
        (
            b"This is a shopping list, and a fairly long one.".to_vec(),
            "damaged",
        ),
    ] {
        server.write(DATABASE, &bytes);
        assert_has(&server.run(&[], "").unwrap_err(), why);
        assert!(fs::read(server.path(DATABASE)).unwrap() == bytes, "{why}");
    }
}

#[test]
fn a_log_without_its_database_is_kept_and_starts_no_new_game() {
    let mut server = Server::new();
    server.create("Ann");
    server.stop(Signal::KILL);
    let log = fs::read(server.path("data/earshot.db-wal")).unwrap();
    server.write(DATABASE, "");
    assert_has(&server.run(&[], "").unwrap_err(), "it is empty");
    server.remove(DATABASE);
    assert_has(&server.run(&[], "").unwrap_err(), "there was a game here");
    assert!(fs::read(server.path("data/earshot.db-wal")).unwrap() == log);
}

#[test]
fn the_command_line_brings_a_stopped_servers_older_file_up_to_date() {
    let server = Server::prepare("", "");
    fs::create_dir(server.path("data")).unwrap();
    let db = rusqlite::Connection::open(server.path(DATABASE)).unwrap();
    db.execute_batch(SCHEMAS[0]).unwrap();
    server.operate(&["account", "role", "Ann", "builder"]);
    assert_has(&server.operate(&["account", "list"]), "builder");
}

#[test]
fn a_read_only_folder_can_be_backed_up() {
    for (stop, has_index) in [
        (Signal::TERM, false),
        (Signal::KILL, true),
        (Signal::KILL, false),
    ] {
        let mut server = Server::new();
        server.create("Ann").run("get spoon");
        server.stop(stop);
        if !has_index {
            let _ = fs::remove_file(server.path("data/earshot.db-shm"));
        }
        let set_mode =
            |path, mode| fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
        for file in fs::read_dir(server.path("data")).unwrap() {
            set_mode(file.unwrap().path(), 0o444);
        }
        set_mode(server.path("data"), 0o555);
        set_mode(server.path(""), 0o777);
        // Root may write anywhere, and another user may not be able to reach Cargo's folder.
        let mut backup = Command::new("sh");
        backup
            .current_dir(server.path(""))
            .stdin(fs::File::open(BINARY).unwrap());
        backup.args([
            "-c",
            "cat >earshot && chmod +x earshot && ./earshot backup copy.db",
        ]);
        if rustix::process::geteuid().is_root() {
            backup.uid(NOBODY).gid(NOBODY);
        }
        let outcome = backup.output().unwrap();
        set_mode(server.path("data"), 0o700);
        assert_eq!(String::from_utf8_lossy(&outcome.stderr), "");

        fs::remove_dir_all(server.path("data")).unwrap();
        server.operate(&["restore", "copy.db"]);
        server.start();
        assert_has(&server.connect("Ann").run("inventory"), "spoon");
    }
}

#[test]
fn what_root_restores_belongs_to_the_owner_of_the_data_folder() {
    let mut server = Server::new();
    server.operate(&["backup", "monday.db"]);
    server.stop(Signal::TERM);
    fs::remove_dir_all(server.path("data")).unwrap();
    fs::create_dir(server.path("data")).unwrap();
    if rustix::process::geteuid().is_root() {
        chown(server.path("data"), Some(NOBODY), Some(NOBODY)).unwrap();
    }
    server.operate(&["restore", "monday.db"]);
    server.operate(&["ban", "192.0.2.1"]);
    let owner = server.path("data").metadata().unwrap().uid();
    for file in fs::read_dir(server.path("data")).unwrap() {
        let file = file.unwrap();
        assert_eq!(file.metadata().unwrap().uid(), owner, "{file:?}");
    }
}

#[test]
fn a_second_server_on_the_same_folder_is_refused() {
    let server = Server::new();
    assert_has(
        &server.run(&["serve"], "").unwrap_err(),
        "in use by another server",
    );
    server.create("Ann");
}

#[test]
fn a_backup_made_in_play_can_be_restored_after_a_crash() {
    let mut server = Server::new();
    let mut ann = server.create("Ann");
    ann.run("get spoon");
    server.run(&["backup", "monday.db"], "").unwrap();
    ann.run("drop spoon\r\nget candle");
    assert_has(
        &server.run(&["backup", "monday.db"], "").unwrap_err(),
        "already exists",
    );
    assert_has(
        &server.run(&["restore", "monday.db"], "").unwrap_err(),
        "in use",
    );
    server.stop(Signal::KILL);
    assert_has(
        &server.run(&["restore", "world/inn.ron"], "").unwrap_err(),
        "damaged",
    );

    for (backup, held, not_held) in [
        ("monday.db", "spoon", "candle"),
        ("data/replaced-1.db", "candle", "spoon"),
    ] {
        server.run(&["restore", backup], "").unwrap();
        server.start();
        let inventory = server.connect("Ann").run("inventory");
        assert_has(&inventory, held);
        assert_lacks(&inventory, not_held);
        server.stop(Signal::KILL);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn while_nothing_can_be_written_nobody_is_told_of_a_change() {
    use rustix::process::{Resource, Rlimit, prlimit};
    let mut server = Server::with("", r#"monitor: (listen: "127.0.0.1:0")"#);
    let limit_files = |current| {
        prlimit(
            Some(server.pid()),
            Resource::Fsize,
            Rlimit {
                current,
                maximum: None,
            },
        )
        .unwrap()
    };
    let mut ann = server.create("Ann");
    limit_files(Some(0));
    ann.send("get spoon\r\n");
    server.logged("cannot save, so play is paused");
    assert!(server.get("/healthz").starts_with("HTTP/1.1 503 "));
    assert_has(
        &server.client().run(&format!("create Bob {PASSWORD}")),
        "nothing has changed",
    );
    assert_lacks(&ann.until("as soon as it can.\r\n"), "spoon");
    assert!(ann.is_silent_for(Duration::from_millis(100)));

    limit_files(None);
    ann.until("spoon");
    server.logged("play has resumed");
    server.stop(Signal::KILL);
    server.start();
    assert_has(&server.connect("Ann").run("inventory"), "spoon");
}
