//! A room's prox tree, above a table of who would hear whom.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::acoustics::{self, Acoustics, MOST_PLACES};
use super::dot::{self, INDOORS, small, text};
use crate::world::definition::Kind;
use crate::world::{Id, Prox, World};

const DETAIL: &str = "#e3ebf5";
const CREATURE: &str = "#f7e0e0";
const NUMBER: &str = "#1f5fa8";
/// For a whisper, speech and a shout.
const FILLS: [&str; 3] = ["#86cb93", "#d3ecc4", "#f6f3ec"];

pub fn draw(world: &mut World, room: Id) -> String {
    let mut contents = Vec::new();
    let mut waiting = vec![room];
    while let Some(id) = waiting.pop() {
        contents.push(id);
        waiting.extend(world[id].children().iter().rev());
    }
    // This comes first, since the survey brings players into the tree.
    let branches = branches(world, &contents);
    let acoustics = acoustics::survey(world, &contents);
    let zones = acoustics.zones.iter().zip(1..);
    let zone_of: FxHashMap<Id, usize> = zones
        .flat_map(|(places, zone)| places.iter().map(move |place| (place.parent, zone)))
        .collect();

    let table = table(world, &acoustics);
    let mut graph = dot::opening(&format!(
        "rankdir=RL, nodesep=0.1, ranksep=0.45, labelloc=b, label=<{table}>"
    ));
    let numbers: FxHashMap<Id, usize> = branches.iter().map(|(id, _)| *id).zip(0..).collect();
    for (number, &(id, count)) in branches.iter().enumerate() {
        _ = writeln!(
            graph,
            "  n{number} [{}]",
            look(world, id, count, zone_of.get(&id).copied())
        );
        if let Some(prox) = world[id].prox() {
            let prep = if prox.parent == room {
                String::new()
            } else {
                format!("label=<{}>, ", text(prox.prep.text()))
            };
            _ = writeln!(
                graph,
                "  n{} -- n{number} [{prep}tailport=w, headport=e]",
                numbers[&prox.parent]
            );
        }
    }
    graph + "}\n"
}

/// What is drawn, and how many it stands for: like things in one prox, with nothing at them, are drawn once.
fn branches(world: &World, contents: &[Id]) -> Vec<(Id, usize)> {
    let mut branches = Vec::<(Id, usize)>::new();
    let mut firsts = FxHashMap::default();
    for &id in contents {
        let entity = &world[id];
        let is_leaf = entity.children().is_empty();
        if is_leaf && entity.kind() == Kind::Edge {
            continue;
        }
        let likeness = (
            entity.prox(),
            entity.def.name.text(),
            (!is_leaf || entity.kind() != Kind::Thing).then_some(id),
        );
        let at = *firsts.entry(likeness).or_insert(branches.len());
        match branches.get_mut(at) {
            Some((_, count)) => *count += 1,
            None => branches.push((id, 1)),
        }
    }
    branches
}

fn name(world: &World, id: Id, count: usize) -> String {
    let def = &world[id].def;
    match def.exit.as_ref().filter(|exit| !exit.direction.is_empty()) {
        Some(exit) => format!("{} ({})", def.name.text(), exit.direction),
        None if count > 1 => def.name.counted(count),
        None => def.name.text().to_owned(),
    }
}

fn look(world: &World, id: Id, count: usize, zone: Option<usize>) -> String {
    let def = &world[id].def;
    let mut label = zone.map_or_else(String::new, |zone| format!("{}&#160;&#160;", numeral(zone)));
    label += &text(&name(world, id, count));
    let usual_noise = if def.kind == Kind::Room { 1.0 } else { 0.0 };
    let facts = [
        (def.kind == Kind::Room).then(|| world[id].key.to_string()),
        (def.ambient != usual_noise).then(|| format!("ambient {}", def.ambient)),
        (def.sound_in != 1.0).then(|| format!("sound in {}", def.sound_in)),
        (def.sound_out != 1.0).then(|| format!("sound out {}", def.sound_out)),
    ];
    let facts: Vec<String> = facts.into_iter().flatten().collect();
    if !facts.is_empty() {
        _ = write!(label, "<br/>{}", small(&text(&facts.join(", "))));
    }
    let (fill, size) = match def.kind {
        Kind::Room => (INDOORS, 16),
        kind if kind.is_detail() => (DETAIL, 12),
        kind if kind.is_alive() => (CREATURE, 11),
        _ => ("white", 11),
    };
    format!(
        "label=<{label}>, style=\"rounded,filled\", fillcolor=\"{fill}\", fontsize={size}, height=0.28"
    )
}

fn numeral(zone: usize) -> String {
    format!("<font color=\"{NUMBER}\"><b>{zone}</b></font>")
}

fn table(
    world: &World,
    Acoustics {
        zones,
        hearing,
        left_out,
    }: &Acoustics,
) -> String {
    let across = |label: &str| {
        format!(
            "    <tr><td colspan=\"{}\" align=\"left\">{label}</td></tr>\n",
            zones.len() + 2
        )
    };
    let cell = |settings: &str, label: &str| {
        format!("<td {settings}><font point-size=\"10\">{label}</font></td>")
    };
    let mut table = "<table border=\"0\" cellspacing=\"2\" cellpadding=\"3\">\n".to_owned();
    table += &across("<br/><font point-size=\"16\">Who would hear whom</font>");
    table += &across(&small(
        "The quietest speech at a row's place that gives any words at a column's, and how many if not all.<br align=\"left\"/>\
         Speaking to someone, or their listening, does better than this. A crowd does worse.<br align=\"left\"/>",
    ));
    let headings: String = (1..=zones.len())
        .map(|zone| cell("width=\"46\"", &numeral(zone)))
        .collect();
    _ = writeln!(table, "    <tr><td colspan=\"2\"></td>{headings}</tr>");
    for (at, (places, row)) in zones.iter().zip(hearing).enumerate() {
        let Prox { prep, parent } = places[0];
        let others = if places.len() > 1 {
            format!(", and {} more", places.len() - 1)
        } else {
            String::new()
        };
        let place = text(&format!(
            "{} {}{others}",
            prep.text(),
            world[parent].def.name.definite()
        ));
        let cells = row.iter().map(|hearing| {
            let (fill, words) = match *hearing {
                None => ("#d5d5d5", "nothing".to_owned()),
                Some((carry, 100)) => (FILLS[carry as usize], carry.verb().to_owned()),
                Some((carry, share)) => (
                    FILLS[carry as usize],
                    format!("{}<br/>{share}%", carry.verb()),
                ),
            };
            cell(&format!("bgcolor=\"{fill}\""), &words)
        });
        let number = cell("align=\"right\"", &numeral(at + 1));
        let place = cell("align=\"left\"", &place);
        _ = writeln!(
            table,
            "    <tr>{number}{place}{}</tr>",
            cells.collect::<String>()
        );
    }
    if *left_out > 0 {
        table += &across(&small(&format!(
            "The first {MOST_PLACES} places were tried, and {left_out} more were not."
        )));
    }
    table + "  </table>"
}
