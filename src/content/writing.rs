//! Reads `writing` and `alters`.

use super::entry::Entry;
use super::node::Node;
use super::reader::Reader;
use super::rules::{AMOUNT, LANGUAGE, PROTOTYPE, Rule};
use crate::grammar::Prep;
use crate::world::definition::{
    Alterable, Def, Kind, MOST_NOTES, MOST_PAGES, Writable, WritingForm,
};

const COMMON: &[&str] = &["form", "text", "language", "read_only", "needs_pen"];

/// Reads `writing`, which is a form alone or an entry.
pub(super) fn read_writable(reader: &Reader, node: Node) -> Option<Box<Writable>> {
    if node.bracket() != Some('(') {
        return Some(Box::new(Writable::new(reader.read(node, Rule::Plain)?)));
    }
    let form = match node.get("form") {
        Some(form) => reader.read(form, Rule::Plain)?,
        None => WritingForm::Sheet,
    };
    let (own, most): (&[&str], u16) = match form {
        WritingForm::Sheet => (&["erasable", "sealed"], 1),
        WritingForm::Book => (&["erasable", "sealed", "pages"], MOST_PAGES),
        WritingForm::Board => (&["notes", "paper", "reserved"], MOST_NOTES),
    };
    let mut writable = Writable::new(form);
    for (name, value) in reader.fields(node, &[COMMON, own])? {
        let flag = || reader.read(value, Rule::Plain).unwrap_or(false);
        match name {
            "text" => writable.text = read_pages(reader, value),
            "language" => writable.language = reader.read(value, LANGUAGE),
            "read_only" => writable.read_only = flag(),
            "needs_pen" => writable.needs_pen = flag(),
            "erasable" => writable.erasable = flag(),
            "sealed" => writable.sealed = flag(),
            "pages" | "notes" => {
                let range = Rule::Between(1.0, most.into());
                writable.room = reader.read(value, range).unwrap_or(most);
            }
            "paper" => writable.paper = reader.read(value, PROTOTYPE).unwrap_or_default(),
            "reserved" => writable.reserved = reader.read(value, AMOUNT).unwrap_or_default(),
            _ => {}
        }
    }
    let pages = if form == WritingForm::Book {
        writable.room
    } else {
        1
    };
    if writable.text.len() > pages.into() {
        reader.faults.error(
            node.field("text"),
            format!("there is more text than its pages hold, which is {pages}"),
            "each text in the list is a page: use `form: Book`, with enough `pages`",
        );
    }
    Some(Box::new(writable))
}

/// One text, or a list of them.
fn read_pages(reader: &Reader, node: Node) -> Vec<String> {
    if node.bracket() == Some('[') {
        reader.read(node, Rule::Paragraphs).unwrap_or_default()
    } else {
        reader.read(node, Rule::Paragraphs).into_iter().collect()
    }
}

/// Reads `alters`, which is `Garments` or a list of prototypes.
pub(super) fn read_alterable(reader: &Reader, node: Node) -> Option<Alterable> {
    if node.bracket() == Some('[') {
        reader.read(node, PROTOTYPE).map(Alterable::Like)
    } else {
        reader.read(node, Rule::Plain)
    }
}

/// Reports writing that could never be used.
pub(super) fn check_writing(reader: &Reader, entry: &Entry, def: &Def) {
    let Some(writable) = &def.extra.writing else {
        return;
    };
    let at = entry.at("writing");
    if writable.form == WritingForm::Board && def.forbids(Prep::On) {
        let help = "take `On` out of its `forbid`";
        reader.faults.error(at, "nothing can be pinned to it", help);
    }
    if writable.form == WritingForm::Board && def.kind == Kind::Thing && !def.fixed && !def.surface
    {
        let help = "add `fixed: true`, or `surface: true` so that they go along with it";
        let message = "its notes would be left behind when it is moved";
        reader.faults.warn(at, message, help);
    }
}
