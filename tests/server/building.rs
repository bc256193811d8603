//! The building commands, as a builder types them.

use std::fs;

use earshot::content::STARTER;

use crate::support::*;

const TUTORIAL: &str = include_str!("../../docs/tavern.md");

fn cottage(role: &str) -> (Server, Client) {
    let mut server = Server::prepare("", "");
    server.remove("world/inn.ron");
    server.write("world/cottage.ron", STARTER);
    server.start();
    let ann = staff(&server, "Ann", role);
    (server, ann)
}

fn staff(server: &Server, name: &str, role: &str) -> Client {
    let mut client = newcomer(server, name);
    server.run(&["account", "role", name, role], "").unwrap();
    client.until("The operator has made you");
    client.run("set width 200");
    client
}

fn newcomer(server: &Server, name: &str) -> Client {
    let mut client = server.client();
    client.answer(&format!("create {name} {PASSWORD}"), "Kitchen");
    client.run("set hints off");
    client
}

fn on_disk(server: &Server, area: &str) -> String {
    fs::read_to_string(server.path(&format!("world/{area}.ron"))).unwrap()
}

fn blocks(language: &str) -> Vec<&'static str> {
    let fence = format!("```{language}\n");
    let rests = TUTORIAL.split(fence.as_str()).skip(1);
    rests.filter_map(|rest| rest.split("```").next()).collect()
}

#[test]
fn the_tutorial_reads_as_it_says_and_leaves_the_file_that_it_shows() {
    let (server, mut ann) = cottage("builder");
    let mut admin = staff(&server, "Bob", "admin");
    let mut read = String::new();
    for line in blocks("play").concat().lines() {
        match line.split_once("> ") {
            Some(("admin", typed)) => read = admin.run(typed),
            Some((_, typed)) => read = ann.run(typed),
            None => assert_has(&read, line),
        }
    }
    assert_eq!([on_disk(&server, "tavern")], *blocks("ron"));
    assert_eq!(on_disk(&server, "cottage"), STARTER);
}

#[test]
fn what_is_kept_is_there_once_with_what_it_held() {
    let (server, mut ann) = cottage("admin");
    for line in [
        "spawn basket",
        "get bell",
        "put bell in basket",
        "keep basket",
        "get lantern",
        "south",
        "drop lantern",
        "keep lantern",
    ] {
        ann.run(line);
    }
    assert_eq!(
        ann.run("tree").matches("(cottage/garden/lantern)").count(),
        1
    );
    ann.run("north");
    ann.run("reset");
    let kitchen = ann.run("tree");
    assert_eq!(kitchen.matches("basket (").count(), 1, "{kitchen}");
    assert_has(&kitchen, "(cottage/kitchen/basket)");
    assert_lacks(&kitchen, "lantern");
    assert_has(&on_disk(&server, "cottage"), r#"was: "kitchen/lantern""#);
}

#[test]
fn a_builder_can_type_as_on_a_mush_and_a_player_cannot() {
    let (server, mut ann) = cottage("admin");
    for (typed, written) in [
        (
            "@dig Wine Vault=East;e,West;w",
            r#"to: (room: "wine_vault", direction: "west")"#,
        ),
        ("@dig attic", r#"(id: "attic", name: "attic")"#),
        (
            "@open up=attic,down",
            r#"to: (room: "attic", direction: "down")"#,
        ),
        ("@desc here=Bare.", r#"description: "Bare.""#),
        (
            "@create a tin whistle",
            r#"(id: "whistle", name: "tin whistle")"#,
        ),
        ("@name whistle=penny whistle", r#"name: "penny whistle")"#),
        ("@set whistle=mass:2", "mass: 2)"),
        ("@set whistle=fixed", "fixed: true"),
        (
            "@link east=garden",
            r#"to: (room: "garden", direction: "west")"#,
        ),
        ("redit volume 60", "volume: 60,"),
        (
            "edit stable door door closed",
            "name: \"stable door\",\n            door: Closed,",
        ),
        (
            "edit stable door near bolt yes",
            r#"direction: "south", bolt: true)"#,
        ),
        (
            "relocate whistle on table",
            r#"name: "penny whistle", place: On("table")"#,
        ),
        ("build prototype chime from bell", r#"id: "chime""#),
    ] {
        let reply = ann.run(typed);
        let file = on_disk(&server, "cottage");
        assert!(file.contains(written), "{typed}: {reply}\n{file}");
    }
    ann.run("@destroy whistle");
    let file = on_disk(&server, "cottage");
    assert_lacks(&file, "whistle");
    let mut bob = newcomer(&server, "Bob");
    for typed in [
        "@dig attic",
        "dig up attic",
        "@create hat",
        "edit here name pit",
    ] {
        assert_lacks(&bob.run(typed), "now");
    }
    assert_eq!(on_disk(&server, "cottage"), file);
}

#[test]
fn state_and_traits_are_set_in_play_and_each_field_has_help() {
    let (server, mut ann) = cottage("builder");
    assert_has(
        &ann.run("state brass bell rung 3"),
        "The brass bell now has rung = 3.",
    );
    assert_has(&ann.run("inspect bell"), "State: rung = 3.");
    ann.run("state bell rung default");
    assert_has(&ann.run("state bell"), "The brass bell has no state.");
    assert_has(&ann.run("trait Ann add adept"), "The traits of Ann: adept.");
    assert_has(&ann.run("trait Ann remove adept"), "Ann has no traits.");
    assert_has(
        &ann.run("help edit lid"),
        "How its lid starts. It takes Open, Closed or Locked.",
    );
    assert_eq!(on_disk(&server, "cottage"), STARTER);
}
