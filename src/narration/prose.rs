//! Putting sentences together.

/// Joins sentences into a paragraph, leaving out the empty ones.
pub fn paragraph<S: AsRef<str>>(sentences: impl IntoIterator<Item = S>) -> String {
    join(sentences, ' ')
}

/// Joins paragraphs, leaving out the empty ones.
pub fn lines<S: AsRef<str>>(paragraphs: impl IntoIterator<Item = S>) -> String {
    join(paragraphs, '\n')
}

fn join<S: AsRef<str>>(parts: impl IntoIterator<Item = S>, separator: char) -> String {
    let mut joined = String::with_capacity(256);
    for part in parts.into_iter().filter(|part| !part.as_ref().is_empty()) {
        if !joined.is_empty() {
            joined.push(separator);
        }
        joined.push_str(part.as_ref());
    }
    joined
}
