//! Who understands what, and how skill is come by.

use std::collections::BTreeSet;
use std::sync::Arc;

use earshot::game::Role;
use earshot::transcript::Table;
use earshot::world::definition::Definition;

use super::support::{FURNISHED, answer, assert_has, assert_lacks, bob_reads, does, hall};
use crate::{compile, reads, seated};

const CANT: &str = r#"(id: "cant", name: "Harbour Cant", choose: 100, lesson: 30),"#;

fn port(cant: &str) -> Arc<Definition> {
    let things = FURNISHED.replace(
        "things: [",
        r#"things: [(id: "mask", name: "fox mask", wear: [(layer: Accessory, on: [Face])]),"#,
    );
    compile(&format!(
        r#"(name: "Port", start: "hall",
            languages: [
                (id: "english", name: "English", common: true), {cant}
                (id: "old", name: "the Old Speech", obscure: true, choose: 60, lesson: 0),
            ],
            rooms: [(
                id: "hall", name: "hall", {things}
                reactions: [(on: Heard("sesame"), then: [Tell("The hall stirs.")])],
                creatures: [(
                    id: "hermit", name: "hermit", speaks: "old", knows: {{"english": 0}}, place: At("table"),
                    reactions: [
                        (on: Told("bread"), then: [Say("Take it.")]),
                        (on: Verb("study"), when: [Of("actor", Knows("old", 100))], then: [As("actor", [Forget("old")])]),
                        (on: Verb("study"), then: [As("actor", [Teach("old", 70, 100)]), SayIn("english", "Good.")]),
                    ],
                )],
            )])"#
    ))
}

/// Ann knows Harbour Cant and Bob none. They share a table with Cai, and Sam is a storyteller.
fn table() -> Table {
    let mut table = seated(&port(CANT), &["Ann", "Bob", "Cai"]);
    table.connect("Sam", Role::Storyteller, Default::default());
    for name in ["Ann", "Bob", "Cai"] {
        does(&mut table, name, &["stand at table"]);
    }
    does(&mut table, "Ann", &["learn cant"]);
    table
}

fn set(table: &mut Table, name: &str, skill: u8) {
    does(table, "Sam", &[&format!("fluency {name} cant {skill}")]);
}

/// Four hundred different words.
fn speech() -> String {
    let words: Vec<String> = (0..400).map(|number| format!("w{number}")).collect();
    words.join(" ")
}

fn understood(read: &str) -> BTreeSet<String> {
    let words = read.split([' ', '"']);
    let known = words.filter(|word| word.contains(|c: char| c.is_ascii_digit()));
    known.map(str::to_owned).collect()
}

#[test]
fn no_way_of_naming_a_language_lets_the_words_out() {
    let mut table = table();
    for line in [
        "say in cant gold",
        "say in Harbour Cant, gold",
        "say (in cant) gold",
        "say [cant] gold",
        "say \"[cant] gold\"",
        "say \"gold\" in cant",
        "say gold (in cant)",
        "say loudly in cant to bob gold",
        "say to bob in cant gold",
        "whisper bob in cant gold",
        "whisper in cant bob=gold",
        "shout in cant gold",
        "sing in cant gold",
        "ask bob in cant about gold",
        "nod to bob in cant \"gold",
        "nod \"[cant] gold\"",
        "nod \"gold\" in cant",
        ":nods. \"[cant] gold\"",
        ":says in Harbour Cant, \"gold\"",
        ":says to @bob in rapid Harbour Cant, \"gold\"",
        ":nods. \"Gold,\" she says in Harbour Cant. \"More gold.\"",
        ":drops into Harbour Cant. \"Gold.\"",
    ] {
        let read = bob_reads(&mut table, line);
        assert_lacks(&read.to_lowercase(), "gold");
        assert_eq!(read.matches("Harbour Cant").count(), 1, "{line}: {read}");
    }
    for line in [
        "say in cnat, gold",
        ":nods. \"[cnat] gold\"",
        "say in old gold",
    ] {
        assert_eq!(bob_reads(&mut table, line), "", "{line}");
    }
    assert_lacks(
        &answer(&mut table, "Bob", "recall 100").to_lowercase(),
        "gold",
    );
    assert_eq!(
        bob_reads(&mut table, "say in time, gold"),
        "Ann says, \"in time, gold\""
    );
}

#[test]
fn a_mention_of_the_common_language_does_not_change_to_it() {
    let mut table = table();
    does(&mut table, "Ann", &["speak cant"]);
    for line in [
        ":finds a note in English. \"Gold.\"",
        ":stands in English boots and says, \"Gold.\"",
    ] {
        assert_lacks(&bob_reads(&mut table, line), "Gold");
    }
    assert_has(
        &bob_reads(&mut table, ":says in English, \"Gold.\""),
        "Gold",
    );
}

