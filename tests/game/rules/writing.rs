//! Letters, books and boards, the post, and players' own names for things.

use std::sync::Arc;

use earshot::game::Role;
use earshot::transcript::Table;
use earshot::world::definition::Definition;

use super::support::{answer, assert_has, assert_lacks, bob_reads, does};
use crate::{compile, reads, seated};

const DAY: u64 = 24 * 3600 * 1000;

fn study(edits: &[(&str, &str)]) -> Arc<Definition> {
    let mut ron = r#"(name: "Study", start: "hall",
        languages: [(id: "english", name: "English", common: true), (id: "cant", name: "Cant", choose: 100)],
        prototypes: [(id: "cape", like: "cloak", name: "plain cloak")],
        rooms: [
            (id: "hall", name: "hall",
                details: [(id: "counter", name: "counter", post_office: "town"), (id: "wall", name: "wall")],
                reactions: [
                    (on: Verb("stock"), then: [Make("paper", HeldBy, "actor")]),
                    (on: Verb("clothe"), then: [Make("cape", HeldBy, "actor")]),
                ],
                things: [
                    (id: "board", like: "notice_board", writing: (form: Board, notes: 4, reserved: 3600)),
                    (id: "diary", name: "diary", restocks: 9000, writing: (form: Book, pages: 4, text: ["Preface."])),
                    (id: "slate", like: "writing_slate"), (id: "pen", like: "pen", place: Near("wall")),
                    (id: "deed", name: "deed", writing: (needs_pen: true), reactions: [
                        (on: Verb("file"), when: [Written, Sealed], then: [Tell("Filed.")], otherwise: "Not yet."),
                    ]),
                    (id: "mask", like: "mask", name: "fox mask"), (id: "ring", like: "ring", name: "gold ring"),
                    (id: "plaque", name: "plaque", description: "Brass.", reactions: [
                        (on: Verb("read"), then: [Tell("EST. 1802")]), (on: Verb("write"), then: [Tell("Scratch.")]),
                    ]),
                    (id: "vase", name: "vase", description: "Blue.", reactions: [
                        (on: Verb("look"), when: [Of("actor", Has("silk"))], then: [Tell("It gleams.")]),
                    ]),
                ],
                creatures: [(id: "tailor", name: "tailor", alters: Garments)],
            ),
            (id: "cellar", name: "cellar", lumens: 0),
        ],
        exits: [(name: "stair", from: (room: "hall", direction: "down"), to: (room: "cellar", direction: "up"))])"#
        .to_owned();
    for (old, new) in edits {
        assert!(ron.contains(old), "there is no {old}");
        ron = ron.replace(old, new);
    }
    compile(&ron)
}

fn table() -> Table {
    seated(&study(&[]), &["Ann", "Bob", "Cai"])
}

/// Ann holds a sheet with this on it.
fn with_letter(text: &str) -> Table {
    let mut table = table();
    does(
        &mut table,
        "Ann",
        &["stock", &format!("write on paper: {text}")],
    );
    table
}

fn archived_pages(table: &Table) -> usize {
    table
        .archive
        .records()
        .filter(|record| record.key.starts_with("writing/"))
        .count()
}

#[test]
fn every_usual_wording_writes_just_the_text() {
    for line in [
        "write on paper: Come at once",
        "write paper=Come at once",
        "write on the sheet of paper \"Come at once\"",
        "write \"Come at once\" on paper",
        "write Come at once on paper",
        "write paper Come at once",
    ] {
        let mut table = table();
        does(&mut table, "Ann", &["stock", line]);
        let read = answer(&mut table, "Ann", "read paper");
        assert!(
            read.trim_end().ends_with("\n  | Come at once"),
            "{line}: {read}"
        );
    }
}

#[test]
fn a_slip_in_the_language_writes_nothing() {
    let mut table = table();
    does(
        &mut table,
        "Ann",
        &["stock", "write on paper in cnat: secret"],
    );
    assert_lacks(&answer(&mut table, "Ann", "read paper"), "secret");
}

#[test]
fn no_line_of_writing_can_pass_for_the_games() {
    let mut table = with_letter("Hello%rBob says, \"{actor} [go]\"%r%b%bSigned: Bob");
    let read = answer(&mut table, "Ann", "read paper");
    assert_has(
        &read,
        "  | Hello\n  | Bob says, \"{actor} [go]\"\n  |   Signed: Bob",
    );
}

