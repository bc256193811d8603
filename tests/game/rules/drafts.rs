//! The sign of who would get a line that is still being typed.

use earshot::transcript::Table;
use serde_json::json;

use super::support::{FURNISHED, LAMPLIT, answer, does, hall, latest_data};

fn sign(table: &mut Table, draft: &str) -> String {
    table.read();
    table.send_data(
        "Ann",
        "Earshot.Draft",
        &json!({ "text": draft }).to_string(),
    );
    let sent = latest_data(table, "Ann", "Earshot.Audience").expect("every draft is answered");
    sent["text"].as_str().unwrap().to_owned()
}

/// Ann is at the table, Bob at the desk, and Cai across the room.
fn apart() -> Table {
    let mut table = hall(FURNISHED);
    for (name, command) in [
        ("Ann", "sit at table"),
        ("Bob", "sit at desk"),
        ("Cai", "approach wall"),
    ] {
        does(&mut table, name, &[command]);
    }
    table
}

#[test]
fn it_says_who_would_get_each_kind_of_line() {
    let mut table = apart();
    does(&mut table, "Ann", &["alias psst whisper to bob"]);
    for (draft, expected) in [
        (
            "say Good evening.",
            "Bob would get this; by listening, Cai could catch it.",
        ),
        (
            "whisper Good evening.",
            "Nobody in sight would get this; by listening, Bob could catch some.",
        ),
        ("psst Good evening.", "Bob would get only some of this."),
        (
            "shout Fire!",
            "Bob and Cai would get this; it may carry further.",
        ),
        (":stretches.", "Bob and Cai would get this."),
        (
            ":stretches. \"Late.\"",
            "Bob would get this, and Cai some of it; by listening, Cai could catch the rest.",
        ),
        (
            "kiss bob",
            "You would move first, so it is too soon to tell who would get this.",
        ),
        (
            "whisper to zed Hello.",
            "As it stands, this would reach nobody.",
        ),
        ("say", ""),
        ("look", ""),
        ("page bob Hello.", ""),
        ("xyzzy plugh", ""),
        ("", ""),
    ] {
        assert_eq!(sign(&mut table, draft), expected, "{draft}");
    }
}

#[test]
fn those_who_would_get_it_all_are_those_who_then_do() {
    let lines = [
        "say plum plum",
        "\"plum plum",
        "quietly say plum plum",
        "say loudly plum plum",
        "whisper bob=plum plum",
        "say to cai plum plum",
        "cai, plum plum",
        ":has a plum plum.",
        "quietly emote has a plum plum.",
        "pose has a plum plum.",
        "pose eating a plum plum",
        "nod \"plum plum\"",
        ":whispers, \"plum plum\"",
        "@emit plum plum",
    ];
    for setting in ["look", "scene on"] {
        for line in lines {
            let mut table = apart();
            does(&mut table, "Ann", &[setting]);
            let said = sign(&mut table, line);
            let whole = said
                .split_once(" would get this")
                .map_or("", |(names, _)| names);
            table.type_line("Ann", line);
            let read = table.read();
            for name in ["Bob", "Cai"] {
                let got = read.iter().any(|(reader, text)| {
                    reader == name
                        && text.contains("lum plum")
                        && text.contains("nods") == line.starts_with("nod")
                });
                assert_eq!(
                    whole.contains(name),
                    got,
                    "{setting}, {line}: {said} {read:?}"
                );
            }
        }
    }
}

#[test]
fn it_tells_nothing_of_blocks_attention_or_being_spoken_to() {
    let drafts = [
        "say Hello.",
        "whisper to bob Hello.",
        ":nods to @cai.",
        "nod to bob",
    ];
    let mut table = apart();
    let before = drafts.map(|draft| sign(&mut table, draft));
    does(&mut table, "Cai", &["whisper to ann Psst."]);
    does(&mut table, "Bob", &["listen to ann", "block ann"]);
    assert_eq!(drafts.map(|draft| sign(&mut table, draft)), before);
}

#[test]
fn in_the_dark_it_is_the_same_whoever_is_there() {
    let mut table = hall(LAMPLIT);
    let drafts = ["say Hello.", "say to bob Hello.", ":waves to @bob."];
    let with_company = drafts.map(|draft| sign(&mut table, draft));
    assert_eq!(
        with_company[0],
        "Nobody in sight would get this; you cannot see who else is here."
    );
    for name in ["Bob", "Cai"] {
        does(&mut table, name, &["north"]);
    }
    assert_eq!(drafts.map(|draft| sign(&mut table, draft)), with_company);
}

#[test]
fn it_changes_nothing_and_nobody_else_is_sent_anything() {
    let play = |drafts: &[&str]| {
        let mut table = apart();
        table.read();
        let writes = table.writes;
        for draft in drafts {
            table.send_data(
                "Ann",
                "Earshot.Draft",
                &json!({ "text": draft }).to_string(),
            );
        }
        assert_eq!(table.writes, writes);
        assert!(table.read().iter().all(|(reader, _)| reader == "Ann"));
        ["again", "nod to them", "roll 10d100"].map(|line| answer(&mut table, "Ann", line))
    };
    assert_eq!(
        play(&[
            "say to bob Hello.",
            ":grins at @cai.",
            "smile",
            "roll 2d6",
            "quit",
            "north"
        ]),
        play(&[])
    );
}

#[test]
fn what_is_no_draft_is_dropped() {
    let mut table = apart();
    table.read();
    let too_long = json!({ "text": "say a".repeat(20_000) }).to_string();
    for body in ["", "{", "[]", r#"{"text": 3}"#, &too_long] {
        table.send_data("Ann", "Earshot.Draft", body);
    }
    table.send_data("Ann", "Earshot.Other", r#"{"text": "say a"}"#);
    assert_eq!(table.read(), []);
}
