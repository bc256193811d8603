//! All that play can make is bounded, nothing that it does can stop the server, and staff can tidy up.

use earshot::game::{AccountChange, Record, Role};
use earshot::transcript::Table;
use earshot::world::Limits;

use super::support::{answer, assert_has, assert_lacks, does, hall};
use crate::{compile, reads, seated};

const DAY: u64 = 24 * 3_600_000;

fn with_admin(mut table: Table) -> Table {
    table.connect("Root", Role::Admin, Default::default());
    table
}

/// A bush that gives a berry for each `pick`, and a sack.
fn garden() -> Table {
    let world = compile(
        r#"(name: "Rules", start: "lawn", prototypes: [(id: "berry", name: "berry")],
            rooms: [(id: "lawn", name: "lawn", description: "Grass.",
                details: [(id: "bush", name: "bush", reactions: [(on: Verb("pick"), then: [Make("berry", Near, "bush")])])],
                things: [(id: "sack", like: "sack")])])"#,
    );
    with_admin(seated(&world, &["Ann", "Bob"]))
}

fn berries(table: &Table) -> usize {
    let world = table.game.world();
    world
        .everything()
        .filter(|&id| world[id].def.name.text() == "berry")
        .count()
}

#[test]
fn litter_is_bounded_in_a_room_and_gone_in_a_day_unless_it_is_kept() {
    let mut table = garden();
    does(
        &mut table,
        "Ann",
        &[
            "pick bush",
            "get berry",
            "put berry in sack",
            "pick bush",
            "get berry",
        ],
    );
    does(&mut table, "Ann", &["pick bush"; 300]);
    assert!(
        (200..=202).contains(&berries(&table)),
        "{}",
        berries(&table)
    );
    table.wait(2 * DAY);
    assert_has(&answer(&mut table, "Ann", "inventory"), "berry");
    assert!(berries(&table) <= 2);
}

#[test]
fn an_admin_clears_what_was_made_and_spares_what_is_carried_or_authored() {
    let mut table = garden();
    does(
        &mut table,
        "Ann",
        &["pick bush", "get berry", "pick bush", "pick bush"],
    );
    assert_has(
        &answer(&mut table, "Root", "clear everywhere"),
        "two berries",
    );
    assert_eq!(berries(&table), 3);
    does(&mut table, "Root", &["clear all"]);
    assert_eq!(berries(&table), 1);
    assert_has(&answer(&mut table, "Root", "look"), "sack");
}

#[test]
fn what_is_recovered_from_an_absent_player_is_told_to_them_through_any_block() {
    let mut table = garden();
    does(&mut table, "Ann", &["pick bush", "get berry", "block root"]);
    assert_has(
        &answer(&mut table, "Root", "recover berry from ann"),
        "is in the world",
    );
    does(&mut table, "Ann", &["quit"]);
    assert_has(
        &answer(&mut table, "Root", "recover berry from ann"),
        "You take the berry from Ann",
    );
    table.connect("Ann", Role::Player, Default::default());
    assert_has(
        &reads(&mut table, "Ann", "Ann", &[]),
        "Root, an admin, took the berry from you.",
    );
    assert_lacks(&answer(&mut table, "Ann", "inventory"), "berry");
}

#[test]
fn two_who_follow_each_other_round_a_loop_each_go_once() {
    let world = compile(
        r#"(name: "Rules", start: "maze", rooms: [(id: "maze", name: "maze", description: "Hedges.")],
            exits: [(name: "gap", from: (room: "maze", direction: "north"), to: (room: "maze", direction: "south"))])"#,
    );
    let mut table = seated(&world, &["Ann", "Bob"]);
    for (follower, leader) in [("Ann", "Bob"), ("Bob", "Ann")] {
        does(&mut table, follower, &[&format!("follow {leader}")]);
        does(&mut table, leader, &["accept"]);
    }
    assert_eq!(
        answer(&mut table, "Ann", "north")
            .matches("Hedges.")
            .count(),
        1
    );
    assert!(table.warnings.is_empty(), "{:?}", table.warnings);
}

