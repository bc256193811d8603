//! Several characters to an account, and names of several words in any script.

use earshot::game::Role;
use earshot::transcript::Table;

use super::support::*;
use crate::{compile, reads, seated};

const DAY_MS: u64 = 24 * 60 * 60 * 1000;

fn join(table: &mut Table, name: &str) {
    table.connect(name, Role::Player, Default::default());
    does(table, name, &["set hints off"]);
}

/// Ann's player has Réalta too, on a second connection.
fn with_an_alt() -> Table {
    let mut table = hall("farthest: Nearby");
    does(&mut table, "Ann", &["character new réalta o'hare"]);
    join(&mut table, "Réalta O'Hare");
    table
}

#[test]
fn a_name_is_typed_by_any_of_its_words_and_without_its_accents() {
    let mut table = with_an_alt();
    join(&mut table, "东方不败");
    for typed in ["realta", "O’Hare", "ohare", "RÉALTA O'HARE"] {
        let nod = answer(&mut table, "Bob", &format!("nod to {typed}"));
        assert_eq!(nod, "You nod to Réalta O'Hare.");
        let page = reads(
            &mut table,
            "Réalta O'Hare",
            "Bob",
            &[&format!("page {typed} are you new")],
        );
        assert_eq!(page, "Bob pages you: are you new");
    }
    let pose = reads(
        &mut table,
        "Cai",
        "Bob",
        &["emote looks from @Réalta O'Hare to @o'hare's shadow and @东方不败"],
    );
    assert_eq!(
        pose,
        "Bob looks from Réalta O'Hare to Réalta O'Hare's shadow and 东方不败."
    );
    let whisper = reads(
        &mut table,
        "Réalta O'Hare",
        "Bob",
        &["whisper realta the key is mine"],
    );
    assert_has(&whisper, "whispers to you");
}

#[test]
fn a_longer_name_does_not_catch_what_is_meant_for_a_shorter() {
    let mut table = hall("");
    join(&mut table, "Bob Are");
    join(&mut table, "Mary Ann");
    join(&mut table, "Mary Jane");
    assert_has(
        &answer(&mut table, "Cai", "page bob are you there"),
        "could be Bob or Bob Are",
    );
    assert_has(
        &answer(&mut table, "Cai", "page mary hello"),
        "could be Mary Ann or Mary Jane",
    );
    for (line, heading) in [
        ("page bob=are you there", "You page Bob:"),
        ("page \"bob are\" hello", "You page Bob Are:"),
        ("page ann hello", "You page Ann:"),
        ("page mary ann hello", "You page Mary Ann:"),
        (
            "page mary jane ann, bob=hello",
            "You page Mary Jane, Ann and Bob:",
        ),
    ] {
        assert_has(&answer(&mut table, "Cai", line), heading);
    }
}

#[test]
fn a_name_that_could_be_taken_for_another_is_refused() {
    let mut table = hall("");
    for name in ["Alice", "Mary Ann", "Amy"] {
        join(&mut table, name);
    }
    for (name, why) in [
        ("álice", "is taken"),
        ("AIice", "looks too much like Alice"),
        ("A1ice", "looks too much like Alice"),
        ("Arny", "looks too much like Amy"),
        ("Mary-Ann", "looks too much like Mary Ann"),
        ("Mary", "is what people call Mary Ann"),
        ("Аlice", "mixes letters"),
    ] {
        assert_has(
            &answer(&mut table, "Ann", &format!("character new {name}")),
            why,
        );
    }
}

