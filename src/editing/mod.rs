//! A builder's edit as a change to the text of the world's files. Nothing here reads or writes a disk.

mod edit;
mod file_text;
mod revising;
mod revision;

pub use edit::Edit;
pub use file_text::FileText;
pub use revising::revise;
pub use revision::{AreaFiles, Revision};