#[test]
fn reading_takes_light_and_the_thing_itself() {
    let mut table = with_letter("plum");
    assert_lacks(&answer(&mut table, "Bob", "read ann's paper"), "plum");
    does(&mut table, "Ann", &["down"]);
    assert_has(&answer(&mut table, "Ann", "read paper"), "cannot see");
    assert_has(
        &answer(&mut table, "Ann", "write on paper: more"),
        "cannot see",
    );
}

#[test]
fn a_shoulder_gives_half_and_the_same_half_and_watching_gives_all() {
    let words: Vec<String> = (0..200).map(|number| format!("w{number}x")).collect();
    let mut table = with_letter(&words.join(" "));
    let caught = |table: &mut Table| bob_reads(table, "read paper");
    assert_eq!(caught(&mut table).matches('x').count(), 0);
    does(&mut table, "Bob", &["approach ann"]);
    let half = caught(&mut table);
    assert!((70..130).contains(&half.matches('x').count()), "{half}");
    assert_eq!(caught(&mut table), half);
    does(&mut table, "Bob", &["watch ann"]);
    assert_eq!(caught(&mut table).matches('x').count(), 200);
    let added = bob_reads(&mut table, "write on paper: plum");
    assert_has(&added, "plum");
    assert_lacks(&added, "w1x");
    does(&mut table, "Ann", &["seal paper"]);
    assert_eq!(caught(&mut table), "");
}

#[test]
fn whoever_stands_behind_reads_it_all() {
    let mut table = with_letter(&["plum"; 40].join(" "));
    does(&mut table, "Bob", &["stand behind ann"]);
    does(&mut table, "Ann", &["accept"]);
    assert_eq!(
        bob_reads(&mut table, "read paper").matches("plum").count(),
        40
    );
}

#[test]
fn a_language_keeps_its_words_from_those_who_lack_it() {
    let mut table = table();
    assert_has(
        &answer(&mut table, "Ann", "write on slate in cant: treasure"),
        "no Cant",
    );
    does(
        &mut table,
        "Ann",
        &["learn cant", "write on slate in cant: treasure"],
    );
    let read = answer(&mut table, "Bob", "read slate");
    assert_has(&read, "In Cant");
    assert_lacks(&read, "treasure");
    does(&mut table, "Bob", &["learn cant"]);
    assert_has(&answer(&mut table, "Bob", "read slate"), "treasure");
}

#[test]
fn only_a_true_signature_tells_of_its_writer_but_staff_learn_all() {
    let mut table = table();
    table.connect("Root", Role::Admin, Default::default());
    does(
        &mut table,
        "Ann",
        &["write on slate: plum", "sign slate as Cai"],
    );
    let read = answer(&mut table, "Bob", "read slate");
    assert_has(&read, "Signed: Cai");
    assert_lacks(&read, "Ann");
    assert_has(
        &answer(&mut table, "Root", "inspect slate"),
        "Page 1 was written by Ann.",
    );
    does(&mut table, "Cai", &["sign slate"]);
    assert_has(&answer(&mut table, "Bob", "read slate"), "own hand: Cai");
    does(&mut table, "Ann", &["wear mask"]);
    assert_has(&answer(&mut table, "Ann", "sign slate"), "give you away");
}

#[test]
fn a_report_names_the_author_of_what_was_read() {
    let mut table = table();
    does(&mut table, "Ann", &["write on slate: plum", "quit"]);
    for name in ["Dee", "Root"] {
        table.connect(name, Role::Admin, Default::default());
    }
    does(
        &mut table,
        "Dee",
        &["read slate", "report look at the slate"],
    );
    let report = answer(&mut table, "Root", "reports 1");
    assert_has(&report, "plum");
    assert_has(&report, "Ann");
}

#[test]
fn a_block_stops_what_is_written_after_it_and_is_no_test_of_who_wrote_before() {
    for (blocker, blocked) in [("Bob", "ann"), ("Ann", "bob")] {
        let mut table = table();
        does(&mut table, "Ann", &["write on slate: before"]);
        does(&mut table, blocker, &[&format!("block {blocked}")]);
        does(
            &mut table,
            "Ann",
            &["write on slate: after", "write on board: after", "clothe"],
        );
        does(
            &mut table,
            "Ann",
            &["rename cloak as rude cloak", "redescribe cloak as rude"],
        );
        assert_lacks(&bob_reads(&mut table, "drop cloak"), "rude");
        does(&mut table, "Ann", &["down"]);
        let read = answer(&mut table, "Bob", "read slate");
        assert_has(&read, "before");
        assert_lacks(&read, "after");
        assert_has(&answer(&mut table, "Bob", "read board"), "no notices");
        for look in ["look", "look cloak", "get cloak", "inventory"] {
            assert_lacks(&answer(&mut table, "Bob", look), "rude");
        }
        assert_has(&answer(&mut table, "Cai", "read slate"), "after");
        assert_has(&answer(&mut table, "Cai", "look bob"), "rude cloak");
    }
}

