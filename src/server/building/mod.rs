//! The server's part in building from inside the game: reading, checking and writing the world's files.

mod jobs;
mod orders;
mod pane;
mod proposal;

pub(super) use jobs::work_on;
