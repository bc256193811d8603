use rustix::process::Signal;

use crate::support::*;

#[test]
fn a_game_saved_under_another_world_is_refused_unless_adopted_and_loses_nothing_by_that() {
    let mut server = Server::new();
    assert_has(&server.logged("serving the world"), "data folder");
    server.create("Ann").run("get spoon");
    assert!(server.stop(Signal::TERM));

    let own = std::fs::read_to_string(server.path("world/inn.ron")).unwrap();
    server.write(
        "world/inn.ron",
        r#"(name: "A Hut", start: "hut", rooms: [(id: "hut", name: "taproom", description: "A bare hut.")])"#,
    );
    let refusal = server.run(&[], "").unwrap_err();
    assert_has(&refusal, "saved under another world");
    assert_has(&refusal, "--adopt-world");

    server.flags = vec!["serve", "--adopt-world"];
    server.start();
    server.logged("is kept but does nothing");
    assert_has(&server.connect("Ann").run("look"), "hut");
    assert!(server.stop(Signal::TERM));

    server.write("world/inn.ron", own);
    server.start();
    let mut ann = server.connect("Ann");
    assert_has(&ann.run("look"), "Low beams");
    assert_has(&ann.run("inventory"), "spoon");
}

#[test]
fn the_built_in_town_does_not_take_the_place_of_a_copy_that_was_served_from_a_folder() {
    let mut server = Server::new();
    let town = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("world");
    assert!(server.stop(Signal::TERM));
    server.flags = vec![
        "serve",
        "--adopt-world",
        "--world",
        town.to_str().unwrap().to_owned().leak(),
    ];
    server.start();
    assert!(server.stop(Signal::TERM));

    std::fs::remove_dir_all(server.path("world")).unwrap();
    assert_has(&server.run(&[], "").unwrap_err(), "only the built-in world");
    for flags in [vec!["serve", "--adopt-world"], vec!["serve"]] {
        server.flags = flags;
        server.start();
        server.logged("serving the built-in world");
        assert!(server.stop(Signal::TERM));
    }
}
