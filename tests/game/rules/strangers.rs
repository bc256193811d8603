//! People are their appearance until they are introduced, and a name goes no further than it was heard.

use earshot::transcript::Table;
use earshot::world::AccountChange;

use super::support::{answer, assert_has, assert_lacks, bob_reads, does, hall_of};
use crate::{compile, reads, seated};

const PROPS: &str = r#"
    (id: "fox", name: "fox mask", wear: [(layer: Accessory, on: [Face])]),
    (id: "owl", name: "owl mask", wear: [(layer: Accessory, on: [Face])]),
    (id: "hat", name: "felt hat", wear: [(layer: Accessory, on: [Head])]),
    (id: "wig", name: "wig", disguise: (appearance: "old man", quality: 90), wear: [(layer: Clothing, on: [Head])]),
    (id: "cart", name: "cart", bulk: 5000, fixed: true, vehicle: true, inside: ()),"#;

/// Ann, Bob, Cai and Dee in a hall of strangers, with a yard to the north and a dark cellar below.
fn unintroduced() -> Table {
    let world = compile(&format!(
        r#"(name: "Strangers", start: "hall", strangers: true, folk: ["selkie"],
            languages: [(id: "english", name: "English", common: true), (id: "cant", name: "Cant", choose: 100)],
            rooms: [
                (id: "hall", name: "hall", details: [(id: "wall", name: "wall")], things: [{PROPS}]),
                (id: "yard", name: "yard", outdoors: true),
                (id: "cellar", name: "cellar", lumens: 0),
            ],
            exits: [
                (name: "gate", from: (room: "hall", direction: "north"), to: (room: "yard", direction: "south")),
                (name: "stair", from: (room: "yard", direction: "down"), to: (room: "cellar", direction: "up"), light_when_open: 0),
            ])"#
    ));
    seated(&world, &["Ann", "Bob", "Cai", "Dee"])
}

/// The same, each with an appearance of their own.
fn party() -> Table {
    let mut table = unintroduced();
    does(
        &mut table,
        "Ann",
        &["pronouns she", "appearance a tall woman"],
    );
    does(
        &mut table,
        "Bob",
        &["pronouns he", "appearance a stout man"],
    );
    does(&mut table, "Cai", &["appearance a freckled youth"]);
    does(&mut table, "Dee", &["appearance a grey selkie"]);
    table
}

/// What someone reads when Ann nods, or waves if they are across the room.
fn ann_to(table: &mut Table, reader: &str) -> String {
    reads(table, reader, "Ann", &["emote nods."])
}

#[test]
fn the_usual_appearance_is_made_of_what_shows() {
    let mut table = unintroduced();
    for (command, look) in [
        ("pronouns she", "The woman"),
        ("wear hat", "The woman in a felt hat"),
        ("set hair red", "The woman in a felt hat"),
        ("set eyes green", "The woman with green eyes"),
        ("remove hat", "The woman with red hair"),
        ("appearance A Tall Woman.", "The tall woman"),
        ("appearance auto", "The woman with red hair"),
    ] {
        does(&mut table, "Ann", &[command]);
        assert_eq!(ann_to(&mut table, "Bob"), format!("{look} nods."));
    }
}

#[test]
fn an_appearance_passes_for_nothing_else() {
    let mut table = party();
    for forged in [
        "Bob",
        "a figure in a fox mask",
        "a masked man",
        "an old man",
        "a cart",
        "a voice",
        "the second man",
        "a man with you",
        "a man with yоu",
        "a man. The roof falls on a man",
        "a very very very very tall man",
    ] {
        does(&mut table, "Ann", &[&format!("appearance {forged}")]);
        assert_eq!(
            ann_to(&mut table, "Bob"),
            "The tall woman nods.",
            "{forged}"
        );
    }
    let change = bob_reads(&mut table, "appearance a short woman");
    assert_eq!(change, "On a second look, the tall woman is a short woman.");
}

