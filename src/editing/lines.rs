//! A text as lines that can be compared, whatever their ends.

use std::time::Duration;

use similar::{DiffOp, TextDiff};

/// After this, the search for the smallest difference settles for a larger one.
pub(super) const PATIENCE: Duration = Duration::from_millis(250);

pub(super) fn lines(text: &str) -> Vec<&str> {
    text.split_inclusive('\n').collect()
}

/// A browser knows only LF. This gives each line of its text that `original` has too the ending that it has there,
/// and the others that of the first.
pub fn with_line_ends_of(original: &str, text: &str) -> String {
    let usual = match original.find(['\r', '\n']).map(|at| &original[at..]) {
        Some(rest) if rest.starts_with("\r\n") => "\r\n",
        Some(rest) if rest.starts_with('\r') => "\r",
        _ => "\n",
    };
    let plain = with_lf(original);
    // These break lines at CR too, so the two have as many.
    let originals = similar::DiffableStr::tokenize_lines(original);
    let diff = TextDiff::configure()
        .timeout(PATIENCE)
        .diff_lines(plain.as_str(), text);
    let written = lines(text);
    let mut ended = String::new();
    for op in diff.ops() {
        if let DiffOp::Equal { .. } = op {
            ended += &originals[op.old_range()].concat();
        } else {
            ended += &written[op.new_range()].concat().replace('\n', usual);
        }
    }
    ended
}

pub fn with_lf(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
