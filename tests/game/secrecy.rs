//! Nobody is told what they did not perceive.

use earshot::transcript::Table;
use fastrand::Rng;

use crate::{HOUSE, commands, reads, seated};

/// These speak under a player's true name by design, or would end the secret.
const FRANK: [&str; 9] = [
    "introduce",
    "page",
    "reply",
    "chat",
    "remove",
    "wear",
    "undress",
    "quit",
    "get",
];

/// Runs every form of command as `Quilla`, several times over, and returns all that the others are sent.
fn witnessed(table: &mut Table, skipped: &[&str], keep: impl Fn(&mut Table)) -> String {
    let mut rng = Rng::with_seed(3);
    ["Ann", "Bob"]
        .into_iter()
        .for_each(|name| table.want_data(name));
    table.read();
    let mut sent = String::new();
    let forms = commands::forms().filter(|form| !skipped.iter().any(|verb| form.starts_with(verb)));
    for form in forms.flat_map(|form| [form; 4]) {
        keep(table);
        let world = table.game.world();
        let line = commands::fill(form, world, world.player("Quilla").unwrap(), &mut rng);
        // To get what one wears is to take it off.
        if line.starts_with("get ") && line.contains("mask") {
            continue;
        }
        table.type_line("Quilla", &line);
        table.wait(8000);
        for command in [
            "look",
            "look people",
            "look figure",
            "where figure",
            "earshot",
            ["accept", "deny", "return", "counter"][rng.usize(..4)],
        ] {
            table.type_line("Ann", command);
        }
        table.wait(31_000);
        sent.extend(
            table
                .read()
                .into_iter()
                .filter(|(name, _)| name != "Quilla")
                .map(|(_, text)| text + "\n"),
        );
    }
    sent
}

fn line_with<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    text.lines()
        .find(|line| words.iter().any(|word| line.to_lowercase().contains(word)))
}

#[test]
fn no_verb_gives_away_who_is_behind_a_mask() {
    let mut table = seated(&HOUSE, &["Quilla", "Ann", "Bob"]);
    reads(
        &mut table,
        "Quilla",
        "Quilla",
        &["east", "wear mask", "get ring", "west"],
    );
    let come_back = |table: &mut Table| {
        ["south", "west", "up", "out", "in"]
            .into_iter()
            .for_each(|way| table.type_line("Quilla", way))
    };
    let sent = witnessed(&mut table, &FRANK[..8], come_back);
    assert!(sent.matches("figure in a fox mask").count() > 1000);
    assert_eq!(line_with(&sent, &["quilla"]), None);
}

#[test]
fn no_verb_gives_away_a_strangers_name() {
    let world = crate::edited_house(&[("start: \"hall\"", "strangers: true, start: \"hall\"")]);
    let mut table = seated(&world, &["Quilla", "Ann", "Bob"]);
    let come_back = |table: &mut Table| {
        for line in [
            "south",
            "west",
            "up",
            "out",
            "in",
            "appearance a tall youth",
        ] {
            table.type_line("Quilla", line);
        }
    };
    let sent = witnessed(
        &mut table,
        &["introduce", "page", "reply", "chat", "quit"],
        come_back,
    );
    assert!(sent.matches("tall youth").count() > 500);
    // The forms type names in lower case, and an emote shows what was typed.
    assert_eq!(sent.lines().find(|line| line.contains("Quilla")), None);
}

#[test]
fn nothing_is_seen_in_the_dark() {
    let mut table = seated(&HOUSE, &["Quilla", "Ann", "Bob"]);
    for name in ["Quilla", "Ann", "Bob"] {
        reads(&mut table, name, name, &["open trapdoor", "down"]);
    }
    let sent = witnessed(
        &mut table,
        &[&FRANK[..], &["leave", "D", "go", "enter", "home"]].concat(),
        |_| {},
    );
    // A scream is made out wherever in the room Quilla has wandered to.
    assert!(sent.contains("A voice screams"));
    assert_eq!(
        line_with(&sent, &["quilla", "skull", "blade", "mould", "cellar"]),
        None
    );
}

#[test]
fn those_who_hear_less_hear_a_subset_and_lost_words_reach_no_channel() {
    let words: Vec<String> = (0..40).map(|n| format!("w{n}x")).collect();
    let world = crate::edited_house(&[(
        "name: \"low stage\", sound_in: 0.5",
        "name: \"low stage\", sound_in: 0.707",
    )]);
    let mut table = seated(&world, &["Ann", "Bob", "Cai"]);
    for (name, command) in [
        ("Ann", "sit at table"),
        ("Bob", "approach wall"),
        ("Cai", "stand on stage"),
    ] {
        table.type_line(name, command);
        table.want_data(name);
    }
    table.read();
    table.type_line("Ann", &format!("loudly say {}", words.join(" ")));
    table.wait(1000);
    ["Bob", "Cai"]
        .into_iter()
        .for_each(|name| table.type_line(name, "recall"));
    let read = table.read();
    let [bob, cai] = [1, 2].map(|at| {
        words
            .iter()
            .filter(|word| read[at].1.contains(*word))
            .collect::<Vec<_>>()
    });
    // 70 dB, less 60 across the room, is half of the 20 dB that is whole. The stage takes off 5 more.
    assert_eq!((bob.len(), cai.len()), (20, 10));
    assert!(cai.iter().all(|word| bob.contains(word)));
    assert!(read[2].1.contains("...") && !read[2].1.contains("... ..."));
}