#[test]
fn like_strangers_are_numbered_and_named_by_their_numbers() {
    let mut table = unintroduced();
    assert_eq!(ann_to(&mut table, "Bob"), "The first stranger nods.");
    let emote = "emote eyes @third-stranger.";
    assert_eq!(
        reads(&mut table, "Dee", "Bob", &[emote]),
        "The second stranger eyes Dee."
    );
    assert_has(
        &reads(&mut table, "Cai", "Bob", &["wink at second stranger"]),
        "winks at you",
    );
    does(&mut table, "Cai", &["introduce me"]);
    assert_eq!(
        reads(&mut table, "Bob", "Dee", &["nod"]),
        "The third stranger nods."
    );
    does(&mut table, "Dee", &["introduce me"]);
    assert_eq!(ann_to(&mut table, "Bob"), "The stranger nods.");
}

#[test]
fn a_name_is_learnt_by_those_who_make_it_out_and_is_kept() {
    let mut table = party();
    does(&mut table, "Dee", &["approach wall"]);
    assert_eq!(
        reads(&mut table, "Cai", "Ann", &["introduce me to man"]),
        "The tall woman says to the stout man, \"My name is Ann.\"\nYou will know the tall woman as Ann."
    );
    table.restart();
    assert_eq!(ann_to(&mut table, "Bob"), "Ann nods.");
    assert_eq!(ann_to(&mut table, "Cai"), "Ann nods.");
    assert_eq!(ann_to(&mut table, "Dee"), "The tall woman nods.");
    assert_eq!(
        reads(&mut table, "Ann", "Bob", &["nod"]),
        "The stout man nods."
    );
    assert_eq!(
        answer(&mut table, "Bob", "acquaintances"),
        "You know Ann (a tall woman)."
    );
}

#[test]
fn an_eavesdropper_learns_a_whispered_name_just_when_that_word_survives() {
    let mut table = party();
    let mut caught = 0;
    for _ in 0..20 {
        let heard = reads(
            &mut table,
            "Cai",
            "Ann",
            &["introduce me to man in a whisper"],
        );
        let has_name = heard.contains("Ann.\"");
        assert_eq!(
            ann_to(&mut table, "Cai") == "Ann nods.",
            has_name,
            "{heard}"
        );
        caught += usize::from(has_name);
        does(&mut table, "Cai", &["forget ann"]);
    }
    assert!((1..20).contains(&caught));
    assert_eq!(ann_to(&mut table, "Bob"), "Ann nods.");
}

#[test]
fn a_voice_in_the_dark_or_next_door_or_behind_a_block_names_nobody() {
    let mut table = party();
    does(&mut table, "Cai", &["block woman"]);
    does(&mut table, "Dee", &["north"]);
    does(&mut table, "Bob", &["north", "down"]);
    does(
        &mut table,
        "Ann",
        &["loudly introduce me to selkie", "north"],
    );
    does(&mut table, "Dee", &["south"]);
    assert_has(
        &reads(&mut table, "Bob", "Ann", &["down", "introduce me"]),
        "Ann",
    );
    for name in ["Bob", "Cai", "Dee"] {
        assert_has(&answer(&mut table, name, "known"), "anybody's name yet");
    }
}

#[test]
fn a_name_is_the_same_in_any_language() {
    let mut table = party();
    does(&mut table, "Ann", &["learn cant"]);
    let heard = bob_reads(&mut table, "introduce me as Mary Grey in cant");
    assert_lacks(&heard, "My name");
    assert_has(&heard, "Mary Grey.\"");
    assert_eq!(ann_to(&mut table, "Bob"), "Mary Grey nods.");
}

#[test]
fn one_introduces_only_those_whom_one_knows() {
    let mut table = party();
    assert_eq!(
        answer(&mut table, "Bob", "introduce woman"),
        "You have no name for the tall woman."
    );
    does(
        &mut table,
        "Bob",
        &["remember woman as Ann", "remember youth as Dee"],
    );
    let right = answer(&mut table, "Bob", "introduce ann");
    assert_eq!(
        right,
        answer(&mut table, "Bob", "introduce dee").replace("Dee", "Ann")
    );
    does(
        &mut table,
        "Ann",
        &["quietly introduce me to man in a whisper"],
    );
    assert_eq!(
        reads(&mut table, "Dee", "Bob", &["introduce ann to selkie"]),
        "Indicating the tall woman, the stout man says to you, \"This is Ann.\"\nYou will know the tall woman as Ann."
    );
}

