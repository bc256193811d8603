//! The runs that `cargo test` plays.

use std::collections::BTreeSet;

use earshot::game::Role;

use super::run::{Plan, simulate};
use super::themes::{self, Theme};
use super::worlds::Venue;
use crate::commands;

fn setting(name: &str) -> Option<u64> {
    Some(std::env::var(name).ok()?.parse().unwrap())
}

fn play(venue: Venue, theme: Theme, runs: u64) {
    let plan = Plan {
        venue,
        versions: venue.versions(),
        theme,
    };
    let first = setting("EARSHOT_SEED").unwrap_or(0);
    for seed in first..first + runs * setting("EARSHOT_RUNS").unwrap_or(1) {
        simulate(&plan, seed);
    }
}

#[test]
fn anything_in_the_house() {
    play(Venue::House, themes::NONE, 4);
}

#[test]
fn anything_in_the_shipped_world() {
    play(Venue::Town, themes::NONE, 1);
}

#[test]
fn touching_and_giving() {
    play(Venue::Fair, themes::TOUCHING, 2);
}

#[test]
fn consent_lists() {
    play(Venue::Fair, themes::LISTS, 2);
}

#[test]
fn seats() {
    play(Venue::Fair, themes::SEATS, 2);
}

#[test]
fn vehicles_and_followers() {
    play(Venue::Fair, themes::VEHICLES, 2);
}

#[test]
fn scenes_and_their_logs() {
    play(Venue::Fair, themes::SCENES, 2);
    play(Venue::Masque, themes::SCENES, 1);
}

#[test]
fn masks_and_darkness() {
    play(Venue::Fair, themes::MASKS, 2);
}

#[test]
fn introductions_among_strangers() {
    play(Venue::Masque, themes::INTRODUCTIONS, 3);
}

#[test]
fn anything_among_strangers() {
    play(Venue::Masque, themes::NONE, 2);
}

#[test]
fn introductions_behind_masks() {
    play(Venue::Fair, themes::INTRODUCTIONS, 1);
}

#[test]
fn blocks() {
    play(Venue::Fair, themes::BLOCKS, 2);
}

#[test]
fn languages() {
    play(Venue::Fair, themes::LANGUAGES, 2);
}

#[test]
fn forbidden_things() {
    play(Venue::Fair, themes::FORBIDDEN_THINGS, 2);
}

#[test]
fn forbidden_ways() {
    play(Venue::Fair, themes::FORBIDDEN_WAYS, 2);
}

#[test]
fn locks_and_guarded_ways() {
    play(Venue::Keep, themes::LOCKS, 3);
}

#[test]
fn money_is_conserved() {
    play(Venue::Mart, themes::TRADE, 2);
}

#[test]
fn the_simulation_uses_every_verb() {
    let used: BTreeSet<&str> = commands::verbs().collect();
    let unused: Vec<&str> = earshot::game::verb_names(Role::Builder)
        .into_iter()
        .map(|names| names[0])
        .filter(|verb| !used.contains(verb))
        .collect();
    assert_eq!(unused, [""; 0]);
}
