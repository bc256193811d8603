//! Warnings of what is well formed but can never work, and silence about what can.

use earshot::content::Severity;

use crate::{assert_errors, assert_marked, check, inn};

const MARKS: &str = r#"marks: [(id: "soot", text: "{this} [be] sooty.")],"#;

/// Checks that there is a warning with these words at the `§`, and no other. With no `§` there must be none.
#[track_caller]
fn assert_warning(world: &str, words: &str) {
    let expected = vec![words; world.matches('§').count()];
    assert_marked(Severity::Warning, world, &expected);
}

/// Each case is the reactions of a bell, which hangs near a lamp and a chest.
#[track_caller]
fn on_a_bell(cases: &[(&str, &str)]) {
    for (reactions, words) in cases {
        let things = format!(
            r#"things: [(id: "lamp", like: "lamp"), (id: "chest", name: "oak chest", container: (lid: Open)),
            (id: "bell", name: "bell", aliases: ["gong"], reactions: [{reactions}])]"#
        );
        assert_warning(&inn(&things, MARKS), words);
    }
}

/// Each case is the `then` of a verb on that bell.
#[track_caller]
fn when_rung(cases: &[(&str, &str)]) {
    for (actions, words) in cases {
        on_a_bell(&[(&format!(r#"(on: Verb("ring"), then: [{actions}])"#), words)]);
    }
}

#[test]
fn an_occasion_that_never_comes() {
    for on in [
        "Arrival",
        "Approach",
        r#"Heard("")"#,
        r#"Told("")"#,
        r#"Given("")"#,
    ] {
        let reactions = format!("reactions: [(on: §{on}, then: [])]");
        assert_warning(&inn("", &reactions), "an area");
        assert_warning(&inn("", &format!("world: ({reactions})")), "the world");
    }
    assert_warning(&inn("", r#"reactions: [(on: Verb("pray"), then: [])]"#), "");
    assert_warning(
        &inn(r#"reactions: [(on: §Told(""), then: [])]"#, ""),
        "use `Heard`",
    );
    let porter = |fields| {
        inn(
            &format!(r#"creatures: [(id: "porter", name: "porter", {fields})]"#),
            "",
        )
    };
    assert_warning(
        &porter(r#"reactions: [(on: §Given(""), then: [])]"#),
        "Accept",
    );
    assert_warning(
        &porter(r#"consent: {"give": Accept}, reactions: [(on: Given(""), then: [])]"#),
        "",
    );
    assert_warning(
        &porter(r#"events: [(id: §"nap", during: (text: "Snores."))]"#),
        "nothing starts",
    );
    on_a_bell(&[
        (r#"(on: §Given(""), then: [])"#, "creature"),
        (r#"(on: §Verb("quit"), then: [])"#, "gets away"),
        (
            r#"(on: §Signal("toll"), then: [After(5, "toll")])"#,
            "sends",
        ),
    ]);
}

#[test]
fn an_action_that_does_not_suit_its_runner() {
    when_rung(&[
        (r#"§Mark("soot")"#, "not a person"),
        (
            r#"As("actor", [Mark("soot"), §Move(Near, "lamp")])"#,
            "Send",
        ),
        (r#"As("actor", [§Say("Oh.")])"#, "speak"),
        (r#"As("room", [§Say("Oh.")])"#, "speak"),
        (r#"As("actor", [§Signal("x")])"#, "no signals"),
        (r#"§Open, As("chest", [Open])"#, "lid"),
        (r#"OneOf([§Light, As("lamp", [Light])])"#, "lumens"),
        (r#"§Go("north")"#, "exit"),
        (r#"§Offer("mug")"#, "creature"),
        (r#"Make("mug", In, §"world")"#, "name a room"),
        (r#"Destroy, §Tell("Gone.")"#, "last"),
        (
            r#"Each(Nearby, [Mark("soot"), Move(Near, "lamp")]), As("object", [Light]), Destroy"#,
            "",
        ),
    ]);
    on_a_bell(&[
        (
            r#"(on: Arrival, when: [§Role(Builder)], then: [])"#,
            "actor",
        ),
        (
            r#"(on: Arrival, when: [Not(§Lit), Of("lamp", Lit)], then: [])"#,
            "never lit",
        ),
    ]);
}

#[test]
fn what_needs_an_actor_and_has_none() {
    on_a_bell(&[
        (
            r#"(on: Every(5), then: [§Tell("Hm."), Each(Chamber, [Tell("Hm.")])])"#,
            "no actor",
        ),
        (
            r#"(on: Hourly, when: [Of(§"actor", Has("lamp"))], then: [])"#,
            "no actor",
        ),
        (
            r#"(on: Every(5), then: [Move(Near, §"actor")])"#,
            "no actor",
        ),
        (
            r#"(on: Every(5), then: [Signal("a")]), (on: Signal("a"), then: [After(2, "b")]),
            (on: Signal("b"), then: [Show(text: §"{actor} [jump].")])"#,
            "no actor",
        ),
        (
            r#"(on: Every(5), then: [Signal("a")]), (on: Arrival, then: [Signal("a")]), (on: Signal("a"), then: [Tell("Hm.")])"#,
            "",
        ),
    ]);
}

#[test]
fn a_reaction_behind_another() {
    for (first, second) in [
        (r#"Told("")"#, r#"§Told("ale")"#),
        (r#"Heard("ale")"#, r#"§Told("more ale")"#),
        (r#"Verb("take")"#, r#"§Verb("get")"#),
        ("Every(5)", "§Every(5.0)"),
        ("Hourly", r#"§At("9:00")"#),
        ("Hourly", r#"At("9:30")"#),
        (r#"Told("ale")"#, r#"Told("")"#),
        (r#"Told("")"#, r#"Heard("ale")"#),
        (
            "Arrival, when: [Chance(0.5)]",
            "Arrival, when: [Chance(0.5)]",
        ),
        (
            r#"Arrival, when: [Of("actor", Role(Builder))]"#,
            r#"§Arrival, when: [Of("actor", Role(Admin))]"#,
        ),
        (
            r#"Arrival, when: [Of("actor", Role(Admin))]"#,
            r#"Arrival, when: [Of("actor", Role(Builder))]"#,
        ),
        (
            r#"Arrival, when: [Has("lamp")], then: []), (on: Arrival, when: [Not(Has("lamp"))]"#,
            "§Arrival",
        ),
    ] {
        on_a_bell(&[(
            &format!("(on: {first}, then: []), (on: {second}, then: [])"),
            "never run",
        )]);
    }
    on_a_bell(&[
        (
            r#"(on: Verb("ring"), then: [], otherwise: §"No.")"#,
            "always runs",
        ),
        (
            r#"(on: Arrival, when: [Chance(0.5)], then: [], otherwise: §"No.")"#,
            "only a `Verb`",
        ),
        (
            r#"(on: Arrival, when: [Has("oak chest"), §Not(Has("chest"))], then: [])"#,
            "never holds",
        ),
    ]);
    when_rung(&[(
        r#"Show(text: "A.", variants: [(beyond: Nearby, text: "B."), §(beyond: Chamber, text: "C.")])"#,
        "narrower",
    )]);
}

#[test]
fn a_prototype_may_be_overridden_and_need_work_for_only_one_user() {
    let prototype = r#"prototypes: [(id: "toy", reactions: [(on: Verb("rub"), when: [Is("magic", true)], then: [Light])])]"#;
    let things = r#"things: [(id: "a", like: "toy", name: "top", more_reactions: [(on: Verb("rub"), then: [])]),
        (id: "b", like: "toy", name: "orb", lumens: 5, state: {"magic": true})]"#;
    assert_warning(&inn(things, prototype), "");
}

#[test]
fn state_and_traits_that_are_named_on_one_side() {
    for (when, then, words) in [
        (
            r#"Is(§"rnug", true), Is("rung", true)"#,
            r#"Set("rung", true)"#,
            "did you mean `rung`",
        ),
        ("", r#"Set(§"rung", true)"#, "nothing reads"),
        (
            "",
            r#"Set("rung", true), Say("{this:Rung?Again|Once}.")"#,
            "",
        ),
        ("", r#"Tell(§"{this:strokes}")"#, "nothing sets"),
        (
            r#"Is(§"rung", true)"#,
            r#"As("actor", [Set("rung", true)])"#,
            "something else",
        ),
        (
            r#"Of("actor", Is("rung", true))"#,
            r#"Each(Chamber, [Set("rung", true)])"#,
            "",
        ),
        (
            r#"Is(§"rung", "true")"#,
            r#"Set("rung", true)"#,
            "true or false",
        ),
        (r#"AtLeast(§"mood", 1)"#, r#"Set("mood", "sad")"#, "a word"),
        (
            r#"Is("mood", §"sda")"#,
            r#"Set("mood", "sad")"#,
            "did you mean `sad`",
        ),
        (r#"AtLeast("n", §3)"#, r#"Set("n", 1)"#, "nothing ever"),
        (r#"AtLeast("n", 3)"#, r#"Add("n", 1)"#, ""),
        ("", r#"Set(§"damage", true), Add("damage", 1)"#, "a number"),
        (r#"Of("actor", Trait(§"adept"))"#, "", "nothing gives"),
        ("", r#"As("actor", [Grant(§"adept")])"#, "nothing asks"),
        (
            r#"Of("actor", Trait("adept"))"#,
            r#"As("actor", [Grant("adept")])"#,
            "",
        ),
        (r#"Has(§"oak lamp"), Has("gong")"#, "", "in its name"),
    ] {
        on_a_bell(&[(
            &format!("(on: Arrival, when: [{when}], then: [{then}])"),
            words,
        )]);
    }
    assert_warning(
        &inn(r#"state: {§"damge": 1, "damage": 1}"#, ""),
        "nothing reads",
    );
    assert_warning(
        &inn(r#"notes: [(text: "Runes.", needs: §"adept")]"#, ""),
        "nothing gives",
    );
    let setting = r#"state: {"fair": false}, notes: [(text: "Flags.", when: [Is("fair", true)])]"#;
    assert_warning(&inn(setting, ""), "");
}

#[test]
fn a_script_may_set_and_read_what_it_names() {
    let notes = r#"state: {"pot": 0}, notes: [(text: "Aces.", when: [Is("card1", "ace")], needs: "sharp")]"#;
    let script =
        r#"return { deal = function(this) this:set("card" .. this:get("pot"), "sharp") end }"#;
    let report = check(&[("inn.ron", &inn(notes, "")), ("cards.luau", script)]);
    assert!(report.diagnostics.is_empty(), "{report}");
    assert_eq!(check(&[("inn.ron", &inn(notes, ""))]).warnings, 3);
}

#[test]
fn words_that_are_not_read_as_they_were_meant() {
    when_rung(&[
        (r#"Say(§"Hello, {actor}.")"#, "not a template"),
        (r#"Say(§"{this:n|roman}")"#, "figures"),
        (r#"Tell(§"{this} [rings].")"#, "`[ring]`"),
        (r#"Tell(§"{this} [crashes].")"#, "`[crash]`"),
        (r#"Tell(§"{this} [cries].")"#, "`[cry]`"),
        (r#"Tell(§"{actor} [pick up] {this}.")"#, "one plain verb"),
        (r#"Tell("{actor} [focus], [toss] it and [be] glad.")"#, ""),
    ]);
    assert_warning(&inn(r#"description: §"It dwarfs {actor}.""#, ""), "notes");
    on_a_bell(&[
        (r#"(on: Told(§"ale, beer"), then: [])"#, "in a row"),
        (r#"(on: Told(§"?"), then: [])"#, "anything"),
        (r#"(on: Told("who's there?"), then: [])"#, ""),
        (r#"(on: Verb(§"ri\u{200B}ng"), then: [])"#, "U+200B"),
        (r#"(on: Verb(§"t\u{43E}ll"), then: [])"#, "write `toll`"),
        (r#"(on: Told(§"\u{FB01}re"), then: [])"#, "write `fire`"),
        (
            r#"(on: Told("café звони smørrebrød Tシャツ می\u{200C}روم"), then: [])"#,
            "",
        ),
    ]);
}

#[test]
fn a_direction_that_is_nearly_a_point_of_the_compass() {
    for (written, meant) in [
        (r#"§"nroth""#, "`north`"),
        (r#"§"south_west""#, "`southwest`"),
        (r#"§"dwon""#, "`down`"),
        (r#""forth""#, ""),
        (r#""mouth""#, ""),
        (r#""nest""#, ""),
        (r#""downs""#, ""),
    ] {
        let exit = format!(
            r#"exits: [(name: "arch", from: (room: "hall", direction: {written}), to: (room: "hall", direction: "in"))]"#
        );
        assert_warning(&inn("", &exit), meant);
    }
}

#[test]
fn an_unclosed_quote_is_pointed_at_where_it_opens() {
    for hall in [
        r#"description: §"Low beams."#,
        "description: §\"Low beams.,\n// It's a comment.\nthings: [(id: \"mug\", name: \"mug\")]",
        r#"description: §"Low beams.”, article: "the""#,
        r#"aliases: [§"room, "chamber"]"#,
        r#"description: §"Low, article: "the, plural: "halls""#,
        r#"description: "He said, "§hello" to me.""#,
    ] {
        assert_errors(&inn(hall, ""), &["syntax error"]);
    }
}
