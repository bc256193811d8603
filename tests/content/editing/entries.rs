//! Making, renaming, moving and deleting.

use earshot::content::STARTER;
use earshot::editing::{Edit, EditSubject, revise};

use super::fields::{cottage, diff};
use super::shelf::Shelf;

const INN: &str = r#"(
    start: "hall",
    prototypes: [(id: "pot", like: "mug", name: "pot")],
    rooms: [
        (
            id: "hall",
            name: "hall",
            things: [
                (id: "desk", like: "desk", place: Near("north"), things: [(id: "pen", name: "pen")]),
                (id: "key", name: "key", place: On("desk")),
                (id: "pot", like: "pot", place: Near("desk.pen")),
                (id: "sign", name: "sign", notes: [(text: "It says {key:word}.")]),
            ],
        ),
        (id: "loft", name: "loft"),
    ],
    exits: [
        (name: "door", door: Locked, key: "key", from: (room: "hall", direction: "n"), to: (room: "loft", direction: "s")),
    ],
)"#;

const YARD: &str = r#"(
    rooms: [(id: "yard", name: "yard", reactions: [(on: Verb("dig"), then: [Make("pot", On, "inn/hall/desk")])])],
    exits: [(name: "gate", from: (room: "yard", direction: "in"), to: (room: "inn/hall", direction: "out"))],
)"#;

fn inn() -> Shelf {
    Shelf::new(&[("inn", INN.as_bytes()), ("yard", YARD.as_bytes())])
}

#[track_caller]
fn assert_says(shelf: &Shelf, area: &str, pieces: &[&str]) {
    let text = shelf.text(area);
    for piece in pieces {
        assert!(text.contains(piece), "no {piece} in\n{text}");
    }
}

fn delete(shelf: &mut Shelf, key: &str) -> Result<String, String> {
    shelf.apply(&Edit::Delete(EditSubject::Keyed(key.into())))
}

#[test]
fn digging_writes_a_room_and_an_exit_like_their_neighbours_and_deleting_takes_them_out() {
    let mut shelf = cottage();
    let dig = Edit::Dig {
        from: "cottage/kitchen".into(),
        direction: "up".into(),
        to: "cottage/loft".into(),
        back: "down".into(),
        name: Some("loft".into()),
    };
    shelf.apply(&dig).unwrap();
    let expected = r#"+        (id: "loft", name: "loft"),
+        (
+            name: "staircase",
+            from: (room: "kitchen", direction: "up"),
+            to: (room: "loft", direction: "down"),
+        ),
"#;
    let sorted = |text: &str| {
        let mut lines: Vec<String> = text.lines().map(String::from).collect();
        lines.sort();
        lines
    };
    assert_eq!(
        sorted(&diff(STARTER, &shelf.text("cottage"))),
        sorted(expected)
    );
    assert!(shelf.apply(&dig).unwrap_err().contains("already"));
    delete(&mut shelf, "cottage/loft").unwrap();
    assert_eq!(shelf.text("cottage"), STARTER);
}

