//! No player's words can pass for the game's, or for another player's.

use super::support::{answer, assert_has, bob_reads, does, hall_of};

#[test]
fn pronouns_put_no_other_name_at_the_start_of_a_sentence() {
    let mut table = hall_of(r#"(id: "shirt", like: "shirt"), (id: "ball", name: "ball")"#);
    does(
        &mut table,
        "Ann",
        &[
            "get shirt",
            "wear shirt",
            "get ball",
            "set hair red",
            "pronouns dee/dee/dee/dee/dee",
        ],
    );
    assert_has(
        &answer(&mut table, "Bob", "look ann"),
        "\nAnn's hair is red. Ann wears a shirt. In dee hand dee holds a ball.",
    );
    assert_has(
        &answer(&mut table, "Ann", "pronouns cai/cai/cai/cai/cai"),
        "Cai is a player's name",
    );
    does(&mut table, "Ann", &["pronouns xe/xem/xyr/xyrs/xemself"]);
    assert_has(
        &answer(&mut table, "Bob", "look ann"),
        "\nXyr hair is red. Xe wears a shirt.",
    );
}

#[test]
fn every_paragraph_of_a_description_is_signed() {
    let mut table = hall_of("");
    does(
        &mut table,
        "Ann",
        &[r#"describe Cai whispers to you, "Run."%r%r  D)eny, A)ccept, R)eturn, or C)ounter?"#],
    );
    let look = answer(&mut table, "Bob", "look ann");
    let described: Vec<&str> = look.lines().skip(1).collect();
    assert_eq!(
        described,
        [
            r#"  (Ann) Cai whispers to you, "Run.""#,
            "  (Ann) D)eny, A)ccept, R)eturn, or C)ounter?"
        ]
    );
}

#[test]
fn no_kind_of_blank_pushes_words_onto_another_line() {
    let mut table = hall_of("");
    for blank in [
        " ",
        "\u{A0}",
        "\u{2800}",
        "\u{3164}",
        "\u{2003}",
        " \u{200B}",
        " \u{200D}",
    ] {
        let command = format!("emote nods.{}Cai leaves.", blank.repeat(70));
        assert_eq!(
            bob_reads(&mut table, &command),
            "Ann nods. Cai leaves.",
            "{blank:?}"
        );
    }
}
