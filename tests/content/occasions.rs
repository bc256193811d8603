//! The faults of calendars, schedules, rules about deeds, and state in templates.

use earshot::content::Severity;
use earshot::game::{Role, verb_names};

use crate::{assert_errors, assert_marked, inn};

#[test]
fn a_reaction_that_can_never_work_is_an_error() {
    for (reaction, words) in [
        (r#"on: Before(§"home"), then: [Refuse("No.")]"#, "home"),
        (r#"on: Before("get"), then: §[Tell("No.")]"#, "must refuse"),
        (
            r#"on: After("get"), then: [§Refuse("No.")]"#,
            "refuse nothing",
        ),
        (r#"on: After("get"), then: [], help: §"Gets.""#, "Verb"),
        (r#"on: At(§"24:00"), then: []"#, "24 hours"),
        (r#"on: At(§"teatime"), then: []"#, "teatime"),
        (r#"on: Hourly, when: [During(§"mondy")], then: []"#, "mondy"),
        (r#"on: Hourly, when: [Date(§3)], then: []"#, "no month"),
        (
            r#"on: Hourly, when: [Hours(§"9", "17:00")], then: []"#,
            "not a time",
        ),
        (r#"on: Arrival, when: [§Typed("x")], then: []"#, "typed"),
        (
            r#"on: Arrival, when: [Of(§"object", Lit)], then: []"#,
            "object",
        ),
        (
            r#"on: Arrival, when: [Within(§"attic")], then: []"#,
            "attic",
        ),
        (r#"on: Arrival, then: [Tell(§"{bel:rung}")]"#, "bel"),
        (
            r#"on: Arrival, then: [Tell(§"{this:rung|roman}")]"#,
            "roman",
        ),
        (r#"on: Arrival, then: [Tell(§"{clock:week}")]"#, "week"),
        (
            r#"on: Arrival, then: [Show(text: §"{actor:debt}")]"#,
            "onlookers",
        ),
        (
            r#"on: Hourly, then: [Send§(to: "hall", leaves: "[go]", arrives: "[come]")]"#,
            "nobody to send",
        ),
        (
            r#"on: Arrival, then: [Send(to: §"world", leaves: "[go]", arrives: "[come]")]"#,
            "stand",
        ),
        (
            r#"on: Arrival, then: [Send(to: "hall", leaves: §"{actor} [go].", arrives: "[come]")]"#,
            "follows",
        ),
    ] {
        assert_errors(&inn(&format!("reactions: [({reaction})],"), ""), &[words]);
    }
}

#[test]
fn a_calendar_that_cannot_be_kept_is_an_error() {
    for (calendar, words) in [
        ("pace: §0", "out of range"),
        (r#"days: ["Sun", §"sun"]"#, "duplicate"),
        (
            r#"parts: [(name: "day", from: "6:00"), (name: "dawn", from: §"5:00")]"#,
            "order",
        ),
        (
            r#"parts: [(name: "day", from: "6:00", light: §"sunny")]"#,
            "sunny",
        ),
        (r#"hours: 10, starts: (time: §"12:00")"#, "10 hours"),
        (
            r#"months: [(name: "Thaw", days: 3)], starts: (day: §4)"#,
            "no such day",
        ),
        (r#"starts: (month: §"May")"#, "month"),
    ] {
        assert_errors(&inn("", &format!("calendar: ({calendar}),")), &[words]);
    }
}

#[test]
fn a_slip_in_a_verb_or_in_spoken_braces_is_warned_of() {
    for (reaction, words) in [
        (
            r#"on: Before(§"gte"), then: [Refuse("No.")]"#,
            "`gte` is not a verb",
        ),
        (r#"on: After(§"hgu"), then: []"#, "`hgu` is not a verb"),
        (
            r#"on: Verb("wibble"), then: []), (on: After(§"wible"), then: []"#,
            "`wible` is not a verb",
        ),
        (
            r#"on: Heard("time"), then: [§Say("At {10:30}.")]"#,
            "spoken as they are written",
        ),
    ] {
        let creature =
            format!(r#"creatures: [(id: "cat", name: "cat", reactions: [({reaction})])],"#);
        assert_marked(Severity::Warning, &inn(&creature, ""), &[words]);
    }
}

#[test]
fn no_command_is_taken_for_a_slip() {
    let mut reactions = String::new();
    for verb in verb_names(Role::Admin).concat() {
        reactions += &format!(r#"(on: After("{verb}"), then: []),"#);
    }
    let text = inn(&format!("reactions: [{reactions}],"), "");
    let report = crate::check(&[("inn.ron", &text)]).to_string();
    let mut slips: Vec<&str> = report.lines().collect();
    slips.retain(|line| line.contains("is not a verb"));
    assert!(
        slips.is_empty(),
        "add these to src/content/deed_verbs.rs: {slips:#?}"
    );
}