#[test]
fn the_language_is_told_where_the_sentence_has_room_for_it() {
    let mut table = table();
    set(&mut table, "bob", 100);
    for (line, read) in [
        (
            "say to bob in cant Go.",
            r#"Ann says to you in Harbour Cant, "Go.""#,
        ),
        (
            "nod in cant \"Go.",
            r#"Ann nods and says in Harbour Cant, "Go.""#,
        ),
        (
            r#":says, "[cant] Go.""#,
            r#"Ann says in Harbour Cant, "Go.""#,
        ),
        (
            r#":nods. "[cant] Go," she says."#,
            r#"Ann nods. "Go," she says in Harbour Cant."#,
        ),
        (
            r#":nods. "[cant] Go." She waits. "Now." She turns. "[english] Tea?""#,
            r#"Ann nods. "Go." (in Harbour Cant) She waits. "Now." She turns. "Tea?" (in English)"#,
        ),
        ("say Go.", r#"Ann says, "Go.""#),
    ] {
        assert_eq!(bob_reads(&mut table, line), read);
    }
}

#[test]
fn skill_is_the_share_understood_and_the_less_skilled_get_a_subset() {
    let mut table = table();
    let line = format!("say in cant {}", speech());
    let mut fewer = BTreeSet::new();
    for skill in [0, 25, 60, 100] {
        set(&mut table, "bob", skill);
        let read = bob_reads(&mut table, &line);
        assert_eq!(read, bob_reads(&mut table, &line));
        let words = understood(&read);
        let slack = if skill % 100 == 0 { 0 } else { 40 };
        assert!(
            words.len().abs_diff(4 * usize::from(skill)) <= slack,
            "{read}"
        );
        assert!(words.is_superset(&fewer));
        fewer = words;
    }
}

#[test]
fn neighbours_of_different_skill_each_get_their_own() {
    let mut table = table();
    set(&mut table, "cai", 100);
    table.read();
    table.type_line("Ann", "say in cant gold");
    let read = table.read();
    assert_lacks(&read[1].1, "gold");
    assert_has(&read[2].1, "gold");
}

#[test]
fn a_word_always_sounds_the_same_in_one_game_and_otherwise_in_another() {
    let mut table = table();
    let line = format!("say in cant {}", speech());
    let first = bob_reads(&mut table, &line);
    table.restart();
    assert_eq!(bob_reads(&mut table, &line), first);
    let world = table.game.world();
    let cant = world.library().languages.get("cant").unwrap();
    let rendered = world.lexicon(cant).render(&speech(), 0.into());
    assert_has(&first, &rendered);
    let other = Table::new(port(CANT), 2);
    let lexicon = other.game.world().lexicon(cant);
    assert_ne!(lexicon.render(&speech(), 0.into()), rendered);
    let sound = lexicon.render("gold", 0.into());
    assert_eq!(
        lexicon.render("(gold),\n Gold!", 0.into()).to_lowercase(),
        format!("({sound}),\n {sound}!")
    );
}

#[test]
fn what_is_not_heard_is_lost_before_it_can_be_foreign() {
    let mut table = table();
    set(&mut table, "bob", 50);
    let clear = understood(&bob_reads(
        &mut table,
        &format!("shout in cant {}", speech()),
    ));
    // Half of a whisper is caught across a table.
    let read = bob_reads(&mut table, &format!("whisper in cant {}", speech()));
    assert_has(&read, "...");
    assert!(understood(&read).is_subset(&clear));
    assert!(understood(&read).len().abs_diff(100) <= 30, "{read}");
}

#[test]
fn a_poor_speaker_limits_everyone_and_does_not_give_away_the_true_words() {
    let mut table = table();
    let line = format!("say in cant {}", speech());
    set(&mut table, "bob", 30);
    let from_a_native = bob_reads(&mut table, &line);
    set(&mut table, "ann", 30);
    set(&mut table, "bob", 100);
    let read = bob_reads(&mut table, &line);
    assert_has(&read, "in broken Harbour Cant");
    assert_eq!(understood(&read), understood(&from_a_native));
    assert_ne!(read.split('"').nth(1), from_a_native.split('"').nth(1));
    let own = answer(&mut table, "Ann", &line);
    assert_has(&own, &speech());
    assert_has(&own, "they come out wrong");
}

#[test]
fn the_common_language_can_be_lacking_too() {
    let mut table = table();
    does(&mut table, "Sam", &["fluency cai english 0"]);
    assert_has(&bob_reads(&mut table, "say gold"), "gold");
    let read = reads(&mut table, "Cai", "Ann", &["say gold"]);
    assert_has(&read, "in English");
    assert_lacks(&read, "gold");
    assert_has(
        &answer(&mut table, "Cai", "say gold"),
        "You know no English",
    );
}

#[test]
fn people_catch_their_own_name_and_no_other() {
    let read = bob_reads(&mut table(), "say in cant Watch Bob and Cai.");
    assert_has(&read, "Bob");
    assert_lacks(&read, "Cai");
}

#[test]
fn a_name_of_several_words_is_caught_whole_and_only_by_its_owner() {
    let mut table = table();
    for name in ["Mary Rose", "Mary Jane", "Will the Red", "东方不败"] {
        table.connect(name, Role::Player, Default::default());
        does(&mut table, name, &["stand at table"]);
    }
    for (reader, speech, caught) in [
        ("Mary Rose", "Fetch Mary Rose’s boat", "Mary Rose’s"),
        ("Mary Jane", "Fetch Mary Rose", ""),
        ("Mary Jane", "Fetch Mary, Rose", "Mary,"),
        ("Mary Rose", "Then Mary rose", "Mary"),
        ("Will the Red", "Ask Will the Red", "Will the Red"),
        ("Will the Red", "Give Will the money", "Will"),
        ("东方不败", "Ask 东方不败 first", "东方不败"),
    ] {
        let read = reads(
            &mut table,
            reader,
            "Ann",
            &[&format!("say in cant {speech}")],
        );
        let heard: Vec<&str> = read.split('"').nth(1).unwrap().split(' ').collect();
        let mut understood: Vec<&str> = speech.split(' ').collect();
        understood.retain(|word| heard.contains(word));
        assert_eq!(understood.join(" "), caught, "{read}");
    }
}

#[test]
fn foreign_words_keep_their_lines_and_each_is_signed() {
    let read = bob_reads(&mut table(), "say in cant one two%rthree%r%rfour Bob");
    let lines: Vec<&str> = read.lines().map(str::trim).collect();
    assert_eq!(lines.len(), 4, "{read}");
    assert!(lines[1].starts_with("(Ann) "), "{read}");
    assert_eq!(lines[2], "");
    assert!(
        lines[3].starts_with("(Ann) ") && lines[3].ends_with(" Bob\""),
        "{read}"
    );
    assert_lacks(&read, "three");
}

#[test]
fn being_kissed_teaches_nobody_a_language() {
    let mut table = table();
    does(&mut table, "Bob", &["consent accept ann"]);
    does(&mut table, "Ann", &["speak cant", "kiss bob \"gold"]);
    let recalled = answer(&mut table, "Bob", "recall");
    assert_has(&recalled, "in Harbour Cant");
    assert_lacks(&recalled, "gold");
}

#[test]
fn an_obscure_language_is_named_only_to_those_who_know_some() {
    let mut table = table();
    does(&mut table, "Cai", &["learn old speech"]);
    let read = reads(&mut table, "Ann", "Cai", &["say in old gold"]);
    assert_has(&read, "Cai says in a language you do not know, ");
    assert_lacks(&answer(&mut table, "Ann", "languages"), "Old");
    assert_has(
        &answer(&mut table, "Ann", "learn old"),
        "someone to teach you",
    );
}

#[test]
fn a_blank_look_shows_only_on_a_bare_face() {
    let mut table = table();
    let warning = "Bob doesn't seem to understand any Harbour Cant.";
    assert_has(
        &answer(&mut table, "Ann", "say to bob in cant gold"),
        warning,
    );
    assert_has(
        &answer(&mut table, "Ann", ":says to @bob, \"[cant] gold\""),
        warning,
    );
    does(&mut table, "Bob", &["wear mask", "stand at table"]);
    assert_lacks(
        &answer(&mut table, "Ann", "say to figure in cant gold"),
        "seem",
    );
}

#[test]
fn creatures_and_rooms_hear_only_what_they_understand() {
    let mut table = table();
    assert_has(&answer(&mut table, "Ann", "say sesame"), "stirs");
    assert_lacks(&answer(&mut table, "Ann", "say in cant sesame"), "stirs");
    assert_lacks(
        &answer(&mut table, "Ann", "say to hermit bread"),
        "hermit says",
    );
    let lesson = answer(&mut table, "Ann", "study hermit");
    assert_has(&lesson, "(70 in 100)");
    assert_has(&lesson, "\"Good.\"");
    assert_has(
        &answer(&mut table, "Ann", "study hermit"),
        "the Old Speech perfectly",
    );
    assert_has(
        &answer(&mut table, "Ann", "say to hermit in old bread"),
        "says to you in the Old Speech, \"Take it.\"",
    );
    assert_has(&answer(&mut table, "Ann", "study hermit"), "no Old Speech");
}

#[test]
fn a_lesson_needs_consent_and_time_and_stops_at_the_teachers_skill() {
    let mut table = table();
    set(&mut table, "ann", 40);
    let lesson = |table: &mut Table, reply: &str| {
        does(table, "Ann", &["teach cant to bob"]);
        does(table, "Bob", &[reply]);
        table.wait(60_000);
        answer(table, "Sam", "fluency bob")
    };
    assert_has(&lesson(&mut table, "no"), "no Harbour Cant");
    assert_has(&lesson(&mut table, "yes"), "(30 in 100)");
    assert_has(&lesson(&mut table, "yes"), "(30 in 100)");
    table.wait(3_600_000);
    assert_has(&lesson(&mut table, "yes"), "(40 in 100)");
}

#[test]
fn a_renamed_language_keeps_its_speakers_and_its_words() {
    let mut table = table();
    does(&mut table, "Ann", &["speak cant"]);
    let before = bob_reads(&mut table, "say gold and silver");
    table.reload(port(
        &CANT.replace("id: \"cant\"", "id: \"argot\", was: \"cant\""),
    ));
    assert_eq!(bob_reads(&mut table, "say gold and silver"), before);
    assert_lacks(&answer(&mut table, "Ann", "languages"), "choice");
}

#[test]
fn words_meant_for_a_language_that_has_gone_are_held_back_and_its_skill_kept() {
    let mut table = table();
    does(&mut table, "Ann", &["speak cant"]);
    table.reload(port(""));
    assert_eq!(bob_reads(&mut table, "say gold"), "");
    assert_eq!(bob_reads(&mut table, "say tea"), "Ann says, \"tea\"");
    table.reload(port(CANT));
    assert_has(
        &answer(&mut table, "Ann", "languages"),
        "Harbour Cant perfectly",
    );
}

#[test]
fn explain_has_a_term_for_language() {
    let mut table = table();
    set(&mut table, "bob", 40);
    table.connect("Ann", Role::Builder, Default::default());
    assert_has(
        &reads(&mut table, "Ann", "Ann", &["say in cant gold", "explain"]),
        "20 - 12 language (skill 40) = 8, so 40% of the words are understood.",
    );
}

#[test]
fn a_world_without_languages_takes_no_words_for_one() {
    let mut table = hall("");
    assert_eq!(
        bob_reads(&mut table, "say in cant [old] gold"),
        "Ann says, \"in cant [old] gold\""
    );
    assert_has(&answer(&mut table, "Ann", "languages"), "the same language");
}

#[test]
fn a_builders_verb_outlives_the_command_of_the_same_name() {
    for verb in ["speak", "learn", "teach"] {
        let mut table = hall(&format!(
            r#"things: [(id: "parrot", name: "parrot", reactions: [(on: Verb("{verb}"), then: [Tell("Polly!")])])]"#
        ));
        assert_has(
            &answer(&mut table, "Ann", &format!("{verb} parrot")),
            "Polly!",
        );
    }
}

#[test]
fn a_storyteller_can_narrate_in_a_language_and_hear_one_through_a_creature() {
    let mut table = table();
    let tale = "narrate at table: A voice says, \"[cant] gold\"";
    assert_has(
        &reads(&mut table, "Ann", "Sam", &[tale]),
        "in Harbour Cant, \"gold\"",
    );
    assert_lacks(&reads(&mut table, "Bob", "Sam", &[tale]), "gold");
    does(
        &mut table,
        "Sam",
        &["fluency ann old 100", "stand at table", "as hermit"],
    );
    assert_has(
        &reads(&mut table, "Sam", "Ann", &["say in old silver"]),
        "silver",
    );
}

#[test]
fn staff_set_the_fluency_of_one_with_a_long_name_who_is_away() {
    let mut table = seated(&port(CANT), &["Ann"]);
    table.connect("Mary Jane", Role::Player, Default::default());
    does(&mut table, "Mary Jane", &["quit"]);
    table.connect("Ann", Role::Admin, Default::default());
    for line in ["fluency mary jane cant 100", "fluency \"mary jane\""] {
        let told = answer(&mut table, "Ann", line);
        assert_has(&told, "Mary Jane ");
        assert_has(&told, "Cant perfectly");
    }
}
