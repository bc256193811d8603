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
    assert_has(
        &ann.run("trait Ann add adept"),
        "Ann now has the trait adept.",
    );
    assert_has(&ann.run("trait Ann"), "The traits of Ann: adept.");
    ann.run("trait Ann remove adept");
    assert_has(&ann.run("trait Ann"), "Ann has no traits.");
    assert_has(
        &ann.run("help edit make"),
        "It takes the id of a prototype; then",
    );
    assert_has(
        &ann.run("help edit lid"),
        "How its lid starts. It takes Open, Closed or Locked.",
    );
    assert_eq!(on_disk(&server, "cottage"), STARTER);
}

#[test]
fn a_player_is_told_what_is_set_on_them_and_only_an_admin_reads_it() {
    let (server, mut ann) = cottage("builder");
    let mut bob = newcomer(&server, "Bob");
    ann.run("state Bob strength 5");
    bob.until("Staff have set your strength to 5.");
    ann.run("trait Bob add cursed");
    bob.until("Staff have given you the trait cursed.");
    assert_has(&ann.run("state Bob"), "Only an admin");
    assert_has(&ann.run("trait Bob"), "Only an admin");
    assert_lacks(&ann.run("inspect Bob"), "strength");
    assert_has(
        &staff(&server, "Cyd", "admin").run("state Bob"),
        "strength = 5",
    );
}

#[test]
fn nothing_is_changed_in_play_in_anothers_area() {
    let (server, mut ann) = cottage("builder");
    assert_has(&ann.run("spawn candle"), "from nowhere");
    staff(&server, "Bob", "admin").run("area owner cottage add me");
    ann.run("get bell");
    ann.run("get candle");
    for typed in [
        "spawn stool",
        "destroy table",
        "reset",
        "state here x 1",
        "state area x 1",
    ] {
        assert_has(
            &ann.run(typed),
            "area cottage, which is not yours. Ask Bob or an admin.",
        );
    }
    assert_has(&ann.run("destroy candle"), "vanish");
    assert_has(&ann.run("state world x 1"), "Only an admin");
    ann.run("build area shed");
    ann.run("goto shed/shed");
    assert_has(&ann.run("destroy bell"), "not yours");
    assert_has(&ann.run("spawn stool"), "from nowhere");
}

