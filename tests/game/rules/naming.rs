//! What typed names find, and what is said when they find nothing.

use earshot::transcript::Table;

use super::support::{answer, assert_has, assert_lacks, does, hall_of};

fn shop() -> Table {
    hall_of(
        r#"(id: "deal", like: "table", name: "deal table"), (id: "card", like: "table", name: "card table"),
        (id: "stool", like: "stool", place: At("card")),
        (id: "letter", name: "letter from home", place: On("deal")),
        (id: "note", name: "note to self", place: On("deal")),
        (id: "tart", name: "crème brûlée", place: On("deal")),
        (id: "cap", name: "fool’s bauble", place: On("deal")),
        (id: "toy", name: "cup and ball", place: On("deal")),
        (id: "lens", name: "lens", place: On("deal")), (id: "atlas", name: "atlas", place: On("deal")),
        (id: "near", name: "knife", place: On("deal")), (id: "far", name: "knife", place: On("card")),
        (id: "box", name: "box", container: (mouth: 30, capacity: 10, lid: Closed)),
        (id: "ruby", name: "red ruby", place: In("box")),
        (id: "mask", name: "heron mask", wear: [(layer: Accessory, on: [Face])]),
        (id: "spare", name: "heron mask", wear: [(layer: Accessory, on: [Face])]),"#,
    )
}

#[track_caller]
fn assert_answers(cases: &[(&str, &str)]) {
    for (command, expected) in cases {
        let mut table = shop();
        does(&mut table, "Ann", &["approach deal table"]);
        assert_has(&answer(&mut table, "Ann", command), expected);
    }
}

#[test]
fn a_name_may_hold_a_preposition() {
    assert_answers(&[
        ("get letter from home", "You take the letter from home"),
        (
            "get letter from home from deal table",
            "You take the letter from home",
        ),
        ("get lens deal", "You take the lens"),
        ("look at letter from home", "letter from home"),
    ]);
    for command in [
        "give note to self to bob",
        "give bob note to self",
        "give note bob",
        "put note deal",
        "throw note to self",
    ] {
        let mut table = shop();
        does(&mut table, "Ann", &["get note", "join bob"]);
        assert_has(&answer(&mut table, "Ann", command), "the note to self");
    }
}

#[test]
fn accents_and_the_shape_of_an_apostrophe_do_not_matter() {
    assert_answers(&[
        ("get creme brulee", "You take the crème brûlée"),
        ("get CRÈME", "You take the crème brûlée"),
        ("get fool's bauble", "You take the fool’s bauble"),
        ("get lèns", "You take the lens"),
    ]);
}

#[test]
fn a_list_names_several_things_or_says_which_is_missing() {
    for command in [
        "get lens and atlas",
        "get lens, atlas",
        "get lens,atlas from deal table",
        "get the lens, and the atlas",
    ] {
        assert_answers(&[(command, "lens"), (command, "atlas")]);
    }
    assert_answers(&[
        ("get cup and ball and lens", "cup and ball"),
        ("get cup and ball and lens", "lens"),
        (
            "get lens, sextant and atlas",
            "nothing here called \"sextant\"",
        ),
        ("look lens and sextant", "nothing here called \"sextant\""),
        ("smell lens and atlas", "one at a time"),
    ]);
    let mut table = shop();
    does(&mut table, "Ann", &["get lens and sextant"]);
    assert_lacks(&answer(&mut table, "Ann", "inventory"), "lens");
}

#[test]
fn like_things_can_be_numbered_as_on_other_games() {
    assert_answers(&[
        ("where 1.knife", "deal table"),
        ("where 2.knife", "card table"),
        ("where knife-2", "card table"),
        ("where 3.knife", "only two"),
        ("get all.sextant", "\"sextant\""),
    ]);
    let mut table = shop();
    does(&mut table, "Ann", &["get all.knife"]);
    assert_has(&answer(&mut table, "Ann", "inventory"), "knives");
}

#[test]
fn the_table_is_the_one_that_you_are_at() {
    let mut table = shop();
    assert_has(
        &answer(&mut table, "Ann", "where table"),
        "Which do you mean",
    );
    does(&mut table, "Ann", &["get lens", "sit on stool"]);
    assert_has(
        &answer(&mut table, "Ann", "put lens on table"),
        "card table",
    );
    assert_has(
        &answer(&mut table, "Ann", "where deal table"),
        "The deal table",
    );
}

