//! A script calls any of the game's functions with any arguments. The game must never panic, show a control
//! character, or save what it cannot read back.

#![no_main]

use std::sync::{Arc, LazyLock};

use earshot::content::{SourceFile, compile, type_definitions};
use earshot::game::Role;
use earshot::transcript::Table;
use libfuzzer_sys::arbitrary::{Result, Unstructured};

const HALL: &str = r#"(start: "hall", currency: (coins: [(name: "crown", worth: 1)]),
rooms: [(id: "pit", name: "pit"), (id: "hall", name: "hall",
    creatures: [(id: "cat", name: "cat")],
    things: [(id: "mug", like: "mug"), (id: "chest", like: "chest"), (id: "lamp", like: "lantern"), (
        id: "gong", name: "gong", fixed: true,
        reactions: [(on: Verb("bong"), then: [Run("gong.run")]), (on: Signal("again"), then: [Run("gong.run")])],
    )],
)],
exits: [(id: "door", name: "door", door: Closed, from: (room: "hall", direction: "down"), to: (room: "pit", direction: "up"))])"#;

const ENTITIES: [&str; 5] = ["this", "actor", "this:room()", "this:parent()", "last"];
const IDS: [&str; 7] = ["mug", "chest", "lamp", "cat", "door", "pit", "again"];
const ODDITIES: [&str; 8] = ["nil", "true", "0/0", "1/0", "-1", "0.5", "2^63", "print"];
const TEMPLATES: [&str; 3] = ["{this} [ring].", "{actor's} {other}", "{this:kept}"];
const FIELDS: [&str; 8] = [
    "text", "sons", "scope", "other", "signal", "to", "sense", "seconds",
];

/// The methods of an entity, and the words that their types allow.
static INTERFACE: LazyLock<(Vec<String>, Vec<String>)> = LazyLock::new(|| {
    let types = type_definitions();
    let declared = types.split("function ").skip(1);
    let methods = declared.filter_map(|rest| Some(rest.split_once("(self")?.0));
    let methods = methods.filter(|name| !name.contains(' '));
    let words = types.split('"').skip(1).step_by(2);
    (
        methods.map(String::from).collect(),
        words.map(String::from).collect(),
    )
});

fn entity(choices: &mut Unstructured) -> Result<String> {
    if choices.arbitrary()? {
        Ok(format!("earshot.find({:?})", choices.choose(&IDS)?))
    } else {
        Ok(choices.choose(&ENTITIES)?.to_string())
    }
}

fn value(choices: &mut Unstructured, depth: u8) -> Result<String> {
    Ok(match choices.int_in_range(0..=8)? {
        0 => entity(choices)?,
        1 => format!("{:?}", choices.choose(&IDS)?),
        2 => format!("{:?}", choices.choose(&INTERFACE.1)?),
        3 => format!("{:?}", choices.choose(&TEMPLATES)?),
        4 => choices.arbitrary::<u8>()?.to_string(),
        5 => {
            let bytes: &[u8] = choices.arbitrary()?;
            let escaped: String = bytes.iter().map(|byte| format!("\\{byte:03}")).collect();
            format!("\"{escaped}\"")
        }
        6 if depth > 0 => format!("{{{}}}", values(choices, depth - 1)?.join(", ")),
        7 if depth > 0 => {
            let mut fields = String::new();
            for each in values(choices, depth - 1)? {
                fields += &format!("{} = {each}, ", choices.choose(&FIELDS)?);
            }
            format!("{{{fields}}}")
        }
        _ => choices.choose(&ODDITIES)?.to_string(),
    })
}

fn values(choices: &mut Unstructured, depth: u8) -> Result<Vec<String>> {
    let count = choices.int_in_range(0..=4)?;
    (0..count).map(|_| value(choices, depth)).collect()
}

/// Each call is protected, so that the sound ones take effect.
fn script(choices: &mut Unstructured) -> Result<String> {
    let mut calls = String::new();
    while !choices.is_empty() {
        let (subject, method) = (entity(choices)?, choices.choose(&INTERFACE.0)?);
        let arguments = values(choices, 3)?.join(", ");
        calls += &format!("pcall(function() last = {subject}:{method}({arguments}) or last end)\n");
    }
    Ok(format!(
        "return {{ run = function(this, actor)\nlocal last = this\n{calls}end }}"
    ))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let script = script(&mut Unstructured::new(bytes)).expect("no choice is among nothing");
    let files = [("hall.ron", HALL), ("gong.luau", &script)].map(|(path, text)| SourceFile {
        path: path.into(),
        bytes: text.into(),
    });
    let mut report = compile(&files);
    let world = report.definition.take();
    let mut table = Table::new(Arc::new(world.unwrap_or_else(|| panic!("{report}"))), 0);
    for name in ["Ann", "Bob"] {
        table.connect(name, Role::Player, Default::default());
    }
    for line in ["bong gong", "yes", "bong gong", "look"] {
        table.type_line("Ann", line);
        table.wait(10_000);
    }
    table.restart();
    table.type_line("Bob", "look");
    for (_, text) in table.read() {
        let is_unfit = |each: char| each.is_control() && each != '\n' && each != '\t';
        assert!(!text.contains(is_unfit), "{text:?}\n{script}");
    }
});
