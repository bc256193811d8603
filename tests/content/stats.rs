//! The faults that stats and dice can have.

use crate::check;

const SOUND: &str = r#"(start: "hall",
    sheet: (points: 2, pickpocket: ("wits", "2d6")),
    stats: [(id: "wits", range: (0, 5), start: 1, set_by: Points, dice: Plus("2d6"))],
    rooms: [(id: "hall", name: "hall", creatures: [(id: "cat", name: "cat", stats: {"wits": 4},
        reactions: [(on: Every(9), when: [Stat("wits", 1), Roll("d6+wits", 4)], then: [Adjust("wits", -1)])])])])"#;

#[test]
fn each_fault_in_a_stat_is_named() {
    assert_eq!(check(&[("inn.ron", SOUND)]).errors, 0);
    for (sound, faulty, message) in [
        ("(0, 5)", "(5, 0)", "runs backwards"),
        ("(0, 5)", "(0, 10001)", "out of range"),
        ("start: 1", "start: 6", "out of the range of `wits`"),
        ("\"wits\": 4", "\"wits\": 6", "out of the range of `wits`"),
        ("\"wits\": 4", "\"wist\": 4", "stat `wist`"),
        ("id: \"wits\"", "id: \"d6\"", "cannot be typed"),
        ("id: \"wits\"", "id: \"sleight of hand\"", "cannot be typed"),
        ("id: \"wits\"", "id: \"for\"", "cannot be typed"),
        ("set_by", "seen_by: Staff, set_by", "only staff see"),
        ("Plus(\"2d6\")", "Plus(\"200d6\")", "1 to 100 dice"),
        ("Plus(\"2d6\")", "Plus(\"d6+wits\")", "cannot name a stat"),
        ("Plus(\"2d6\")", "Pool(\"2d6\")", "one die"),
        ("(\"wits\", \"2d6\")", "(\"wist\", \"2d6\")", "stat `wist`"),
        ("Stat(\"wits\"", "Stat(\"wist\"", "stat `wist`"),
        ("d6+wits", "d6+wist", "stat `wist`"),
        ("d6+wits", "d6*wits", "written like"),
        ("Adjust(\"wits\"", "Adjust(\"wist\"", "stat `wist`"),
    ] {
        let report = check(&[("inn.ron", &SOUND.replace(sound, faulty))]);
        assert!(report.to_string().contains(message), "{faulty}: {report}");
    }
}