#[test]
fn a_threat_stays_in_the_evidence_between_floods_and_each_gap_is_marked() {
    let mut table = with_admin(hall(""));
    for number in 0..450 {
        table.type_line(
            "Bob",
            &format!("say This is line {number} of a speech that goes on and on, and on."),
        );
    }
    table.type_line("Bob", "say I know where you live");
    for number in 0..300 {
        table.type_line("Bob", &format!("ooc spam {number}"));
    }
    does(&mut table, "Ann", &["report a threat"]);
    let report = answer(&mut table, "Root", "reports 1");
    assert_has(&report, "I know where you live");
    assert_eq!(report.matches("left out after this").count(), 2, "{report}");
    assert!(report.len() < 32 << 10);
}

#[test]
fn reports_are_limited_listed_in_pages_and_freed() {
    let mut table = with_admin(hall(""));
    let names: Vec<String> = (0..22).map(|number| format!("Pat{number}")).collect();
    for name in &names {
        table.connect(name, Role::Player, Default::default());
        does(&mut table, name, &["report noise"; 5]);
    }
    assert_has(
        &answer(&mut table, "Pat0", "report more"),
        "five reports waiting",
    );
    assert_has(&answer(&mut table, "Root", "reports"), "page 1 of 6");
    assert_has(&answer(&mut table, "Root", "reports page 6"), "110. Pat21,");
    for name in &names {
        does(&mut table, "Root", &[&format!("reports close from {name}")]);
    }
    assert_has(&answer(&mut table, "Root", "reports 10"), "no such ticket");
    assert_has(&answer(&mut table, "Root", "reports 11"), "closed by Root");
}

#[test]
fn one_account_founds_few_channels_and_an_admin_can_remove_one() {
    let mut table = with_admin(hall(""));
    does(
        &mut table,
        "Ann",
        &[
            "channel red hello",
            "channel green hello",
            "channel blue hello",
        ],
    );
    assert_has(
        &answer(&mut table, "Ann", "channel grey hello"),
        "no room to keep a history",
    );
    does(&mut table, "Root", &["channel remove red"]);
    does(&mut table, "Ann", &["channel grey kept"]);
    assert_has(&answer(&mut table, "Bob", "channel history grey"), "kept");
    assert_lacks(&answer(&mut table, "Bob", "channel history red"), "hello");
}

#[test]
fn a_full_mailbox_still_takes_a_page_from_someone_new() {
    let mut table = hall("");
    does(&mut table, "Bob", &["quit"]);
    for number in 0..12 {
        let name = format!("Pat{number}");
        table.connect(&name, Role::Player, Default::default());
        does(&mut table, &name, &["page bob spam"; 10]);
    }
    assert_has(
        &answer(&mut table, "Ann", "page bob hello"),
        "You leave a page",
    );
}

#[test]
fn what_a_player_has_logged_out_with_does_nothing() {
    let mut table = hall(
        r#"things: [(id: "clock", name: "clock", reactions: [(on: Every(5), then: [Show(text: "Tick.", sons: 64)])])]"#,
    );
    let ticks = |table: &mut Table| {
        table.read();
        table.wait(60_000);
        reads(table, "Bob", "Bob", &[]).matches("Tick.").count()
    };
    does(&mut table, "Ann", &["get clock"]);
    assert!(ticks(&mut table) > 0);
    does(&mut table, "Ann", &["quit"]);
    assert_eq!(ticks(&mut table), 0);
}

#[test]
fn what_is_away_with_another_still_counts_against_its_makers_share() {
    let mut table = garden();
    let is_refused =
        |table: &mut Table| answer(table, "Ann", "pick bush").contains("Nothing comes of it");
    let share = Limits::default().made_things_per_player;
    let made = (1..=share).map(|number| Record {
        key: format!("/made/{number}").into(),
        value: Some(
            r#"{"place":["In",["house/lawn/sack","house/lawn/:middle","house/lawn"]],
                "state":{"origin":{"Prototype":"berry"},"maker":"/player/1"}}"#
                .into(),
        ),
    });
    let mut records = table.game.world().records();
    records.extend(made);
    table = Table::from_records(table.game.world().definition.clone(), records);
    for name in ["Ann", "Bob"] {
        table.connect(name, Role::Player, Default::default());
    }
    assert!(is_refused(&mut table));
    does(&mut table, "Bob", &["get berry from sack", "quit"]);
    assert_eq!(berries(&table), share - 1);
    assert!(is_refused(&mut table));
    table.restart();
    assert!(is_refused(&mut table));
    table
        .game
        .change_account("Bob", &AccountChange::Deleted)
        .unwrap();
    assert!(!is_refused(&mut table));
}
