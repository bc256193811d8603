//! The rooms and exits of an area, or of the world.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::compass;
use super::dot::{self, INDOORS, INK, small, text, wrapped};
use crate::grammar::Direction;
use crate::perception::Climate;
use crate::world::definition::{ExitDef, Kind, Lid};
use crate::world::{Id, World};

/// Graphviz takes minutes over more, and nobody could read the picture.
const MOST_ROOMS: usize = 2000;
const MOST_EXITS: usize = 8000;
/// Past this many rooms, exits are drawn straight, since leading them around the rooms is slow.
const MOST_ROOMS_WITH_CURVES: usize = 200;

/// The size of a square of the grid, in inches.
const SQUARE: [f32; 2] = [3.2, 1.5];

const OUTDOORS: &str = "#e1f0d8";
const DARK: &str = "#c9cad3";

pub fn draw(world: &World, subject: Id) -> Result<String, String> {
    let is_own = |id: Id| world.nodes_around(id).any(|node| node == subject);
    let nodes = world
        .definition
        .blocks
        .keys()
        .filter_map(|key| world.find(key));
    let own: Vec<Id> = nodes
        .filter(|&id| matches!(world[id].kind(), Kind::Room | Kind::Field) && is_own(id))
        .collect();

    // An exit that has both its ends here is drawn once. A cell stands for its field.
    let site = |id: Id| {
        world
            .cell_of(world[id].node())
            .map_or(world[id].node(), |(field, _)| field)
    };
    let rooms = own.iter().filter(|&&id| world[id].kind() == Kind::Room);
    let ends = rooms
        .flat_map(|&room| &world.room(room).exits)
        .filter(|&&end| world[end].kind() == Kind::Detail);
    let exits: Vec<[Id; 2]> = ends
        .filter_map(|&end| Some([end, world.far_end(end)?]))
        .filter(|&[end, far]| end < far || !is_own(far))
        .map(|[end, far]| {
            if world.is_arrival_only(end) {
                [far, end]
            } else {
                [end, far]
            }
        })
        .collect();

    if own.len() > MOST_ROOMS || exits.len() > MOST_EXITS {
        let advice = if world[subject].kind() == Kind::World {
            "Name an area"
        } else {
            "Split it into several areas"
        };
        return Err(format!(
            "a map holds {MOST_ROOMS} rooms and {MOST_EXITS} exits, and this has more. {advice}"
        ));
    }

    let mut sites = Vec::new();
    let mut numbers = FxHashMap::default();
    for id in own.iter().chain(exits.iter().flatten()).map(|&id| site(id)) {
        numbers.entry(id).or_insert_with(|| {
            sites.push(id);
            sites.len() - 1
        });
    }
    let step =
        |end: Id| Direction::parse(&exit(world, end).direction).map(|direction| direction.step);
    let ways = exits.iter().map(|&[end, far]| {
        let step = step(end)
            .or(step(far).map(|back| back.map(|part| -part)))
            .unwrap_or_default();
        (numbers[&site(end)], numbers[&site(far)], step)
    });
    let squares = compass::arrange(sites.len(), &ways.collect::<Vec<_>>());

    let splines = sites.len() <= MOST_ROOMS_WITH_CURVES;
    let caption = caption(world, subject);
    let mut graph = dot::opening(&format!(
        "layout=neato, splines={splines}, esep=\"+8\", labelloc=t, label=<{caption}>"
    ));
    for (number, (&id, [east, north])) in sites.iter().zip(squares).enumerate() {
        let x = east as f32 * SQUARE[0];
        let y = north as f32 * SQUARE[1];
        _ = writeln!(
            graph,
            "  n{number} [pos=\"{x:.1},{y:.1}!\", {}]",
            look_of_site(world, id, is_own(id))
        );
    }
    for [end, far] in exits {
        _ = writeln!(
            graph,
            "  n{} -- n{} [{}]",
            numbers[&site(end)],
            numbers[&site(far)],
            look_of_exit(world, end, far)
        );
    }
    Ok(graph + "}\n")
}

fn exit(world: &World, end: Id) -> &ExitDef {
    world[end]
        .def
        .exit
        .as_ref()
        .expect("a room lists only exits among its exits")
}

