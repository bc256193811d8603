//! The worlds that are played in.

use std::sync::Arc;

use earshot::world::definition::Definition;

use crate::{HOUSE, HOUSE_RON, TOWN, compile, edited_house};

const FAIR_RON: &str = include_str!("../../worlds/fair/fair.ron");

/// Which world a run is in.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Venue {
    /// One of everything, and edited as it is played in.
    House,
    /// Made for getting round consent and builders' rules.
    Fair,
    /// The fair, as a world of strangers.
    Masque,
    /// Made for getting past locks.
    Keep,
    /// Made for getting something for nothing.
    Mart,
    /// The shipped world.
    Town,
}

impl Venue {
    /// A run starts in the first, and may reload or restart into any.
    pub fn versions(self) -> Vec<Arc<Definition>> {
        match self {
            Self::House => house_versions(),
            Self::Fair => vec![compile(FAIR_RON)],
            Self::Masque => vec![compile(&FAIR_RON.replacen(
                "start:",
                "strangers: true, start:",
                1,
            ))],
            Self::Keep => vec![compile(include_str!("../../worlds/keep/keep.ron"))],
            Self::Mart => vec![compile(include_str!("../../worlds/mart/mart.ron"))],
            Self::Town => vec![TOWN.clone()],
        }
    }
}

/// The house as its builder might go on to edit it.
fn house_versions() -> Vec<Arc<Definition>> {
    let without = |ids: &[&str]| {
        let mentions = |line: &&str| ids.iter().any(|id| line.contains(&format!("\"{id}\"")));
        compile(
            &HOUSE_RON
                .lines()
                .filter(|line| !(mentions(line) && line.trim_end().ends_with("),")))
                .collect::<Vec<_>>()
                .join("\n"),
        )
    };
    vec![
        HOUSE.clone(),
        without(&[
            "table", "stool", "plate", "spoon", "bag", "mask1", "coat", "booth", "nook",
        ]),
        edited_house(&[
            ("place: On(\"plate\")", "place: In(\"bag\")"),
            (
                "bulk: 300, fixed: true, surface: true, place: Near(\"corner\")",
                "bulk: 300, forbid: [Under], place: Near(\"stage\")",
            ),
            (
                "\"red waistcoat\", wear: [(layer: Clothing, rank: 1,",
                "\"red waistcoat\", wear: [(layer: Clothing, rank: 0,",
            ),
            ("cells: (100000, 100000, 2)", "cells: (8, 61, 1)"),
            (
                "inside: (name: \"linen press\", description: \"Shelves of sheets.\", door: Open),",
                "",
            ),
        ]),
        edited_house(&[
            ("\"cellar\"", "\"crypt\""),
            ("\"moor\"", "\"heath\""),
            ("id: \"ale\"", "id: \"beer\""),
            ("Offer(\"ale\")", "Offer(\"beer\")"),
        ]),
    ]
}
