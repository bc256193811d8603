//! Enough of each area's file to tell whether an edit need open it.

use std::collections::BTreeSet;

use super::node::Node;

/// What one area's file has in it.
#[derive(Debug)]
pub struct AreaOutline {
    fields: BTreeSet<String>,
    /// Only a whole key names anything in another area, and that has a slash after the area's id.
    words_before_slashes: BTreeSet<String>,
}

impl AreaOutline {
    /// That of a sound file's text.
    pub fn of(text: &str) -> Self {
        let keys = Node::leading(text).parts().filter_map(|(key, _)| key);
        Self::with_fields(text, keys.map(Node::identifier))
    }

    /// The same, where the fields at its top level are known already.
    pub(super) fn with_fields<'f>(text: &str, fields: impl Iterator<Item = &'f str>) -> Self {
        let slashes = memchr::memchr_iter(b'/', text.as_bytes());
        let words: BTreeSet<&str> = slashes.map(|at| last_word(&text[..at])).collect();
        Self {
            fields: fields.map(String::from).collect(),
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
