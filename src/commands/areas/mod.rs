//! Builders' commands about whole files: who owns them, what has been done to them, and taking that back.

mod history;
mod naming;
mod owners;
mod verbs;

pub(super) use verbs::AREAS;
