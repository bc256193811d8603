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
