//! Letters, books and boards, the post, and altering things.

mod authors;
mod naming;
mod readers;
mod verbs;

pub(super) use authors::authors_of;
pub(super) use verbs::{StandIn, WRITING, stand_in_for};
