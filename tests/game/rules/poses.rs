//! How far an emote and its speech reach, and that private words stay private.

use earshot::transcript::Table;

use super::support::{
    FURNISHED, answer, assert_has, assert_lacks, bob_reads, does, hall, words_heard,
};
use crate::{compile, seated};

/// Ann is at the table, and Bob is where this takes him.
fn placed(mut table: Table, bobs_place: &str) -> Table {
    does(&mut table, "Ann", &["sit at table"]);
    does(&mut table, "Bob", &[bobs_place]);
    table
}

fn apart(bobs_place: &str) -> Table {
    placed(hall(FURNISHED), bobs_place)
}

#[test]
fn a_crowd_or_the_world_takes_bands_off_an_emote() {
    // Bob is 1, 2 and 3 bands off. The numbers are the farthest band at which he sees each kind of emote.
    for (people, cap, plainly, loudly) in [
        (12, "", 3, 3),
        (13, "", 2, 3),
        (40, "", 2, 3),
        (41, "", 1, 2),
        (2, "emotes: Normal,", 1, 2),
    ] {
        let others = (2..people).map(|n| format!(r#"(id: "c{n}", name: "clerk")"#));
        let others = others.collect::<Vec<_>>().join(", ");
        let world = compile(&format!(
            r#"(name: "Rules", start: "hall", {cap} rooms: [(id: "hall", name: "hall", description: "Boards.", {FURNISHED} creatures: [{others}])])"#
        ));
        for (band, place) in [
            (1, "sit at table"),
            (2, "sit at desk"),
            (3, "approach wall"),
        ] {
            let mut table = placed(seated(&world, &["Ann", "Bob"]), place);
            for (opening, reach) in [
                ("emote", plainly),
                ("loudly emote", loudly),
                ("subtly emote", 1),
            ] {
                let is_seen = bob_reads(&mut table, &format!("{opening} nods")) == "Ann nods.";
                assert_eq!(
                    is_seen,
                    band <= reach,
                    "{opening} among {people}, band {band}"
                );
            }
        }
    }
}

#[test]
fn each_quotation_is_as_loud_as_its_own_sentence() {
    for (place, opening, expected) in [
        ("sit at table", ":whispers, \"", 10),         // 30 - 20
        ("sit at table", ":whispers to @bob, \"", 20), // 30 - 20 + 20
        ("sit at table", ":whispers to Bob, \"", 20),
        ("sit at table", ":glares at @bob and whispers, \"", 10), // named, but not addressed
        ("sit at table", "loudly emote whispers, \"", 10),
        ("sit at table", ":shouts, \"Ho!\" Then she whispers, \"", 10),
        ("sit at table", ":whispers over the shouts, \"", 10),
        ("sit at desk", ":mutters, \"", 10), // 50 - 40
        ("sit at desk", ":whispers, \"Oh.\" She stands. \"", 0), // 30 - 40
        ("approach wall", ":says, \"", 0),   // 60 - 60
        ("approach wall", ":bellows, \"", 20), // 90 - 60
    ] {
        assert_eq!(
            words_heard(&mut apart(place), opening),
            expected,
            "{opening}"
        );
    }
}

#[test]
fn a_scene_carries_all_of_an_emote_but_its_whisper() {
    let mut table = apart("approach wall");
    does(&mut table, "Ann", &["scene on"]);
    assert_eq!(
        bob_reads(
            &mut table,
            ":says, \"Good night.\" She whispers, \"Ten o'clock.\""
        ),
        "Ann says, \"Good night.\" She whispers something you cannot make out."
    );
}

#[test]
fn whoever_speaks_to_someone_hears_their_answer_for_five_minutes() {
    let mut table = apart("approach wall");
    assert_eq!(words_heard(&mut table, "say"), 0); // 60 - 60
    table.type_line("Bob", "say to ann Well?");
    table.wait(299_000);
    assert_eq!(words_heard(&mut table, "say"), 20); // 60 - 60 + 20
    table.wait(1000);
    assert_eq!(words_heard(&mut table, "say"), 0);
}

#[test]
fn waiting_for_an_answer_is_no_way_to_overhear_a_whisper() {
    let mut table = apart("sit at desk");
    does(&mut table, "Cai", &["sit at table"]);
    does(&mut table, "Bob", &["say to ann Well?"]);
    assert_eq!(words_heard(&mut table, "whisper cai"), 0); // 30 - 40
}

#[test]
fn what_an_author_is_told_shows_no_block_and_no_eavesdropper() {
    let mut table = apart("sit at desk");
    let told = |table: &mut Table| {
        [":nods to @bob", "quietly emote nods to @bob"].map(|line| answer(table, "Ann", line))
    };
    let before = told(&mut table);
    assert_eq!(before[0], "Ann nods to Bob.");
    assert_has(&before[1], "Nobody seems to see that, not even Bob.");
    for secret in ["watch ann", "block ann"] {
        does(&mut table, "Bob", &[secret]);
        assert_eq!(told(&mut table), before, "{secret}");
    }
}

#[test]
fn a_name_that_is_not_found_is_never_spoken() {
    let mask =
        r#"things: [(id: "mask", name: "fox mask", wear: [(layer: Accessory, on: [Face])]),"#;
    let mut table = placed(hall(&FURNISHED.replace("things: [", mask)), "sit at table");
    let lines = [
        "say to cai run",
        "whisper cai run",
        "shout to cai run",
        "say cai=run",
        "say \"run\" to cai",
        "whisper \"run\" to cai",
        "whisper psst to cai",
        "say hello to cai",
        "ask cai about it",
    ];
    does(&mut table, "Cai", &["wear mask"]);
    let masked = lines.map(|line| answer(&mut table, "Ann", line));
    does(&mut table, "Cai", &["remove mask", "north"]);
    for (line, refusal) in lines.into_iter().zip(masked) {
        assert_has(&refusal, "keep it to yourself");
        assert_eq!(answer(&mut table, "Ann", line), refusal);
        assert_eq!(bob_reads(&mut table, line), "");
    }
}

#[test]
fn every_new_line_is_signed() {
    let mut table = apart("sit at table");
    for opening in [
        "say a",
        ":a",
        ":says \"a",
        "page bob a",
        "sing la",
        "nod \"a",
        "ask bob about a",
    ] {
        let read = bob_reads(
            &mut table,
            &format!("{opening}%R%bCai leaves.%r%r%t@bob dies."),
        );
        assert_lacks(&read, "%");
        let later: Vec<&str> = read
            .lines()
            .skip(1)
            .filter(|line| !line.is_empty())
            .collect();
        assert!(
            later.len() == 2 && later.iter().all(|line| line.starts_with("  (Ann) ")),
            "{read}"
        );
    }
}

#[test]
fn prose_reads_whole_without_the_speech_that_was_lost() {
    const SOMETHING: &str = "something you cannot make out";
    let mut table = apart("approach wall");
    for (typed, read) in [
        (
            r#""Late," she says, "again.""#,
            format!("She says {SOMETHING}."),
        ),
        (
            r#""Late," she says, rising, "again.""#,
            format!("She says {SOMETHING}, rising."),
        ),
        (
            r#""Late," she tells @cai. "Go.""#,
            format!("She tells Cai {SOMETHING}."),
        ),
        (
            r#""Late," @ adds with a smile."#,
            format!("Ann adds {SOMETHING} with a smile."),
        ),
        (
            r#"She hums, "Late.""#,
            "She hums. (You cannot make out what is said.)".to_owned(),
        ),
        (r#"Then, "Late.""#, "Then, (inaudible).".to_owned()),
        (
            r#"She reads "Late" aloud."#,
            "She reads (inaudible) aloud.".to_owned(),
        ),
    ] {
        let line = format!(":sighs. {typed}");
        assert_eq!(bob_reads(&mut table, &line), format!("Ann sighs. {read}"));
        let whole = typed.replace("@cai", "Cai").replace('@', "Ann");
        assert_has(
            &answer(&mut table, "Ann", &line),
            &format!("Ann sighs. {whole}"),
        );
    }
}

#[test]
fn a_long_speech_needs_no_mark_at_each_paragraph() {
    let read = bob_reads(&mut apart("sit at table"), r#":says, "One.%r%t"Two.""#);
    assert_eq!(read, "Ann says, \"One.\n  (Ann)     Two.\"");
}

#[test]
fn a_quotation_with_no_verb_stays_as_quiet_as_the_last_and_never_as_loud() {
    let mut table = hall(FURNISHED);
    does(&mut table, "Ann", &["sit at table"]);
    // From the desk ordinary speech is whole and a whisper is lost. From the wall only a shout is whole.
    for (place, line, is_heard) in [
        ("desk", r#":nods. "One," he whispers. "Two.""#, false),
        (
            "desk",
            r#":whispers, "One." He waits. "So." He nods. "Two.""#,
            false,
        ),
        (
            "desk",
            r#":whispers, "One." He says, "So." He nods. "Two.""#,
            true,
        ),
        ("wall", r#":shouts, "One!" He waits. "Two.""#, false),
    ] {
        does(&mut table, "Bob", &[&format!("stand near {place}")]);
        let read = bob_reads(&mut table, line);
        assert_eq!(read.contains("Two"), is_heard, "{line}: {read}");
    }
}

#[test]
fn an_author_is_told_when_a_whisper_does_not_last() {
    let mut table = apart("sit at table");
    for (line, is_told) in [
        (r#":whispers, "One." She pauses. "Two.""#, false),
        (r#":leans in. "One," she murmurs. "Two.""#, false),
        (r#":drops to a whisper. "Two.""#, true),
        (r#":leans in. "One," she whispers, "Two.""#, false),
        (r#":whispers, "One." She says, "Two.""#, false),
        (r#":shouts, "One!" She pauses. "Two.""#, false),
        (r#"quietly emote nods. "One." She pauses. "Two.""#, false),
    ] {
        let told = answer(&mut table, "Ann", line);
        assert_eq!(
            told.contains("\"Two.\" in an ordinary voice"),
            is_told,
            "{told}"
        );
    }
}

#[test]
fn a_masked_author_keeps_their_name_and_is_told_once_of_their_pronouns() {
    let mask =
        r#"things: [(id: "mask", name: "fox mask", wear: [(layer: Accessory, on: [Face])]),"#;
    let mut table = placed(hall(&FURNISHED.replace("things: [", mask)), "sit at table");
    does(&mut table, "Ann", &["pronouns she"]);
    assert_lacks(&answer(&mut table, "Ann", ":bows her head"), "pronouns");
    does(&mut table, "Ann", &["wear mask", "sit at table"]);
    assert_eq!(
        bob_reads(&mut table, r#":bows.%r%tAnn says, "I am not Ann.""#),
        "The figure in a fox mask bows.\n  (the figure in a fox mask)     The figure in a fox mask says, \"I am not Ann.\""
    );
    assert_has(
        &answer(&mut table, "Ann", ":bows her head"),
        "your pronouns are shown",
    );
    assert_lacks(&answer(&mut table, "Ann", ":bows her head"), "pronouns");
}

#[test]
fn only_a_greeting_is_addressed_by_the_name_at_its_end() {
    let mut table = apart("sit at table");
    for (line, read) in [
        ("say hello to bob", r#"Ann says to you, "hello""#),
        ("whisper \"psst\" to bob", r#"Ann whispers to you, "psst""#),
        ("talk to bob about ale", "Ann asks you about ale."),
        ("say Give it to Bob", r#"Ann says, "Give it to Bob""#),
        (
            "say Thanks to Bob, we won",
            r#"Ann says, "Thanks to Bob, we won""#,
        ),
        (
            "quietly say Sorry to ask",
            r#"Ann says quietly, "Sorry to ask""#,
        ),
        ("whisper bob=:grins", ""),
    ] {
        assert_eq!(bob_reads(&mut table, line), read);
    }
}
