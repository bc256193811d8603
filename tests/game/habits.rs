//! What comes of commands that players of other games type from habit.

use std::sync::Arc;

use earshot::game::{Role, verb_names};
use earshot::transcript::Table;
use earshot::world::definition::Definition;
use serde::Deserialize;

use crate::{compile, reads, seated};

#[derive(Deserialize)]
enum Remedy {
    Do(String),
    Point(String),
}

type Entries = Vec<(Vec<String>, Remedy)>;

#[derive(Deserialize)]
struct Habits {
    prefixed: Entries,
    misread: Entries,
    unknown: Entries,
    refused: Entries,
    unaimed: Entries,
    kindred: Entries,
    unfound: Entries,
}

/// Verbs that only a builder gives a meaning, and that have a pointer for where none has.
const BUILDERS_VERBS: [&str; 2] = ["drink", "eat"];

fn habits() -> Habits {
    ron::from_str(include_str!("../../src/commands/habits/habits.ron")).unwrap()
}

/// Those that are the whole answer to a line.
fn entries() -> Entries {
    let habits = habits();
    [
        habits.prefixed,
        habits.misread,
        habits.unknown,
        habits.refused,
        habits.unaimed,
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// Ann and Bob in a hall with these fields, from which a way leads in a direction.
fn hall(fields: &str, direction: &str) -> Table {
    seated(&world(fields, direction), &["Ann", "Bob"])
}

fn world(fields: &str, direction: &str) -> Arc<Definition> {
    compile(&format!(
        r#"(name: "Habits", start: "hall",
            rooms: [(id: "hall", name: "hall", description: "Boards.", {fields}), (id: "yard", name: "yard", description: "Cobbles.")],
            exits: [(name: "gate", from: (room: "hall", direction: "{direction}"), to: (room: "yard", direction: "south"))])"#
    ))
}

fn answer(table: &mut Table, command: &str) -> String {
    reads(table, "Ann", "Ann", &[command])
}

#[test]
fn no_habit_names_a_command_or_a_page_of_help_that_is_not_there() {
    let verbs: Vec<&str> = verb_names(Role::Player).concat();
    let mut table = hall("", "north");
    let additions = habits().kindred.into_iter().chain(habits().unfound);
    for (_, remedy) in entries().into_iter().chain(additions) {
        let commands: Vec<&str> = match &remedy {
            Remedy::Do(line) => vec![line],
            Remedy::Point(pointer) => {
                assert!(
                    pointer.len() <= 140 && pointer.matches('\'').count() % 2 == 0,
                    "{pointer}"
                );
                pointer.split('\'').skip(1).step_by(2).collect()
            }
        };
        for command in commands {
            let verb = command
                .trim_start_matches("quietly ")
                .split(' ')
                .next()
                .unwrap();
            let is_built = matches!(remedy, Remedy::Do(_)) && BUILDERS_VERBS.contains(&verb);
            assert!(
                verbs.contains(&verb)
                    || crate::HOUSE.library.socials.contains_key(verb)
                    || is_built,
                "{command}"
            );
            if verb == "help" || (verb == "set" && command != "set width") {
                let text = answer(
                    &mut table,
                    &command.replace("timezone $1", "timezone tokyo"),
                );
                assert!(!text.starts_with("There is no"), "{command}: {text}");
            }
        }
    }
}

/// A pointer that a real command has since replaced is out of date, and must be taken out.
#[test]
fn every_pattern_is_reached_and_a_pointer_is_all_that_happens() {
    let world = world(
        r#"things: [(id: "crate", name: "crate"), (id: "mask", name: "fox mask", wear: [(layer: Accessory, on: [Face])])]"#,
        "north",
    );
    let mut faults = Vec::new();
    for (patterns, remedy) in entries() {
        for pattern in patterns {
            let mut table = seated(&world, &["Ann", "Bob"]);
            let is_for_a_thing = ["push", "shove", "hang"]
                .iter()
                .any(|verb| pattern.starts_with(verb));
            if pattern.contains('!') {
                table.type_line("Bob", "wear mask");
                table.read();
            }
            let typed = pattern
                .replace('!', "fox")
                .replace('?', "bob")
                .replace('~', "5")
                .replace('%', "bob")
                .replace('^', "gate")
                .replace('*', if is_for_a_thing { "crate" } else { "plum jam" });
            table.type_line("Ann", &typed);
            let read = table.read();
            let is_right = match &remedy {
                // "Look north" finds the gate.
                Remedy::Point(_) if typed.starts_with("look n") => true,
                Remedy::Point(pointer) => read.len() == 1 && read[0].1.trim() == pointer,
                Remedy::Do(_) => !read.is_empty() && !read[0].1.contains("is not a command"),
            };
            if !is_right {
                faults.push(format!("{typed}: {read:?}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn no_habit_for_an_unknown_word_is_hidden_by_a_command() {
    let habits: Habits =
        ron::from_str(include_str!("../../src/commands/habits/habits.ron")).unwrap();
    let verbs: Vec<&str> = verb_names(Role::Player).concat();
    let patterns = habits.unknown.iter().flat_map(|(patterns, _)| patterns);
    let hidden: Vec<&str> = patterns
        .filter_map(|pattern| pattern.split(' ').next())
        .filter(|word| verbs.contains(word) || crate::HOUSE.library.socials.contains_key(*word))
        .collect();
    assert_eq!(hidden, [""; 0]);
}

#[test]
fn a_builders_verb_an_exit_and_an_alias_each_come_before_a_habit() {
    let mut table = hall(
        r#"things: [(id: "gong", name: "gong", reactions: [
            (on: Verb("score"), then: [Show(text: "{actor} [scratch] {this}.")]),
            (on: Verb("push"), then: [Show(text: "{actor} [set] {this} swinging.")]),
        ])]"#,
        "shop",
    );
    assert_eq!(
        answer(&mut table, "score gong").trim(),
        "You scratch the gong."
    );
    assert_eq!(
        answer(&mut table, "push gong").trim(),
        "You set the gong swinging."
    );
    answer(&mut table, "alias time where me");
    assert!(answer(&mut table, "time").starts_with("You are standing"));
    assert!(answer(&mut table, "shop").contains("Cobbles"));
}

#[test]
fn an_alias_is_expanded_once_and_only_so_far() {
    let mut table = hall("", "north");
    answer(&mut table, "alias loop loop $*");
    assert!(answer(&mut table, "loop").starts_with("\"loop\" is not a command"));
    answer(&mut table, "alias twice say $1 $1 for $$2");
    assert_eq!(
        answer(&mut table, "twice $* now").trim(),
        "You say, \"$* $* for $2 now\""
    );
    answer(&mut table, &format!("alias big say {}", "$*".repeat(190)));
    assert_eq!(
        answer(&mut table, &format!("big {}", "x".repeat(4000))).trim(),
        "That alias would make too long a line."
    );
}

#[test]
fn nothing_done_in_character_changes_what_is_told_under_a_true_name() {
    let mut table = hall(
        r#"things: [(id: "mask", name: "fox mask", wear: [(layer: Accessory, on: [Face])])]"#,
        "north",
    );
    table.type_line("Bob", "afk kettle");
    let told =
        |table: &mut Table| ["who", "finger bob", "page bob hello"].map(|line| answer(table, line));
    let before = told(&mut table);
    assert!(
        before.iter().all(|text| text.contains("kettle")),
        "{before:?}"
    );
    for line in [
        "wear mask",
        "say hello",
        "emote waves",
        "north",
        "back",
        "go back",
    ] {
        table.type_line("Bob", line);
        table.wait(70_000);
        assert_eq!(told(&mut table), before, "{line}");
    }
    table.type_line("Ann", "block figure");
    assert_eq!(told(&mut table), before);
}

#[test]
fn a_hidden_player_who_is_away_seems_not_to_be_on() {
    let mut table = hall("", "north");
    table.type_line("Bob", "afk kettle");
    table.type_line("Bob", "set hidden on");
    let told =
        |table: &mut Table| ["who", "finger bob", "page bob hello"].map(|line| answer(table, line));
    let hidden = told(&mut table);
    table.type_line("Bob", "quit");
    assert_eq!(told(&mut table), hidden);
}

const FURNISHED: &str = r#"things: [
    (id: "stool", name: "high stool", seats: 1, fixed: true),
    (id: "box", name: "box", container: (mouth: 30, capacity: 10, lid: Closed)),
    (id: "chest", name: "chest", fixed: true, container: (mouth: 30, capacity: 10, lid: Closed)),
    (id: "spoon", name: "silver spoon"),
]"#;

#[test]
fn an_order_to_a_channel_or_a_pose_is_not_shown_to_anyone() {
    let mut table = hall("", "north");
    table.type_line("Bob", "channel join public");
    for line in [
        "chat on",
        "chat who",
        "public last 10",
        "channel who public",
        "newbie off",
        "channel mute public",
        "ooc off",
        "pose clear",
    ] {
        assert_eq!(reads(&mut table, "Bob", "Ann", &[line]), "", "{line}");
    }
    assert_eq!(answer(&mut table, "channel").trim(), "Channels: public.");
    let remark = reads(&mut table, "Bob", "Ann", &["chat last night was fun"]);
    assert!(remark.contains("last night was fun"), "{remark}");
}

#[test]
fn a_line_that_is_not_understood_is_told_what_kind_of_slip_it_is() {
    let mut table = hall(FURNISHED, "north");
    for (line, expected) in [
        ("whi bob secret", "typed in full, as in 'whisper'."),
        ("w bob secret", "To go west, type it alone."),
        ("pm/last", "no switches"),
        ("n;s;e", "one command to a line"),
        ("3n", "one command to a line"),
        ("get box then open it", "one command to a line"),
        ("page, bob secret", "Did you mean 'page'?"),
        ("Well, I think so", "put 'say' before it"),
        ("anyone about", "put 'say' before it"),
        (":)", "is an emote"),
        ("bob: hi", "put 'say' before it"),
        ("car", "Try 'help'."),
        ("Ann smiles.", "a colon in place of your name"),
        ("hemote taps a foot", "There is one 'emote'"),
        ("promote", "Try 'help'."),
        ("+staffhelp", "There is one 'help'"),
        ("autodoor", "'set' lists"),
        ("unconsent bob", "See 'help consent'."),
        ("@aconnect me=look", "no attributes or softcode"),
        ("where cai", "called \"cai\". If that is a player"),
        ("go to market", "called \"market\". 'exits' shows"),
        ("help whisper bob", "Try 'help whisper'."),
        ("help wardrobe", "'help enter'"),
        ("help how do i talk", "Try 'help talk'."),
        ("+watch/add bob", "not told when others log in"),
        ("say/noeval hello", "no switches"),
        ("thank bob for the ale", "use 'emote'"),
        ("help feelings", "See 'help socials'."),
        ("spoon", "Put a verb before it"),
        ("look spo", "Did you mean \"spoon\"?"),
        ("look silver-spoon", "Did you mean \"silver spoon\"?"),
        ("look bobs", "You see nothing here called \"bobs\".\n"),
    ] {
        table.type_line("Ann", line);
        let read = table.read();
        let text = format!("{}\n", read[0].1.trim());
        assert!(
            read.len() == 1 && text.contains(expected),
            "{line}: {read:?}"
        );
    }
}

#[test]
fn a_name_that_is_nearly_right_tells_nothing_of_what_is_shut_away() {
    let mut table = hall(FURNISHED, "north");
    for line in [
        "open chest",
        "get spoon",
        "put spoon in chest",
        "close chest",
    ] {
        table.type_line("Bob", line);
    }
    assert_eq!(
        answer(&mut table, "look spo").trim(),
        "You see nothing here called \"spo\"."
    );
}

#[test]
fn lists_exceptions_and_idioms_do_what_they_say() {
    let mut table = hall(FURNISHED, "north");
    for (line, expected) in [
        ("murmur bob psst", "You whisper to Bob, \"psst\""),
        ("wave to everyone", "You wave."),
        ("nod gravely to bob and stool", "You nod gravely to Bob."),
        ("look at bob's face", "Bob is standing"),
        ("open box and cupboard", "\"cupboard\""),
        ("open chest, box", "You open the chest."),
        ("open box", "already open"),
        ("get box and spoon", "spoon"),
        ("drop all but box", "You put down the silver spoon."),
        ("sit on stool", "You sit"),
        ("get off stool", "You get up from the high stool"),
        ("describe me as \"Tall.\"", "is set"),
        ("description + Thin.", "There is no editor"),
        ("look me", ") Tall."),
    ] {
        let text = answer(&mut table, line);
        assert!(text.contains(expected), "{line}: {text}");
    }
}

#[test]
fn a_switch_or_a_verb_of_seeing_can_stand_before_a_commands_own_words() {
    for (habit, command) in [
        ("+consent/accept bob", "consent accept bob"),
        ("channel/create crew", "channel create crew"),
        ("check my inventory", "inventory"),
        ("list commands", "commands"),
        ("look at the time", "time"),
        ("show exits", "exits"),
        ("+who/all", "who"),
        ("+event/list", "events"),
    ] {
        let answer_to = |line| answer(&mut hall("", "north"), line);
        assert_eq!(answer_to(habit), answer_to(command));
    }
    let settle = r#"things: [(id: "seat", name: "seat", seats: 1)]"#;
    assert!(answer(&mut hall(settle, "north"), "take a seat").starts_with("You sit"));
    let timetable = r#"things: [(id: "time", name: "time table", description: "Tides.")]"#;
    assert!(answer(&mut hall(timetable, "north"), "look time").contains("Tides."));
}

#[test]
fn what_cannot_be_done_just_so_is_answered_with_its_true_reason() {
    let fields = r#"things: [(id: "stool", name: "stool", seats: 1), (id: "mug", name: "mug", reactions: [(on: Verb("drink"), then: [Tell("Ale.")])])]"#;
    let mut table = hall(fields, "north");
    table.type_line("Bob", "get mug");
    for (lines, expected) in [
        (&["drink mug"][..], "in Bob's keeping"),
        (&["get stool", "sit on stool"], "put the stool down first"),
        (&["approach near bob", "hug bob"], "when you reach Bob"),
        (
            &["mail ann=Note/Hello", "mail 1", "mail reply=Yes"],
            "is sent to",
        ),
    ] {
        let text = reads(&mut table, "Ann", "Ann", lines);
        assert!(text.contains(expected), "{lines:?}: {text}");
    }
}