#[test]
fn a_false_name_holds_until_its_bearer_gives_another_to_ones_face() {
    let mut table = party();
    assert_has(
        &answer(&mut table, "Ann", "introduce me as bob"),
        "cannot give the name",
    );
    does(&mut table, "Cai", &["introduce woman as Stupid"]);
    does(
        &mut table,
        "Ann",
        &["introduce me as jane", "introduce me to man"],
    );
    assert_eq!(ann_to(&mut table, "Bob"), "Ann nods.");
    assert_eq!(ann_to(&mut table, "Dee"), "Jane nods.");
    assert_has(
        &answer(&mut table, "Dee", "look ann"),
        "nothing here called",
    );
    does(&mut table, "Cai", &["introduce me as Jane"]);
    assert_eq!(
        reads(&mut table, "Dee", "Cai", &["nod"]),
        "The other Jane nods."
    );
    assert_has(
        &reads(&mut table, "Cai", "Dee", &["wink at other jane"]),
        "winks at you",
    );
    assert_has(
        &reads(&mut table, "Ann", "Dee", &["wink at jane"]),
        "winks at you",
    );
    does(&mut table, "Ann", &["north"]);
    does(&mut table, "Cai", &["north"]);
    assert_eq!(
        reads(&mut table, "Bob", "Dee", &["whisper jane the key is mine"]),
        ""
    );
}

#[test]
fn a_false_name_is_held_to_the_rules_of_a_true_one() {
    let mut table = party();
    for name in [
        "B\u{43e}b",
        "the Bob",
        "Admin",
        "You",
        "Someone",
        "Bob: run",
        "the",
    ] {
        let refusal = answer(&mut table, "Ann", &format!("introduce me as {name}"));
        assert_has(&refusal, "cannot give the name");
    }
    assert_has(
        &bob_reads(&mut table, "introduce me as the grey fox"),
        "is the Grey Fox.",
    );
    let emote = reads(&mut table, "Cai", "Bob", &["emote eyes @Grey Fox."]);
    assert_eq!(emote, "The stout man eyes the Grey Fox.");
}

#[test]
fn a_true_name_is_known_through_a_renaming_and_an_absence() {
    let mut table = party();
    does(&mut table, "Ann", &["introduce me", "quit"]);
    let renaming = AccountChange::Renamed("Anna Lee".into());
    table.game.change_account("Ann", &renaming).unwrap();
    table.collect();
    table.restart();
    assert_eq!(
        answer(&mut table, "Bob", "known"),
        "You know Anna Lee (a tall woman)."
    );
}

#[test]
fn a_true_name_takes_precedence_over_a_wrong_guess() {
    let mut table = party();
    does(&mut table, "Bob", &["remember youth as Ann"]);
    does(&mut table, "Ann", &["introduce me"]);
    assert_eq!(ann_to(&mut table, "Bob"), "Ann nods.");
    assert_eq!(
        reads(&mut table, "Bob", "Cai", &["nod"]),
        "The other Ann nods."
    );
}

#[test]
fn a_name_given_in_a_mask_or_a_disguise_stays_with_it() {
    let mut table = party();
    does(&mut table, "Ann", &["wear fox", "introduce me"]);
    assert_eq!(ann_to(&mut table, "Bob"), "The figure called Ann nods.");
    does(&mut table, "Ann", &["remove fox", "drop fox"]);
    assert_eq!(ann_to(&mut table, "Bob"), "The tall woman nods.");
    does(&mut table, "Ann", &["wear wig", "introduce me as Tom"]);
    assert_eq!(ann_to(&mut table, "Bob"), "Tom nods.");
    does(&mut table, "Ann", &["remove wig"]);
    assert_eq!(ann_to(&mut table, "Bob"), "The tall woman nods.");
}

#[test]
fn a_label_for_a_figure_needs_no_strangers_and_goes_with_the_mask() {
    let mut table = hall_of(PROPS);
    does(&mut table, "Ann", &["wear fox"]);
    does(&mut table, "Bob", &["remember figure as the Tall One"]);
    assert_eq!(ann_to(&mut table, "Bob"), "The Tall One nods.");
    assert_eq!(ann_to(&mut table, "Cai"), "The figure in a fox mask nods.");
    assert_has(
        &reads(&mut table, "Ann", "Bob", &["wink at tall one"]),
        "winks at you",
    );
    does(
        &mut table,
        "Ann",
        &["remove fox", "put fox near cart", "wear owl"],
    );
    assert_eq!(ann_to(&mut table, "Bob"), "The figure in an owl mask nods.");
    assert_eq!(
        reads(&mut table, "Bob", "Cai", &["wear fox", "emote nods."]),
        "The Tall One nods."
    );
    does(&mut table, "Bob", &["forget tall one"]);
    assert_eq!(
        reads(&mut table, "Bob", "Cai", &["emote nods."]),
        "The figure in a fox mask nods."
    );
}