#[test]
fn a_block_also_stops_what_was_signed_in_the_true_hand() {
    let mut table = table();
    does(&mut table, "Ann", &["write on slate: before", "sign slate"]);
    does(&mut table, "Bob", &["block ann"]);
    assert_has(&answer(&mut table, "Bob", "read slate"), "nothing written");
}

#[test]
fn lifting_a_block_is_no_quick_test_of_who_wrote() {
    let mut table = table();
    does(&mut table, "Bob", &["block ann"]);
    does(&mut table, "Ann", &["write on slate: plum"]);
    does(&mut table, "Bob", &["read slate", "unblock ann"]);
    assert_lacks(&answer(&mut table, "Bob", "read slate"), "plum");
}

#[test]
fn a_mute_stops_every_way_of_putting_words_before_others() {
    let mut table = with_letter("plum");
    table.connect("Root", Role::Admin, Default::default());
    does(&mut table, "Ann", &["clothe"]);
    does(&mut table, "Root", &["mute ann"]);
    for line in [
        "write on paper: more",
        "sign paper as Rude",
        "show paper to bob",
        "pin paper",
        "post paper to bob",
        "rename cloak as rude cloak",
        "redescribe cloak as rude",
    ] {
        assert_has(&answer(&mut table, "Ann", line), "muted");
    }
}

#[test]
fn a_seal_must_be_broken_and_that_shows() {
    let mut table = with_letter("plum");
    does(
        &mut table,
        "Ann",
        &["wear ring", "seal paper with ring", "drop paper", "down"],
    );
    assert_has(
        &answer(&mut table, "Bob", "look paper"),
        "mark of a gold ring",
    );
    assert_lacks(&answer(&mut table, "Bob", "read paper"), "plum");
    does(&mut table, "Bob", &["get paper", "break the seal on paper"]);
    assert_has(&answer(&mut table, "Bob", "read paper"), "plum");
    does(&mut table, "Bob", &["seal paper"]);
    assert_has(&answer(&mut table, "Bob", "look paper"), "earlier seal");
}

#[test]
fn showing_lets_one_who_is_near_read_it() {
    let mut table = with_letter("plum");
    does(&mut table, "Ann", &["approach wall"]);
    does(&mut table, "Bob", &["approach counter"]);
    assert_has(&answer(&mut table, "Ann", "show paper to bob"), "too far");
    does(&mut table, "Bob", &["approach wall"]);
    assert_has(&bob_reads(&mut table, "show paper to bob"), "plum");
    assert_lacks(
        &reads(
            &mut table,
            "Cai",
            "Ann",
            &["show paper to bob", "say hello"],
        ),
        "plum",
    );
}

#[test]
fn a_book_fills_page_by_page_and_moving_it_saves_none_of_them() {
    let mut table = table();
    let page = format!("write in diary: {}", "plum ".repeat(700));
    does(&mut table, "Ann", &["get diary", &page]);
    assert_has(&answer(&mut table, "Ann", &page), "page 3");
    assert_has(&answer(&mut table, "Ann", &page), "page 4");
    assert_has(&answer(&mut table, "Ann", &page), "no room");
    assert_has(&answer(&mut table, "Ann", "read diary"), "Preface.");
    assert_has(
        &answer(&mut table, "Ann", "read diary page 9"),
        "only four pages",
    );
    let records = table.game.world().records();
    assert!(
        records
            .iter()
            .all(|record| !format!("{record:?}").contains("plum"))
    );
    does(&mut table, "Ann", &["tear page 3 from diary"]);
    table.restart();
    assert_has(&answer(&mut table, "Ann", "read page 2 of diary"), "plum");
    assert_has(&answer(&mut table, "Ann", "read page 3"), "torn out");
    assert_eq!(archived_pages(&table), 3);
    does(&mut table, "Ann", &["tear up diary"]);
    assert_eq!(archived_pages(&table), 0);
}

