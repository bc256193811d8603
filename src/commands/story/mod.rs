//! Storytellers' commands. Each asks [`crate::context::Remit`] what its typist may do, and is written to the audit log.

mod leave;
mod meeting;
mod narrating;
mod phrasing;
mod setting;
mod stagecraft;
mod voicing;

pub(super) use meeting::{MEETING, answer_lone_invitation};
pub(super) use narrating::NARRATING;
pub(super) use stagecraft::STAGECRAFT;
pub(super) use voicing::VOICING;
