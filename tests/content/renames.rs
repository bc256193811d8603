//! `was`.

use earshot::world::definition::IdSort;

use crate::{assert_errors, inn, sound};

#[test]
fn an_old_id_is_read_from_where_it_is_written() {
    let world = sound(&inn(
        r#"was: "Lobby", things: [
            (id: "desk", name: "desk", was: "cellar/desk", things: [(id: "pen", name: "pen", was: "quill")]),
            (id: "lamp", name: "lamp", like: "light", was: "town/moor@1,2,0/lamp"),
        ]"#,
        r#"was: "tavern", prototypes: [(id: "light", was: "glim", name: "light")],
        exits: [(id: "loop", name: "loop", from: (room: "hall", direction: "up", was: "n"), to: (room: "moor", cell: (0, 0, 0), direction: "in"))],
        fields: [(id: "moor", was: "town/heath", name: "moor", cells: (1, 1, 1))]"#,
    ));
    let renames: Vec<_> = world
        .renames
        .iter()
        .map(|(old, new)| (old.sort, &*old.id, &**new))
        .collect();
    let expected = [
        (IdSort::Entry, "inn/cellar/desk", "inn/hall/desk"),
        (IdSort::Entry, "inn/hall/:north", "inn/hall/loop"),
        (IdSort::Entry, "inn/hall/desk.quill", "inn/hall/desk.pen"),
        (IdSort::Entry, "inn/lobby", "inn/hall"),
        (IdSort::Entry, "tavern", "inn"),
        (IdSort::Entry, "town/heath", "inn/moor"),
        (IdSort::Entry, "town/moor@1,2,0/lamp", "inn/hall/lamp"),
        (IdSort::Prototype, "glim", "light"),
    ];
    assert_eq!(renames, expected);
}

#[test]
fn swaps_chains_and_rival_claims_are_refused() {
    let things = |a: &str, b: &str| {
        inn(
            &format!(
                r#"things: [(id: "a", name: "axe", was: {a}), (id: "b", name: "bow", was: {b})]"#
            ),
            "",
        )
    };
    assert_errors(
        &things("§\"b\"", "§\"a\""),
        &["`inn/hall/b` is still in use", "one at a time"],
    );
    assert_errors(&things("\"c\"", "§\"a\""), &["still in use"]);
    assert_errors(&things("\"c\"", "§\"c\""), &["`inn/hall/a` has taken over"]);
    assert_errors(
        &things("§\"\"", "§\"x//y\""),
        &["cannot have been an id"; 2],
    );
    assert_errors(
        &inn(
            "",
            r#"prototypes: [(id: "seat", was: §"stool", name: "seat")]"#,
        ),
        &["still in use"],
    );
    let reactions = r#"reactions: [(on: Signal("a"), was: §"a", then: []), (on: Verb("ring"), was: §"b", then: [])]"#;
    assert_errors(
        &inn(reactions, ""),
        &["still in use", "only a reaction to a `Signal`"],
    );
}

#[test]
fn nesting_in_a_file_has_a_limit() {
    let deep = format!("{}Lit{}", "Not(".repeat(100_000), ")".repeat(100_000));
    let report = crate::check(&[(
        "inn.ron",
        &inn(&format!("notes: [(text: \"A.\", when: [{deep}])]"), ""),
    )]);
    assert!(report.to_string().contains("brackets may be nested"));
}
