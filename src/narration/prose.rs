//! Putting sentences together.

/// Room for most paragraphs, so that few have to be moved as they grow.
const USUAL_BYTES: usize = 256;

/// Joins sentences into a paragraph, leaving out the empty ones.
pub fn paragraph<S: AsRef<str>>(sentences: impl IntoIterator<Item = S>) -> String {
    join(sentences, ' ')
}

/// Joins paragraphs, leaving out the empty ones.
pub fn lines<S: AsRef<str>>(paragraphs: impl IntoIterator<Item = S>) -> String {
    join(paragraphs, '\n')
}

fn join<S: AsRef<str>>(parts: impl IntoIterator<Item = S>, separator: char) -> String {
    let mut joined = String::new();
    for part in parts.into_iter().filter(|part| !part.as_ref().is_empty()) {
        if joined.is_empty() {
            joined.reserve(part.as_ref().len().max(USUAL_BYTES));
        } else {
            joined.push(separator);
        }
        joined.push_str(part.as_ref());
    }
    joined
}
