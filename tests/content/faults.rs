//! Each `§` marks where a fault is expected.

use earshot::content::{Severity, read_ron};
use earshot::world::Timers;
use proptest::prelude::*;

use crate::{assert_errors, assert_marked, check, inn};

#[test]
fn languages_must_make_sense_together() {
    const ENGLISH: &str = r#"(id: "english", name: "English", common: true)"#;
    for (second, fault) in [
        (r#"id: "cant""#, "`name`"),
        (r#"id: "cant", name: "english""#, "english"),
        (
            r#"id: "cant", name: "Cant", common: true"#,
            "the common one already",
        ),
        (r#"id: "cant", name: "Cant", choose: 101"#, "100"),
        (
            r#"id: "cant", name: "Cant", was: "english""#,
            "still in use",
        ),
        (
            r#"id: "cant", name: "Cant", sounds: (ends: ["a b"])"#,
            "cannot be part of a word",
        ),
        (
            r#"id: "cant", name: "Cant", sounds: (vowels: [""])"#,
            "cannot be empty",
        ),
    ] {
        let area = format!(
            r#"(start: "a", rooms: [(id: "a", name: "hall")], languages: [{ENGLISH}, ({second})])"#
        );
        let report = crate::check(&[("inn.ron", &area)]);
        assert!(
            report.errors == 1 && report.to_string().contains(fault),
            "{report}"
        );
    }
    let area = r#"(start: "a", rooms: [(id: "a", name: "hall", knows: {"cnat": 5})], languages: [(id: "cant", name: "Cant")])"#;
    let report = crate::check(&[("inn.ron", area)]).to_string();
    assert!(
        report.contains("no language is the common one") && report.contains("language `cnat`"),
        "{report}"
    );
}

#[test]
fn every_fault_in_a_file_is_reported_at_once() {
    let hall = r#"§ambiant: 2, volume: §0, farthest: §nearby,
        details: [(id: "wall", name: "wall", forbid: [§Benind, §under]), (id: "arch", name: "arch", forbid: [Under])],
        things: [
            (id: "table", name: "éé table", bulk: §-1, mass: §NaN, length: §1e30, seats: §1.5, fixed: §"yes"),
            (id: "box", name: §box, container: (mouth: §inf, §capasity: 1, lid: §Shut), place: On(§"tabel")),
            (id: §"Table", name: "bench", §name: "again", place: §Beneath("arch")),
            §(id: "nameless", place: Near("box")),
        ]"#;
    let expected = [
        "did you mean `ambient`?",
        "out of range",
        "did you mean `Nearby`?",
        "did you mean `Behind`?",
        "did you mean `Under`?",
        "out of range",
        "out of range",
        "out of range",
        "whole number",
        "true or false",
        "double quotes",
        "out of range",
        "did you mean `capacity`?",
        "use `Closed`, `Locked` or `Open`",
        "did you mean `table`?",
        "duplicate id `table`",
        "given twice",
        "forbids",
        "`name` is missing",
    ];
    assert_errors(&inn(hall, ""), &expected);
}

#[test]
fn sounds_barriers_and_moments_are_checked() {
    let hall = r#"sound_within: §-1, absorbs: {"music": §2},
        things: [
            (id: §"hedge", name: "hedge", side: §North),
            (id: "clock", name: "clock", timbre: §"two words", events: [(
                id: "chime",
                during: (text: "Ding.", sons: 4, strength: §60),
                begins: (text: "It whirs.", scope: §Area),
                ends: (text: "It winks.", sense: "sight", timbre: §"music"),
            )]),
            (id: "gong", name: "gong", events: [(id: "hum", during: (text: "Hum."), ends: (text: "Hush.", strength: §301))]),
        ]"#;
    let expected = [
        "out of range",
        "out of range",
        "not in a field",
        "must stay where it is",
        "not one word",
        "two strengths",
        "the scope of its timed event",
        "only a sound has a timbre",
        "out of range",
    ];
    assert_errors(&inn(hall, ""), &expected);
}

#[test]
fn one_fault_causes_no_others() {
    let cases = [
        (
            r#"§detials: [(id: "nook", name: "nook")], things: [(id: "a", name: "a", place: In("nook"))]"#,
            "`details`",
        ),
        (
            r#"things: [(id: "a", like: §"bascket"), (id: "b", name: "b", place: In("a"))]"#,
            "`basket`",
        ),
        (r#"things: [(§nmae: "a", id: "a")]"#, "`name`"),
        (
            r#"things: [(id: §5, name: "a"), (id: "b", name: "b", place: On("5"))]"#,
            "text",
        ),
        (
            r#"things: [(id: "a", name: "a", container: (lid: §open)), (id: "b", name: "b", place: In("a"))]"#,
            "`Open`",
        ),
        (
            r#"things: [(id: "a", name: "a", container: (mouth: §-1)), (id: "b", name: "b", length: 90, place: In("a"))]"#,
            "range",
        ),
        (
            r#"things: [(id: "a", name: "a", place: WornBy("c"), wear: [(on: [§Hed])])], creatures: [(id: "c", name: "c")]"#,
            "`Head`",
        ),
    ];
    for (hall, words) in cases {
        assert_errors(&inn(hall, ""), &[words]);
    }
}

#[test]
fn a_syntax_error_causes_none_in_other_files() {
    let broken = "(start: \"square\",\n rooms: [(id: \"square\" name: \"square\")], prototypes: [(id: \"urn\")])";
    let other = r#"(rooms: [(id: "hall", name: "hall", things: [(id: "a", like: "urn", bulk: -1)])],
        exits: [(name: "door", from: (room: "hall", direction: "out"), to: (room: "town/square", direction: "in"))])"#;
    let report = check(&[("town.ron", broken), ("inn.ron", other)]);
    let found: Vec<_> = report
        .diagnostics
        .iter()
        .map(|each| (&*each.file, each.line, each.column))
        .collect();
    assert_eq!(found, [("town.ron", 2, 24), ("inn.ron", 1, 75)], "{report}");
}

#[test]
fn places_that_cannot_be() {
    let hall = r#"details: [(id: "top", name: "top"), (id: "nook", name: "nook", place: §Near("a"))],
        things: [
            (id: "a", name: "a", place: §On("b")), (id: "b", name: "b", place: On("a")),
            (id: "self", name: "self", place: §With("self")),
            (id: "c", name: "c", place: §In("a")),
            (id: "d", name: "d", place: §With("top")),
            (id: "e", name: "e", place: §On("cat")), (id: "f", name: "f", place: §WornBy("cat")),
            (id: "g", name: "g", place: §"a"),
        ],
        creatures: [(id: "cat", name: "cat"), (id: "dog", name: "dog", place: §CloseTo("cat"))]"#;
    let expected = [
        "another detail",
        "circle",
        "circle",
        "`container`",
        "top-level",
        "consent",
        "worn",
        "On(",
        "consent",
    ];
    assert_errors(&inn(hall, ""), &expected);
}

#[test]
fn nothing_starts_over_full() {
    let hall = r#"things: [
            (id: "bag", name: "bag", container: (mouth: 20, capacity: 1), things: [
                (id: §"pole", name: "pole", length: 21, mass: 0),
                (id: §"tin", name: "tin", container: (), things: [(id: "lead", name: "lead", mass: 2)]),
            ]),
            (id: "stool", like: "stool"),
        ],
        creatures: [
            (id: "ann", name: "Ann", place: On("stool"), things: [(id: "a", like: "hat"), (id: §"b", like: "hat")]),
            (id: "bob", name: "Bob", place: §On("stool"),
                things: [(id: "a", like: "mug"), (id: "b", like: "mug"), (id: §"c", like: "mug")]),
        ]"#;
    assert_errors(
        &inn(hall, ""),
        &[
            "too small",
            "over-full",
            "already wears",
            "no seat",
            "no hand",
        ],
    );
}

#[test]
fn a_chain_may_reach_the_depth_limit_and_no_further() {
    let chain = |length: usize| {
        let link = |n| {
            format!(
                "(id: \"t{n}\", name: \"t\", place: {}On(\"t{}\")),\n",
                if n == 64 { "§" } else { "" },
                n - 1
            )
        };
        inn(
            &format!(
                "things: [{} (id: \"t1\", name: \"t\")]",
                (2..=length).rev().map(link).collect::<String>()
            ),
            "",
        )
    };
    crate::sound(&chain(63));
    assert_errors(&chain(500), &["more than 64"]);
}

#[test]
fn exits_and_fields() {
    let area = r#"fields: [(id: "moor", name: "moor", cells: (10, 10, 1),
            terrains: [(id: "heath", name: "heath", symbol: '.')],
            regions: [(shape: Box((0, 0), (1, 1)), terrain: §"heth"), (shape: Map((0, 5), [". .", §".x"]))],
            places: [(cell: §(10, 0, 0)), (cell: (1, 1, 0)), (cell: §(1, 1, 0))])],
        exits: [
            (name: "a", from: (room: "hall", direction: "n"), to: (room: §"hal", direction: "s")),
            (name: "b", from: (room: "hall", direction: §"North"), to: §(room: "moor", direction: "in")),
            §(name: "c", from: (room: "hall", cell: §(0, 0, 0), direction: §"far off")),
        ]"#;
    let expected = [
        "`heath`",
        "symbol `x`",
        "(9, 9, 0)",
        "duplicate cell",
        "`hall`",
        "used twice",
        "`cell`",
        "`to`",
        "no cells",
        "one word",
    ];
    assert_errors(&inn("", area), &expected);
}

