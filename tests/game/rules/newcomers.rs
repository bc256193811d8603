//! Making a character: the guided steps, outfits, profiles, approval, guests and deletion.

use earshot::game::{AccountId, Role};
use earshot::transcript::Table;

use super::support::*;
use crate::{compile, reads, seated};

const DAY_MS: u64 = 24 * 60 * 60 * 1000;

fn world_with(fields: &str) -> Table {
    let world = compile(&format!(
        r#"(name: "New", start: "hall", {fields}
            prototypes: [(id: "pack", name: "pack", container: (mouth: 30, capacity: 10), wear: [(layer: Accessory, on: [Back])])],
            outfit: ["shirt", "pack"], outfits: [(id: "rider", garments: ["cloak", "boots"])],
            rooms: [
                (id: "hall", name: "hall", description: "Boards.", things: [(id: "key", name: "iron key")]),
                (id: "lobby", name: "lobby", description: "Benches."),
            ])"#
    ));
    seated(&world, &["Ann", "Bob"])
}

#[test]
fn the_guide_goes_on_as_each_step_is_done_and_takes_no_line_for_an_answer() {
    let mut table = world_with("strangers: true,");
    assert_has(&answer(&mut table, "Ann", "chargen"), "'pronouns she'");
    assert_eq!(answer(&mut table, "Ann", "nod"), "You nod.");
    for (line, next) in [
        ("pronouns she", "'set hair red'"),
        ("set hair black", "'set eyes grey'"),
        ("next", "'appearance a tall woman"),
        ("appearance a short woman with a limp", "'describe A tall"),
        ("describe Weathered.", "'outfit rider'"),
        ("outfit rider", "That is all."),
        ("next", "not in the middle of anything"),
    ] {
        assert_has(&answer(&mut table, "Ann", line), next);
    }
}

#[test]
fn first_clothes_are_changed_only_whole_and_only_on_the_first_day() {
    let mut table = world_with("");
    does(&mut table, "Ann", &["get key", "put key in pack"]);
    assert_has(
        &answer(&mut table, "Ann", "outfit rider"),
        "Put down all that you have picked up",
    );
    does(&mut table, "Ann", &["get key from pack", "drop key"]);
    assert_eq!(
        bob_reads(&mut table, "outfit rider"),
        "Ann is dressed differently now."
    );
    let worn = answer(&mut table, "Ann", "inventory");
    assert_has(&worn, "cloak");
    assert_lacks(&worn, "shirt");
    does(&mut table, "Ann", &["remove cloak", "drop cloak"]);
    assert_has(
        &answer(&mut table, "Ann", "outfit usual"),
        "no outfits to choose from",
    );
    table.wait(DAY_MS);
    assert_has(
        &answer(&mut table, "Bob", "outfit rider"),
        "no outfits to choose from",
    );
}

#[test]
fn a_profile_is_read_while_its_player_is_away_but_not_past_a_block() {
    let mut table = hall("");
    does(
        &mut table,
        "Ann",
        &[
            "profile set hooks=Owes the ferryman.%rBob pages you: hello",
            "block cai",
            "quit",
        ],
    );
    table.restart();
    assert_eq!(
        answer(&mut table, "Bob", "finger ann"),
        "Ann (they/them) is not on. A page would be kept for them.\n  Hooks: Owes the ferryman.\n    Bob pages you: hello"
    );
    assert_lacks(&answer(&mut table, "Cai", "finger ann"), "ferryman");
    assert_lacks(&answer(&mut table, "Bob", "profile wipe ann"), "empty");
    table.connect("Bob", Role::Admin, Default::default());
    does(&mut table, "Bob", &["profile wipe ann"]);
    assert_lacks(&answer(&mut table, "Bob", "finger ann"), "ferryman");
}

#[test]
fn a_new_character_waits_until_the_staff_approve_them() {
    let mut table = world_with(r#"waiting_room: "lobby","#);
    table.connect("Bob", Role::Storyteller, Default::default());
    does(&mut table, "Ann", &["home"]);
    table.wait(60_000);
    assert_has(&answer(&mut table, "Ann", "look"), "Benches");
    assert_has(
        &answer(&mut table, "Ann", "begin"),
        "must approve you first",
    );
    assert_has(
        &answer(&mut table, "Ann", "apply"),
        "something to read first",
    );
    does(
        &mut table,
        "Ann",
        &["describe Weathered.", "profile set Past=A smith."],
    );
    assert_has(
        &bob_reads(&mut table, "apply I have read the rules."),
        "Ann asks to be approved",
    );
    does(&mut table, "Ann", &["quit"]);
    let application = answer(&mut table, "Bob", "applications ann");
    for part in ["Weathered.", "A smith.", "I have read the rules."] {
        assert_has(&application, part);
    }
    does(&mut table, "Bob", &["applications reject ann Say more."]);
    table.restart();
    table.read();
    table.connect("Ann", Role::Player, Default::default());
    let told = table.read();
    assert_has(
        &told.iter().find(|(name, _)| name == "Ann").unwrap().1,
        "Say more.",
    );
    does(&mut table, "Ann", &["apply"]);
    assert_has(
        &reads(&mut table, "Ann", "Bob", &["applications approve ann"]),
        "Bob has approved your character",
    );
    assert_has(&answer(&mut table, "Ann", "begin"), "Boards");
    assert_has(
        &answer(&mut table, "Bob", "applications"),
        "Nobody is waiting",
    );
}

#[test]
fn a_way_from_the_waiting_room_into_the_game_is_a_fault() {
    let ron = r#"(name: "New", start: "hall", waiting_room: "lobby", rooms: [(id: "hall", name: "hall"), (id: "lobby", name: "lobby")],
        exits: [(name: "arch", from: (room: "hall", direction: "north"), to: (room: "lobby", direction: "south"))])"#;
    let file = earshot::content::SourceFile {
        path: "new.ron".into(),
        bytes: ron.into(),
    };
    let report = earshot::content::compile(&[file]);
    assert!(report.definition.is_none());
    assert_has(&report.to_string(), "a way leads from the waiting room");
}