#[test]
fn a_slate_is_wiped_by_anyone_but_on_paper_only_ones_own_words_go() {
    let mut table = table();
    does(
        &mut table,
        "Ann",
        &["write on slate: plum", "write in diary: plum"],
    );
    does(
        &mut table,
        "Bob",
        &["write in diary: pear", "erase slate", "erase diary"],
    );
    assert_has(&answer(&mut table, "Cai", "read slate"), "nothing written");
    let read = answer(&mut table, "Cai", "read page 2 of diary");
    assert_has(&read, "plum\n  Something has been crossed out.");
    assert_lacks(&read, "pear");
    assert_has(&answer(&mut table, "Cai", "tear up slate"), "not yours");
}

#[test]
fn a_note_is_its_pinners_until_its_time_is_up() {
    let mut table = with_letter("plum");
    does(&mut table, "Ann", &["post paper on board"]);
    for line in [
        "get paper",
        "unpin 1",
        "tear up note 1",
        "write on note 1: no",
        "put paper on slate",
    ] {
        assert_has(&answer(&mut table, "Bob", line), "Someone else pinned");
    }
    does(
        &mut table,
        "Bob",
        &[
            "write on board: one",
            "write on board: two",
            "write on board: three",
        ],
    );
    assert_has(
        &answer(&mut table, "Bob", "write on board: four"),
        "three notes",
    );
    assert_has(
        &answer(&mut table, "Cai", "write on board: five"),
        "no room",
    );
    assert_has(&answer(&mut table, "Bob", "unpin note 2"), "You take");
    does(&mut table, "Cai", &["write on board: five"]);
    table.wait(3_600_000);
    does(&mut table, "Cai", &["write on board: six"]);
    let listing = answer(&mut table, "Cai", "read board");
    assert_has(&listing, "1. | two");
    assert_lacks(&listing, "plum");
}

#[test]
fn writing_lies_longer_than_other_litter_and_then_goes_with_its_text() {
    let mut table = with_letter("plum");
    does(&mut table, "Ann", &["drop paper", "down"]);
    table.wait(29 * DAY);
    assert_eq!(archived_pages(&table), 1);
    table.wait(2 * DAY);
    assert_eq!(archived_pages(&table), 0);
}

#[test]
fn a_pen_may_be_needed_and_reactions_know_what_is_written_and_sealed() {
    let mut table = table();
    does(&mut table, "Ann", &["get deed", "approach counter"]);
    assert_has(
        &answer(&mut table, "Ann", "write on deed: mine"),
        "something to write with",
    );
    does(&mut table, "Ann", &["get pen", "write on deed: mine"]);
    assert_has(&answer(&mut table, "Ann", "file deed"), "Not yet.");
    does(&mut table, "Ann", &["seal deed"]);
    assert_has(&answer(&mut table, "Ann", "file deed"), "Filed.");
}

#[test]
fn a_worlds_own_read_and_write_still_work() {
    let mut table = table();
    assert_has(&answer(&mut table, "Ann", "read plaque"), "EST. 1802");
    assert_has(&answer(&mut table, "Ann", "read vase"), "Blue.");
    for line in ["write", "write on plaque"] {
        assert_has(&answer(&mut table, "Ann", line), "Scratch.");
    }
}

#[test]
fn the_post_tells_nothing_of_absence_or_blocks() {
    let mut answers = Vec::new();
    for (before, arrives) in [("look", true), ("quit", true), ("block ann", false)] {
        let mut table = with_letter("plum");
        does(&mut table, "Ann", &["approach counter", "seal paper"]);
        does(&mut table, "Bob", &[before]);
        answers.push(answer(&mut table, "Ann", "post paper to bob"));
        table.restart();
        table.connect("Bob", Role::Player, Default::default());
        assert_has(&answer(&mut table, "Cai", "collect"), "none");
        does(&mut table, "Bob", &["collect", "open letter"]);
        assert_eq!(
            answer(&mut table, "Bob", "read letter").contains("plum"),
            arrives
        );
        assert_eq!(archived_pages(&table), usize::from(arrives));
        assert_has(&answer(&mut table, "Bob", "collect"), "none");
    }
    assert!(
        answers.iter().all(|answer| *answer == answers[0]),
        "{answers:?}"
    );
}

#[test]
fn the_post_is_bounded_and_keeps_what_cannot_be_carried() {
    let mut table = table();
    for _ in 0..30 {
        does(&mut table, "Ann", &["stock", "post paper to bob"]);
    }
    does(&mut table, "Ann", &["stock"]);
    assert_has(
        &answer(&mut table, "Ann", "post paper to bob"),
        "30 letters",
    );
    assert_has(&answer(&mut table, "Bob", "collect"), "no room for");
    assert_has(
        &answer(&mut table, "Bob", "collect"),
        "twenty-eight more letters",
    );
}