#[test]
fn typing_a_strangers_true_name_reads_the_same_whether_or_not_they_are_here() {
    let mut table = party();
    does(&mut table, "Dee", &["north", "down"]);
    for probe in [
        "look X",
        "where X",
        "say to X hello",
        "whisper X hello",
        "emote eyes @X.",
        "hug X",
        "join X",
        "X, hello",
        "remember X as Tom",
        "forget X",
        "introduce X",
        "introduce me to X",
        "finger X",
        "consent accept X",
        "deny X",
        "block X",
        "unblock X",
    ] {
        let mut ask = |name: &str| {
            let text = answer(&mut table, "Bob", &probe.replace('X', name));
            text.to_lowercase().replace("cannot", "").replace(name, "x")
        };
        assert_eq!(ask("ann"), ask("dee"), "{probe}");
    }
}

#[test]
fn nothing_out_of_character_ties_a_name_to_a_face() {
    let mut table = party();
    table.want_data("Bob");
    assert_lacks(&bob_reads(&mut table, "ooc back soon"), "Ann");
    // An answer given by name would show who had asked.
    does(&mut table, "Bob", &["consent accept ann"]);
    does(&mut table, "Ann", &["hug man"]);
    assert_has(&answer(&mut table, "Bob", "requests"), "tall woman");
    table.disconnect("Ann");
    assert_lacks(&answer(&mut table, "Bob", "look"), "link lost");
    does(&mut table, "Cai", &["block ann"]);
    assert_has(&answer(&mut table, "Cai", "unblock ann"), "will end in");
}

#[test]
fn an_answer_given_to_a_stranger_can_be_taken_back_under_their_name() {
    let mut table = party();
    assert_has(
        &answer(&mut table, "Bob", "consent accept woman"),
        "a tall woman",
    );
    does(&mut table, "Ann", &["introduce me"]);
    assert_eq!(
        answer(&mut table, "Bob", "consent forget ann"),
        "You drop your entry for Ann."
    );
}

#[test]
fn a_block_hides_the_words_of_an_appearance() {
    let mut table = party();
    does(&mut table, "Bob", &["block woman"]);
    does(&mut table, "Ann", &["appearance a spiteful woman"]);
    assert_lacks(&answer(&mut table, "Bob", "look"), "spiteful");
}

#[test]
fn those_seen_from_a_cart_have_the_names_that_its_passenger_knows() {
    let mut table = party();
    does(&mut table, "Ann", &["introduce me"]);
    does(&mut table, "Bob", &["enter cart"]);
    let look = answer(&mut table, "Bob", "look");
    assert_has(&look, "Ann, a freckled youth and a grey selkie");
}

#[test]
fn the_oldest_name_that_was_only_heard_makes_way() {
    let mut table = party();
    does(&mut table, "Bob", &["remember selkie as Grey"]);
    does(&mut table, "Ann", &["introduce me"]);
    for name in ["Ann", "Cai", "Dee"] {
        does(&mut table, name, &["north"]);
    }
    for number in 0..499 {
        let name = format!("Pat{number}");
        table.connect(&name, earshot::game::Role::Player, Default::default());
        does(&mut table, &name, &["introduce me", "quit"]);
    }
    assert_has(&answer(&mut table, "Bob", "known"), "and 400 more");
    assert_has(&answer(&mut table, "Bob", "known ann"), "nobody");
    assert_has(
        &answer(&mut table, "Bob", "known grey"),
        "Grey (a grey selkie)",
    );
}

#[test]
fn a_change_of_appearance_is_told_of_someone_as_they_were_known() {
    let mut table = party();
    let change = bob_reads(&mut table, "appearance a freckled youth");
    assert_eq!(
        change,
        "On a second look, the tall woman is a freckled youth."
    );
    does(&mut table, "Ann", &["introduce me"]);
    let change = bob_reads(&mut table, "appearance a short woman");
    assert_eq!(change, "On a second look, Ann is a short woman.");
}

