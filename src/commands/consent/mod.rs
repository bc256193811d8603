//! Answering requests, at the time or beforehand.

mod answers;
mod lists;
mod naming;

pub(super) use answers::{ANSWERS, answer_by_letter};
pub(super) use lists::{LISTS, block};
pub(super) use naming::{labels_named, nominee};
