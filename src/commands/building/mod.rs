//! Builders' commands that change the world's files. Each reads its words into an edit, which the server carries out.

mod fields;
mod in_play;
mod making;
mod placing;
mod subjects;

pub(super) use fields::{EDITING, help_on_field};
pub(super) use in_play::IN_PLAY;
pub(super) use making::MAKING;
pub(super) use placing::PLACING;