fn caption(world: &World, subject: Id) -> String {
    let name = if world[subject].kind() == Kind::World {
        "The world"
    } else {
        world[subject].def.name.text()
    };
    let key = "Rooms are cream indoors, green outdoors and grey if dark. The start has a double border.<br/>\
               A heavy line is a door, red if it starts closed. A dotted one lets nobody through.<br/>\
               An arrow leads one way. A dashed room is in another area.";
    format!(
        "<font point-size=\"20\">{}</font><br/> <br/>{}<br/> ",
        text(name),
        small(key)
    )
}

fn look_of_site(world: &World, id: Id, is_own: bool) -> String {
    let entity = &world[id];
    let node = world.node_def(id);
    let mut label = format!(
        "{}<br/>{}",
        wrapped(entity.def.name.text()),
        small(&text(&entity.key))
    );
    if let Some([east, north, _]) = node.field.as_ref().map(|field| field.cells) {
        _ = write!(label, "<br/>{}", small(&format!("{east} by {north} cells")));
    }
    let fill = match node.outdoors {
        _ if entity.kind() == Kind::Room && Climate::of_room(world, id).dark => DARK,
        true => OUTDOORS,
        false => INDOORS,
    };
    let style = if is_own {
        "rounded,filled"
    } else {
        "rounded,dashed"
    };
    let borders = if id == world.start_room() { 2 } else { 1 };
    format!(
        "label=<{label}>, style=\"{style}\", fillcolor=\"{fill}\", peripheries={borders}, margin=\"0.15,0.08\""
    )
}

fn look_of_exit(world: &World, end: Id, far: Id) -> String {
    let line = match exit(world, end) {
        ExitDef {
            passable: false, ..
        } => "style=dotted, penwidth=1.5".to_owned(),
        ExitDef {
            door: Some(Lid::Closed | Lid::Locked),
            ..
        } => "penwidth=3, color=\"#c0503c\"".to_owned(),
        ExitDef {
            door: Some(Lid::Open),
            ..
        } => format!("penwidth=3, color=\"{INK}\""),
        _ => "penwidth=1".to_owned(),
    };
    let direction = |end: Id| {
        let word = exit(world, end).direction.as_str();
        let word = Direction::parse(word)
            .filter(|way| way.is_level())
            .map_or(word, |way| way.short);
        plate(&format!("<b>{}</b>", text(word)))
    };
    let cells = [end, far]
        .into_iter()
        .filter_map(|end| world.cell_of(world[end].node()));
    let cells: String = cells
        .map(|(_, [east, north, up])| format!("<br/>cell {east},{north},{up}"))
        .collect();
    let name = plate(&format!(
        "<i>{}</i>{cells}{}",
        wrapped(world[end].def.name.text()),
        guards(world, [end, far])
    ));
    let head = if world.is_arrival_only(far) {
        "dir=forward".to_owned()
    } else {
        format!("headlabel=<{}>", direction(far))
    };
    let directions = format!("taillabel=<{}>, {head}", direction(end));
    format!("{line}, label=<{name}>, {directions}, labelangle=0, labeldistance=1.8")
}

/// A further line of an exit's label, if anything keeps people from it at either end.
fn guards(world: &World, ends: [Id; 2]) -> String {
    let either = |has: &dyn Fn(Id) -> bool| ends.into_iter().any(has);
    let guards = [
        (either(&|end| world[end].is_locked()), "locked"),
        (either(&|end| world.has_keyhole(end)), "key"),
        (either(&|end| world.has_bolt(end)), "bolt"),
        (either(&|end| world.is_secret(end)), "hidden"),
        (
            either(&|end| exit(world, end).admission.is_some()),
            "conditional",
        ),
    ];
    let words: Vec<&str> = guards
        .iter()
        .filter(|(has, _)| *has)
        .map(|(_, word)| *word)
        .collect();
    if words.is_empty() {
        return String::new();
    }
    format!("<br/>({})", words.join(", "))
}

/// A label that hides the line beneath it.
fn plate(label: &str) -> String {
    format!(
        "<table border=\"0\" cellspacing=\"0\" cellpadding=\"1\" bgcolor=\"white\"><tr><td>{label}</td></tr></table>"
    )
}
