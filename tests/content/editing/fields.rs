//! `edit THING FIELD VALUE`.

use earshot::content::STARTER;
use similar::{ChangeTag, TextDiff};

use super::shelf::Shelf;

pub fn cottage() -> Shelf {
    Shelf::new(&[("cottage", STARTER.as_bytes())])
}

/// The lines that have gone and come, with their signs.
pub fn diff(old: &str, new: &str) -> String {
    let diff = TextDiff::from_lines(old, new);
    let changed = diff
        .iter_all_changes()
        .filter(|change| change.tag() != ChangeTag::Equal);
    changed
        .map(|change| format!("{}{}", change.tag(), change.value()))
        .collect()
}

#[test]
fn plain_words_become_the_values_that_a_person_would_write() {
    let bell = "cottage/kitchen/bell";
    let door = "cottage/kitchen/:down";
    for (subject, words, written) in [
        (door, "door locked", "door: Locked,"),
        (door, "key tin lantern", r#"key: "kitchen/lantern","#),
        (door, "bolt yes", r#"direction: "down", bolt: true)"#),
        (door, "far name hatch", r#"direction: "up", name: "hatch")"#),
        (
            door,
            "when add of actor role builder",
            r#"when: [Of("actor", Role(Builder))],"#,
        ),
        (door, "hidden by close search", "hidden: (by: CloseSearch),"),
        (
            bell,
            "place in front of the wide hearth",
            r#"place: InFrontOf("hearth"),"#,
        ),
        (
            bell,
            "aliases gong, clanger",
            r#"aliases: ["gong", "clanger"],"#,
        ),
        (bell, "dimensions 10 20 .5", "dimensions: (10, 20, 0.5),"),
        (
            bell,
            "senses smell Of \"polish\".",
            r#"senses: {"smell": "Of \"polish\"."},"#,
        ),
        (bell, "state rung false", r#"state: {"rung": false},"#),
        (bell, "container lid closed", "container: (lid: Closed),"),
        (bell, "food yes", "food: (),"),
        (
            bell,
            "wear add head, left ear",
            "wear: [(on: [Head, LeftEar])],",
        ),
        (bell, "article \"\"", "article: \"\","),
        (
            bell,
            "reactions 1 then add tell It hums.",
            r#"32), Tell("It hums.")],"#,
        ),
        (bell, "reactions 1 then 2 sons 8", "sons: 8)"),
        (
            bell,
            "reactions add verb polish",
            r#"(on: Verb("polish"), then: [])"#,
        ),
        (
            bell,
            r#"reactions add on: Every(9), then: [Say("Dong")]"#,
            r#"(on: Every(9), then: [Say("Dong")])"#,
        ),
        (
            "cottage",
            "outfit remove boots",
            r#"outfit: ["shirt", "trousers"],"#,
        ),
        ("cottage", "calendar pace 12", "    calendar: (pace: 12),\n"),
        (
            "*",
            "state war true",
            r#"    world: (state: {"war": true}),"#,
        ),
        (
            "cottage/kitchen/lantern",
            "lumens none",
            r#""tin lantern", lumens: None, place"#,
        ),
    ] {
        let mut shelf = cottage();
        shelf
            .edit(subject, words)
            .unwrap_or_else(|why| panic!("{words}: {why}"));
        let diff = diff(STARTER, &shelf.text("cottage"));
        assert!(diff.contains(written), "{words}:\n{diff}");
    }
}

#[test]
fn a_new_field_is_laid_out_as_its_neighbours_are() {
    for (before, after) in [
        (
            "(id: \"a\", name: \"a\")",
            "(id: \"a\", name: \"a\", volume: 9)",
        ),
        (
            "(id: \"a\", name: \"a\",)",
            "(id: \"a\", name: \"a\", volume: 9,)",
        ),
        (
            "(\n\t\tid: \"a\",\n\t\tname: \"a\" // Why.\n\t)",
            "(\n\t\tid: \"a\",\n\t\tname: \"a\", // Why.\n\t\tvolume: 9\n\t)",
        ),
        (
            "Room(\r\n  id: \"a\", name: \"a\",\r\n  // None yet.\r\n  things: [],\r\n)",
            "Room(\r\n  id: \"a\", name: \"a\",\r\n  volume: 9,\r\n  // None yet.\r\n  things: [],\r\n)",
        ),
    ] {
        let file = |room: &str| format!("(start: \"a\", rooms: [\n\t{room}\n])");
        let mut shelf = Shelf::new(&[("inn", file(before).as_bytes())]);
        shelf.edit("inn/a", "volume 9").unwrap();
        assert_eq!(shelf.text("inn"), file(after));
        shelf.edit("inn/a", "volume default").unwrap();
        assert_eq!(shelf.text("inn"), file(before));
    }
}

#[test]
fn a_line_that_grows_too_long_is_broken_up() {
    let mut shelf = cottage();
    let text = format!(
        "description {}%rThe end.",
        "Beans and more beans. ".repeat(6)
    );
    shelf.edit("cottage/garden", &text).unwrap();
    let expected = r#"
        (
            id: "garden",
            name: "garden",
            description: "Beans and more beans. Beans and more beans. Beans and more beans. Beans and more beans.
                Beans and more beans. Beans and more beans.

                The end.",
            outdoors: true,
        ),
"#;
    assert!(
        shelf.text("cottage").contains(expected),
        "{}",
        shelf.text("cottage")
    );
}

#[test]
fn a_part_of_what_is_inherited_or_written_short_changes_and_the_rest_stays() {
    let text = r#"(start: "a", prototypes: [(id: "gong", name: "gong", reactions: [(on: Verb("hit"), then: [Tell("Ow.")])])],
        rooms: [(id: "a", name: "a", things: [
            (id: "chest", like: "chest", key: "ring"),
            (id: "book", name: "book", writing: Book),
            (id: "gong", like: "gong"),
        ])])"#;
    let mut shelf = Shelf::new(&[("inn", text.as_bytes())]);
    let def = |shelf: &Shelf, id: &str| {
        shelf
            .world
            .authored(&format!("inn/a/{id}"))
            .unwrap()
            .def
            .clone()
    };
    let capacity = def(&shelf, "chest").container.unwrap().capacity;
    assert!(
        shelf
            .edit("inn/a/chest", "container")
            .unwrap()
            .contains("from the prototype chest")
    );
    shelf.edit("inn/a/chest", "container lid locked").unwrap();
    shelf.edit("inn/a/chest", "key add book").unwrap();
    shelf.edit("inn/a/book", "writing pages 3").unwrap();
    shelf.edit("inn/a/gong", "reactions add verb kick").unwrap();
    assert_eq!(def(&shelf, "chest").container.unwrap().capacity, capacity);
    assert_eq!(def(&shelf, "chest").extra.keys, ["ring", "book"]);
    assert_eq!(def(&shelf, "gong").extra.reactions.len(), 2);
    assert!(
        shelf
            .text("inn")
            .contains("writing: (form: Book, pages: 3)")
    );
}

#[test]
fn what_is_typed_for_one_field_cannot_reach_another() {
    for words in [
        r#"container (mouth: 3), fixed: true"#,
        r#"container mouth: 3), fixed: true, food: (servings: 2"#,
        r#"aliases ["a"] // "#,
        r#"reactions add (on: Hourly, then: [])], fixed: true, notes: [(text: "x")"#,
        r#"place On("table"), fixed: true"#,
        "mass 1, fixed: true",
    ] {
        assert!(
            cottage().edit("cottage/kitchen/bell", words).is_err(),
            "{words}"
        );
    }
}

#[test]
fn a_long_speech_is_wrapped_as_a_description_is() {
    let mut shelf = cottage();
    shelf
        .edit("cottage/kitchen/bell", "reactions add verb toll")
        .unwrap();
    let speech = "It rings on and on. ".repeat(12);
    for words in [
        "reactions 2 then add tell",
        "reactions 2 then 1 say",
        "notes add",
    ] {
        shelf
            .edit("cottage/kitchen/bell", &format!("{words} {speech}"))
            .unwrap();
        let diff = diff(STARTER, &shelf.text("cottage"));
        assert!(
            diff.lines().all(|line| line.len() <= "+".len() + 120),
            "{diff}"
        );
    }
}
