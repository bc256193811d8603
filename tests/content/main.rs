//! World files, from text to a definition or to diagnostics.

mod commerce;
mod docs;
mod editing;
mod faults;
mod files;
mod guards;
mod lints;
mod notation;
mod occasions;
mod reactions;
mod reloading;
mod renames;
mod stats;
mod tools;
mod worlds;
mod writing;

use std::sync::Arc;

use earshot::content::{CheckReport, Severity, SourceFile, compile};
use earshot::world::definition::{Authored, Def, Definition};

fn check(files: &[(&str, &str)]) -> CheckReport {
    let file = |(path, text): &(&str, &str)| SourceFile {
        path: path.to_string(),
        bytes: text.as_bytes().into(),
    };
    compile(&files.iter().map(file).collect::<Vec<_>>())
}

/// The area `inn`, with these fields in its one room, `hall`, and these besides.
fn inn(hall: &str, area: &str) -> String {
    format!("(start: \"hall\",\nrooms: [(id: \"hall\", name: \"hall\",\n{hall})],\n{area})")
}

#[track_caller]
fn sound(text: &str) -> Definition {
    let mut report = check(&[("inn.ron", text)]);
    report
        .definition
        .take()
        .unwrap_or_else(|| panic!("{report}"))
}

#[track_caller]
fn entry<'d>(world: &'d Definition, key: &str) -> &'d Authored {
    let mut entries = world.blocks.values().flat_map(|block| &block.entries);
    entries
        .find(|entry| &*entry.key == key)
        .unwrap_or_else(|| panic!("there is no {key}"))
}

#[track_caller]
fn def<'d>(world: &'d Definition, key: &str) -> &'d Arc<Def> {
    &entry(world, key).def
}

/// Checks that there is a diagnostic at each `§` and nowhere else, and that each has the words given for it.
#[track_caller]
fn assert_marked(severity: Severity, marked: &str, expected: &[&str]) {
    let mut positions = Vec::new();
    for (line, text) in marked.lines().enumerate() {
        let columns = text
            .chars()
            .enumerate()
            .filter(|(_, c)| *c == '§')
            .enumerate();
        positions.extend(columns.map(|(earlier, (column, _))| (line + 1, column + 1 - earlier)));
    }
    let report = check(&[("inn.ron", &marked.replace('§', ""))]);
    let found: Vec<_> = report
        .diagnostics
        .iter()
        .filter(|each| each.severity == severity)
        .collect();
    assert_eq!(
        found
            .iter()
            .map(|each| (each.line, each.column))
            .collect::<Vec<_>>(),
        positions,
        "\n{report}"
    );
    assert_eq!(found.len(), expected.len());
    for (diagnostic, words) in found.iter().zip(expected) {
        assert!(
            format!("{}; {}", diagnostic.message, diagnostic.help).contains(words),
            "no `{words}` in\n{report}"
        );
    }
    assert_eq!(
        report.definition.is_none(),
        severity == Severity::Error,
        "\n{report}"
    );
}

#[track_caller]
fn assert_errors(marked: &str, expected: &[&str]) {
    assert_marked(Severity::Error, marked, expected);
}
