use earshot::world::definition::*;

use crate::{assert_errors, def, inn, sound};

fn bell(fields: &str) -> String {
    let door = r#"(id: "door", name: "door", events: [(id: "creak")], reactions: [(on: Signal("slam"), then: [Close])])"#;
    inn(
        &format!("things: [{door}, (id: \"bell\", name: \"bell\",\n{fields})]"),
        "",
    )
}

#[test]
fn what_is_compared_is_put_in_lower_case_and_what_is_shown_is_not() {
    let world = sound(&bell(
        r#"state: {"Mood": "Sad"}, reactions: [(on: Verb("Ring"), then: [Say("Ding {"), Go("NE"), As("Door", [Signal("SLAM")])])]"#,
    ));
    let extra = &def(&world, "inn/hall/bell").extra;
    assert_eq!(extra.state["mood"], Value::Word("sad".into()));
    assert_eq!(extra.reactions[0].on, Trigger::Verb("ring".into()));
    let slam = Instruction::As("door".into(), [Instruction::Signal("slam".into())].into());
    assert_eq!(
        *extra.reactions[0].then,
        [
            Instruction::Say("Ding {".into()),
            Instruction::Go("northeast".into()),
            slam
        ]
    );
}

#[test]
fn an_event_may_have_one_pair_of_brackets_or_two() {
    let with = |action| {
        sound(&bell(&format!(
            "reactions: [(on: Arrival, then: [{action}])]"
        )))
    };
    assert_eq!(
        with(r#"Show(text: "Dong.", sons: 8)"#),
        with(r#"Show((text: "Dong.", sons: 8))"#)
    );
}

#[test]
fn everything_that_a_reaction_names_is_verified() {
    let fields = r#"reactions: [(
        on: Verb("ring"),
        when: [Not(Running(§"creak")), Of("door", Running("creak")), Of(§"dor", Lit), Context("light", §"drak")],
        then: [
            Make(§"mgu", On, §"inn/hall/tabel"), Move(In, §"hall/door"), Offer(§"wardrobe"),
            As("actor", [Mark(§"sot"), Perception(§"hearing", -10, 5)]),
            As("door", [Start("creak"), Signal("slam"), OneOf([Signal(§"slum")])]), Signal(§"slam"),
            Effect(effect: "air", state: §"misty"), Tell(§"{acter} [jump]"),
            Show(parts: [(text: "A flash.", sense: §"sihgt", variants: [(text: §"[flash]")])]),
        ],
    )]"#;
    let expected = [
        "timed event",
        "`door`",
        "`dark`",
        "`mug`",
        "unknown id",
        "nothing can be in",
        "enterable",
        "mark",
        "sense",
        "`slam`",
        "signal",
        "air state",
        "`acter`",
        "`sight`",
        "no role",
    ];
    assert_errors(&bell(fields), &expected);
}

#[test]
fn bad_values_are_all_reported_and_hide_no_signal() {
    let fields = r#"reactions: [
        (on: Every(§0.5), when: [Chance(§2), §lit], then: [After(§0, "a"), §Set("a"), §Open("door"), Show(sons: §-1, notice: §Loud)]),
        §(on: Signal("a")),
        (on: Arrival, then: [Signal("a"), Set("a", §1.5)]),
        (on: Approach, then: [Signal("a")]),
    ]"#;
    let expected = [
        "from 1 to",
        "to 1",
        "`Lit`",
        "from 1 to",
        "2 values",
        "without brackets",
        "range",
        "notice",
        "`then`",
        "whole",
    ];
    assert_errors(&bell(fields), &expected);
}

#[test]
fn signals_may_circle_only_through_a_wait() {
    let circle = |back| {
        format!(
            r#"reactions: [(on: Signal("a"), then: [Signal("b")]), (on: Signal("b"), then: [{back}])]"#
        )
    };
    sound(&bell(&circle(r#"After(1, "a")"#)));
    assert_errors(&bell(&circle(r#"As("bell", [§Signal("a")])"#)), &["circle"]);
}

#[test]
fn a_chain_of_signals_is_bounded() {
    let chain = |length: usize, mark: &str| {
        let link = |n| {
            format!(
                "(on: Signal(\"s{n}\"), then: [{}Signal(\"s{}\")]),\n",
                if n == 1 { mark } else { "" },
                n + 1
            )
        };
        bell(&format!(
            "reactions: [{} (on: Signal(\"s{length}\"), then: [])]",
            (1..length).map(link).collect::<String>()
        ))
    };
    sound(&chain(LONGEST_CHAIN, ""));
    assert_errors(&chain(LONGEST_CHAIN + 1, "§"), &["chain"]);
}

#[test]
fn a_prototypes_ids_are_checked_in_each_room_that_uses_it() {
    let area = r#"prototypes: [(id: "lever", name: "lever", reactions: [(on: Verb("pull"), then: [As(§"gate", [Open])])])]"#;
    sound(&inn(
        r#"things: [(id: "a", like: "lever"), (id: "gate", name: "gate")]"#,
        &area.replace('§', ""),
    ));
    assert_errors(
        &inn(r#"things: [(id: "a", like: "lever")]"#, area),
        &["unknown id `gate`"],
    );
}

#[test]
fn an_id_is_sought_from_the_inside_outwards() {
    let hall = r#"things: [(id: "gong", name: "gong", events: [(id: "hum")]), (id: "booth", name: "booth", inside: (
        things: [(id: "cord", name: "cord", events: [(id: "sway")], reactions: [(on: Verb("pull"), then: [
            Move(In, "middle"), As("gong", [Start("hum"), As("this", [Start("sway"), Stop(§"hum")])]), As("hall", []),
        ])])],
    ))]"#;
    assert_errors(&inn(hall, ""), &["use `sway`"]);
}

#[test]
fn a_repeating_reaction_has_no_actor_to_show() {
    let reactions = r#"reactions: [(on: Every(9), then: [Show(text: §"{actor} [nod].")]),
        (on: Verb("nod"), then: [Show(text: "{actor} [nod].")])]"#;
    crate::assert_marked(
        earshot::content::Severity::Warning,
        &inn(reactions, ""),
        &["no actor"],
    );
}

#[test]
fn a_diagnostic_calls_things_what_the_docs_call_them() {
    let reactions = r#"reactions: [(on: §Whenever, when: [§Perhaps], then: [§Explode, Move(§Athwart, "middle")])]"#;
    let words = [
        "unknown trigger",
        "unknown condition",
        "unknown action",
        "unknown preposition",
    ];
    crate::assert_errors(&crate::inn(reactions, ""), &words);
    let prototype = r#"prototypes: [(id: "a", kind: §Gadget)]"#;
    crate::assert_errors(&crate::inn("", prototype), &["unknown kind"]);
}
