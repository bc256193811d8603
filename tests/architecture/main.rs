//! The shape of `src`, read with `syn`. Code under `#[cfg(test)]` is left out.

mod callers;
mod imports;
mod source;
mod types;

use source::Source;

/// A folder imports only from those before it.
const ORDER: &[&str] = &[
    "english",
    "text",
    "grammar",
    "archive",
    "logs",
    "world",
    "messages",
    "luau",
    "content",
    "editing",
    "perception",
    "scripting",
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
    "site",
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

/// The callers of one of the world's methods, outside `world` itself.
fn callers_of(method: &str) -> Vec<String> {
    let mut files = callers::of(method, "src".as_ref());
    files.retain(|file| !file.starts_with("src/world/"));
    files
}

#[test]
fn a_true_name_is_read_only_for_a_label_and_for_staff() {
    let allowed = [
        "src/commands/community/dossier.rs",
        "src/context/explanation.rs",
        "src/perception/label.rs",
    ];
    assert_eq!(callers_of("true_name"), allowed);
}

#[test]
fn a_player_becomes_an_actor_only_by_a_session_or_in_a_chart() {
    let allowed = [
        "src/chart/acoustics.rs",
        "src/game/login.rs",
        "src/sessions/roster.rs",
    ];
    assert_eq!(callers_of("sign_in"), allowed);
}
