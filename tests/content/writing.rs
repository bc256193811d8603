//! The faults of things that are written on.

use crate::assert_errors;

#[test]
fn writing_that_can_never_work_is_an_error() {
    for (fields, words) in [
        (r#"writing: (text: §["One.", "Two."])"#, "more text"),
        ("writing: (form: Book, pages: §201)", "200"),
        ("writing: (§pages: 3)", "pages"),
        (r#"writing: (language: §"elvish")"#, "elvish"),
        (
            r#"fixed: true, writing: (form: Board, paper: §"vellum")"#,
            "vellum",
        ),
        ("fixed: true, forbid: [On], writing: §Board", "pinned"),
        (r#"alters: [§"toga"]"#, "toga"),
    ] {
        let things = format!(r#"things: [(id: "it", name: "thing", {fields})]"#);
        let world = format!(r#"(start: "hall", rooms: [(id: "hall", name: "hall", {things})])"#);
        assert_errors(&world, &[words]);
    }
}
