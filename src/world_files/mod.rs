//! A world's files, on disk or built into the binary.

mod loaded;
mod reading;

pub use loaded::LoadedWorld;
pub use reading::{DEFAULT_MAX_FILE_BYTES, find, folder, load, load_within, read, read_limited};