#[test]
fn a_new_id_is_followed_by_all_that_named_the_old_one() {
    let mut shelf = inn();
    shelf.edit("inn/hall/desk", "id bureau").unwrap();
    shelf.edit("inn/hall/key", "id latchkey").unwrap();
    shelf.edit("inn/hall", "id lobby").unwrap();
    shelf.edit("inn/lobby/:north", "direction up").unwrap();
    shelf.edit(":pot", "id tankard").unwrap();
    shelf.edit("inn", "id tavern").unwrap();
    assert_says(
        &shelf,
        "tavern",
        &[
            r#"start: "lobby""#,
            r#"was: "hall""#,
            r#"was: "desk""#,
            r#"was: "inn""#,
            r#"On("bureau")"#,
            r#"Near("bureau.pen")"#,
            r#"key: "latchkey""#,
            "{latchkey:word}",
            r#"Near("up")"#,
            r#"direction: "up", was: "north""#,
            r#"like: "tankard""#,
        ],
    );
    assert_says(
        &shelf,
        "yard",
        &[
            r#"Make("tankard", On, "tavern/lobby/bureau")"#,
            r#"room: "tavern/lobby""#,
        ],
    );

    // There and back again.
    shelf.edit("tavern/lobby", "id hall").unwrap();
    assert_says(&shelf, "tavern", &[r#"id: "hall""#, r#"was: "lobby""#]);
    assert!(
        shelf
            .edit("tavern/loft", "id lobby")
            .unwrap_err()
            .contains("That was the id of")
    );
    shelf.edit("tavern/hall/:up", "id door").unwrap();
    assert!(shelf.world.authored("tavern/loft/door").is_some());
}

#[test]
fn a_thing_moves_with_what_is_placed_at_it_and_a_room_with_its_exits() {
    let mut shelf = inn();
    let edit = Edit::Place {
        key: "inn/hall/desk".into(),
        room: "inn/loft".into(),
        place: None,
    };
    shelf.apply(&edit).unwrap();
    for id in ["desk", "desk.pen", "key", "pot"] {
        assert!(
            shelf.world.authored(&format!("inn/loft/{id}")).is_some(),
            "{id}"
        );
    }
    assert_says(
        &shelf,
        "inn",
        &[
            r#"was: "hall/desk""#,
            r#"key: "loft/key""#,
            "{loft/key:word}",
            r#"On("desk")"#,
        ],
    );
    let edit = Edit::Transfer {
        key: "inn/loft".into(),
        area: "yard".into(),
    };
    shelf.apply(&edit).unwrap();
    assert_says(
        &shelf,
        "inn",
        &[r#"room: "yard/loft""#, r#"key: "yard/loft/key""#],
    );
    assert_says(
        &shelf,
        "yard",
        &[r#"was: "inn/loft""#, r#""yard/loft/desk""#],
    );
}

#[test]
fn what_is_still_named_is_not_deleted_and_what_stood_on_something_takes_its_place() {
    let mut shelf = inn();
    let refusal = delete(&mut shelf, "inn/hall/key").unwrap_err();
    assert!(
        refusal.contains("the sign (line 12 of inn.ron) and the door (line 18 of inn.ron)"),
        "{refusal}"
    );
    assert!(
        delete(&mut shelf, "inn/hall")
            .unwrap_err()
            .contains("start")
    );
    assert!(
        shelf
            .apply(&Edit::Delete(EditSubject::Prototype("pot".into())))
            .is_err()
    );
    delete(&mut shelf, "yard").unwrap();
    delete(&mut shelf, "inn/hall/desk").unwrap();
    assert_says(
        &shelf,
        "inn",
        &[
            r#"name: "key", place: Near("north")"#,
            r#"like: "pot", place: Near("north")"#,
        ],
    );
    delete(&mut shelf, "inn/loft").unwrap();
    assert_says(&shelf, "inn", &[r#"name: "key")"#]);
    assert!(!shelf.text("inn").contains("exits"));
}

#[test]
fn a_copy_takes_over_from_nothing() {
    let mut shelf = inn();
    shelf.edit("inn/hall/desk.pen", "id quill").unwrap();
    let edit = Edit::Copy {
        from: "inn/hall".into(),
        to: "yard/annexe".into(),
        name: Some("annexe".into()),
        place: None,
    };
    shelf.apply(&edit).unwrap();
    assert!(shelf.world.authored("yard/annexe/desk.quill").is_some());
    assert!(!shelf.text("yard").contains("was:"));
}

#[test]
fn everything_in_the_docs_examples_can_be_given_a_new_id() {
    let mut renamed = 0;
    for example in crate::docs::examples() {
        let shelf = Shelf::new(&[("example", example.as_bytes())]);
        let entries = shelf.world.blocks.values().flat_map(|block| &block.entries);
        for key in entries.map(|entry| &entry.key) {
            let id = key.rsplit(['/', '.']).next().unwrap();
            if example.contains(&format!("id: \"{id}\"")) {
                match shelf.clone().edit(key, "id zzz") {
                    Ok(_) => renamed += 1,
                    Err(why) => assert!(why.contains("comes with a prototype"), "{key}: {why}"),
                }
            }
        }
    }
    assert!(renamed > 50);
}

#[test]
fn an_edit_opens_no_file_that_could_not_name_what_it_changes() {
    let isle =
        r#"(rooms: [(id: "loft", name: "hall", things: [(id: "pot", name: "world desk")])])"#;
    let mut whole = Shelf::new(&[
        ("inn", INN.as_bytes()),
        ("isle", isle.as_bytes()),
        ("yard", YARD.as_bytes()),
    ]);
    // It would be refused as unsound, if it were opened.
    whole.files[1].bytes = format!("{isle} prototypes").into_bytes();
    let field = |subject, words: &str| Edit::Field {
        subject,
        words: words.into(),
        here: "inn/hall".into(),
    };
    let keyed = |key: &str| EditSubject::Keyed(key.into());
    for (edit, changed) in [
        (field(keyed("inn/hall"), "id lobby"), 2),
        (field(keyed("inn/hall/desk"), "id bureau"), 2),
        (field(keyed("*"), "state lit true"), 1),
        (field(EditSubject::Prototype("pot".into()), "mass 2"), 1),
        (Edit::Delete(keyed("inn/hall/pot")), 1),
    ] {
        let revision = revise(&edit, &whole, &whole.world).unwrap();
        assert_eq!(revision.files.len(), changed, "{edit:?}");
    }
}

#[test]
fn what_another_file_places_at_an_exit_follows_its_turning() {
    let yard = YARD.replace(
        r#"direction: "out""#,
        r#"direction: "out", place: Near("n")"#,
    );
    let mut shelf = Shelf::new(&[("inn", INN.as_bytes()), ("yard", yard.as_bytes())]);
    shelf.edit("inn/hall/:north", "direction up").unwrap();
    assert_says(&shelf, "yard", &[r#"place: Near("up")"#]);
}