#[test]
fn there_is_exactly_one_start_and_one_area_of_each_id() {
    assert_errors("§()", &["no area has a `start`"]);
    let report = check(&[
        ("inn.ron", &inn("", "")),
        ("other.ron", "(start: \"inn/hall\")"),
        ("old/INN.ron", "()"),
    ]);
    let messages: Vec<&str> = report
        .diagnostics
        .iter()
        .map(|each| &*each.message)
        .collect();
    assert_eq!(
        messages,
        [
            "the area `inn` has a `start` already",
            "duplicate area `inn`"
        ]
    );
}

#[test]
fn prototypes_are_checked_once_and_cannot_run_away() {
    let hall = r#"things: [(id: "a", like: "heavy"), (id: "b", like: "heavy"), (id: "c", like: §"snug"), (id: "d", like: "egg")]"#;
    let area = r#"prototypes: [
        (id: "heavy", name: "weight", mass: §-1),
        (id: "egg", like: §"hen"), (id: "hen", like: "egg"),
        (id: "snug", kind: Room, things: [(id: "unused", name: "unused", §colour: "red")]),
        (id: "doll", name: "doll", things: [§(id: "a", like: "doll"), (id: "b", like: "doll")]),
    ]"#;
    assert_errors(
        &inn(hall, area),
        &[
            "kind Room",
            "out of range",
            "circle",
            "unknown field",
            "circle",
        ],
    );

    let level = |n: usize| {
        let children: String = (0..9)
            .map(|id| format!("(id: \"{id}\", like: \"p{}\"),", n + 1))
            .collect();
        format!(
            "(id: \"p{n}\", name: \"p\", things: [{}]),",
            if n < 5 { &children } else { "" }
        )
    };
    let report = check(&[(
        "inn.ron",
        &inn(
            "",
            &format!("prototypes: [{}]", (0..=5).map(level).collect::<String>()),
        ),
    )]);
    assert!(report.to_string().contains("too many things"), "{report}");
}