#[test]
fn a_builders_own_file_cannot_act_elsewhere_or_replace_what_is_standard() {
    let (server, mut ann) = cottage("builder");
    ann.run("build area shed");
    ann.run("goto shed/shed");
    ann.run("build prototype gong");
    ann.run("edit here reactions add verb jump");
    ann.run("edit prototype gong reactions add verb ring");
    let file = on_disk(&server, "shed");
    let far = r#"edit here reactions 1 then add As("cottage/kitchen/bell", [Destroy])"#;
    for (typed, why) in [
        (far, "act in the area cottage"),
        (
            r#"edit here reactions 1 then add OneOf([Make("mug", In, "cottage/garden")])"#,
            "act in the area cottage",
        ),
        (
            r#"edit prototype gong reactions 1 then add Move(In, "cottage/garden")"#,
            "act in the area cottage",
        ),
        (
            r#"edit here reactions 1 then add As("world", [Set("x", 1)])"#,
            "act on the whole world",
        ),
        (
            r#"edit here events add (id: "din", during: (text: "Din.", scope: World))"#,
            "act on the whole world",
        ),
        (
            r#"edit area socials add (verb: "smile", group: "joy", alone: "{actor} [leer]")"#,
            "takes an admin",
        ),
        (
            r#"edit area prototypes add (id: "helmet", name: "pot")"#,
            "takes an admin",
        ),
        (
            r#"edit area materials add (id: "silk", density: 9)"#,
            "takes an admin",
        ),
        (
            r#"edit area effects add (id: "hush", states: [(id: "on", prevents: {"say": "No."})])"#,
            "takes an admin",
        ),
    ] {
        assert_has(&ann.run(typed), why);
    }
    assert_eq!(on_disk(&server, "shed"), file);
    assert_has(
        &ann.run(r#"edit area materials add (id: "slate", density: 3)"#),
        "now has",
    );

    // What an admin has written there does not stand in her way.
    let mut bob = staff(&server, "Bob", "admin");
    bob.run("goto shed/shed");
    assert_has(&bob.run(far), "now has");
    assert_has(&ann.run("edit here din 2"), "now has din");
}

#[test]
fn an_undoing_finds_its_own_lines_beside_later_ones_and_never_their_copy() {
    let (server, mut ann) = cottage("builder");
    for typed in [
        "build area shed",
        "goto shed/shed",
        "build mug",
        "build jar",
        "build box",
        "build hat",
        "build sack",
    ] {
        ann.run(typed);
    }
    assert_has(&ann.run("undo 3"), "Edit 3 is undone");
    let file = on_disk(&server, "shed");
    assert!(file.contains("box") && !file.contains("jar"), "{file}");

    for typed in ["edit hat mass 2", "copy here as barn", "edit hat mass 3"] {
        ann.run(typed);
    }
    assert_has(&ann.run("undo 8"), "cannot be undone alone");

    ann.run("goto cottage/kitchen");
    ann.run("delete shed");
    assert_has(&ann.run("confirm"), "no longer");
    assert_has(
        &staff(&server, "Bob", "builder").run("undo 11"),
        "not yours",
    );
    assert_has(&ann.run("undo"), "Edit 11 is undone");
}

#[test]
fn a_history_follows_its_area_through_renames() {
    let (server, mut ann) = cottage("admin");
    ann.run("build area Shop");
    ann.run("goto shop/shop");
    ann.run("edit here description One.");
    ann.run("edit area id store");
    ann.run("edit area id stall");
    let history = ann.run("area history");
    assert_has(&history, "1. Ann made the area shop");
    assert_eq!(history.matches(". Ann ").count(), 4, "{history}");
    assert_has(&ann.run("undo 4"), "Edit 4 is undone");
    assert_has(&ann.run("undo 2"), "Edit 2 is undone");
    assert_lacks(&on_disk(&server, "store"), "One.");
}

#[test]
fn an_edit_that_would_shut_someone_in_asks_first() {
    let (server, mut ann) = cottage("admin");
    ann.run("dig east pantry");
    let mut bob = newcomer(&server, "Bob");
    assert_has(&bob.run("east"), "Pantry");
    for edit in ["edit east one_way yes", "edit east door locked"] {
        assert_has(&ann.run(edit), "Anyone in the pantry would have no way out");
    }
    assert_lacks(&ann.run("edit east door closed"), "confirm");
}

#[test]
fn a_prototype_goes_by_its_name_and_a_mistyped_place_is_no_name() {
    let (server, mut ann) = cottage("admin");
    assert_has(
        &ann.run("build candle on tabel"),
        "Nothing here is called \"tabel\"",
    );
    assert_has(
        &ann.run("build \"ship in a bottle\""),
        "There is now a ship in a bottle",
    );
    ann.run("edit area currency (coins: [(name: \"groat\", worth: 1)])");
    ann.run("build prototype ship's biscuit");
    ann.run("build creature baker");
    ann.run("edit prototype ship's biscuit mass 1");
    ann.run("edit baker shop sells add ship's biscuit 2");
    ann.run("edit baker shop sells add mug 1");
    ann.run("edit baker reactions add on verb bake");
    ann.run("edit baker reactions 1 then add make ship's biscuit near baker");
    let file = on_disk(&server, "cottage");
    for written in [
        "mass: 1)",
        "(thing: \"ships_biscuit\", price: 2)",
        "Make(\"ships_biscuit\", Near, \"baker\")",
    ] {
        assert_has(&file, written);
    }
    assert_has(
        &ann.run("edit baker shop sells remove ship's biscuit"),
        "has lost",
    );
    assert_has(&ann.run("spawn ship's biscuit"), "a ship's biscuit");
}

#[test]
fn the_plain_words_for_building_lead_to_its_commands() {
    let (server, mut ann) = cottage("admin");
    for (typed, read) in [
        ("make stool", "'build NAME'"),
        ("move table to garden", "'relocate THING to ROOM'"),
        ("rename table as bench", "'edit THING name NAME'"),
        ("remove table", "'delete THING'"),
        ("dig nroth attic", "Did you mean 'dig north'?"),
        ("build script dice", "'area open NAME.luau'"),
    ] {
        assert_has(&ann.run(typed), read);
    }
    assert_eq!(on_disk(&server, "cottage"), STARTER);
    assert_lacks(&newcomer(&server, "Bob").run("remove table"), "delete");

    ann.run("edit area currency coins add (name: \"penny\", worth: 1)");
    ann.run("edit table reactions add on verb thump");
    for (typed, written) in [
        ("build wardrobe", r#"like: "wardrobe""#),
        ("build table for two", r#"like: "table_for_two""#),
        (
            "edit bell shop sells add writing slate 3",
            r#"(thing: "writing_slate", price: 3)"#,
        ),
        (
            "edit kitchen/table reactions 1 when add lit",
            r#"(on: Verb("thump"), when: [Lit], then: [])"#,
        ),
    ] {
        let reply = ann.run(typed);
        assert!(
            on_disk(&server, "cottage").contains(written),
            "{typed}: {reply}"
        );
    }
}
