//! Enough of each area's file to tell whether an edit need open it.

use std::collections::BTreeSet;

/// What one area's file has in it.
#[derive(Debug, PartialEq)]
pub struct AreaOutline {
    fields: BTreeSet<&'static str>,
    /// Only a whole key names anything in another area, and that has a slash after the area's id.
    words_before_slashes: BTreeSet<String>,
}

impl AreaOutline {
    /// `fields` are those at the top level of the text.
    pub fn of(text: &str, fields: BTreeSet<&'static str>) -> Self {
        let slashes = memchr::memchr_iter(b'/', text.as_bytes());
        let words: BTreeSet<&str> = slashes.map(|at| last_word(&text[..at])).collect();
        Self {
            fields,
            words_before_slashes: words.into_iter().map(str::to_lowercase).collect(),
        }
    }

    pub fn has_field(&self, name: &str) -> bool {
        self.fields.contains(name)
    }

    /// False only if it names nothing within that other area.
    pub fn may_reach_into(&self, area: &str) -> bool {
        self.words_before_slashes.contains(last_word(area))
    }
}

/// The ASCII letters and digits that a text ends with. Other letters have more than one spelling.
fn last_word(text: &str) -> &str {
    let before = text.trim_end_matches(|c: char| c.is_ascii_alphanumeric());
    &text[before.len()..]
}
