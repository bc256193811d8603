//! The world's clock: what can be known of it, and what it sets off.

use std::sync::Arc;

use earshot::game::Record;
use earshot::transcript::Table;
use earshot::world::definition::{Definition, WORLD_KEY};

use super::support::*;
use crate::{TOWN, compile, seated};

/// A real second is a minute there.
const HOUR: u64 = 60_000;

/// A green with a shop on it, and a cave three rooms away.
fn village(pace: u32) -> Arc<Definition> {
    compile(&format!(
        r#"(name: "Rules", start: "green",
            calendar: (pace: {pace}, year: 7, starts: (month: "Frost", day: 2, time: "12:00"), days: ["Sun", "Moon", "Star"],
                months: [(name: "Thaw", days: 3, season: "spring"), (name: "Frost", days: 2, season: "winter")],
                parts: [(name: "day", from: "6:00", light: "lit", sky: "The sun is up."),
                    (name: "night", from: "20:00", light: "dim", begins: "The sun sets.")]),
            effects: [(id: "weather", states: [(id: "fair"), (id: "rain", text: "It is raining.")])],
            rooms: [
                (id: "green", name: "green", outdoors: true, context: {{"weather": "rain"}}),
                (id: "shop", name: "shop", things: [(id: "dial", name: "brass clock", state: {{"timepiece": true}},
                    reactions: [(on: Hourly, then: [Show(text: "It strikes {{clock:hour}}.", scope: Room)])])]),
                (id: "path", name: "path"), (id: "tunnel", name: "tunnel"),
                (id: "cave", name: "cave",
                    notes: [(text: "{{this:drips#drip|drips}}, {{this:stars#star|stars}}.")],
                    reactions: [(on: At("3:00"), when: [During("star")], then: [Add("stars", 1)]), (on: At("3:00"), then: [Add("drips", 1)])],
                    creatures: [(id: "hermit", name: "hermit", reactions: [
                        (on: At("night"), then: [Move(Near, "green")]), (on: At("day"), then: [Move(Near, "cave")])])]),
            ],
            exits: [
                (name: "door", door: Open, from: (room: "green", direction: "east", when: [Hours("9:00", "17:00")], refusal: "Shut."), to: (room: "shop", direction: "west")),
                (name: "gap", from: (room: "green", direction: "north"), to: (room: "path", direction: "south")),
                (name: "hole", from: (room: "path", direction: "north"), to: (room: "tunnel", direction: "south")),
                (name: "crack", from: (room: "tunnel", direction: "north"), to: (room: "cave", direction: "south")),
            ])"#
    ))
}

#[test]
fn the_hour_and_the_weather_are_known_as_far_as_they_can_be_seen() {
    let mut table = seated(&village(60), &["Ann"]);
    let date = "Today is Moon, the second of Frost, in the year 7.";
    table.wait(20_000);
    assert_eq!(
        answer(&mut table, "Ann", "time"),
        format!("It is day, at about noon. The sun is up. {date}")
    );
    assert_eq!(
        answer(&mut table, "Ann", "weather"),
        "It is raining. It is winter."
    );
    table.type_line("Ann", "east");
    assert_has(
        &answer(&mut table, "Ann", "time"),
        "By the brass clock it is twenty past twelve.",
    );
    assert_has(&answer(&mut table, "Ann", "weather"), "raining");
    table.type_line("Ann", "close door");
    assert_lacks(&answer(&mut table, "Ann", "weather"), "raining");
    table.wait(40_000);
    assert_has(&table.read()[0].1, "It strikes one.");
    does(&mut table, "Ann", &["west", "north", "north"]);
    assert_eq!(
        answer(&mut table, "Ann", "time"),
        format!("You cannot see the sky from here, but it must be day. {date}")
    );
    assert_has(
        &answer(&mut table, "Ann", "time set night"),
        "Only a builder",
    );
}

#[test]
fn night_falls_shops_shut_and_routines_are_kept_from_afar() {
    let mut table = seated(&village(60), &["Ann"]);
    assert_lacks(&answer(&mut table, "Ann", "look"), "hermit");
    table.wait(8 * HOUR - 1);
    assert!(
        table
            .read()
            .iter()
            .all(|(_, text)| !text.contains("sun sets"))
    );
    table.wait(1);
    assert_has(&table.read()[0].1, "The sun sets.");
    let night = answer(&mut table, "Ann", "look");
    assert_has(&night, "The light is poor");
    assert_has(&night, "hermit");
    assert_eq!(answer(&mut table, "Ann", "east"), "Shut.");
    table.put_clock_forward("9:00").unwrap();
    assert_lacks(&answer(&mut table, "Ann", "look"), "The light is poor");
    assert_has(
        &answer(&mut table, "Ann", "time"),
        "Star, the first of Thaw, in the year 8.",
    );
    assert!(table.put_clock_forward("25:00").is_err());
}

#[test]
fn what_has_slept_catches_up_as_of_each_time_that_it_missed() {
    let mut table = seated(&village(60), &["Ann"]);
    let visit = |table: &mut Table| {
        let seen = crate::reads(table, "Ann", "Ann", &["north", "north", "north"]);
        crate::reads(table, "Ann", "Ann", &["south", "south", "south"]);
        seen
    };
    assert_has(&visit(&mut table), "One drip, no stars.");
    table.wait(2 * 24 * HOUR);
    table.restart();
    table.wait(4 * 24 * HOUR);
    assert_has(&visit(&mut table), "Five drips, two stars.");
}

#[test]
fn neither_a_restart_nor_a_new_pace_makes_the_clock_jump() {
    let mut table = seated(&village(60), &["Ann"]);
    table.wait(3 * HOUR);
    let three = table.game.world().minute();
    table.restart();
    table.reload(village(120));
    assert_eq!(table.game.world().minute(), three);
    table.wait(HOUR);
    table.restart_with(village(360));
    assert_eq!(table.game.world().minute(), three + 120);
    table.read();
    table.wait(HOUR / 2);
    assert_has(&table.read()[0].1, "The sun sets.");
}

#[test]
fn a_world_with_no_calendar_keeps_greenwich_time() {
    // A table begins at 01:46 on Sunday 9 September 2001.
    let mut table = hall("outdoors: true");
    assert_eq!(
        answer(&mut table, "Ann", "time"),
        "It is night, at about two o'clock. Today is Sunday."
    );
}

#[test]
fn a_town_that_was_saved_at_night_by_its_old_counter_follows_the_clock() {
    let saved = Record {
        key: WORLD_KEY.into(),
        value: Some(r#"{"state":{"values":{"night":true,"quarter":10},"context":{"light":"dim"}},"timers":[[{"Every":900000},1000000500000]]}"#.into()),
    };
    let mut table = Table::from_records(TOWN.clone(), vec![saved]);
    table.connect("Ann", earshot::game::Role::Player, Default::default());
    table.wait(1_000_000);
    assert!(table.game.start_notes().is_empty() && table.warnings.is_empty());
    let world = table.game.world();
    assert_eq!(
        world[world.find(WORLD_KEY).unwrap()].context("light"),
        Some("lit")
    );
}