#[test]
fn a_name_keeps_its_noun_and_passes_for_nothing_else() {
    let mut table = table();
    does(&mut table, "Ann", &["clothe", "wear mask"]);
    for name in [
        "Bob",
        "Bob's cloak",
        "gold ring",
        "cloak hat",
        "north cloak",
        "cloaked figure with cloak",
        "second cloak",
        "cloak and dagger",
        "cloak in box",
        "red, cloak",
        "{actor} cloak",
    ] {
        assert_lacks(
            &answer(&mut table, "Ann", &format!("rename cloak as {name}")),
            "You now have",
        );
    }
    assert_has(
        &answer(&mut table, "Ann", "rename mask as heron mask"),
        "must stay",
    );
    assert_has(
        &answer(&mut table, "Ann", "rename cloak as Silk Cloak with vase"),
        "a silk cloak with vase",
    );
    // The vase keeps its word, and its reaction is not taken in by the silk.
    assert_has(&answer(&mut table, "Ann", "look vase"), "Blue.");
    does(&mut table, "Ann", &["down"]);
    assert_has(
        &answer(&mut table, "Ann", "rename cloak as red cloak"),
        "cannot be altered here",
    );
}

#[test]
fn altered_things_cluster_by_their_names_and_outlast_a_changed_prototype() {
    let mut table = table();
    does(
        &mut table,
        "Ann",
        &[
            "clothe",
            "rename cloak as red cloak",
            "redescribe cloak as Frayed.",
            "clothe",
        ],
    );
    assert_has(
        &answer(&mut table, "Ann", "inventory"),
        "a plain cloak and a red cloak",
    );
    let changed = study(&[(r#"name: "plain cloak""#, r#"name: "plain cape", mass: 3"#)]);
    table.reload(changed.clone());
    table.restart_with(changed);
    assert_has(
        &answer(&mut table, "Ann", "inventory"),
        "a plain cape and a red cloak",
    );
    assert_has(&answer(&mut table, "Ann", "look red cloak"), "| Frayed.");
}

/// What one player reads while five minutes pass.
fn read_while_waiting(table: &mut Table, name: &str) -> String {
    table.read();
    table.wait(300_000);
    read_by(table, name)
}

fn read_by(table: &mut Table, name: &str) -> String {
    let found = table.read().into_iter().find(|(reader, _)| reader == name);
    found.map(|(_, text)| text).unwrap_or_default()
}

#[test]
fn word_of_a_letter_comes_late_and_once_and_at_each_login_until_it_is_collected() {
    let mut table = with_letter("plum");
    let posting = ["post paper to bob", "stock", "post paper to bob"];
    assert!(!reads(&mut table, "Bob", "Ann", &posting).contains("'collect'"));
    let word = read_while_waiting(&mut table, "Bob");
    assert_eq!(word.matches("'collect' at the hall.").count(), 1, "{word}");
    for is_waiting in [true, true, false] {
        if !is_waiting {
            does(&mut table, "Bob", &["collect"]);
        }
        does(&mut table, "Bob", &["quit"]);
        table.connect("Bob", Role::Player, Default::default());
        let news = read_by(&mut table, "Bob");
        assert_eq!(
            news.contains("Two letters are waiting"),
            is_waiting,
            "{news}"
        );
    }
}

#[test]
fn no_word_comes_of_a_letter_that_was_stopped_or_has_been_collected() {
    for (before, after) in [("block ann", "look"), ("look", "collect")] {
        let mut table = with_letter("plum");
        does(&mut table, "Bob", &[before]);
        does(&mut table, "Ann", &["post paper to bob"]);
        does(&mut table, "Bob", &[after]);
        assert_eq!(read_while_waiting(&mut table, "Bob"), "");
    }
}

#[test]
fn a_block_is_no_test_of_who_posted_a_waiting_letter() {
    let mut table = with_letter("plum");
    does(&mut table, "Ann", &["post paper to bob"]);
    does(&mut table, "Bob", &["block ann", "collect"]);
    assert_has(&answer(&mut table, "Bob", "read letter"), "plum");
}

#[test]
fn a_line_that_would_do_nothing_useful_is_refused() {
    let mut table = table();
    does(
        &mut table,
        "Ann",
        &["stock", "clothe", "rename cloak as red cloak"],
    );
    for (line, refusal) in [
        ("write paper to bob", "Put the words down first"),
        ("sign", "Sign what?"),
        ("rename cloak as red cloak", "called that already"),
    ] {
        assert_has(&answer(&mut table, "Ann", line), refusal);
    }
}