#[test]
fn a_masked_author_is_not_given_away_by_part_of_their_name() {
    let mut table =
        hall_of(r#"(id: "mask", name: "mask", wear: [(layer: Accessory, on: [Face])])"#);
    join(&mut table, "Réalta O'Hare");
    does(&mut table, "Réalta O'Hare", &["get mask", "wear mask"]);
    let pose = reads(
        &mut table,
        "Bob",
        "Réalta O'Hare",
        &["emote bows. O'Hare is tired, and Réalta sighs."],
    );
    assert_lacks(&pose, "Hare");
    assert_lacks(&pose, "Réalta");
}

#[test]
fn a_switch_is_not_seen_as_one_going_and_another_coming() {
    let mut table = hall("");
    does(&mut table, "Ann", &["character new Dora"]);
    assert_eq!(
        bob_reads(&mut table, "character play dora"),
        "Dora comes into view."
    );
    assert_has(&bob_reads(&mut table, "nod"), "Dora nods");
    assert_has(
        &answer(&mut table, "Ann", "character"),
        "You are playing Dora. You also have Ann.",
    );
    assert_has(
        &answer(&mut table, "Ann", "character play bob"),
        "You have no character called",
    );

    does(&mut table, "Ann", &["north"]);
    does(&mut table, "Ann", &["character play ann"]);
    assert!(
        !table
            .game
            .world()
            .player("Dora")
            .is_some_and(|id| table.game.world()[id].is_present())
    );
}

#[test]
fn a_block_holds_for_both_accounts_and_shows_only_where_it_was_made() {
    let mut table = with_an_alt();
    does(&mut table, "Bob", &["character new Bea", "block realta"]);
    join(&mut table, "Bea");
    for reader in ["Bob", "Bea"] {
        for line in [
            "say psst",
            "ooc psst",
            "chat psst",
            &format!("page {reader} psst"),
        ] {
            assert_eq!(reads(&mut table, reader, "Ann", &[line]), "", "{line}");
        }
    }
    assert_has(
        &answer(&mut table, "Bob", "page realta hello"),
        "You have blocked",
    );
    assert_eq!(
        answer(&mut table, "Bob", "page ann hello"),
        "You page Ann: hello"
    );
    assert_eq!(
        answer(&mut table, "Ann", "approach bea"),
        answer(&mut hall("farthest: Nearby"), "Ann", "approach bob").replace("Bob", "Bea")
    );
    assert_has(
        &answer(&mut table, "Ann", "block realta"),
        "one of your own",
    );
    table.restart();
    assert_eq!(reads(&mut table, "Bea", "Ann", &["say psst"]), "");
}

#[test]
fn a_mute_and_a_role_hold_for_the_account_but_only_the_first_character_is_known_as_staff() {
    let mut table = with_an_alt();
    table.connect("Cai", Role::Admin, Default::default());
    does(
        &mut table,
        "Cai",
        &["character new Cora", "mute realta o'hare 5 shouting"],
    );
    table.connect("Cora", Role::Admin, Default::default());
    assert_has(&answer(&mut table, "Ann", "say hello"), "muted you");
    assert_has(
        &answer(&mut table, "Ann", "character new Loud"),
        "muted you",
    );
    assert_eq!(
        answer(&mut table, "Bob", "who staff"),
        "One of the staff is on: Cai."
    );
    assert_lacks(&answer(&mut table, "Bob", "finger cora"), "staff");
}

#[test]
fn an_account_has_a_limited_number() {
    let mut table = hall("");
    for name in ["Dora", "Edna", "Fay", "Gwen", "Hana", "Ida", "Jo"] {
        assert_has(
            &answer(&mut table, "Ann", &format!("character new {name}")),
            "You have a new character",
        );
    }
    assert_has(
        &answer(&mut table, "Ann", "character new Kit"),
        "which is eight",
    );
}

#[test]
fn a_rename_keeps_everything_and_the_old_name_is_held_for_a_month() {
    let mut table = hall_of(r#"(id: "key", name: "iron key")"#);
    does(&mut table, "Bob", &["consent accept ann"]);
    does(&mut table, "Cai", &["block ann", "quit"]);
    does(&mut table, "Ann", &["get key", "page cai it is me"]);
    assert_has(
        &answer(&mut table, "Ann", "character rename Anna Vane"),
        "type the same line again",
    );
    assert_has(
        &answer(&mut table, "Ann", "character rename Anna Vane"),
        "You are now called Anna Vane",
    );
    assert_has(&answer(&mut table, "Ann", "inventory"), "iron key");
    assert_eq!(
        answer(&mut table, "Bob", "consent"),
        "You accept any request from Anna Vane."
    );
    join(&mut table, "Cai");
    assert_eq!(
        answer(&mut table, "Cai", "block"),
        "You have blocked Anna Vane."
    );
    assert_has(
        &answer(&mut table, "Ann", "character rename Annie"),
        "lately changed",
    );
    assert_has(
        &answer(&mut table, "Bob", "character new Ann"),
        "not free yet",
    );
    table.wait(31 * DAY_MS);
    assert_has(
        &answer(&mut table, "Bob", "character new Ann"),
        "You have a new character",
    );
}

#[test]
fn a_longer_name_does_not_catch_speech_that_is_meant_for_a_shorter() {
    let mut table = hall("");
    join(&mut table, "Bob Meet");
    for line in [
        "whisper bob meet me",
        "whisper to bob meet me",
        "say to bob meet me",
    ] {
        assert_has(&answer(&mut table, "Ann", line), "could be Bob or Bob Meet");
    }
    for (line, told) in [
        ("whisper bob=meet me", "You whisper to Bob, \"meet me\""),
        ("whisper \"bob\" meet me", "You whisper to Bob, \"meet me\""),
        (
            "whisper bob meet=hello",
            "You whisper to Bob Meet, \"hello\"",
        ),
        ("whisper bob hello", "You whisper to Bob, \"hello\""),
        ("whisper \"Bob\" to cai", "You whisper to Cai, \"Bob\""),
    ] {
        assert_eq!(answer(&mut table, "Ann", line), told);
    }
}

#[test]
fn no_name_is_typed_just_as_another_is() {
    let mut table = hall("");
    join(&mut table, "Eric Red");
    for (name, why) in [
        ("Bob The", "cannot end a name"),
        ("Eric the Red", "too much like Eric Red"),
        ("Bob and Cai", "two people"),
    ] {
        let line = format!("character new {name}");
        assert_has(&answer(&mut table, "Ann", &line), why);
    }
}

#[test]
fn a_whole_name_works_in_any_command_with_or_without_quotes() {
    let mut table = gaming_table(&[]);
    table.connect("Ann", Role::Admin, Default::default());
    for name in ["Mary Jane", "Mary Sue", "Nguyễn Văn An"] {
        join(&mut table, name);
    }
    for (typed, name) in [
        ("mary jane", "Mary Jane"),
        ("\"mary jane\"", "Mary Jane"),
        ("nguyen van an", "Nguyễn Văn An"),
    ] {
        for (line, told) in [
            ("look N", "N is standing"),
            ("nod N", "You nod to N."),
            ("wave to N warmly", "You wave warmly to N."),
            ("nod to N \"Yes.\"", "You nod to N and say, \"Yes.\""),
            ("whisper N hello", "You whisper to N, \"hello\""),
            ("say to N hello", "You say to N, \"hello\""),
            ("ask N Why?", "N, \"Why?\""),
            ("roll d6 to N", "You show that to N."),
            ("roll to N d6", "You show that to N."),
            ("mute N=5 spam", "You mute N for five minutes."),
            ("block N", "N is blocked."),
            ("unblock N", "You unblock N."),
        ] {
            let line = line.replace('N', typed);
            assert_has(&answer(&mut table, "Ann", &line), &told.replace('N', name));
        }
    }
    does(&mut table, "Mary Jane", &["quit"]);
    for line in ["whisper \"mary jane\" hello", "say to \"mary jane\" hello"] {
        assert_has(&answer(&mut table, "Ann", line), "keep it to yourself");
    }
}

#[test]
fn a_name_in_an_emote_is_taken_whole_in_small_letters_too() {
    let mut table = hall("");
    join(&mut table, "Mary Ann");
    assert_eq!(
        bob_reads(&mut table, "emote eyes @mary ann closely"),
        "Ann eyes Mary Ann closely."
    );
    assert_has(
        &answer(&mut table, "Ann", "emote eyes @\"mary ann\""),
        "quotes are speech",
    );
    join(&mut table, "Mary Sue");
    assert_eq!(
        bob_reads(&mut table, "emote eyes @mary sue closely"),
        "Ann eyes Mary Sue closely."
    );
    assert_eq!(
        reads(&mut table, "Bob", "Mary Ann", &["emote eyes @ann"]),
        "Mary Ann eyes Ann."
    );
}

#[test]
fn a_false_name_is_read_just_as_a_true_one_is() {
    let ron =
        r#"(name: "Port", start: "hall", strangers: true, rooms: [(id: "hall", name: "hall")])"#;
    let mut table = seated(&compile(ron), &["Ann", "Bob", "Cai"]);
    does(&mut table, "Bob", &["introduce me"]);
    does(&mut table, "Cai", &["introduce me as Bob Meet"]);
    assert_has(
        &answer(&mut table, "Ann", "whisper bob meet me"),
        "could be Bob or Bob Meet",
    );
    does(&mut table, "Bob", &["quit"]);
    assert_has(
        &answer(&mut table, "Ann", "emote eyes @bob meet warily"),
        "eyes Bob Meet warily",
    );
}

#[test]
fn a_block_changes_nothing_that_is_looked_up_of_an_accounts_other_characters() {
    let mut table = with_an_alt();
    let particulars = [
        "profile set Hooks=Owes money.",
        "pronouns xe/xem/xyr/xyrs/xemself",
        "set findable on",
        "afk tea",
    ];
    does(&mut table, "Réalta O'Hare", &particulars);
    let look_up = |table: &mut Table| {
        ["finger realta", "who", "+where"].map(|line| answer(table, "Bob", line))
    };
    let before = look_up(&mut table);
    for told in ["Owes money", "xe/xem", "tea"] {
        assert_has(&before[0], told);
    }
    assert_has(&before[2], "Réalta");
    does(&mut table, "Bob", &["block ann"]);
    let after = look_up(&mut table);
    assert_eq!(after[..2], before[..2]);
    assert_has(&after[2], "Réalta");
    does(&mut table, "Bob", &["block realta"]);
    let after = look_up(&mut table);
    for told in ["Owes money", "xe/xem", "tea"] {
        assert_lacks(&after[0], told);
    }
    assert_lacks(&after[2], "Réalta");
}

#[test]
fn the_guides_first_question_takes_one_word() {
    let mut table = hall("");
    assert_has(&answer(&mut table, "Ann", "she"), "not a command");
    does(&mut table, "Ann", &["chargen"]);
    assert_has(&answer(&mut table, "Ann", "she"), "she/her");
}