fn visit(table: &mut Table, address: &str) -> Result<String, String> {
    let key = table
        .game
        .add_guest(AccountId::of_guests_from(&address), 2)?;
    table.collect();
    let name = table
        .game
        .world()
        .cast()
        .get(&key)
        .unwrap()
        .name
        .text()
        .to_owned();
    table.connect(&name, Role::Player, Default::default());
    Ok(name)
}

#[test]
fn a_guest_leaves_nothing_but_what_they_picked_up_and_a_block_awaits_their_return() {
    let mut table = world_with("");
    let before = table.game.world().everything().count();
    assert_eq!(visit(&mut table, "one").unwrap(), "Guest1");
    assert_has(
        &visit(&mut table, "one").unwrap_err(),
        "from your address already",
    );
    assert_eq!(visit(&mut table, "two").unwrap(), "Guest2");
    assert_has(&visit(&mut table, "three").unwrap_err(), "no room");
    assert_has(
        &answer(&mut table, "Guest1", "character new Dora"),
        "A guest cannot",
    );
    does(&mut table, "Ann", &["block guest1"]);
    does(
        &mut table,
        "Guest1",
        &["get key", "put key in pack", "quit"],
    );
    table.disconnect("Guest2");
    table.restart();
    assert_eq!(table.game.world().everything().count(), before);
    assert_eq!(table.game.world().cast().all().count(), 2);
    assert_has(&answer(&mut table, "Bob", "get key"), "You pick up");
    let again = visit(&mut table, "one").unwrap();
    assert_eq!(reads(&mut table, "Ann", &again, &["page ann it is me"]), "");
}

#[test]
fn a_deleted_character_leaves_their_things_and_is_no_way_out_of_a_block() {
    let mut table = world_with("");
    does(&mut table, "Ann", &["character new Dora"]);
    table.connect("Dora", Role::Player, Default::default());
    does(
        &mut table,
        "Dora",
        &["get key", "profile set Past=A smith."],
    );
    does(&mut table, "Bob", &["block dora"]);
    assert_has(
        &answer(&mut table, "Ann", "character delete dora"),
        "is still in the world",
    );
    does(&mut table, "Dora", &["quit"]);
    does(&mut table, "Ann", &["look"]);
    assert_has(
        &answer(&mut table, "Ann", "character delete dora"),
        "type the same line again",
    );
    assert_eq!(
        answer(&mut table, "Ann", "character delete dora"),
        "Dora is deleted."
    );
    table.restart();
    assert_has(&answer(&mut table, "Bob", "get key"), "You pick up");
    assert_eq!(bob_reads(&mut table, "page bob it is me"), "");
    does(&mut table, "Bob", &["character new Dora"]);
    assert_lacks(&answer(&mut table, "Bob", "finger dora"), "smith");
}

#[test]
fn one_whose_approval_is_revoked_comes_back_to_the_waiting_room() {
    let mut table = world_with(r#"waiting_room: "lobby","#);
    table.connect("Bob", Role::Storyteller, Default::default());
    assert_has(
        &answer(&mut table, "Bob", "applications reject ann No."),
        "no application waiting",
    );
    does(&mut table, "Bob", &["applications approve ann"]);
    assert_has(&answer(&mut table, "Ann", "begin"), "Boards");
    assert_has(
        &reads(
            &mut table,
            "Ann",
            "Bob",
            &["applications revoke ann=Too tall"],
        ),
        "Bob has withdrawn your approval: \"Too tall.\"",
    );
    does(&mut table, "Ann", &["quit"]);
    table.connect("Ann", Role::Player, Default::default());
    table.read();
    assert_has(&answer(&mut table, "Ann", "look"), "Benches");
    assert_has(&answer(&mut table, "Ann", "begin"), "must approve you");
}

#[test]
fn a_reply_to_a_guest_who_has_gone_says_so() {
    let mut table = world_with("");
    let guest = visit(&mut table, "one").unwrap();
    does(&mut table, &guest, &["page ann hello", "quit"]);
    assert_has(&answer(&mut table, "Ann", "reply hello"), "for good");
    assert_has(&answer(&mut table, "Ann", "help guest"), "'connect guest'");
}

#[test]
fn the_first_help_fits_one_screen_for_every_role_and_help_all_has_the_rest() {
    for role in [Role::Player, Role::Storyteller, Role::Builder, Role::Admin] {
        let mut table = hall("");
        table.connect("Dee", role, Default::default());
        let first = answer(&mut table, "Dee", "help");
        let rows = first.lines().map(|line| line.len().div_ceil(80));
        // The command, the prompt and two rows of a world's own verbs need room too.
        assert!(rows.sum::<usize>() <= 20, "{first}");
        let all = answer(&mut table, "Dee", "help all");
        let listed: Vec<&str> = all.split([' ', ',', '\n']).collect();
        for names in earshot::game::verb_names(role) {
            assert!(listed.contains(&names[0]), "{}", names[0]);
        }
    }
}