#[test]
fn the_word_for_a_mask_names_its_wearer() {
    for command in [
        "look heron",
        "where heron",
        "watch heron",
        "listen to heron",
        "sit beside heron",
        "approach heron",
        "go to heron",
        "join heron",
        "bow to heron",
        "follow heron",
        "emote eyes @heron",
        "say to heron hello",
    ] {
        let mut table = shop();
        does(&mut table, "Bob", &["wear heron mask", "approach wall"]);
        let text = answer(&mut table, "Ann", command);
        assert_has(&text, "figure");
        assert_lacks(&text, "Bob");
    }
}

#[test]
fn a_refusal_says_which_word_failed() {
    assert_answers(&[
        ("look moon", "You see nothing here called \"moon\"."),
        ("follow zed", "You see nobody here called \"zed\"."),
        ("get brass lens", "\"brass\" in \"brass lens\""),
        ("put lens on moon", "\"moon\""),
        ("get ruby from deal table", "nothing there called \"ruby\""),
        ("open box angrily", "\"angrily\" has no place"),
        ("introduce me to bob", "My name is Ann."),
    ]);
}

#[test]
fn a_refusal_reads_the_same_whether_or_not_the_thing_is_hidden_here() {
    let mut table = shop();
    for form in [
        "get X",
        "get X lens",
        "look lens and X",
        "get all.X",
        "smell lens and X",
    ] {
        let hidden = answer(&mut table, "Ann", &form.replace('X', "ruby"));
        let absent = answer(&mut table, "Ann", &form.replace('X', "opal"));
        assert_eq!(hidden.replace("ruby", "opal"), absent);
    }
}

#[test]
fn a_name_with_quotes_in_it_is_typed_with_them_or_without() {
    let mut table =
        hall_of(r#"(id: "book", name: "book called \"Tides\"", description: "Damp."),"#);
    for line in ["look tides", "look \"tides\"", "look book called \"Tides\""] {
        assert_has(&answer(&mut table, "Ann", line), "Damp.");
    }
}

#[test]
fn what_is_named_as_anothers_is_never_ones_own_however_close_they_stand() {
    let mut table = hall_of(
        r#"(id: "red", name: "mug"), (id: "blue", name: "mug"),
        (id: "gold", name: "ring", wear: [(layer: Accessory, on: [LeftWrist])]),
        (id: "tin", name: "ring", wear: [(layer: Accessory, on: [LeftWrist])]),"#,
    );
    does(
        &mut table,
        "Bob",
        &["get mug", "wear ring", "consent accept ann"],
    );
    does(
        &mut table,
        "Ann",
        &["get mug", "wear ring", "approach close to bob"],
    );
    table.wait(10_000);
    let before = answer(&mut table, "Ann", "inventory");
    does(&mut table, "Ann", &["drop bob's mug"]);
    assert_eq!(answer(&mut table, "Ann", "inventory"), before);
    assert_has(&answer(&mut table, "Bob", "look my mug"), "You are holding");
    let taking = answer(&mut table, "Ann", "undress bob's ring");
    assert_has(&taking, "You take the ring off Bob.");
    does(&mut table, "Ann", &["drop all", "get mug from bob"]);
    assert_lacks(&answer(&mut table, "Bob", "inventory"), "mug");
}

#[test]
fn of_several_hats_the_one_that_is_shown_is_ones_own() {
    let mut table = hall_of(r#"(id: "red", name: "red hat"), (id: "blue", name: "blue hat"),"#);
    does(&mut table, "Ann", &["get blue hat"]);
    assert_has(
        &answer(&mut table, "Ann", "show hat to bob"),
        "the blue hat up",
    );
}

#[test]
fn whoever_accepts_a_friend_is_told_that_it_comes_before_a_general_refusal() {
    let entries = ["consent deny everyone for kiss", "consent accept bob"];
    for [first, second] in [entries, [entries[1], entries[0]]] {
        let mut table = hall_of("");
        assert_lacks(&answer(&mut table, "Ann", first), "by name");
        assert_has(&answer(&mut table, "Ann", second), "by name");
    }
}
