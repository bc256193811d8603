//! A world's files, on disk or built into the binary.

mod folder;
mod loaded;
mod reading;
mod stamp;
mod writing;

pub use folder::EditableFiles;
pub use loaded::LoadedWorld;
pub use reading::{
    DEFAULT_MAX_FILE_BYTES, find, folder, load, load_within, read, read_limited, town,
};
pub(crate) use stamp::FolderState;
pub use writing::{Replacement, finish_interrupted_edit, replace};
