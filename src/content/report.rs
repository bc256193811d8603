//! What a check found, as data, text and JSON.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde::Serialize;

use super::faults::{Faults, Severity};
use super::syntax::Source;
use crate::world::definition::Definition;

/// How many bytes of a long line are shown on each side of a fault.
const CONTEXT_BYTES: usize = 160;

/// One fault, as a builder is shown it.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Diagnostic {
    /// Whether it stops the world from loading.
    pub severity: Severity,
    /// The path of its file.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// What is wrong.
    pub message: String,
    /// How to mend it.
    pub help: String,
    /// The source line, or the part of a long one that is around the fault.
    pub source: String,
    #[serde(skip)]
    span: Range<usize>,
}

/// What came of checking a world's files.
#[derive(Debug, Serialize)]
pub struct CheckReport {
    /// `None` if there is any error.
    #[serde(skip)]
    pub definition: Option<Definition>,
    /// How many errors were found. Past a limit, they are not all among the diagnostics.
    pub errors: usize,
    /// The same for warnings.
    pub warnings: usize,
    /// In the order of the files and their lines.
    pub diagnostics: Vec<Diagnostic>,
}

impl CheckReport {
    pub(super) fn new(definition: Option<Definition>, faults: Faults, sources: &[Source]) -> Self {
        let errors = faults.errors();
        let warnings = faults.warnings();
        let mut kept = faults.into_kept();
        kept.sort_by_key(|fault| (fault.file, fault.address));
        let mut diagnostics = Vec::new();
        for faults in kept.chunk_by(|a, b| a.file == b.file) {
            let Source { path, text, .. } = &sources[faults[0].file];
            let mut passed = 0;
            let mut line = 1;
            let mut column = 1;
            for fault in faults {
                let at = fault.address - text.as_ptr().addr();
                for c in text[passed..at].chars() {
                    (line, column) = if c == '\n' {
                        (line + 1, 1)
                    } else {
                        (line, column + 1)
                    };
                }
                passed = at;
                let before = text[text.ceil_char_boundary(at.saturating_sub(CONTEXT_BYTES))..at]
                    .rsplit('\n')
                    .next();
                let after = text[at..text.floor_char_boundary(at + CONTEXT_BYTES)]
                    .lines()
                    .next();
                let before = before.unwrap_or_default();
                let after = after.unwrap_or_default();
                diagnostics.push(Diagnostic {
                    severity: fault.severity,
                    file: printable(path),
                    line,
                    column,
                    message: printable(&fault.message),
                    help: printable(&fault.help),
                    source: format!("{before}{after}"),
                    span: before.len()..before.len() + fault.length.min(after.len()),
                });
            }
        }
        Self {
            definition: if errors == 0 { definition } else { None },
            errors,
            warnings,
            diagnostics,
        }
    }

    /// Every diagnostic with its source line, for a person to read.
    pub fn render(&self, colour: bool) -> String {
        let renderer = if colour {
            Renderer::styled()
        } else {
            Renderer::plain()
        };
        let mut text: String = self
            .diagnostics
            .iter()
            .map(|each| each.render(&renderer) + "\n\n")
            .collect();
        let unshown = self.errors + self.warnings - self.diagnostics.len();
        if unshown > 0 {
            text += &format!("… and {unshown} more. Mend these to see the rest.\n");
        }
        text
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a report holds only text and whole numbers")
    }
}

impl fmt::Display for CheckReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.render(false).trim_end())
    }
}

impl Diagnostic {
    fn render(&self, renderer: &Renderer) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        // The position leads the line, where editors look for it. The snippet could not tell the column of a cut line.
        let Self {
            file, line, column, ..
        } = self;
        let snippet = Snippet::source(&self.source)
            .line_start(*line)
            .annotation(AnnotationKind::Primary.span(self.span.clone()));
        let group = level
            .primary_title(&self.message)
            .element(snippet)
            .element(Level::HELP.message(&self.help));
        format!("{file}:{line}:{column}: {}", renderer.render(&[group]))
    }
}

fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{FFFD}")
}
