//! A builder's edit as a change to the text of the world's files. Nothing here reads or writes a disk.

mod edit;
mod file_text;
mod history;
mod order;
mod patch;
mod revising;
mod revision;

pub use edit::Edit;
pub use file_text::FileText;
pub use history::{History, MOST_EDITS, PastEdit, WholeEdit};
pub use order::{BuildOrder, BuildTask, Built, Commission, FileDraft, NotBuilt};
pub use patch::{FilePatch, Overtaken, with_lf, with_line_ends_of};
pub use revising::revise;
pub use revision::{AreaFiles, Revision};