#[test]
fn declarations_are_checked() {
    let area = r#"effects: [(id: "heat", states: [(id: "a", from: 5), (id: §"a", from: §1)])],
        marks: [(id: "cut", scar: §"scra", text: §"{actor.she}"), (id: "scar"), (id: §"Scar")],
        socials: [(verb: "glower", alone: §"{this} [glower]")],
        outfit: [§"table", §"wardrobe"],
        context: {"air": §"fogy", §"wether": "wet"}, emits: {§"air": 1}"#;
    let expected = [
        "duplicate",
        "rise",
        "`scar`",
        "`she`",
        "duplicate",
        "`this`",
        "worn",
        "enterable",
        "`foggy`",
        "effect",
        "thresholds",
    ];
    assert_errors(&inn("", area), &expected);
}

#[test]
fn control_characters_are_refused_and_never_printed() {
    assert_errors(
        &inn(r#"description: §"\u{1b}[31m", state: {"a": §"\x07"}"#, ""),
        &["U+001B", "U+0007"],
    );
    let report = check(&[(
        "inn\x1b.ron",
        &inn("things: [(id: \"a\", like: \"\x1b[2J\")]", ""),
    )]);
    assert!(report.errors > 0 && !report.to_string().contains('\x1b'));
}

#[test]
fn warnings_do_not_fail_the_check() {
    let text = r#"(start: "hall", rooms: [
        (id: "hall", name: "hall", details: [(id: §"falls", name: "falls", ambient: 64)], things: [
            (id: "a", name: "brass key", description: "Long."), (id: §"b", name: "brass key", description: "Short."),
            (id: "c", name: "mug"), (id: "d", name: "mug"), (id: "e", name: §"a spoon"),
        ]),
        (id: §"attic", name: "attic", ambient: §100)],
        exits: [(name: "skylight", passable: false, from: (room: "hall", direction: "up"), to: (room: "attic", direction: "down"))])"#;
    assert_marked(
        Severity::Warning,
        text,
        &["heard", "cannot tell", "article", "unreachable", "heard"],
    );
}

