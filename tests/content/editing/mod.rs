//! Builders' edits, from an `Edit` to the text of the files.

mod entries;
mod fields;
mod properties;
mod shelf;
