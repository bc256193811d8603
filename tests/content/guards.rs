//! The faults of locks and of guarded exits.

use earshot::content::Severity;

use crate::{assert_errors, assert_marked};

fn with_exit(things: &str, exit: &str, end: &str) -> String {
    format!(
        r#"(start: "hall", rooms: [(id: "hall", name: "hall", things: [{things}]),
        (id: YARD, name: "yard")],
        exits: [(name: "gate", {exit} from: (room: "hall", direction: "n"), to: (room: "yard", direction: "s", {end}))])"#
    )
}

#[test]
fn what_can_never_work_is_an_error() {
    let key = r#"(id: "key", name: "key", returns: 60), (id: "rock", name: "rock", fixed: true)"#;
    for (exit, end, words) in [
        (r#"door: Locked, key: §"kee","#, "", "key"),
        (r#"door: Locked, key: ["key", §"rock"],"#, "", "carry"),
        (r#"key: §"key","#, "", "nothing here to lock"),
        ("", "bolt: §true", "no door"),
        ("passable: false, one_way: §true,", "", "either way"),
        (r#"refusal: §"No.","#, "", "when"),
        ("", "when: [§Not(Chance(0.5))]", "luck"),
        ("", r#"when: [Of(§"rook", Lit)]"#, "rook"),
        ("", r#"hidden: (when: [Of(§"rook", Lit)])"#, "rook"),
    ] {
        assert_errors(
            &with_exit(key, exit, end).replace("YARD", r#""yard""#),
            &[words],
        );
    }
}

#[test]
fn a_key_that_can_be_lost_and_a_room_with_no_way_back_are_warned_of() {
    let text = with_exit(
        r#"(id: "key", name: "key")"#,
        r#"one_way: true, door: Locked, key: §"key","#,
        "",
    );
    assert_marked(
        Severity::Warning,
        &text.replace("YARD", r#"§"yard""#),
        &["no way leads back", "brings this key back"],
    );
}
