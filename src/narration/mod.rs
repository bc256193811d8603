//! From percepts and views to prose, and on to each player's post.

pub mod data;
mod land;
mod names;
mod people;
mod portrait;
mod post;
mod room;
mod telling;
mod thing;
mod things;

pub use land::{barrier, map};
pub use names::{clustered, direction_words, true_name};
pub use post::{Inbox, Line, Post, Question, RECALL_LINES};
pub use telling::{heard_words, narrate};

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
