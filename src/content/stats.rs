//! Reads a world's stats and the rules of its sheet, and checks what names them.

use std::collections::BTreeMap;

use super::area::Area;
use super::known::Catalogue;
use super::node::Node;
use super::reader::Reader;
use super::rules::{Rule, STAT, STAT_VALUE};
use crate::world::definition::{Notation, SeenBy, SetBy, SheetRules, StatDef, StatDice, Term};

const MOST_STATS: usize = 200;
const LONGEST_ID: usize = 30;
/// Words that mean something else in `roll`, `contest` or `sheet`.
const TAKEN_WORDS: [&str; 10] = [
    "against",
    "vs",
    "versus",
    "for",
    "to",
    "private",
    "privately",
    "secretly",
    "set",
    "me",
];

/// The stats in the order that they are written, which is their order on a sheet.
pub(super) fn read(
    reader: &mut Reader,
    areas: &[Area],
    declared: &BTreeMap<String, Node>,
) -> (Vec<StatDef>, SheetRules) {
    let mut nodes: Vec<Node> = declared.values().copied().collect();
    nodes.sort_by_key(|node| (node.file, node.address()));
    if let Some(&excess) = nodes.get(MOST_STATS) {
        let message = format!("a world cannot have more than {MOST_STATS} stats");
        reader.faults.error(excess, message, "take some out");
    }
    let rules = read_rules(reader, areas);
    let mut stats = Vec::new();
    for node in nodes {
        if let Some(stat) = reader.read::<StatDef>(node, Rule::Plain) {
            check_id(reader, &stat, node.field("id"));
            check_range(reader, &stat, node);
            check_dice(reader, &stat.dice, node.field("dice"));
            if stat.seen_by == SeenBy::Staff && stat.set_by != SetBy::Staff {
                let message = "its owner cannot set a stat that only staff see";
                let help = "write `seen_by: Owner`, or take `set_by` out";
                reader.faults.error(node.field("set_by"), message, help);
            }
            reader.known.stat_ranges.insert(stat.id.clone(), stat.range);
            stats.push(stat);
        }
    }
    (stats, rules)
}

fn read_rules(reader: &Reader, areas: &[Area]) -> SheetRules {
    let mut found = None;
    for node in areas.iter().filter_map(|area| area.entry.get("sheet")) {
        if found.is_some() {
            let message = "another area has a `sheet` already";
            reader.faults.error(node, message, "keep one of them");
        }
        let rules: SheetRules = reader.read(node, Rule::Plain).unwrap_or_default();
        for side in [&rules.pickpocket.0, &rules.pickpocket.1] {
            check_named_in(reader, side, node.field("pickpocket"));
        }
        found = Some(rules);
    }
    found.unwrap_or_default()
}

fn check_id(reader: &Reader, stat: &StatDef, at: Node) {
    let id = stat.id.as_str();
    let notation = id.parse::<Notation>();
    let reads_as_itself = notation.is_ok_and(|notation| notation.leading_stat() == Some(id));
    if !reads_as_itself || TAKEN_WORDS.contains(&id) || id.chars().count() > LONGEST_ID {
        let help = format!(
            "use one word of up to {LONGEST_ID} letters and underscores, which means nothing else to `roll`"
        );
        let message = format!("`{id}` cannot be typed as a stat");
        reader.faults.error(at, message, help);
    }
}

fn check_range(reader: &Reader, stat: &StatDef, node: Node) {
    if stat.range.0 > stat.range.1 {
        let help = "write the least first: `(0, 5)`";
        let message = "this range runs backwards";
        reader.faults.error(node.field("range"), message, help);
    } else if let Some(start) = stat.start {
        check_value(reader, &stat.id, start, stat.range, node.field("start"));
    }
}

fn check_value(reader: &Reader, id: &str, value: i32, (least, most): (i32, i32), at: Node) {
    if !(least..=most).contains(&value) {
        let message = format!("`{value}` is out of the range of `{id}`");
        let help = format!("use a number from {least} to {most}");
        reader.faults.error(at, message, help);
    }
}

fn check_dice(reader: &Reader, dice: &StatDice, at: Node) {
    match dice {
        StatDice::Plus(dice) | StatDice::Under(dice) if dice.stats().next().is_some() => {
            let help = "write only dice and numbers, as in `Plus(\"2d6\")`";
            let message = "a stat's dice cannot name a stat";
            reader.faults.error(at, message, help);
        }
        StatDice::Pool(die) if !matches!(die.terms(), [(_, Term::Dice(one))] if one.count == 1) => {
            let help = "the stat says how many are thrown: `Pool(\"d10>=8\")`";
            reader.faults.error(at, "a pool names one die", help);
        }
        _ => {}
    }
}

/// Reports each stat in a roll that the world lacks.
pub(super) fn check_named_in(reader: &Reader, notation: &Notation, at: Node) {
    for id in notation.stats() {
        reader.known.check(&reader.faults, at, Catalogue::Stat, id);
    }
}

/// The stats that a creature is born with.
pub(super) fn of_creature(reader: &Reader, node: Node) -> BTreeMap<String, i32> {
    let rule = Rule::Each(&[STAT, STAT_VALUE]);
    let stats: BTreeMap<String, i32> = reader.read(node, rule).unwrap_or_default();
    for (id, &value) in &stats {
        if let Some(&range) = reader.known.stat_ranges.get(id) {
            check_value(reader, id, value, range, node);
        }
    }
    stats
}