#[test]
fn a_false_name_answers_to_the_words_that_a_true_one_would() {
    let name = "Jean-Luc van O'Brien";
    let answers = |bearer: &str, introduction: &str| {
        let mut table = party();
        table.connect(bearer, earshot::game::Role::Player, Default::default());
        does(&mut table, bearer, &[introduction]);
        [
            "jean-luc",
            "obrien",
            "van o'brien",
            "jean",
            "van",
            "o'briens",
            "o'brien jean-luc",
        ]
        .map(|typed| answer(&mut table, "Bob", &format!("nod to {typed}")).contains(name))
    };
    let truly = answers(name, "introduce me");
    assert_eq!(truly[..3], [true; 3]);
    assert_eq!(answers("Eve", &format!("introduce me as {name}")), truly);
}

#[test]
fn a_name_in_quotation_marks_may_have_any_words() {
    let read = bob_reads(&mut party(), "introduce me as \"Good as Gold\" to man");
    assert_has(&read, "says to you, \"My name is Good As Gold.\"");
}

#[test]
fn a_refused_name_gives_away_nobody_s_own() {
    let mut table = party();
    table.connect(
        "Mary Stone",
        earshot::game::Role::Player,
        Default::default(),
    );
    assert_eq!(
        answer(&mut table, "Ann", "introduce me as Mary"),
        "You cannot give the name \"Mary\". It could be taken for another character's."
    );
}

#[test]
fn a_crowd_reads_each_their_own_name_for_someone_after_any_absence() {
    let mut table = party();
    does(&mut table, "Ann", &["introduce me"]);
    does(&mut table, "Cai", &["remember ann as Lofty"]);
    does(&mut table, "Dee", &["forget ann"]);
    let check = |table: &mut Table| {
        for (reader, name) in [("Bob", "Ann"), ("Cai", "Lofty"), ("Dee", "The tall woman")] {
            assert_eq!(ann_to(table, reader), format!("{name} nods."));
        }
    };
    check(&mut table);
    for name in ["Ann", "Bob", "Cai", "Dee"] {
        does(&mut table, name, &["quit"]);
        table.connect(name, earshot::game::Role::Player, Default::default());
    }
    check(&mut table);
    table.reload(table.game.world().definition.clone());
    check(&mut table);
    table.restart();
    for name in ["Ann", "Bob", "Cai", "Dee"] {
        table.connect(name, earshot::game::Role::Player, Default::default());
    }
    check(&mut table);
}

#[test]
fn learning_a_name_writes_a_small_part_of_what_is_known() {
    let mut table = party();
    for name in ["Cai", "Dee"] {
        does(&mut table, name, &["north"]);
    }
    for number in 0..100 {
        let name = format!("Pat{number}");
        table.connect(&name, earshot::game::Role::Player, Default::default());
        does(&mut table, &name, &["introduce me", "quit"]);
    }
    let before = table.game.world().records();
    does(&mut table, "Ann", &["introduce me"]);
    let mut written = table.game.world().records();
    written.retain(|record| !before.contains(record));
    let values = written.iter().filter_map(|record| record.value.as_deref());
    let names: usize = values.map(|json| json.matches("seen_as").count()).sum();
    assert!((1..=8).contains(&names), "{names} names were written");
}

#[test]
fn acquaintances_that_were_saved_within_a_profile_outlast_a_change_to_it() {
    let mut table = party();
    does(&mut table, "Ann", &["introduce me"]);
    let world = table.game.world();
    let profile = format!("/profile{}", world[world.player("Bob").unwrap()].key);
    let (leaves, mut saved): (Vec<_>, Vec<_>) =
        (world.records().into_iter()).partition(|record| record.key.starts_with("/known"));
    let record = saved.iter_mut().find(|record| *record.key == profile);
    record.unwrap().value = leaves[0].value.clone();
    let mut table = Table::from_records(world.definition.clone(), saved);
    table.connect("Bob", earshot::game::Role::Player, Default::default());
    does(&mut table, "Bob", &["set hair red"]);
    table.restart();
    table.connect("Bob", earshot::game::Role::Player, Default::default());
    assert_eq!(
        answer(&mut table, "Bob", "known"),
        "You know Ann (a tall woman)."
    );
}
