//! The ids by which the parts of a world are known and saved.

use std::sync::Arc;

/// A stable id: `inn` for an area, `inn/taproom` for a room or field, `inn/taproom/spoon` for what
/// was authored in it, `inn/moor@5,5,0` for a cell, and `inn/taproom/wardrobe/inside` for the inside of
/// an enterable thing, whose own contents carry on from there.
pub type Key = Arc<str>;

pub const WORLD_KEY: &str = "*";

/// The ids of the two details that every room has. No builder's id can begin with a colon.
pub const MIDDLE: &str = ":middle";
pub const EDGE: &str = ":edge";

/// The id of the area that a key lies in.
pub fn area_of(key: &str) -> &str {
    key.split('/').next().unwrap_or(key)
}

/// The key of the block that a key was authored in: its first two parts.
pub fn block_key(key: &str) -> &str {
    match key.match_indices('/').nth(1) {
        Some((end, _)) => &key[..end],
        None => key,
    }
}

/// What stands for a prototype where a key is wanted.
pub fn prototype_key(id: &str) -> Key {
    format!(":{id}").into()
}