#[test]
fn a_flood_of_faults_on_one_line_is_counted_and_capped() {
    let things: String = (0..1500)
        .map(|n| format!("(id: \"t{n}\", name: \"t\", bulk: -1),"))
        .collect();
    let report = check(&[("inn.ron", &inn(&format!("things: [{things}]"), ""))]);
    assert_eq!((report.errors, report.diagnostics.len()), (1500, 1000));
    assert!(
        report
            .diagnostics
            .iter()
            .all(|each| each.source.len() < 400)
    );
    assert!(report.to_string().contains("and 500 more"));
}

#[test]
fn deep_brackets_are_refused() {
    let condition = |depth| {
        format!(
            "notes: [(when: [{}Lit{}])]",
            "Not(".repeat(depth),
            ")".repeat(depth)
        )
    };
    crate::sound(&inn(&condition(50), ""));
    assert!(
        check(&[("inn.ron", &inn(&condition(100_000), ""))])
            .to_string()
            .contains("nested")
    );
}

#[test]
fn a_diagnostic_shows_its_place_its_line_and_a_suggestion() {
    let report = check(&[("world/inn.ron", &inn("    dim: 2", ""))]);
    let expected = "world/inn.ron:3:5: error: unknown field `dim`
  |
3 |     dim: 2)],
  |     ^^^
  |
  = help: did you mean `din`?";
    assert_eq!(report.to_string(), expected);
    let json: serde_json::Value = serde_json::from_str(&report.to_json()).unwrap();
    assert_eq!(
        (&json["errors"], &json["diagnostics"][0]["column"]),
        (&1.into(), &5.into())
    );
}

#[test]
fn settings_are_read_in_the_same_way() {
    assert_eq!(
        read_ron::<Timers>("a.ron", b"\xEF\xBB\xBF(join_ms: 7)\r\n")
            .unwrap()
            .join_ms,
        7
    );
    assert_eq!(read_ron("a.ron", b"// nothing\n"), Ok(Timers::default()));
    assert_eq!(
        read_ron("a.ron", b"\"two  spaces\""),
        Ok(Some("two  spaces".to_owned()))
    );
    let faults =
        read_ron::<Timers>("a.ron", b"(near_ms: -1, joinms: 1, grace_ms: \"1\")").unwrap_err();
    assert!(
        ["a.ron:1:11", "did you mean `join_ms`?", "a.ron:1:36"]
            .iter()
            .all(|words| faults.contains(words)),
        "{faults}"
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_mangled_file_gives_a_world_or_a_diagnostic(
        example: prop::sample::Index,
        edits in prop::collection::vec((any::<prop::sample::Index>(), any::<prop::sample::Index>()), 1..6),
    ) {
        let examples = crate::docs::examples();
        let mut pieces: Vec<&str> = example.get(&examples).split_inclusive([':', ',']).collect();
        for (from, to) in edits {
            // Only pieces with the same punctuation are swapped, so that most results get past the syntax.
            let piece = *from.get(&pieces);
            let shape = |piece: &str| piece.replace(|c| !"()[]{}:,\"".contains(c), "").replace("\"\"", "");
            let alike: Vec<usize> = (0..pieces.len()).filter(|&at| shape(pieces[at]) == shape(piece)).collect();
            pieces[*to.get(&alike)] = piece;
        }
        let report = check(&[("inn.ron", &pieces.concat())]);
        prop_assert_eq!(report.definition.is_none(), report.to_string().contains("error: "));
    }
}
