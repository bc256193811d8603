//! The shape of `src`, read with `syn`. Code under `#[cfg(test)]` is left out.

mod imports;
mod source;
mod types;

use source::Source;

/// A folder imports only from those before it.
const ORDER: &[&str] = &[
    "english",
    "text",
    "grammar",
    "world",
    "content",
    "perception",
    "narration",
    "sessions",
    "resolve",
    "context",
    "rules",
    "reactions",
    "commands",
    "game",
    "transcript",
    "chart",
    "world_files",
    "config",
    "store",
    "net",
    "server",
    "cli",
];

#[track_caller]
fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

#[test]
fn folders_import_only_from_those_above_them() {
    assert_none(&imports::out_of_order(&Source::of_earshot(), ORDER));
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    assert_none(&imports::circles(&Source::of_earshot()));
}

#[test]
fn every_type_and_public_field_has_a_doc_comment() {
    assert_none(&types::undocumented(&Source::of_earshot()));
}

#[test]
fn no_two_types_share_a_name() {
    assert_none(&types::namesakes(&Source::of_earshot()));
}
